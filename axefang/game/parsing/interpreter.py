"""The table of commands, and how one typed command finds its entry and runs."""

from collections.abc import Callable
from difflib import get_close_matches
from enum import IntEnum, auto
from functools import cache, cached_property
from inspect import cleandoc
from typing import TypedDict, Unpack

from msgspec import Struct

from axefang.game.characters.parties import part_company
from axefang.game.characters.proficiency import ARTS, knows
from axefang.game.core.clock import seconds_busy
from axefang.game.core.hooks import Deed, Hook, attempt
from axefang.game.core.messages import Refusal, tell
from axefang.game.core.sandbox import Overreach, sandbox
from axefang.game.core.speech import log_chat, speaking
from axefang.game.model.character import Character
from axefang.game.model.restraints import FROZEN_SOLID, MUTE, Decree, is_under
from axefang.game.model.terms import Affect, Position
from axefang.game.model.workshops import Ownership, is_limited, is_visiting
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.durations import until_words
from axefang.game.parsing.idioms import idiom_for, is_literal
from axefang.text import Role, Span

Action = Callable[[Character, Args], None]

_SIGNS = "'\":?"  # commands that need no space after them

_OUT_OF_POSITION = {
    Position.SLEEPING: "You are asleep. Try: wake",
    Position.RESTING: "Not while you are resting. Try: stand",
    Position.SITTING: "Not while you are sitting. Try: stand",
    Position.FIGHTING: "Not in the middle of a fight! To get away, try: flee",
}


class Busy(Exception):
    """The actor is still recovering. Nothing has been done: try the line again later."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Rank(IntEnum):
    """A command above someone's rank does not exist for them."""

    MORTAL = auto()
    GOD = auto()
    SYSOP = auto()


def rank_of(character: Character) -> Rank:
    if not (character.player and character.is_god):
        return Rank.MORTAL
    return Rank.SYSOP if character.player.sysop else Rank.GOD


class Command(Struct, frozen=True, dict=True):
    """Each default is the one that is safe when an author forgets to think about it."""

    name: str
    action: Action
    help: str  # "usage: what it does", then any further paragraphs
    position: Position = Position.RESTING
    synonyms: tuple[str, ...] = ()
    in_full: bool = False  # too dangerous to run by abbreviation
    rank: Rank = Rank.MORTAL
    short: str = ""  # the shortest abbreviation of each name, which gives it precedence
    speech: bool = True  # may show the player's words to others, so the muted cannot use it
    verbatim: bool = False  # takes the rest of the line, semicolons included
    repeats: bool = False  # `quaff 2 potion` runs it twice
    mobs: bool = False  # mobs may use it; otherwise it can count on `actor.player`
    orders: bool = False  # a servant may be ordered to use it; needs `mobs`
    motionless: bool = False  # the paralysed may use it
    frozen: bool = False  # the frozen may use it
    reserved: bool = False  # no alias may have its name
    guided: bool = False  # the guide reconsiders its advice after it
    urgent: bool = False  # it runs at once, ahead of what was typed before it
    triggers: bool = True  # an area's triggers may catch it, if it is a deed in the world
    hints: str = ""  # words that a newcomer may try for it, which get "Did you mean"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.synonyms)

    @cached_property
    def claims(self) -> frozenset[str]:
        """Its names, and their abbreviations down to those in `short`."""
        shortest = tuple(self.short.split())
        claimed = (each for each in _prefixes(self.names) if each.startswith(shortest))
        return frozenset({*self.names, *claimed})

    @property
    def is_catchable(self) -> bool:
        """No trigger can keep a player from leaving, or read what is meant for one other."""
        is_in_the_world = self.rank is Rank.MORTAL and not self.position.below(Position.SLEEPING)
        return self.triggers and is_in_the_world and not (self.reserved or self.verbatim)

    @property
    def usage(self) -> str:
        return self.help.partition(": ")[0]

    @property
    def players_only(self) -> bool:
        return not self.mobs and SOCIALS.get(self.name) is not self


class Traits(TypedDict, total=False):
    """The fields of `Command` that a decorator passes on."""

    short: str
    speech: bool
    verbatim: bool
    repeats: bool
    mobs: bool
    orders: bool
    motionless: bool
    frozen: bool
    reserved: bool
    guided: bool
    triggers: bool
    urgent: bool
    hints: str


def _prefixes(names: tuple[str, ...]) -> list[str]:
    return [name[:length] for name in names for length in range(1, len(name))]


COMMANDS: dict[str, Command] = {}
SOCIALS: dict[str, Command] = {}
_CLAIMED: set[str] = set()  # in either, so that few entries need be compared with all the others

