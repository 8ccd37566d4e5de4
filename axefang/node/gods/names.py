"""Finding a room, mob or object by its name. It reads every record, so do it outside the lock."""

import re
from collections.abc import Callable

from axefang.files.world.library import DiskLibrary
from axefang.game.core.messages import Refusal
from axefang.game.gods.lookup import NOUNS, P
from axefang.game.model.prototypes import Proto, RoomProto
from axefang.game.model.triggers import home_area
from axefang.game.parsing.args import answers_to
from axefang.game.rooms.looking import answers_in_full

_LISTED = 8


def proto_called(
    library: DiskLibrary,
    kind: type[P],
    words: str,
    area: str = "",
    suits: Callable[[P], bool] = bool,
) -> P:
    if proto := find_called(library, kind, words, area, suits):
        return proto
    raise Refusal(f'There is no {NOUNS[kind]} "{words[:40]}". Give a name, a number or a key.')


def find_called(
    library: DiskLibrary,
    kind: type[P],
    words: str,
    area: str = "",
    suits: Callable[[P], bool] = bool,
) -> P | None:
    """By number, key or name. Whole words beat beginnings, and `area` beats the other areas."""
    table, wanted = library.table_of(kind), words.strip().casefold()
    proto: P | None
    if re.fullmatch(r"[0-9]{1,9}", wanted):
        proto = table.by_number(int(wanted))
        return proto
    if (proto := table.by_key(wanted) or table.by_key(f"{area}:{wanted}")) or not _bare(wanted):
        return proto
    fitting: list[P] = [each for each in table if answers_to(keywords_of(each), _bare(wanted))]
    preferences: tuple[Callable[[P], bool], ...] = (
        suits,
        lambda each: answers_in_full(keywords_of(each), _bare(wanted)),
        lambda each: home_area(each) == area,
        lambda each: _bare(each.name) == _bare(wanted),
    )
    for preferred in preferences:
        fitting = [each for each in fitting if preferred(each)] or fitting
    if len(fitting) > 1:
        shown = "; ".join(f"{it.number} {it.name} ({home_area(it)})" for it in fitting[:_LISTED])
        more = f"; and {len(fitting) - _LISTED:,} more" if len(fitting) > _LISTED else ""
        raise Refusal(f"That fits more than one. Give its number: {shown}{more}.")
    return next(iter(fitting), None)


def keywords_of(proto: Proto) -> str:
    return proto.name if isinstance(proto, RoomProto) else f"{proto.name} {proto.keywords}"


def _bare(name: str) -> list[str]:
    return [word for word in name.casefold().split() if word not in ("a", "an", "the")]
