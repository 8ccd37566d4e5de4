"""Runs a script ahead of time along every path, and writes down the steps of each.

Local variables, arithmetic and counted loops are worked out here, so none is left in the trigger.
"""

import math
import re

from axefang.files.diku._dg_commands import Commands, Steps, kept, split
from axefang.files.diku._dg_conditions import Condition, flag_in, holds, negated, value_of
from axefang.files.diku._dg_program import Instruction, Untranslatable
from axefang.files.diku._dg_scope import Scope, Undrawn, flag_named, path_of, stored_number, symbol
from axefang.game.model.trigger_tables import EVENTS, MOST_STEPS, STEPS
from axefang.game.model.triggers import Table, branches_of

_MOST_LINES = 12_000  # run, over all paths
_MOST_FORKS = 60  # on one path
_MOST_SIDES = 1000
_PULSES = 10  # in a second
_TOO_MUCH = "it loops, or has too many branches"


class Paths:
    def __init__(self, program: list[Instruction]) -> None:
        self._program = program
        self._lines_left = _MOST_LINES
        self._known: dict[tuple[int, str], Steps] = {}

    def steps(self, scope: Scope, start: int = 0, forks: int = 0) -> Steps:
        """From this instruction to the end of the script."""
        if (key := (start, repr(scope))) not in self._known:
            self._known[key] = self._run(scope, start, forks)
            if _size(self._known[key]) > 4 * MOST_STEPS:
                raise Untranslatable(_TOO_MUCH)
        return self._known[key]

    def _run(self, scope: Scope, place: int, forks: int) -> Steps:
        steps: Steps = []
        while place < len(self._program):
            self._lines_left -= 1
            if self._lines_left < 0 or forks > _MOST_FORKS:
                raise Untranslatable(_TOO_MUCH)
            line, draws = self._program[place], scope.draws
            word, rest = split(line.command)
            if word.lower() == "halt":
                break
            try:
                text = scope.expanded(line.test or rest)
                word, glued = split(scope.expanded(word))
                text = f"{glued} {text}".strip()
                word, text = split(text) if line.command and not word else (word, text)
                test = holds(scope, text) if line.test else True
                taken = _command(scope, word, text) if line.command else []
            except Undrawn as undrawn:
                if undrawn.sides > _MOST_SIDES:
                    raise Untranslatable(_TOO_MUCH) from None
                sides = range(1, undrawn.sides + 1)
                ends = [self.steps(scope.copy((*draws, n)), place, forks + 1) for n in sides]
                return steps + _one_of(ends)
            if line.test:
                passed = scope.setting.passed
                passed[place] = passed.get(place, False) or test is not False
                if not isinstance(test, bool):
                    then = self.steps(scope.copy(), place + 1, forks + 1)
                    otherwise = self.steps(scope.copy(), line.jump or 0, forks + 1)
                    return steps + _either(test, then, otherwise)
                place = place + 1 if test else line.jump or 0
            elif line.jump is not None:
                place = line.jump
            else:
                steps += taken
                place += 1
                if steps[-1:] == [{"purge": "owner"}]:
                    break
        return steps + kept(scope) + _verdict(scope)


def _command(scope: Scope, word: str, rest: str) -> Steps:
    name, value = split(rest)
    name = name.lower()
    match word.lower():
        case "set" | "eval" if "\1" in name:
            raise Untranslatable("it changes someone's stats")
        case "set":
            scope.variables[name] = value
        case "eval":
            scope.variables[name] = value_of(scope, value)
        case "unset" if name in scope.setting.shared:
            scope.variables.pop(name, None)
            return [{"clear": flag_named(name)} | _whose(scope.keeper)]
        case "unset":
            scope.variables[name] = ""
        case "global":
            return _stored(scope, name, scope.keeper)
        case "remote":
            return _stored(scope, name, path_of(value))
        case "rdelete":
            return [{"clear": flag_named(name)} | _whose(path_of(value))]
        case "return":
            scope.returned = name != "0"
        case "wait":
            steps = _verdict(scope) + _wait(rest)
            scope.has_waited = True
            return steps
        case _:
            return Commands(scope).steps(word, rest)
    return []


