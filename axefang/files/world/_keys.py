"""Making keys and lock numbers, and finding those that are in use."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, count

from axefang.files.errors import FileError
from axefang.files.layouts import KEY_BYTES
from axefang.game.model.prototypes import VALUE_NAMES, ObjProto, RoomProto

LONGEST_NAME = 20  # of either half of a new key, before any serial number
_LONGEST_SERIAL = len("-99999")
_FILLER = frozenset({"a", "an", "the", "some", "of", "new"})
# An object's values are signed 16-bit. New numbers start above those that people tend to type.
_LOCKS = range(10_000, 32_768), range(1, 10_000)


def words_of(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", re.sub("['\u2019]", "", text.casefold()))
    return re.findall("[a-z0-9]+", "".join(c for c in letters if not unicodedata.combining(c)))


def short_name(title: str, fallback: str) -> str:
    """The Haunted Mill gives haunted-mill. A long title is cut between words."""
    words = [word for word in words_of(title) if word not in _FILLER] or [fallback]
    while len(words) > 1 and len("-".join(words)) > LONGEST_NAME:
        words.pop()
    return "-".join(words)[:LONGEST_NAME]


def unused(stem: str, is_taken: Callable[[str], bool]) -> str:
    keys = (stem if serial == 1 else f"{stem}-{serial}" for serial in count(1))
    return next(key for key in keys if not is_taken(key))


def key_stem(area: str, title: str, fallback: str) -> str:
    """The key of a new record, before `unused` adds any serial number."""
    room_left = KEY_BYTES - LONGEST_NAME - _LONGEST_SERIAL - 1
    return f"{area[:room_left]}:{short_name(title, fallback)}"


def lock_index(obj: ObjProto) -> int | None:
    """Which of the values of a key or a container is its lock number."""
    names = VALUE_NAMES.get(obj.type, ())
    return names.index("lock") if "lock" in names else None


def locks_in(rooms: Iterable[RoomProto], objects: Iterable[ObjProto]) -> set[int]:
    locks = {exit.lock for room in rooms for exit in room.exits.values()}
    locks |= {obj.values[index] for obj in objects if (index := lock_index(obj)) is not None}
    return {lock for lock in locks if lock > 0}


def free_locks(used: Container[int]) -> Iterator[int]:
    yield from (lock for lock in chain(*_LOCKS) if lock not in used)
    raise FileError("All 32,767 lock numbers are in use.")
