"""From a typed line to its commands: semicolons, aliases, speedwalks and `!`."""

import re
from collections import deque
from collections.abc import Callable, Iterator

from axefang.game.core.messages import Refusal, tell
from axefang.game.model.character import Character
from axefang.game.parsing.args import answers_to
from axefang.game.parsing.counting import count_in
from axefang.game.parsing.idioms import idiom_for
from axefang.game.parsing.interpreter import (
    Command,
    Rank,
    command_for,
    perform,
    rank_of,
    split_command,
)

MOST_COMMANDS = 40  # from one line
LONGEST_COMMAND = 300
MOST_LINES = 10  # typed ahead while a command waits
ARGUMENTS = "$*"

_LEG = re.compile(r"([1-9][0-9]{0,2})?([neswud])")
_SPEEDWALK = re.compile(rf"(?=.*[0-9])(?:{_LEG.pattern})+")  # without a digit, "use" would be one


class Backlog:
    """What one caller has typed that has not yet run. It lasts across transactions."""

    def __init__(self, perform: Callable[[Character, str], bool] = perform) -> None:
        self._perform = perform
        self._lines: deque[str] = deque()
        self._commands: deque[str] = deque()  # the rest of the current line
        self._previous: list[str] = []
        self.urgent = ""  # a line that no delay holds up

    def __bool__(self) -> bool:
        return bool(self._commands or self._lines or self.urgent)

    @property
    def has_room(self) -> bool:
        """Whether to read more input. Lines after `password` belong to its dialog."""
        asks = any(_name_of(each) == "password" for each in (*self._commands, *self._lines))
        return len(self._lines) < MOST_LINES and not asks

    def add(self, line: str) -> None:
        """Queue a line. `flee` clears the queue first."""
        if (entry := _entry_of(line)) and entry.name == "flee":
            self.clear()
        if entry and entry.urgent and len(line.split()) == 1:
            self.urgent = line
        elif line.strip() and len(self._lines) <= MOST_LINES:
            self._lines.append(line)

    def run_next(self, actor: Character) -> None:
        """Run one command. After `Busy` it is still the next."""
        if self.urgent:
            line, self.urgent = self.urgent, ""
            if actor.player and line.strip().casefold() in actor.player.aliases:
                self._lines.append(line)
            else:
                self._perform(actor, line)
            return
        if not self._commands:
            try:
                self._previous = expand(actor, self._lines.popleft(), self._previous)
            except Refusal as refusal:
                tell(actor, str(refusal))
                return
            self._commands.extend(self._previous)
        if self._perform(actor, self._commands[0]) and actor.exists:
            self._commands.popleft()
        else:
            self._commands.clear()

    def clear(self) -> None:
        self._lines.clear()
        self._commands.clear()


def expand(actor: Character, line: str, previous: list[str]) -> list[str]:
    """At least one command. `previous` is what `!` stands for."""
    aliases = actor.player.aliases if actor.player else {}
    rank = rank_of(actor)
    commands: list[str] = []
    for part in pieces(line, aliases, rank):
        if part != "!":
            commands += (
                step for each in _unaliased(part, aliases, rank) for step in _steps(actor, each)
            )
        elif previous:
            commands += previous
        else:
            raise Refusal("You have done nothing yet that could be done again.")
        if len(commands) > MOST_COMMANDS:
            raise Refusal(f"That is too much for one line: {MOST_COMMANDS} commands at most.")
    if any(len(each) > LONGEST_COMMAND for each in commands):
        raise Refusal("That is too long for one command.")
    return [without_secrets(each) for each in commands] or [line]


def pieces(line: str, aliases: dict[str, str], rank: Rank) -> Iterator[str]:
    """Split at semicolons, until a command that keeps the rest of the line."""
    while line:
        part, _, rest = line.partition(";")
        last = _unaliased(part, aliases, rank)[-1:] if part != line else ()
        if last and (entry := _entry_of(last[0], rank)) and entry.verbatim:
            part, rest = line, ""
        if part := part.strip():
            yield part
        line = rest


def without_secrets(command: str) -> str:
    return "password" if _name_of(command) == "password" else command


def _unaliased(part: str, aliases: dict[str, str], rank: Rank) -> list[str]:
    """An alias is split before its arguments go in, and what comes out is never an alias."""
    word, text = split_command(part)
    if (body := aliases.get(word.casefold())) is None:
        return [part]
    if ARGUMENTS not in body:
        body = f"{body.rstrip('; ')} {ARGUMENTS}"
    return [
        filled
        for each in pieces(body, {}, rank)
        if (filled := each.replace(ARGUMENTS, text).strip())
    ]


def _steps(actor: Character, command: str) -> list[str]:
    if not _SPEEDWALK.fullmatch(walk := command.casefold()):
        return _repeats(actor, command)
    return [way for count, way in _LEG.findall(walk) for _ in range(int(count or 1))]


def _repeats(actor: Character, command: str) -> list[str]:
    verb, *words = command.split()
    count = count_in(words[0]) if len(words) > 1 else None
    if not count or not ((entry := _entry_of(command)) and entry.repeats):
        return [command]
    if any(answers_to(item.keywords, words[:2]) for item in actor.belongings):
        return [command]  # the number is part of a name, as in `two handed axe`
    name = words[2:] if words[1].casefold() == "of" else words[1:]
    return [" ".join([verb, *name])] * min(count, MOST_COMMANDS + 1)


def _entry_of(command: str, rank: Rank = Rank.MORTAL) -> Command | None:
    word, text = split_command(command)
    entry = command_for(word, rank)
    if meaning := idiom_for(entry.name if entry else word, text):
        entry = command_for(split_command(meaning)[0], rank)
    return entry


def _name_of(command: str) -> str:
    entry = _entry_of(command)
    return entry.name if entry else ""
