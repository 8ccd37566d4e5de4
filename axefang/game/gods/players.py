"""Rewarding, commanding and restraining players."""

from axefang.game.characters.effects import cure
from axefang.game.characters.experience import EXPERIENCE, gain_level, make_god
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, name_for, send, tell
from axefang.game.core.placement import disengage
from axefang.game.core.speech import speaking
from axefang.game.fighting.combat import get_up
from axefang.game.gods.authority import audit, has_authority
from axefang.game.gods.lookup import other_player, subject
from axefang.game.gods.moving import require_attention
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.restraints import FROZEN_SOLID, Decree, is_under, lay
from axefang.game.model.room import realm
from axefang.game.model.terms import GOD_LEVEL, Affect, Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import (
    Busy,
    Rank,
    command,
    command_for,
    commands_for,
    perform,
    rank_of,
    split_command,
)
from axefang.game.players.creation import Choices, new_character, objection_to_mortal_name
from axefang.text import Role, capitalized

_AILMENTS = (
    *(Affect.BLIND, Affect.HOLD, Affect.CURSE, Affect.POISON),
    *(Affect.PARALYSIS, Affect.SLEEP, Affect.FEAR),
)
_WELL_FED = 100


@command("wizhelp", position=Position.DEAD, rank=Rank.GOD, short="wiz", speech=False)
def wizhelp(actor: Character, args: Args) -> None:
    """wizhelp: list your god commands."""
    entries = [each for each in commands_for(rank_of(actor)) if each.rank > Rank.MORTAL]
    rows = [(each.name, _gist(each.help)) for each in entries]
    send(actor, table("God commands", rows, footer="For how to use one: help <command>"))


def _gist(help: str) -> str:
    paragraph = " ".join(help.partition("\n\n")[0].split())
    return paragraph.partition(": ")[2].partition(". ")[0].removesuffix(".")


@command("restore", position=Position.DEAD, rank=Rank.SYSOP, short="resto", speech=False)
def restore(actor: Character, args: Args) -> None:
    """restore <who | all>: heal, cure and feed someone, or every player."""
    if args.skip("all"):
        patients = [each for each in realm().players if has_authority(actor, each)]
    else:
        patients = [subject(actor, args)]
    for each in patients:
        _make_whole(each)
        if each is not actor:
            tell(each, f"{_named(each, actor)} has made you whole.", role=Role.GOOD)
    tell(actor, f"You restore {', '.join(each.name for each in patients)}.")


def _make_whole(patient: Character) -> None:
    for ailment in _AILMENTS:
        cure(patient, ailment)
    patient.hp, patient.mana, patient.moves = patient.max_hp, patient.max_mana, patient.max_moves
    patient.live.busy_until = 0
    if patient.position.below(Position.SLEEPING):
        get_up(patient)
    if player := patient.player:
        player.food, player.drink = max(player.food, _WELL_FED), max(player.drink, _WELL_FED)


@command("advance", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="ad", speech=False)
def advance(actor: Character, args: Args) -> None:
    """advance <player> <level>: raise or lower a player's level. Level 25 makes a god."""
    player = other_player(actor, args)
    level = args.number()
    if level is None or not 1 <= level <= GOD_LEVEL:
        raise Refusal(f"Give a level from 1 to {GOD_LEVEL}: advance {player.name} 10")
    if level == player.level:
        raise Refusal(f"{player.name} is level {level} already.")
    if player.is_god and (objection := objection_to_mortal_name(player.name)):
        raise Refusal(f"{objection} To restrain this god, try: revoke or freeze")
    tell(actor, f"{player.name} goes from level {player.level} to level {level}.")
    tell(player, f"{_named(player, actor)} has made you level {level}.", role=Role.MAGIC)
    (_raise if level > player.level else _lower)(player, level)


def _raise(character: Character, level: int) -> None:
    while character.level < min(level, GOD_LEVEL - 1):
        gain_level(character)
    character.exp = max(character.exp, EXPERIENCE[level])
    (make_god if level == GOD_LEVEL else hooks.levelled)(character)


def _lower(character: Character, level: int) -> None:
    """Lower a level. Skills are kept, and stats are capped at a new character's of that level."""
    player = character.player
    assert player
    choices = Choices(
        character.name, player.race, player.class_, character.sex, character.abilities
    )
    peer = new_character(choices, player.number, "", level=level).character
    assert peer.player
    character.level, character.exp = level, peer.exp
    for pool in ("hp", "mana", "moves"):
        base = f"base_{pool}"
        setattr(character, base, min(getattr(character, base), getattr(peer, base)))
        setattr(character, pool, min(getattr(character, pool), getattr(character, f"max_{pool}")))
    player.practices = min(player.practices, peer.player.practices)
    _set_rank(character, sysop=False)
    lay(character, Decree.UNSEEN, False)


