"""The notice boards, which are the same in every town."""

from msgspec import Struct, field

from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.world import world
from axefang.game.players.identity import on_rename
from axefang.game.post.notes import (
    Note,
    address_of,
    is_since_last_call,
    rename_author,
    require_pen,
    write_note,
)
from axefang.game.rooms.pathfinding import is_town
from axefang.text import Role

BOARDS = ("general", "trade")
MOST_KEPT = 18  # on each board
MOST_FROM_ONE = 4


class Boards(Struct):
    last: int = 0  # Numbers run across the boards and are never reused, so none can be mistaken.
    notices: dict[str, list[Note]] = field(default_factory=dict)  # by board, oldest first

    def seen_by(self, reader: Character, board: str) -> list[Note]:
        assert reader.player
        ignored = set() if reader.is_god else reader.player.ignoring
        notices = self.notices.get(board, [])
        return [each for each in notices if each.by_god or each.author.casefold() not in ignored]


_BOARDS = ArchiveTable("boards", Boards)


def boards() -> Boards:
    return _BOARDS.get("town") or Boards()


def is_new_to(reader: Character, notice: Note) -> bool:
    return is_since_last_call(reader, notice.at) and notice.address != address_of(reader)


def is_in_town(actor: Character) -> bool:
    return actor.is_god or is_town(actor.room.area_proto)


def require_town(actor: Character, subject: str = "The notice boards are") -> None:
    if not is_in_town(actor):
        home = Room.at(world().library.landmarks.start).area
        raise Refusal(f"{subject} in towns, such as {home.proto.name}.")


def require_space(author: Character, board: str) -> None:
    require_town(author)
    require_pen(author)
    own = [each for each in boards().notices.get(board, []) if each.address == address_of(author)]
    if len(own) >= MOST_FROM_ONE and not author.is_god:
        raise Refusal(
            f"You have {len(own)} notices on the {board} board."
            f" Take one down first, as in: unpost {own[0].number}"
        )


def pin(author: Character, board: str, lines: list[str]) -> None:
    require_space(author, board)
    all_ = boards()
    all_.last += 1
    notices = [*all_.notices.get(board, []), write_note(author, all_.last, lines)]
    all_.notices[board] = notices[-MOST_KEPT:]
    _BOARDS.put("town", all_)
    tell(author, f"You pin notice {all_.last} to the {board} board.", role=Role.GOOD)
    act("{actor} {pin} up a notice.", actor=author, to=onlookers(author))


def take_down(notice: Note) -> None:
    all_ = boards()
    for notices in all_.notices.values():
        notices[:] = [each for each in notices if each.number != notice.number]
    _BOARDS.put("town", all_)


@on_rename.listen
def _rename_in_notices(author: Character, old_name: str) -> None:
    all_ = boards()
    if rename_author((each for board in all_.notices.values() for each in board), author, old_name):
        _BOARDS.put("town", all_)
