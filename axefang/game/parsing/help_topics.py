"""Help topics generated from the game's tables, and topic lookup."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import partial
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from axefang.game.characters.combinations import combinations_of
from axefang.game.characters.proficiency import Art, all_arts, curriculum
from axefang.game.model.terms import Class, Race
from axefang.game.model.traits import CLASSES, RACES, RaceTraits
from axefang.game.parsing.interpreter import (
    COMMANDS,
    SOCIALS,
    Command,
    Rank,
    command_for,
    commands_for,
    hinted_by,
)
from axefang.text import Role, Span, Text, capitalized, plain, styled

_COMMAND_LIKE = re.compile(r"\b([A-Z]{2,}|(?<=[:,] )help [a-z]+(?=,|$))\b")
_JOINER = re.compile(r"(?<=\w)[-_](?=\w)")


class Topic(NamedTuple):
    names: tuple[str, ...]  # folded; the first is its title
    lines: list[Text]


class _Entry(Struct):
    """A topic whose lines are made only if it is the one asked for."""

    names: tuple[str, ...]
    lines: Callable[[], list[Text]]


def folded(words: str) -> str:
    """The form in which topics are named: "Half-Elf" and half_elf are both "half elf"."""
    return " ".join(_JOINER.sub(" ", words).split()).strip("'\"").casefold()


def explain(
    question: str,
    rank: Rank,
    written: Iterable[Topic],
    modern: bool = True,
    of_areas: Iterable[Topic] = (),
) -> list[Text]:
    """The rules' own help first, then what the sysop has `written`, under other names an area's."""
    secret = {name for each in COMMANDS.values() if each.rank > rank for name in each.names}
    written = [each for each in written if not secret.issuperset(each.names)]
    topics = [*_rules(rank, modern), _Entry(("topics", "index"), partial(_index, written))]
    topics += [_Entry(each.names, partial(_titled, each, rank)) for each in written]
    taken = {name for topic in topics for name in topic.names} | secret
    for topic in of_areas:
        if free := tuple(name for name in topic.names if name not in taken):
            topics.append(_Entry(free, [_title(free[0]), *topic.lines].copy))
    wanted = folded(question) or question
    names = sorted({name for topic in topics for name in topic.names})
    if wanted in names:
        return _pages(wanted, topics)
    fitting = [name for name in names if name[:1] == wanted[:1] and _abbreviates(wanted, name)]
    if (entry := command_for(wanted, rank)) and entry.name in COMMANDS:
        others = [name for name in fitting if name not in entry.names]
        return _pages(entry.name, topics) + ([(), _list("See also", others)] if others else [])
    if len({each.names[0] for each in topics if set(each.names).intersection(fitting)}) == 1:
        return _pages(fitting[0], topics)
    if fitting:
        return [_list("That could be", fitting)]
    if entry := hinted_by(wanted, rank):
        return _pages(entry.name, topics)
    near = [name for name in names if f" {wanted}" in name]
    if not near and (verb := wanted.partition(" ")[0]) in names and verb in COMMANDS:  # hire me
        return _pages(verb, topics)
    if near := near or _nearest(wanted[:40], names):
        return [styled("There is no help on that. ", _list("Nearest", near))]
    return [styled("There is no help on that. Try: ", Span("help topics", Role.COMMAND))]


def _nearest(wanted: str, names: list[str]) -> list[str]:
    """Comparing is slow, so only names with its first letter or two of its letters in a row."""
    pairs = {wanted[at : at + 2] for at in range(len(wanted) - 1)}
    sharing = {name for pair in pairs for name in names if pair in name}
    return get_close_matches(wanted, [n for n in names if n in sharing or n[:1] == wanted[:1]], n=3)


def _abbreviates(wanted: str, name: str) -> bool:
    starts, words = wanted.split(), name.split()
    return len(starts) <= len(words) and all(map(str.startswith, words, starts))


def _pages(name: str, topics: list[_Entry]) -> list[Text]:
    return [line for topic in topics if name in topic.names for line in ((), *topic.lines())][1:]


def _titled(topic: Topic, rank: Rank) -> list[Text]:
    """Add a title, and highlight other topics and command names that are written in capitals."""
    known = {name.upper() for entry in commands_for(rank) for name in entry.names}
    lines = [
        styled(
            *(
                Span(part, Role.COMMAND) if at % 2 and (part in known or part.islower()) else part
                for at, part in enumerate(_COMMAND_LIKE.split(plain(line)))
            )
        )
        for line in topic.lines
    ]
    return [_title(topic.names[0]), *lines]


def _rules(rank: Rank, modern: bool) -> Iterator[_Entry]:
    for entry in (*commands_for(rank), *SOCIALS.values()):
        yield _Entry(entry.names, partial(_command, entry))
    yield from (_Entry((folded(art.name),), partial(_art, art, modern)) for art in all_arts(modern))
    yield from (_Entry((each.label,), partial(_race, each)) for each in Race)
    yield from (_Entry((each.label,), partial(_class, each, modern)) for each in Class)
    races = {each.label: RACES[each].summary for each in Race}
    classes = {each.label: CLASSES[each].summary for each in Class}
    yield _Entry(("races", "race"), partial(_summaries, "races", races))
    yield _Entry(("classes", "class"), partial(_summaries, "classes", classes))
    yield from (_Entry((f"{kind}s",), partial(_arts, kind, modern)) for kind in ("spell", "skill"))


def _arts(kind: str, modern: bool) -> list[Text]:
    arts = sorted(art.name for art in all_arts(modern) if art.kind == kind)
    return [_list(f"There is help on each {kind}", arts)]


def _index(written: list[Topic]) -> list[Text]:
    subjects = sorted({topic.names[0] for topic in written})
    return [
        _title("topics"),
        *([_list("The game", subjects)] if subjects else []),
        _list("Lists", ["races", "classes", "spells", "skills"]),
        styled("There is also help on every command, spell, skill, race and class by its name."),
    ]


def _command(entry: Command) -> list[Text]:
    lines = [styled(entry.usage, role=Role.COMMAND)]
    lines += _paragraphs(entry.help.partition(": ")[2])
    if entry.synonyms:
        lines.append(_list("Also typed as", entry.synonyms))
    return lines


def _art(art: Art, modern: bool) -> list[Text]:
    learners = sorted(art.levels.items(), key=lambda pair: pair[1])
    lines = [_title(f"{art.name}, a {art.kind}")]
    if art.name not in COMMANDS or COMMANDS[art.name].help != art.help:  # or it has just been shown
        lines += _paragraphs(art.help)
    if modern:
        lines += map(styled, combinations_of(art.name))
    if learners:
        lines.append(_list("Learned by", (f"{each.label} at {level}" for each, level in learners)))
    return lines


def _race(race: Race) -> list[Text]:
    traits = RACES[race]
    abilities = [f"{ability.name} {amount:+}" for ability, amount in traits.modifiers.items()]
    abilities += [
        f"{ability.name} {low}" + (f" to {high}" if high > low else "")
        for ability, (low, high) in traits.ranges.items()
    ]
    return [
        _title(f"{race.label}, a race"),
        styled(traits.summary),
        _list("Abilities", abilities or ["as rolled"]),
        _list("Gifts", _gifts(traits) or ["none"]),
        _list("Classes", (each.label for each in Class if each in traits.classes)),
    ]


def _gifts(traits: RaceTraits) -> list[str]:
    gifts = {
        "sees in the dark": traits.infravision,
        f"resists sleep and charm {traits.resists_charms}% of the time": traits.resists_charms,
        "saves against spells by 1 for each 3 of constitution": traits.hardy,
        f"{traits.thievery}% better at a thief's skills": traits.thievery,
        "heals fast": traits.regenerates,
        "eats anything": traits.eats_anything,
    }
    return [words for words, has in gifts.items() if has]


def _class(class_: Class, modern: bool) -> list[Text]:
    traits = CLASSES[class_]
    low, high = traits.hp_per_level
    lines = [
        _title(f"{class_.label}, a class"),
        styled(traits.summary, f" Best ability {traits.prime.name}; {low}-{high} hp a level."),
        _list("Races", (race.label for race in Race if class_ in RACES[race].classes)),
    ]
    arts = [(art.levels[class_], art.name) for art in curriculum(class_, modern)]
    for level, gained in groupby(arts, key=lambda pair: pair[0]):
        lines.append(_list(f"   Level {level:>2}", (name for _, name in gained)))
    return lines


def _summaries(title: str, summaries: dict[str, str]) -> list[Text]:
    rows = [styled(Span(f"   {name:<13}", Role.VALUE), words) for name, words in summaries.items()]
    return [_title(title), *rows]


def _title(words: str) -> Text:
    return styled(capitalized(words), role=Role.TITLE)


def _list(label: str, names: Iterable[str]) -> Text:
    return styled(Span(f"{label}: ", Role.LABEL), ", ".join(names))


def _paragraphs(text: str) -> list[Text]:
    return [styled(" ".join(each.split())) for each in capitalized(text).split("\n\n")]