# Called before a command of a god's rank or higher runs, with the text that follows it.
privileged: Hook[Character, [Command, str]] = Hook()
# Called likewise after any command that was carried out.
performed: Hook[Character, [Command, str]] = Hook()


def register(entry: Command, table: dict[str, Command] = COMMANDS) -> None:
    """Refuses a name or an abbreviation that another entry has claimed."""
    claims = entry.claims
    for other in () if claims.isdisjoint(_CLAIMED) else table.values():
        if not claims.isdisjoint(other.claims):
            shared = min(claims & other.claims)
            raise ValueError(f"{shared!r} would mean both {other.name} and {entry.name}")
    for short in entry.short.split():
        if not any(name.startswith(short) for name in entry.names):
            raise ValueError(f"{short!r} is not an abbreviation of {entry.name}")
    table[entry.name] = entry
    _CLAIMED.update(claims)
    _meanings.cache_clear()


def command(
    name: str,
    *synonyms: str,
    position: Position = Position.RESTING,
    in_full: bool = False,
    rank: Rank = Rank.MORTAL,
    **traits: Unpack[Traits],
) -> Callable[[Action], Action]:
    """Make a function a command. Its docstring is its help."""

    def decorate(action: Action) -> Action:
        help = cleandoc(action.__doc__ or "")
        register(Command(name, action, help, position, synonyms, in_full, rank, **traits))
        return action

    return decorate


def commands_for(rank: Rank) -> list[Command]:
    return [entry for _, entry in sorted(COMMANDS.items()) if entry.rank <= rank]


def command_for(word: str, rank: Rank = Rank.MORTAL) -> Command | None:
    return _meanings(rank).get(word.casefold())


def hinted_by(word: str, rank: Rank = Rank.MORTAL) -> Command | None:
    """The command that a newcomer probably means by a word that is not one."""
    return next((entry for entry in commands_for(rank) if word in entry.hints.split()), None)


def _whole_words(rank: Rank) -> dict[str, Command]:
    return SOCIALS | {name: entry for entry in commands_for(rank) for name in entry.names}


@cache
def _meanings(rank: Rank) -> dict[str, Command]:
    """Whole words win, then claimed abbreviations, then those of socials.

    Any other prefix goes to the first command that it fits, so one that claims nothing gets only
    what nobody else uses.
    """
    commands = commands_for(rank)
    meanings = {each: entry for entry in commands for each in entry.claims} | _whole_words(rank)
    hints = {word for entry in commands for word in entry.hints.split()}
    socials = [SOCIALS[name] for name in sorted(SOCIALS)]
    for entry in (*socials, *sorted(commands, key=lambda each: (not each.short, each.rank))):
        for prefix in _prefixes(entry.names):
            if prefix not in hints:  # "don" is not short for donate
                meanings.setdefault(prefix, entry)
    return meanings


def split_command(line: str) -> tuple[str, str]:
    """The first word, and the text after it."""
    line = line.strip()
    if line.startswith(tuple(_SIGNS)):
        return line[0], line[1:]
    word, text, *_ = [*line.split(None, 1), "", ""]
    return word, text


def plainly(actor: Character, line: str) -> str:
    """The line, or for a phrase such as `take off cap` the command that it stands for."""
    word, text = split_command(line)
    entry = command_for(word, rank_of(actor))
    if entry and _is_unclaimed(word, entry) and idiom_for(word, text):
        entry = None  # `head north` stays a phrase, even with a command called headbutt
    if entry and entry.rank > Rank.MORTAL:
        return line
    meaning = idiom_for(entry.name if entry else word, text)
    if meaning is None or (entry and is_literal(actor, entry.name, text.split(), meaning)):
        return line
    return meaning


def _is_unclaimed(word: str, entry: Command) -> bool:
    return COMMANDS.get(entry.name) is entry and word.casefold() not in entry.claims


def perform(actor: Character, line: str) -> bool:
    """Run one command, with no aliases or semicolons. Returns whether it was carried out."""
    if not is_limited(actor):
        return _perform(actor, line)
    word, text = split_command(plainly(actor, line))
    entry = command_for(word, Rank.GOD)
    if entry and entry.name == "quit":  # it does no more than a hang-up
        return _perform(actor, line)
    _travel_alone(actor)
    try:
        with sandbox(Ownership.by(actor)):
            is_done = _perform(actor, line)
            world().run_deferred()
    except Overreach as overreach:
        tell(actor, str(overreach))
        if entry and entry.rank > Rank.MORTAL:
            privileged(actor, entry, f"{text} (refused)")  # the first entry was undone too
        return False
    _travel_alone(actor)
    return is_done


