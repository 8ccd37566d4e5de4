"""The status bar: as much as fits, and the same stats at every width."""

import math
from functools import lru_cache
from typing import NamedTuple

from axefang.game.model.events import Status
from axefang.term.layout import columns
from axefang.text import Role, Span, Text, styled

SHORT_OF_TIME = 5  # minutes
LONGEST_FOE = 24


class _Style(NamedTuple):
    gauge: int  # cells for hit points and the foe
    small_gauge: int  # cells for mana and moves
    maxima: bool
    wordy: bool
    foe_room: int  # kept free, so that the bar holds still when a fight starts
    gap: str = "  "


_STYLES = (
    _Style(10, 10, maxima=True, wordy=True, foe_room=30),
    _Style(8, 5, maxima=True, wordy=True, foe_room=24),
    _Style(6, 4, maxima=True, wordy=False, foe_room=19),
    _Style(5, 0, maxima=True, wordy=False, foe_room=16),
    _Style(0, 0, maxima=True, wordy=False, foe_room=11),
    _Style(0, 0, maxima=False, wordy=False, foe_room=8, gap=" "),
)


def status_bar(status: Status | None, seconds_left: float | None, width: int) -> Text:
    return _bar(status, None if seconds_left is None else math.ceil(seconds_left / 60), width)


@lru_cache(maxsize=1)  # It is asked for with all output, and seldom differs.
def _bar(status: Status | None, minutes: int | None, width: int) -> Text:
    if status is None:
        return styled(_rule(width))
    for style in _STYLES:
        left, right = (
            _pools(status, style),
            _prospects(status.exp_needed, status.progress, status.room_number, minutes, style),
        )
        if style.maxima:
            left, right = styled(_rule(1), " ", left), styled(right, " ", _rule(1))
        if (room := width - columns(left + right)) >= style.foe_room:
            break
    foe = styled(style.gap, _foe(status, style, room - len(style.gap) - 1)) if status.foe else ()
    rest = room - columns(foe)
    between = styled(" ", _rule(rest - 2), " ") if rest > 2 else " " * max(1, rest)
    return styled(left, foe, between, right)


def _rule(width: int) -> Span:
    return Span("─" * width, Role.FRAME)


def _gauge(now: int, most: int, cells: int, role: Role) -> Text:
    """It is empty only at nothing, and full only when nearly so."""
    full = min(cells, max(now > 0, round(cells * now / max(1, most))))
    return styled(" ", Span("■" * full, role), Span("·" * (cells - full), Role.FRAME)) * (cells > 0)


@lru_cache(maxsize=64)
def _pool(label: str, now: int, most: int, cells: int, role: Role, maximum: bool) -> Text:
    return styled(
        # The label and the number share a colour, so that a script finds them as one word.
        Span(f"{label}{now}", Role.HURT if now * 3 < most else Role.VALUE),
        Span(f"/{most}" if maximum else "", Role.DIM),
        " " * (len(str(most)) - len(str(now))),
        _gauge(now, most, cells, role),
    )


def _pools(status: Status, style: _Style) -> Text:
    hp, most = status.hp, status.max_hp
    health = Role.HURT if hp * 3 < most else Role.WARNING if hp * 3 < most * 2 else Role.GOOD
    return styled(
        _pool("HP", hp, most, style.gauge, health, style.maxima),
        style.gap,
        _pool("MA", status.mana, status.max_mana, style.small_gauge, Role.MAGIC, style.wordy),
        style.gap,
        _pool("MV", status.moves, status.max_moves, style.small_gauge, Role.LABEL, style.wordy),
    )


def _foe(status: Status, style: _Style, room: int) -> Text:
    health = _gauge(status.foe_health, 100, style.gauge, Role.HURT) or styled(
        " " * style.maxima, Span(f"{status.foe_health}%", Role.HURT)
    )
    room = min(LONGEST_FOE, room - columns(health))
    last_word = status.foe.rpartition(" ")[2]
    names = (status.foe, last_word) if style.maxima else ()
    return styled(
        Span(next((name for name in names if len(name) <= room), "Foe"), Role.MOB), health
    )


@lru_cache(maxsize=len(_STYLES))
def _prospects(
    exp: int, progress: int | None, room_number: int | None, minutes: int | None, style: _Style
) -> Text:
    if room_number is not None:
        standing = styled(Span(f"{'R' * style.maxima}#{room_number}", Role.VALUE))
    elif progress is not None:
        share = Span(f"{progress}%", Role.VALUE)
        words = (share, " of level") if style.wordy else ("XP", share)
        standing = styled(*words, role=Role.LABEL)
    elif style.wordy:
        standing = styled(Span(f"{exp:,}", Role.VALUE), " to level", role=Role.LABEL)
    else:
        standing = styled("XP", Span(_short(exp), Role.VALUE), role=Role.LABEL)
    if minutes is None:
        return standing
    figure, unit = (minutes, "min") if minutes < 100 else (minutes // 60, "hr")
    time = Span(str(figure), Role.HURT if minutes <= SHORT_OF_TIME else Role.VALUE)
    return styled(
        standing, style.gap, time, f" {unit}" if style.wordy else unit[0], role=Role.LABEL
    )


def _short(number: int) -> str:
    if number < 10_000:
        return str(number)
    return f"{number // 1000}k" if number < 1_000_000 else f"{number / 1_000_000:.1f}M"
