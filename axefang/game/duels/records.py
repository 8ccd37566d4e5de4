"""Each character's latest duels, kept for watching again, and the word sent to a defender."""

from msgspec import Struct

from axefang.game.duels.ladder import standing_of
from axefang.game.model.archive import ArchiveTable
from axefang.game.post.mail import deliver_circular
from axefang.game.post.parcels import report
from axefang.game.private.runner import Run

MOST_KEPT = 6
_SCORER = "The Scorer"  # of two words, so that no player has the name


class Result(Struct):
    attacker: str  # names, as they were
    defender: str
    won: bool  # by the attacker
    points: int
    stake: int
    at: float
    run: Run | None  # None if the attacker's node died


class Record(Struct):
    result: Result
    is_attacker: bool


_RECORDS = ArchiveTable("duel records", Record)


def records_of(who: str) -> list[Record]:
    """The latest first."""
    return list(_RECORDS.range(prefix=f"{who}/", reverse=True).values())


def add(who: str, result: Result, is_attacker: bool) -> None:
    keys = list(_RECORDS.range(prefix=f"{who}/"))
    number = int(keys[-1].rpartition("/")[2]) + 1 if keys else 0
    _RECORDS.put(f"{who}/{number:09}", Record(result, is_attacker))
    for key in keys[: 1 - MOST_KEPT]:
        _RECORDS.remove(key)


def discard(who: str) -> None:
    for key in _RECORDS.range(prefix=f"{who}/"):
        _RECORDS.remove(key)


def summary(result: Result, is_attacker: bool) -> str:
    if is_attacker:
        foe = "your own copy" if result.defender == result.attacker else result.defender
        words = f"You {'beat' if result.won else 'lost to'} {foe}"
    elif result.won:
        words = f"{result.attacker} beat you in a duel"
    else:
        words = f"You held off {result.attacker} in a duel"
    sign = "+" if result.won == is_attacker else "-"
    stakes = ((result.points, "rating"), (result.stake, "gold"))
    changes = ", ".join(f"{sign}{amount:,} {what}" for amount, what in stakes if amount)
    return f"{words}: {changes}." if changes else f"{words}."


def notify(who: str, result: Result, has_revenge: bool) -> None:
    standing = standing_of(who)
    assert standing
    news = summary(result, is_attacker=False)
    lines = [news, "You were not required to attend. To see how you did: duel watch"]
    if has_revenge:
        lines.append(f"You are owed one return match, free: duel {result.attacker}")
    deliver_circular(f"{standing.name.casefold()}.{who}", _SCORER, lines)
    report(who, "duel watch", news)
