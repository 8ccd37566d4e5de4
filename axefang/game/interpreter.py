"""The table of commands, and how a typed line finds one."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from inspect import cleandoc

from axefang.game.args import Args
from axefang.game.clock import seconds_busy
from axefang.game.messages import Refusal, tell
from axefang.game.model.character import Character
from axefang.game.model.terms import Position
from axefang.text import Role, Span

Action = Callable[[Character, Args], None]

# An abbreviation means the first of these that it fits, and then the first by alphabet.
# Players' fingers learn this order, so only append.
_PRECEDENCE = """
    north east south west up down look exits help who say shout tell stand sit rest sleep flee
    kill hit get drop give wield wear score equipment inventory remove rent quit
""".split()  # noqa: SIM905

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


@dataclass(frozen=True)
class Command:
    name: str
    action: Action
    help: str  # "usage: what it does", then any further paragraphs
    position: Position = Position.RESTING
    synonyms: tuple[str, ...] = ()
    in_full: bool = False  # too grave to run by abbreviation

    @property
    def usage(self) -> str:
        return self.help.partition(": ")[0]


COMMANDS: dict[str, Command] = {}
_meanings: dict[str, Command] = {}


def register(entry: Command) -> None:
    if entry.name in COMMANDS:
        raise ValueError(f"two commands are named {entry.name}")
    COMMANDS[entry.name] = entry
    _meanings.clear()


def command(
    name: str, *synonyms: str, position: Position = Position.RESTING, in_full: bool = False
) -> Callable[[Action], Action]:
    """Make a function a command. Its docstring is its help."""

    def decorate(action: Action) -> Action:
        register(Command(name, action, cleandoc(action.__doc__ or ""), position, synonyms, in_full))
        return action

    return decorate


def command_for(word: str) -> Command | None:
    if not _meanings:
        rank = {name: place for place, name in enumerate(_PRECEDENCE)}
        ranked = sorted(COMMANDS.values(), key=lambda c: (rank.get(c.name, len(rank)), c.name))
        _meanings.update({name: c for c in ranked for name in (c.name, *c.synonyms)})
        for entry in ranked:
            for length in range(1, len(entry.name)):
                _meanings.setdefault(entry.name[:length], entry)
    return _meanings.get(word.casefold())


def perform(actor: Character, line: str) -> None:
    line = line.strip()
    if not line:
        return
    word, text = (line[0], line[1:]) if line[0] in "'\":" else [*line.split(None, 1), ""][:2]
    if (entry := command_for(word)) is None:
        _suggest(actor, word)
        return
    if not entry.position.below(Position.SITTING) and (seconds := seconds_busy(actor)):
        raise Busy(seconds)
    try:
        if entry.in_full and word.casefold() not in (entry.name, *entry.synonyms):
            raise Refusal(f"If you mean it, type it in full: {entry.name}")
        position = Position.FIGHTING if actor.foe else Position.STANDING
        position = actor.position if actor.position.below(position) else position
        if position.below(entry.position):
            raise Refusal(_OUT_OF_POSITION.get(position, "You are in no state to do that."))
        entry.action(actor, Args(actor, text, entry.usage))
    except Refusal as refusal:
        tell(actor, str(refusal))


def _suggest(actor: Character, word: str) -> None:
    near = get_close_matches(word.casefold()[:20], COMMANDS, n=1)
    advice = ("Did you mean ", Span(near[0], Role.COMMAND), "?") if near else None
    tell(actor, "That means nothing here. ", *advice or ("Try ", Span("help", Role.COMMAND), "."))
