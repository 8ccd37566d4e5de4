"""Changing the world's design while it is played. Use it inside a transaction."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.world.build import area_text, index_text
from axefang.files.world.library import DiskLibrary, world_stamp
from axefang.files.world.source import KINDS
from axefang.files.world.stock import text_digest
from axefang.game.model.prototypes import AreaProto, Landmarks, MobProto, ObjProto, Proto, RoomProto
from axefang.game.model.room import Room
from axefang.game.model.world import Entity, world
from axefang.game.rooms.respawn import install_plans
from axefang.share.database import Database
from axefang.share.pending import Pending, SaveFile, SaveRecord, SaveText, _EraseRecord, _RemoveArea

_KINDS: tuple[type[Proto], ...] = (RoomProto, MobProto, ObjProto)


class ParsedAreas(Entity, kw_only=True):
    """Every login needs every area's quests, and TOML is slow to parse."""

    id: str
    stamp: str = ""  # of the files that they were read from
    areas: list[AreaProto] = []


class WorldEdits:
    def __init__(self, game: GameDir, database: Database, pending: Pending) -> None:
        self._game = game
        self._database = database
        self._pending = pending
        self._revision: str | None = ""  # matches no stored revision, so the first call reloads
        self.library = DiskLibrary(game)
        self.inert: set[int] = set()  # mobs and items known to have no triggers, at this revision

    def catch_up(self) -> None:
        """Drop the cached records if anyone has changed one, or our own change was rolled back."""
        if (revision := self._database.recall("revision")) != self._revision:
            library = DiskLibrary(self._game)
            for kind in _KINDS:
                library.table_of(kind).given_out = self._database.recall(kind.__name__) or 0
            for write in self._pending.under("design:"):
                if isinstance(write, SaveRecord):
                    library.table_of(type(write.proto)).adopt(write.proto)
                elif isinstance(write, _EraseRecord):
                    library.table_of(KINDS[write.section]).forget(write.number)
                elif isinstance(write, SaveText):
                    library.adopt_text(write.name, write.text)
            self.library, self._revision = library, revision
            self.inert.clear()

    def take_stock(self, stamp: str) -> None:
        """Record the tables' sizes and cache the parsed areas, after the files have changed."""
        for kind in _KINDS:
            self._note_numbers(kind)
        parsed = ParsedAreas.sole("parsed")
        parsed.stamp, parsed.areas = stamp, self.library.areas()

    def read_ahead(self) -> None:
        """Load the key indexes and the areas before play. It needs no write transaction."""
        self.library.read_indexes()
        if (parsed := ParsedAreas.sole("parsed")).stamp == world_stamp(self._game):
            self.library.adopt_areas(parsed.areas)

    def save(self, proto: Proto) -> None:
        """An existing key keeps its number. A new key takes `len` of its table."""
        self.library.table_of(type(proto)).require_fit(proto)
        self.save_all([proto])

    def save_all(self, protos: Iterable[Proto]) -> None:
        """For records that have passed `require_fit`, which is too slow to run under the lock."""
        from axefang.game.mobs._updating import update_the_living  # not before the first screen

        self._revise()
        kinds, replaced = set(), []
        for proto in protos:
            kinds.add(kind := type(proto))
            replaced.append(self.library.table_of(kind).by_key(proto.key))
            self._pending.queue(f"design:{kind.__name__}:{proto.number}", SaveRecord.of(proto))
            self.library.table_of(kind).adopt(proto)
            if isinstance(proto, RoomProto):
                Room.at(proto.key).doors.clear()
        for kind in kinds:
            self._note_numbers(kind)
        update_the_living(filter(None, replaced))

    def erase(self, section: str, keys: Iterable[str]) -> None:
        """Delete rooms or mobs that nothing refers to. Their numbers are not used again."""
        self._revise()
        table = self.library.table_of(kind := KINDS[section])
        for key in keys:
            if (number := table.number_of(key)) is not None:
                subject = f"design:{kind.__name__}:{number}"
                self._pending.queue(subject, _EraseRecord(section, number))
                table.forget(number)

    def remove_area(self, key: str) -> None:
        listed = [each for each in self.library.area_keys if each != key]
        self.save_index(listed, self.library.landmarks)
        self._pending.queue(f"design:text:{key}.toml", _RemoveArea(key))

    def save_area(self, area: AreaProto) -> None:
        """Call `reread_texts` before reading the area to change, or hand edits are lost."""
        listed = area.key in self.library.area_keys
        old = self.library.area(area.key) if listed else None
        self._save_text(f"{area.key}.toml", area_text(area), area_text(old) if old else "")
        if not listed:
            self.save_index([*self.library.area_keys, area.key], self.library.landmarks)

    def save_index(self, area_keys: list[str], landmarks: Landmarks) -> None:
        old = index_text(self.library.area_keys, self.library.landmarks)
        self._save_text("world.toml", index_text(area_keys, landmarks), old)

    def save_text(self, name: str, text: str) -> None:
        """Replace a file of ZONES/. For ZONE.MUD, `reload_zones` then puts it into effect."""
        old = ""
        with suppress(FileNotFoundError):
            old = self.library.text_of(self._game.in_zones(name))
        self._save_text(name, text, old)

    def save_file(self, path: Path, data: bytes, old_digest: str | None = None) -> None:
        """Replace a file that no node caches, such as MOTD."""
        names = path.relative_to(self._game.root).parts
        replaces = () if old_digest is None else (old_digest,)
        self._pending.queue(f"file:{'/'.join(names).lower()}", SaveFile(names, data, replaces))

    def _save_text(self, name: str, text: str, old: str) -> None:
        """If the file holds more than `old`, such as the sysop's comments, a copy is kept."""
        if "/" in name or "\\" in name:
            raise FileError(f"{name!r} cannot name a file in ZONES.")
        subject, replaces = f"design:text:{name.lower()}", {text_digest(old)}
        if isinstance(earlier := self._pending.on(subject), SaveText):
            replaces.update(earlier.replaces)
        self._pending.queue(subject, SaveText(name, text, tuple(replaces)))
        self._revise()
        self.library.adopt_text(name, text)

    def reread_texts(self) -> None:
        """Before a change to a file of ZONES/, so that it builds on the sysop's hand edits."""
        self.library.forget_texts()
        for write in self._pending.under("design:text:"):
            if isinstance(write, SaveText):
                self.library.adopt_text(write.name, write.text)

    def reread(self) -> None:
        """Make every node read the world's files again, as after the sysop has edited one."""
        self._database.remember("revision", os.urandom(8).hex())
        self.catch_up()
        world().library = self.library

    def reload_zones(self) -> list[str]:
        """Install the loads of the zone file. Returns its problems."""
        loads, problems = self.library.loads()
        install_plans(loads, self.library.area_keys)
        return problems

    def _note_numbers(self, kind: type[Proto]) -> None:
        self._database.remember(kind.__name__, len(self.library.table_of(kind)))

    def _revise(self) -> None:
        self._revision = os.urandom(8).hex()
        self.inert.clear()
        self._database.remember("revision", self._revision)
