"""The table of commands, and how one typed command finds its entry and runs."""

from collections.abc import Callable
from difflib import get_close_matches
from enum import IntEnum, auto
from functools import cache
from inspect import cleandoc

from msgspec import Struct

from axefang.game.characters.proficiency import ARTS, knows
from axefang.game.core.clock import seconds_busy
from axefang.game.core.hooks import Hook
from axefang.game.core.messages import Refusal, tell
from axefang.game.model.character import Character
from axefang.game.model.restraints import objection_by_decree
from axefang.game.model.terms import Affect, Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.idioms import idiom_for, is_literal
from axefang.game.parsing.vocabulary import MOTIONLESS, OPEN_TO_MOBS, OTHER_WORDS, PRECEDENCE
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


class Command(Struct, frozen=True):
    name: str
    action: Action
    help: str  # "usage: what it does", then any further paragraphs
    position: Position = Position.RESTING
    synonyms: tuple[str, ...] = ()
    in_full: bool = False  # too grave to run by abbreviation
    rank: Rank = Rank.MORTAL

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.synonyms)

    @property
    def usage(self) -> str:
        return self.help.partition(": ")[0]

    @property
    def players_only(self) -> bool:
        return self.name not in OPEN_TO_MOBS and SOCIALS.get(self.name) is not self


COMMANDS: dict[str, Command] = {}
SOCIALS: dict[str, Command] = {}

# Called before a command of a god's rank or higher runs, with the text that follows it.
privileged: Hook[Character, [Command, str]] = Hook()
# Called likewise after any command that was carried out.
performed: Hook[Character, [Command, str]] = Hook()


def register(entry: Command, table: dict[str, Command] = COMMANDS) -> None:
    names = set(entry.names)
    for other in table.values():
        if other.name in names or not names.isdisjoint(other.synonyms):
            shared = min(names.intersection(other.names))
            raise ValueError(f"{shared!r} would mean both {other.name} and {entry.name}")
    table[entry.name] = entry
    _meanings.cache_clear()


def command(
    name: str,
    *synonyms: str,
    position: Position = Position.RESTING,
    in_full: bool = False,
    rank: Rank = Rank.MORTAL,
) -> Callable[[Action], Action]:
    """Make a function a command. Its docstring is its help."""

    def decorate(action: Action) -> Action:
        help = cleandoc(action.__doc__ or "")
        register(Command(name, action, help, position, synonyms, in_full, rank))
        return action

    return decorate


def commands_for(rank: Rank) -> list[Command]:
    return [entry for _, entry in sorted(COMMANDS.items()) if entry.rank <= rank]


def command_for(word: str, rank: Rank = Rank.MORTAL) -> Command | None:
    return _meanings(rank).get(word.casefold())


def _vocabulary(rank: Rank) -> dict[str, Command]:
    """Every whole word, in the order in which abbreviations try them."""
    known = {name: entry for entry in commands_for(rank) for name in entry.names}
    unlisted = sorted(known, key=lambda name: (known[name].rank, name != known[name].name, name))
    words = {name: known[name] for name in (*PRECEDENCE, *unlisted) if name in known}
    return words | {name: SOCIALS[name] for name in sorted(SOCIALS) if name not in words}


@cache
def _meanings(rank: Rank) -> dict[str, Command]:
    meanings = _vocabulary(rank)
    for name, entry in list(meanings.items()):
        for length in range(1, len(name)):
            meanings.setdefault(name[:length], entry)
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
    if entry and entry.rank > Rank.MORTAL:
        return line
    meaning = idiom_for(entry.name if entry else word, text)
    if meaning is None or (entry and is_literal(actor, entry.name, text.split(), meaning)):
        return line
    return meaning


def perform(actor: Character, line: str) -> bool:
    """Run one command, with no aliases or semicolons. Returns whether it was carried out."""
    word, text = split_command(plainly(actor, line))
    if not word:
        return False
    if (entry := command_for(word, rank_of(actor))) is None:
        _suggest(actor, word, text)
        return False
    if not entry.position.below(Position.SITTING) and (seconds := seconds_busy(actor)):
        raise Busy(seconds)
    try:
        if entry.in_full and word.casefold() not in entry.names:
            raise Refusal(f"If you mean it, type it in full: {entry.name}")
        _require_able(actor, entry)
        if entry.rank > Rank.MORTAL:
            privileged(actor, entry, text)
        entry.action(actor, Args(actor, text, entry.usage))
    except Refusal as refusal:
        tell(actor, str(refusal))
        return False
    performed(actor, entry, text)
    return True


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
    return not entry.position.below(Position.SLEEPING) and entry.name not in MOTIONLESS


def _suggest(actor: Character, word: str, text: str) -> None:
    words = [name for name in _vocabulary(rank_of(actor)) if len(name) > 1]
    word = word.casefold()[:20]
    typed = " ".join([word, *text.casefold().split(), ""])
    near = [
        f"cast {name}"
        for name, art in ARTS.items()
        if art.kind == "spell" and typed.startswith(f"{name} ") and knows(actor, name)
    ]
    near += [OTHER_WORDS[word]] if word in OTHER_WORDS else get_close_matches(word, words, 1, 0.7)
    advice = ("Did you mean ", Span(near[0], Role.COMMAND), "?") if near else None
    tell(actor, "That means nothing here. ", *advice or ("Try ", Span("help", Role.COMMAND), "."))