@command("grant", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="gran", speech=False)
def grant(actor: Character, args: Args) -> None:
    """grant <god>: give a god the sysop's commands. Whoever gets them cannot pass them on."""
    god = other_player(actor, args)
    if is_under(actor, Decree.GRANTED):
        raise Refusal("Your own rank is a gift, and you cannot pass it on.")
    if not god.is_god:
        raise Refusal(f"{god.name} is mortal. First: advance {god.name} {GOD_LEVEL}")
    if rank_of(god) is Rank.SYSOP:
        raise Refusal(f"{god.name} has the sysop's rank already.")
    _set_rank(god, sysop=True)
    tell(actor, f"{god.name} now has the sysop's rank.")
    tell(god, f"{actor.name} grants you the sysop's rank. See: wizhelp", role=Role.GOOD)


@command("revoke", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="rev", speech=False)
def revoke(actor: Character, args: Args) -> None:
    """revoke <god>: take the sysop's commands back from a god."""
    god = other_player(actor, args)
    if rank_of(god) < Rank.SYSOP:
        raise Refusal(f"{god.name} does not have the sysop's rank.")
    _set_rank(god, sysop=False)
    lay(god, Decree.UNSEEN, False)  # or it could never be seen again
    tell(actor, f"{god.name} no longer has the sysop's rank.")
    tell(god, f"{actor.name} takes back the sysop's rank.", role=Role.WARNING)


def _set_rank(character: Character, sysop: bool) -> None:
    assert character.player
    character.player.sysop = sysop
    lay(character, Decree.GRANTED, sysop)


@command("force", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="for", speech=False)
def force(actor: Character, args: Args) -> None:
    """force <who> <command>: make a player or a mob run one command, with its own rank."""
    puppet = subject(actor, args)
    args.skip("to")
    line, name = args.rest(), capitalized(puppet.name)
    if puppet is actor:
        raise Refusal("You need no forcing.")
    require_attention(puppet)
    if command_for(split_command(line)[0], rank_of(puppet)) is None:
        raise Refusal(f"{name} has no such command.")
    audit(actor, f"{puppet.name}, forced: {line}")
    tell(puppet, f"{_named(puppet, actor)} forces you to: {line}", role=Role.WARNING)
    try:
        with speaking(actor):  # or a god could frame a player
            obeyed = perform(puppet, line)
        tell(actor, f"{name} obeys." if obeyed else f"{name} cannot do that.")
    except Busy:
        tell(actor, f"{name} is still recovering. Try again in a moment.")


@command("echo", position=Position.DEAD, rank=Rank.SYSOP, short="ec", speech=False)
def echo(actor: Character, args: Args) -> None:
    """echo [area | all] <words>: show bare words to the room, the area or everyone."""
    if args.skip("all"):
        readers = realm().players
    else:
        readers = actor.room.area.people if args.skip("area") else actor.room.people
    words = args.rest()
    for each in readers:
        tell(each, words, role=Role.MAGIC)


@command("invis", position=Position.DEAD, rank=Rank.SYSOP, short="invi", speech=False)
def invis(actor: Character, args: Args) -> None:
    """invis: hide from mortals whatever they detect, or show yourself again."""
    unseen = _toggle(actor, Decree.UNSEEN)
    tell(actor, "No mortal can see you now." if unseen else "Mortals can see you again.")


@command("freeze", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="fr", speech=False)
def freeze(actor: Character, args: Args) -> None:
    """freeze <player>: leave a player only look, help and quit. Do it again to thaw them."""
    player = other_player(actor, args)
    if _toggle(player, Decree.FROZEN):
        disengage(player)
        get_up(player)  # a sleeper could not wake to look
        tell(player, FROZEN_SOLID, role=Role.WARNING)
        tell(actor, f"{player.name} is frozen, until you freeze {player.name} again.")
    else:
        tell(player, "You thaw, and can move again.", role=Role.GOOD)
        tell(actor, f"{player.name} is thawed.")


@command("mute", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, short="mu", speech=False)
def mute(actor: Character, args: Args) -> None:
    """mute <player>: stop a player's talk of every kind. Do it again to allow it."""
    player = other_player(actor, args)
    if _toggle(player, Decree.MUTED):
        tell(player, "The gods take your voice.", role=Role.WARNING)
        tell(actor, f"{player.name} is muted, until you mute {player.name} again.")
    else:
        tell(player, "You have your voice back.", role=Role.GOOD)
        tell(actor, f"{player.name} can talk again.")


def _toggle(player: Character, decree: Decree) -> bool:
    lay(player, decree, not is_under(player, decree))
    return is_under(player, decree)


@command("ban", position=Position.DEAD, rank=Rank.SYSOP, in_full=True, speech=False)
def ban(actor: Character, args: Args) -> None:
    """ban [<player> [alias] [for <time>] [reason]]: keep a character out, or list the bans.

    The character need not be on. With the word alias, the BBS user who made it is kept out too,
    under any character. The reason is shown to whoever is turned away. For a week:
    ban bob for 7d shouting
    """
    send(actor, Open("ban", " ".join(args.words)))


def _named(viewer: Character, god: Character) -> str:
    return capitalized(name_for(viewer, god))
