"""Player preferences: aliases, ignoring, title, password and saving."""

import re

from axefang.game.characters.parties import part
from axefang.game.core.clock import has_come
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.core.senses import knows_of
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.room import realm
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.aliases import pieces, without_secrets
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import COMMANDS, command, rank_of
from axefang.game.players.creation import objection_to_name
from axefang.text import Role, styled

MOST_ALIASES = 30
LONGEST_ALIAS = 160
MOST_IGNORED = 50
LONGEST_TITLE = 24
SYNC_SECONDS = 30

_ALIAS_NAME = re.compile(r"[a-z0-9]{1,12}")


@command("alias", position=Position.DEAD, short="al", speech=False, verbatim=True, reserved=True)
def alias(actor: Character, args: Args) -> None:
    """alias [word [commands]]: make one word stand for others, or list your aliases.

    After "alias bs backstab $*;flee", typing "bs rat" stabs the rat and runs. What follows the
    word goes where $* is, or else at the end. One alias cannot call another.
    """
    assert actor.player
    aliases = actor.player.aliases
    if not args:
        rows = [
            [styled(name, role=Role.COMMAND), styled(aliases[name])] for name in sorted(aliases)
        ]
        send(actor, TableView("Aliases", rows or [[styled("None yet. Try: help alias")]]))
        return
    name = args.word().casefold()
    if args:
        aliases[name] = _checked_alias(actor, aliases, name, args.rest())
    elif name not in aliases:
        raise Refusal("You have no such alias. To make one: alias <word> <commands>")
    tell(actor, f"{name} stands for: {aliases[name]}")


def _checked_alias(actor: Character, aliases: dict[str, str], name: str, body: str) -> str:
    if not _ALIAS_NAME.fullmatch(name):
        raise Refusal("An alias is one word of up to 12 letters and digits.")
    if name in COMMANDS and COMMANDS[name].reserved:
        raise Refusal(f"You will want {name} to go on meaning what it does.")
    if len(body) > LONGEST_ALIAS:
        raise Refusal(f"An alias holds {LONGEST_ALIAS} characters at most.")
    if name not in aliases and len(aliases) >= MOST_ALIASES:
        raise Refusal(f"{MOST_ALIASES} aliases is the limit. To make room, try: unalias")
    if not (commands := list(pieces(body, {}, rank_of(actor)))):
        raise Refusal("An alias must stand for at least one command.")
    return ";".join(map(without_secrets, commands))


@command("unalias", position=Position.DEAD, short="una", speech=False, reserved=True)
def unalias(actor: Character, args: Args) -> None:
    """unalias <word>: forget an alias."""
    assert actor.player
    name = args.word().casefold()
    if actor.player.aliases.pop(name, None) is None:
        raise Refusal("You have no such alias. To list them, try: alias")
    tell(actor, f"You forget the alias {name}.")


@command("ignore", position=Position.DEAD, short="ig", speech=False)
def ignore(actor: Character, args: Args) -> None:
    """ignore [player]: stop hearing someone, or start again. Alone, it lists whom you ignore.

    It covers what they say and do, short of attacking you, and they cannot follow you. It lasts
    from call to call. Give the whole name. A god is always heard.
    """
    assert actor.player
    ignoring = actor.player.ignoring
    if not args:
        names = ", ".join(name.capitalize() for name in sorted(ignoring))
        tell(actor, f"You are ignoring {names or 'nobody'}.")
        return
    name = args.word().casefold()
    other = realm().player(name)
    if name in ignoring:
        ignoring.remove(name)
        tell(actor, f"You will hear {name.capitalize()} again.")
    elif other is actor:
        raise Refusal("You have tried that before, and it did not take.")
    elif other and other.is_god and knows_of(actor, other):
        raise Refusal("Gods cannot be ignored. It is one of the few perks.")
    elif not other and objection_to_name(name):
        raise Refusal("Nobody could be called that.")
    elif len(ignoring) >= MOST_IGNORED:
        raise Refusal(f"You cannot keep track of more than {MOST_IGNORED} people to ignore.")
    else:
        ignoring.add(name)
        if other and not other.is_god:
            part(actor, other)
        tell(actor, f"You now ignore {name.capitalize()}. The same command undoes it.")


@command("title", position=Position.DEAD, short="tit", speech=True, verbatim=True)
def title(actor: Character, args: Args) -> None:
    """title [words]: choose what follows your name in the who list. "title none" clears it."""
    assert actor.player
    if args:
        words = args.rest()
        if len(words) > LONGEST_TITLE:
            raise Refusal(f"Over {LONGEST_TITLE} characters counts as boasting. Try it shorter.")
        actor.player.title = "" if words.casefold() == "none" else words
    tell(actor, f"You are known as {actor.name} {actor.player.title}".rstrip(". ") + ".")


@command(
    "password", position=Position.DEAD, short="pas", speech=False, verbatim=True, reserved=True
)
def password(actor: Character, args: Args) -> None:
    """password: change your password. You are asked for the old one, and then the new."""
    if actor.foe:
        raise Refusal("Finish the fight first.")
    send(actor, Open("password"))


@command("sync", "save", position=Position.DEAD, short="sy sav", speech=False)
def sync(actor: Character, args: Args) -> None:
    """sync: save your character now. The game also does so by itself, however the call ends."""
    if not has_come(actor.cooldowns.get("sync", 0), SYNC_SECONDS):
        raise Refusal("The ink is still wet from the last time. The game also saves by itself.")
    actor.cooldowns["sync"] = world().now + SYNC_SECONDS
    send(actor, Open("sync"))