def _whose(path: str) -> Table:
    if path not in ("actor", "self"):
        raise Untranslatable("it leaves a variable on someone else")
    return {"of": "owner"} if path == "self" else {}


def _stored(scope: Scope, name: str, path: str) -> Steps:
    value, flag, whose = scope.variables.get(name, ""), flag_named(name), _whose(path)
    counted = re.fullmatch(r"(.*)([-+]\d+)", path_of(value))
    if counted and flag_in(counted[1]) == {"flag": flag} | whose:
        scope.variables[name] = symbol(counted[1])
        return [{"add": flag, "by": int(counted[2])} | whose]
    if "\1" in value or not value or (value == "0" and path == "actor"):
        raise Untranslatable("it remembers what a flag cannot hold")
    return [{"set": flag, "to": stored_number(value)} | whose]


def _wait(text: str) -> Steps:
    if not (found := re.fullmatch(r"(\d{1,4})\s*(s?)[a-su-z]*\W*", text.lower())):
        raise Untranslatable("it waits for a time of day")
    seconds = int(found[1]) if found[2] else round(int(found[1]) / _PULSES)
    most = STEPS["wait"].value.most
    return [{"wait": min(most, left)} for left in range(seconds, 0, -most)]


def _verdict(scope: Scope) -> Steps:
    """A script answers its caller at its first wait, or at its end."""
    event = scope.setting.event
    if scope.returned or scope.has_waited or event in ("speech", "paid"):
        return []
    if event == "command":
        return [{"allow": True}]
    return [{"block": True}] if EVENTS[event].blockable else []


def _size(steps: Steps) -> int:
    inner = (each for it in steps for each in branches_of(it))
    return len(steps) + sum(map(_size, filter(None, inner)))


def _parted(ends: list[Steps]) -> tuple[list[Steps], Steps]:
    """What differs, and the tail that all have in common."""
    shared, first = 0, ends[0]
    while all(len(it) > shared and it[-1 - shared] == first[-1 - shared] for it in ends):
        shared += 1
    return [each[: len(each) - shared] for each in ends], first[len(first) - shared :]


def _either(test: Condition, then: Steps, otherwise: Steps) -> Steps:
    (then, otherwise), tail = _parted([then, otherwise])
    if not then:
        test, then, otherwise = negated(test), otherwise, then
    branch = {"if": test, "then": then} | ({"else": otherwise} if otherwise else {})
    return [branch, *tail] if then else tail


def _one_of(ends: list[Steps]) -> Steps:
    kinds: list[Steps] = []
    for each in ends:
        if each not in kinds:
            kinds.append(each)
    counts = [ends.count(each) for each in kinds]
    if len(kinds) == 1:
        return kinds[0]
    unit = math.gcd(*counts)
    heads, tail = _parted(kinds)
    if all(heads) and len(kinds) > 2 and len(ends) // unit <= 2 * len(kinds):
        lists = [
            each for each, count in zip(heads, counts, strict=True) for _ in range(count // unit)
        ]
        return [{"random": lists}, *tail]
    if len(kinds) > _MOST_FORKS:
        raise Untranslatable(_TOO_MUCH)
    first = kinds[heads.index([]) if [] in heads else counts.index(max(counts))]
    percent = min(99, max(1, round(100 * ends.count(first) / len(ends))))
    rest = _one_of([each for each in ends if each != first])
    return _either({"chance": 100 - percent}, rest, first)


def flattened(steps: Steps) -> Steps:
    """A last chain of `else if` becomes a row of branches that stop, which is less deep."""
    if not steps or "then" not in (last := steps[-1]):
        return steps
    then, otherwise = flattened(last["then"]), flattened(last.get("else", []))
    if any("then" in each for each in otherwise):
        return [*steps[:-1], {"if": last["if"], "then": [*then, {"stop": True}]}, *otherwise]
    return [*steps[:-1], last | {"then": then}]
