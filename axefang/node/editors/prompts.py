"""Prompts that repeat until the answer is valid. Enter always keeps the current value."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from axefang.game.model.terms import Term
from axefang.game.parsing.args import answers_to
from axefang.term.dialog import LINE_LIMIT, Choice, Dialog, Page, Say, ask, confirm
from axefang.text import Role, Span

T = TypeVar("T")

NAME_LIMIT = 60
LIST_ROWS = 20
_CANDIDATES = 8
AMOUNT = (0, 65_535)
WEALTH = (0, 2_000_000_000)
MODIFIER = (-32_768, 32_767)

# Each number of a menu, with its name and what it stands for.
Choices = Mapping[int, tuple[str, T]]


class Unfit(Exception):
    """Why an answer or a save is rejected. The editor stays open."""


def answer(
    prompt: str,
    parse: Callable[[str], T],
    kept: T,
    limit: int = LINE_LIMIT,
    offered: Sequence[Choice] = (),
) -> Dialog[T]:
    while line := (yield from ask(Span(f"{prompt} : ", Role.PROMPT), False, limit, offered)):
        try:
            return parse(" ".join(line.split()))
        except Unfit as unfit:
            yield Say(Span(str(unfit), Role.WARNING))
    return kept


def agree(question: str, default: bool = False) -> Dialog[bool]:
    prompt = f"{question} ({'Y/n' if default else 'N/y'}) : "
    return confirm(Span(prompt, Role.PROMPT), default)


def whole(word: str) -> int | None:
    return int(word.replace(",", "")) if re.fullmatch(r"[+-]?[0-9][0-9,]{0,14}", word) else None


def ask_number(label: str, now: int, low: int, high: int) -> Dialog[int]:
    def parse(line: str) -> int:
        if (number := whole(line)) is None or not low <= number <= high:
            raise Unfit(f"Give a whole number from {low:,} to {high:,}.")
        return number

    return answer(f"{label} ({low} to {high}) [{now}]", parse, now)


def ask_line(label: str, now: str, limit: int = LINE_LIMIT, optional: bool = True) -> Dialog[str]:
    def parse(line: str) -> str:
        if len(line) > limit:
            raise Unfit(f"That is {len(line)} characters long, and {limit} is the most.")
        return "" if optional and line == "-" else line

    if now:
        yield Say(Span(f"Now: {now}", Role.DIM))
    return (yield from answer(label + (" (- for none)" if optional and now else ""), parse, now))


def ask_name(label: str, now: str) -> Dialog[str]:
    return ask_line(label, now, NAME_LIMIT, optional=False)


def shouted(term: Term) -> str:
    return term.upper().replace("_", "-")


def names_of(flags: Iterable[Term]) -> str:
    return " ".join(shouted(flag) for flag in sorted(flags, key=lambda flag: flag.number))


Member = TypeVar("Member", bound=Term)


def terms(members: Iterable[Member], first: int = 0) -> Choices[Member]:
    return {member.number + first: (shouted(member), member) for member in members}


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name.casefold())


def numbered_keys(keys: Iterable[str]) -> Choices[str]:
    return {number: (key, key) for number, key in enumerate(keys, 1)}


def titled_keys(names: Mapping[str, str]) -> Choices[str]:
    """Each can be chosen by its key or by its name."""
    return {number: (f"{key} ({names[key]})", key) for number, key in enumerate(names, 1)}


def chosen(choices: Choices[T], word: str) -> T:
    """By number, by name, or by a beginning or words that only one name has."""
    if (number := whole(word)) is not None and number in choices:
        return choices[number][1]
    fitting = _fitting(choices, word)
    if len(fitting) == 1:
        return choices[fitting[0]][1]
    if not fitting:
        raise Unfit(f'"{word[:30]}" is not on the list. Give a number or a name.')
    shown = ", ".join(f"{number} {choices[number][0]}" for number in fitting[:_CANDIDATES])
    more = " and others" if len(fitting) > _CANDIDATES else ""
    raise Unfit(f'"{word[:30]}" fits more than one: {shown}{more}.')


def _fitting(choices: Choices[T], word: str) -> list[int]:
    wanted = _folded(word)
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: wanted in name.removesuffix(")").split(" (", 1),
        lambda name: name.startswith(wanted),
        lambda name: answers_to(name, [wanted.removeprefix("the ")]),
    )
    names = {number: _folded(name) for number, (name, _) in choices.items()}
    found = ([number for number, name in names.items() if test(name)] for test in tests)
    return next(filter(None, found), [])


def columns(entries: Sequence[str], cols: int) -> Page:
    width = max(map(len, entries), default=0) + 2
    across = max(1, cols // width)
    rows = (entries[start : start + across] for start in range(0, len(entries), across))
    return Page(["".join(entry.ljust(width) for entry in row).rstrip() for row in rows])


def listing(choices: Choices[T], cols: int) -> Page:
    return columns([f"{number:2} {name}" for number, (name, _) in choices.items()], cols)


def ask_choice(
    label: str, now: T, choices: Choices[T], cols: int, explained: Page | None = None
) -> Dialog[T]:
    """A long list is shown only on `?`, since the pager would consume type-ahead."""

    def parse(line: str) -> tuple[T] | None:
        return None if line == "?" else (chosen(choices, line),)

    page = listing(choices, cols)
    if fits := len(page.lines) <= LIST_ROWS:
        yield page
    label += next((f" [{name}]" for name, value in choices.values() if value == now), "")
    label += " (? explains them)" if explained else "" if fits else " (? lists them)"
    kept: tuple[T] | None = (now,)
    offered = [Choice(str(number), name) for number, (name, _) in choices.items()] * fits
    while (picked := (yield from answer(label, parse, kept, offered=offered))) is None:
        yield explained or page
    return picked[0]


def several(choices: Choices[T], line: str) -> list[T]:
    """Each word is a choice, unless the words between two commas are one together."""
    picked = []
    for part in filter(None, map(str.strip, line.split(","))):
        together = _fitting(choices, part) if " " in part and not part[0].isdecimal() else []
        words = [part] if len(together) == 1 else part.split()
        picked += [chosen(choices, word) for word in words]
    return picked


def ask_flags(now: frozenset[T], choices: Choices[T], cols: int) -> Dialog[frozenset[T]]:
    def parse(line: str) -> frozenset[T]:
        return now ^ set(several(choices, line))

    offered = [Choice(str(n), name + " (on)" * (it in now)) for n, (name, it) in choices.items()]
    yield columns([f"{each.line:>2} {each.label}" for each in offered], cols)
    yield Say(Span("Each number or name that you list turns a flag on or off.", Role.HINT))
    return (yield from answer("Select", parse, now, offered=offered))
