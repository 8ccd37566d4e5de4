"""Pending writes: changes not yet saved to the other files. Readers look here first.

Each must be idempotent, because a node may die after writing it but before dequeuing it.
"""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from axefang.files.disk import locate, read_bytes, remove_file, write_file
from axefang.files.game_dir import GameDir
from axefang.files.players import PlayerFiles
from axefang.files.post import PostFile
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import KINDS
from axefang.files.world.stock import digest
from axefang.game.model.prototypes import MobProto, ObjProto, Proto, RoomProto
from axefang.game.model.saved import SavedCharacter
from axefang.game.post.fame import Fame
from axefang.share.database import Database

log = logging.getLogger(__name__)

# Before the subject of a write that must not reach the files ahead of the characters.
_HELD = "held:"
_IS_HELD = f"subject GLOB '{_HELD}*'"


class SaveCharacter(Struct, tag=True):
    saved: SavedCharacter

    def carry_out(self, game: GameDir) -> None:
        PlayerFiles(game).write(self.saved)


class RetireCharacter(Struct, tag=True):
    number: int
    day: str = ""

    def carry_out(self, game: GameDir) -> None:
        PlayerFiles(game).retire(self.number, self.day)


class SaveRecord(Struct, tag=True):
    """Exactly one of the three is set."""

    room: RoomProto | None = None
    mob: MobProto | None = None
    obj: ObjProto | None = None

    @classmethod
    def of(cls, proto: Proto) -> "SaveRecord":
        if isinstance(proto, RoomProto):
            return cls(room=proto)
        return cls(mob=proto) if isinstance(proto, MobProto) else cls(obj=proto)

    @property
    def proto(self) -> Proto:
        proto = self.room or self.mob or self.obj
        assert proto
        return proto

    def carry_out(self, game: GameDir) -> None:
        DiskLibrary(game).table_of(type(self.proto)).write(self.proto)


class _EraseRecord(Struct, tag=True):
    section: str
    number: int

    def carry_out(self, game: GameDir) -> None:
        _write_records(game, [self])


def _write_records(game: GameDir, writes: Sequence[SaveRecord | _EraseRecord]) -> None:
    """As one batch: one by one, each would read the key index again and sync twice."""
    library = DiskLibrary(game)
    saved = [each.proto for each in writes if isinstance(each, SaveRecord)]
    for section, kind in KINDS.items():
        protos = [proto for proto in saved if type(proto) is kind]
        erased = [
            it.number for it in writes if isinstance(it, _EraseRecord) and it.section == section
        ]
        if protos or erased:
            library.table_of(kind).write_all(protos, erased)


class _RemoveArea(Struct, tag=True):
    key: str

    def carry_out(self, game: GameDir) -> None:
        remove_file(game.area_file(self.key))


class SaveText(Struct, tag=True):
    name: str  # of a file in ZONES/
    text: str
    replaces: tuple[str, ...] = ()  # as for `SaveFile`

    def carry_out(self, game: GameDir) -> None:
        _overwrite(game, game.in_zones(self.name), self.text.encode(), self.replaces)


class SaveFile(Struct, tag=True):
    names: tuple[str, ...]  # its path within the game directory
    data: bytes
    # Digests of the texts that this may replace. Any other text is a hand edit, and is kept.
    replaces: tuple[str, ...] = ()

    def carry_out(self, game: GameDir) -> None:
        _overwrite(game, locate(game.root, *self.names), self.data, self.replaces)


def _overwrite(game: GameDir, path: Path, data: bytes, replaces: tuple[str, ...]) -> None:
    if replaces and path.exists():
        found, old = digest(path), read_bytes(path)
        if found not in replaces and old != data:
            copy = game.backups / f"edited-{time.strftime('%Y-%m-%d')}-{found[:8]}-{path.name}"
            write_file(copy, old)
            log.warning("%s is written anew. As it was edited by hand, it is in %s", path, copy)
    write_file(path, data)


class SavePaper(Struct, tag=True):
    shelf: str
    key: str
    data: bytes | None

    def carry_out(self, game: GameDir) -> None:
        _write_papers(game, [self])


