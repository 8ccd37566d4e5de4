"""The hour and the date, which follow from the clock alone."""

from axefang.game.core.clock import game_hours

DAWN, NIGHTFALL = 5, 22
MONTH_DAYS = 30

# The Wolf came on a Tuesday, so the week starts there.
_WEEKDAYS = ("Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday", "Monday")
_MONTHS = (
    "Kindling",
    "Short Measure",
    "Thaw",
    "Small Talk",
    "Sowing",
    "Long Story",
    "Tall Barley",
    "Weighing",
    "Second Thoughts",
    "Audit",
    "Least Said",
    "Remainder",
)
_QUARTERS = ((NIGHTFALL, "at night"), (18, "in the evening"), (12, "in the afternoon"))


def hour_of_day() -> int:
    return game_hours() % 24


def is_night() -> bool:
    return not DAWN <= hour_of_day() < NIGHTFALL


def time_in_words() -> str:
    hour = hour_of_day()
    if hour % 12 == 0:
        return "noon" if hour else "midnight"
    quarter = next((words for start, words in _QUARTERS if hour >= start), "in the morning")
    return f"{hour % 12} o'clock {quarter}"


def date_in_words() -> str:
    days = game_hours() // 24
    months, day = divmod(days, MONTH_DAYS)
    years, month = divmod(months, len(_MONTHS))
    return f"{_WEEKDAYS[days % 7]}, day {day + 1} of {_MONTHS[month]}, in the year {years + 1}"