def _travel_alone(god: Character) -> None:
    """Servants stay in the workshop, and a mortal follower's step would undo the god's."""
    if god.exists and (god.live.leader_id or god.live.follower_ids) and is_visiting(god):
        part_company(god)


def _perform(actor: Character, line: str) -> bool:
    word, text = split_command(plainly(actor, line))
    if not word:
        return False
    entry = command_for(word, rank_of(actor))
    if entry and not entry.position.below(Position.SITTING) and (seconds := seconds_busy(actor)):
        raise Busy(seconds)
    if _is_caught(actor, entry, word, line):
        return True
    if entry is None:
        _suggest(actor, word, text)
        return False
    try:
        if entry.in_full and word.casefold() not in entry.names:
            raise Refusal(f"If you mean it, type it in full: {entry.name}")
        _require_able(actor, entry)
        if entry.rank > Rank.MORTAL:
            privileged(actor, entry, text)
        (_speak if entry.speech else _run)(actor, entry, text)
    except Refusal as refusal:
        if refusal.args:
            tell(actor, str(refusal))
        return False
    performed(actor, entry, text)
    return True


def _run(actor: Character, entry: Command, text: str) -> None:
    entry.action(actor, Args(actor, text, entry.usage))


def _speak(actor: Character, entry: Command, text: str) -> None:
    """A servant's words are its master's, and forced words are the god's."""
    speaker = world().speaker or actor.master
    to = f" (to {actor.live.reply_to})" if entry.name == "reply" else ""
    with speaking(speaker):
        _run(actor, entry, text)
    through = "" if speaker is actor else f" (through {actor.name})"
    log_chat(speaker, f"{entry.name}{to}{through} {text}".rstrip())


def _is_caught(actor: Character, entry: Command | None, word: str, line: str) -> bool:
    """Whether a trigger takes the line. A new verb may be what is elsewhere an abbreviation."""
    if not actor.player or is_under(actor, Decree.FROZEN):
        return False
    if entry and not entry.is_catchable and word.casefold() in entry.names:
        return False
    return attempt(actor, Deed("command", text=line)).blocked


def objection_by_decree(actor: Character, command: str, is_social: bool) -> str | None:
    """Why a frozen or muted actor may not use the command of this name."""
    entry = None if is_social else COMMANDS.get(command)
    if is_under(actor, Decree.FROZEN) and not (entry and entry.frozen):
        return FROZEN_SOLID
    if (entry is None or entry.speech) and is_under(actor.master, Decree.MUTED):
        mute = MUTE.get(actor.master)
        why = f": {mute.reason}" if mute.reason else "."
        return f"The gods have taken your voice{until_words(mute.until)}{why}"
    return None


def _require_able(actor: Character, entry: Command) -> None:
    if entry.players_only and not actor.player:
        raise Refusal("That is for players to do.")
    if objection := objection_by_decree(actor, entry.name, SOCIALS.get(entry.name) is entry):
        raise Refusal(objection)
    position = Position.FIGHTING if actor.foe else Position.STANDING
    position = actor.position if actor.position.below(position) else position
    if position.below(entry.position):
        raise Refusal(_OUT_OF_POSITION.get(position, "You are in no state to do that."))
    if actor.has(Affect.PARALYSIS) and not actor.is_god and _needs_muscle(actor, entry):
        raise Refusal("You are paralysed, and cannot move a muscle.")


def _needs_muscle(actor: Character, entry: Command) -> bool:
    if entry.name == "remove":  # or a paralysing ring would be for life
        return any(Affect.PARALYSIS in effect.affects for effect in actor.effects)
    return not entry.position.below(Position.SLEEPING) and not entry.motionless


def _suggest(actor: Character, word: str, text: str) -> None:
    words = [name for name in _whole_words(rank_of(actor)) if len(name) > 1]
    word = word.casefold()[:20]
    typed = " ".join([word, *text.casefold().split(), ""])
    near = [
        f"cast {name}"
        for name, art in ARTS.items()
        if art.kind == "spell" and typed.startswith(f"{name} ") and knows(actor, name)
    ]
    hinted = hinted_by(word, rank_of(actor))
    near += [hinted.name] if hinted else get_close_matches(word, words, 1, 0.7)
    advice = ("Did you mean ", Span(near[0], Role.COMMAND), "?") if near else None
    tell(actor, "That means nothing here. ", *advice or ("Try ", Span("help", Role.COMMAND), "."))