def _write_papers(game: GameDir, papers: Sequence[SavePaper]) -> None:
    PostFile(game)._write_all([(each.shelf, each.key, each.data) for each in papers])


class SaveBulletins(Struct, tag=True):
    folder: str
    fame: Fame
    web_only: bool = False

    def carry_out(self, game: GameDir) -> None:
        """A failure must not keep the world from closing. The next save tries again."""
        from axefang.files.bulletins import write_bulletins  # most boards publish none

        try:
            write_bulletins(game, self.folder, self.fame, self.web_only)
        except Exception as error:
            log.warning("The bulletins in %r cannot be written: %s", self.folder, error)


Write = (
    SaveCharacter
    | RetireCharacter
    | SaveRecord
    | SaveText
    | SaveFile
    | SavePaper
    | SaveBulletins
    | _EraseRecord
    | _RemoveArea
)
_decoder: "msgpack.Decoder[Write]" = msgpack.Decoder(Write)
decode = _decoder.decode


def _batches(
    rows: list[tuple[int, bytes]],
) -> Iterator[tuple[list[int], Callable[[GameDir], None]]]:
    """The serials of each batch, and how to write it. Consecutive records go together.

    So do all papers, since a node that reads POST.DB during a commit waits with the world locked.
    """
    records: dict[int, SaveRecord | _EraseRecord] = {}
    papers: dict[int, SavePaper] = {}
    for serial, data in rows:
        with suppress(DecodeError):  # it is raised again below, and fails only its own write
            if isinstance(write := decode(data), SaveRecord | _EraseRecord):
                records[serial] = write
            elif isinstance(write, SavePaper):
                papers[serial] = write
    if papers:
        yield [*papers], partial(_write_papers, papers=[*papers.values()])
    others = (row for row in rows if row[0] not in papers)
    for are_records, run in groupby(others, lambda row: row[0] in records):
        if are_records:
            serials = [serial for serial, _ in run]
            yield serials, partial(_write_records, writes=[records[each] for each in serials])
        else:
            yield from (([serial], partial(_carry_out, data)) for serial, data in run)


def _carry_out(data: bytes, game: GameDir) -> None:
    decode(data).carry_out(game)


class Pending:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.has_grown = False
        self._has_held_more = False

    def queue(self, subject: str, write: Write) -> None:
        """A newer write on a subject replaces the older, under a new serial."""
        self._insert(subject, write)
        self.has_grown = True

    def _hold(self, subject: str, write: Write) -> None:
        """Readers find it at once, but it is queued only when the characters are."""
        self._insert(_HELD + subject, write)
        self._has_held_more = True

    def _queue_held(self) -> None:
        rows = self._database.run(f"SELECT subject FROM pending WHERE {_IS_HELD}").fetchall()
        for (held,) in rows:
            change = "UPDATE OR REPLACE pending SET subject = ? WHERE subject = ?"
            self._database.run(change, (held.removeprefix(_HELD), held))
            self.has_grown = True

    def _holds_any(self) -> bool:
        return bool(self._database.value(f"SELECT 1 FROM pending WHERE {_IS_HELD} LIMIT 1"))

    def _insert(self, subject: str, write: Write) -> None:
        data = msgpack.encode(write)
        decode(data)  # one that cannot be read back would never be carried out
        self._database.run("REPLACE INTO pending (subject, data) VALUES (?, ?)", (subject, data))

    def on(self, subject: str) -> Write | None:
        query = "SELECT data FROM pending WHERE subject IN (?, ?) ORDER BY serial DESC"
        data = self._database.value(query, subject, _HELD + subject)
        return None if data is None else decode(data)

    def under(self, prefix: str) -> list[Write]:
        query = (
            "SELECT data FROM pending WHERE subject BETWEEN :queued AND :queued || x'ff'"
            " OR subject BETWEEN :held AND :held || x'ff' ORDER BY serial"
        )
        rows = self._database.run(query, {"queued": prefix, "held": _HELD + prefix})
        return [decode(data) for (data,) in rows.fetchall()]
