"""The daily news: what was done, and who did it first."""

import zlib
from collections.abc import Sequence
from datetime import date

from msgspec import Struct, field

from axefang.game.characters.experience import yields_exp
from axefang.game.core import hooks
from axefang.game.core.messages import name_from_afar
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.level_stats import MOB_EXP
from axefang.game.model.quest_index import quest_at
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.players.identity import on_rename, respelt
from axefang.game.post.notes import clipped, day_of, printable
from axefang.game.quests.rewards import quest_done
from axefang.text import Role, Text, capitalized, styled

SHELF, KEY = "chronicle", "book"
MOST_ENTRIES = 120
MOST_FIRSTS = 500
LONGEST_ENTRY = 160
SCREENFUL = 14
NAMED_FOE_WORTH = 2.5  # times the usual experience for its level
MILESTONES = (5, 10, 15, 20)

_LEVEL = (
    "{name} was measured, and came to level {level}.",
    "{name} reached level {level}. The figure has been checked.",
    "{name} claimed level {level}, and turned out to be right.",
    "The assessor has {name} down as level {level}.",
)
_LEVELS = (
    "{name} rose {count} times, to level {level}. The clerk wants more ink.",
    "{name} had to be measured {count} times, and is now level {level}.",
    "{name} reached level {level}, after {count} corrections to the register.",
)
_GOD = (
    "{name} became a god, and has been found a desk.",
    "{name} is now a god. The backlog has been explained.",
    "The gods have taken on {name}, to start at once.",
)
_KILL = (
    "{name} slew {foe}, and has a witness.",
    "{name} cut {foe} down to size.",
    "{foe} fell to {name}, and proved smaller than reported.",
    "{name} killed {foe}. No fine for boasting is due.",
)
_KILLS = (
    "{name} slew {foe} {count} times. People will keep talking.",
    "{foe} fell to {name} {count} times, by a careful count.",
)
_DEATH = (
    "{name} was killed by {foe}, and has since improved.",
    "{name} underestimated {foe}.",
    "{foe} killed {name}, who disputes it.",
)
_MISHAP = (
    "{name} died unassisted.",
    "{name} died. Nobody else is being sought.",
)
_DEATHS = (
    "{name} died {count} times. The morgue is keeping a slab free.",
    "{name} died {count} times, and was counted each time.",
)
_QUEST = (
    "{name} saw to the matter of {quest}.",
    "{name} finished {quest}, and got a receipt.",
    "The file on {quest} was closed by {name}.",
)
_VAULT = ("{name} got out of the Wanderer's {vault} and was counted out.",)
_VAULTS = ("{name} got out of {count} of the Wanderer's vaults, as far as number {number}.",)


class Entry(Struct, omit_defaults=True):
    at: float
    text: str
    about: str = ""  # a character's name
    topic: str = ""  # A day has one entry for each character and topic.
    count: int = 1


class First(Struct):
    at: float
    name: str
    deed: str  # follows "first to"


class Book(Struct):
    entries: list[Entry] = field(default_factory=list)  # oldest first
    firsts: dict[str, First] = field(default_factory=dict)


_NEWS = ArchiveTable(SHELF, Book)


def book() -> Book:
    return _NEWS.get(KEY) or Book()


def record(text: str) -> None:
    """Add a sentence to today's news. It is kept as plain text, so a player may have typed it."""
    _add(book(), Entry(world().now, text))


def news_view(entries: Sequence[Entry], footer: str = "") -> TableView:
    """Newest first, with each day named once."""
    rows: list[list[Text]] = []
    above = ""
    for entry in reversed(entries):
        day = day_of(entry.at)
        rows.append([styled("" if day == above else day, role=Role.LABEL), styled(entry.text)])
        above = day
    rows = rows or [[styled("Nothing has happened that could be verified.")]]
    return TableView("The Chronicle", rows, footer=styled(footer, role=Role.HINT))


def _add(pages: Book, entry: Entry) -> None:
    entry.text = clipped(printable(entry.text), LONGEST_ENTRY)
    pages.entries = [*pages.entries, entry][-MOST_ENTRIES:]
    _NEWS.put(KEY, pages)


def _report(
    who: Character,
    topic: str,
    once: Sequence[str],
    again: Sequence[str] = (),
    first_to: str = "",
    **parts: object,
) -> None:
    """Write the day's line on this topic, in place of any earlier one."""
    pages, now, count = book(), world().now, 1
    today = date.fromtimestamp(now)
    for old in list(pages.entries):
        if (old.about, old.topic) == (who.name, topic) and date.fromtimestamp(old.at) == today:
            pages.entries.remove(old)
            count += old.count
    if first_to and len(pages.firsts) < MOST_FIRSTS:
        pages.firsts.setdefault(first_to, First(now, who.name, printable(first_to)))
    forms = again if again and count > 1 else once
    # Not the world's dice: writing the news must not change later rolls.
    form = forms[zlib.crc32(f"{today}{who.name}{topic}".encode()) % len(forms)]
    text = capitalized(form.format(name=who.name, count=count, **parts))
    _add(pages, Entry(now, text, who.name, topic, count))


def note_god(god: Character, earned: bool) -> None:
    _report(god, "god", _GOD, first_to="rise to godhood" if earned else "")


def report_vault(player: Character, number: int, title: str) -> None:
    vault = f"vault {number}, {title}," if title else f"vault {number}"
    _report(player, "vaults", _VAULT, _VAULTS, vault=vault, number=number)


def report_work(donor: Character, work: str, words: str) -> None:
    _report(donor, f"work {work}", ("{words}",), words=words)


@hooks.levelled.listen
def _note_level(player: Character) -> None:
    if player.is_god:
        note_god(player, earned=True)
    else:
        first_to = f"reach level {player.level}" if player.level in MILESTONES else ""
        _report(player, "level", _LEVEL, _LEVELS, first_to, level=player.level)


@hooks.slain.listen
def _note_death(victim: Character, killer: Character) -> None:
    if victim.player:
        foe = name_from_afar(victim, killer) if killer.player else killer.name
        _report(victim, "death", _MISHAP if killer is victim else _DEATH, _DEATHS, foe=foe)
    elif killer.player and not killer.is_god and _is_named_foe(victim):
        _report(killer, f"foe {victim.key}", _KILL, _KILLS, f"slay {victim.name}", foe=victim.name)


@quest_done.listen
def _note_quest(player: Character, quest: str) -> None:
    guided = filter(None, map(quest_at, world().library.landmarks.guided_quests))
    if not player.is_god and all(each.proto.name != quest for each in guided):
        _report(player, f"quest {quest}", _QUEST, quest=f'"{quest}"')


def _is_named_foe(mob: Character) -> bool:
    usual = MOB_EXP[max(1, min(mob.level, len(MOB_EXP))) - 1]
    return yields_exp(mob) and mob.proto.exp >= NAMED_FOE_WORTH * usual


@on_rename.listen
def _correct_name(character: Character, old_name: str) -> None:
    pages, name = book(), character.name
    for entry in pages.entries:
        entry.text = respelt(entry.text, old_name, name)
        entry.about = name if entry.about == old_name else entry.about
    for first in pages.firsts.values():
        first.name = name if first.name == old_name else first.name
    _NEWS.put(KEY, pages)
