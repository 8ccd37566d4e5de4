"""Saved characters: each has a record in PC.MUD, an item file and a .sheet file."""

import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from axefang.files import layouts
from axefang.files.disk import (
    is_device,
    locate,
    make_folder,
    move_file,
    read_bytes,
    read_text,
    remove_file,
    stamp,
    sync_folder,
    write_at,
    write_file,
)
from axefang.files.errors import Damaged, FileError
from axefang.files.fields import Fields, assemble, plain, remainder
from axefang.files.framing import RESTORE, Format, is_sealed
from axefang.files.game_dir import GameDir
from axefang.files.json_file import JsonFile, keep_damaged
from axefang.game.model.character import Character
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import GOD_LEVEL, Class

log = logging.getLogger(__name__)

PC_FILE = Format("PLYR", layouts.PC)
_ITEMS, _SHEET, _WAITING = Format("ITEM"), Format("SHET"), Format("WAIT")
_IN_PLAY_ONLY = {"id": 0, "type": Character.__struct_config__.tag}
_OWN_FILE = re.compile(r"[A-Z_]{1,9}\.([0-9]{1,6})(\..*)?", re.IGNORECASE)
_DAY = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
_BAD_COPY = "This spare copy is damaged. Delete it, and a later save makes another."


class _Waiting(msgspec.Struct):
    items: list[SavedItem]
    sheet: Fields


class Loaded(msgspec.Struct, frozen=True):
    saved: SavedCharacter
    notices: list[str]  # for the player, until it has next played


class RosterEntry(msgspec.Struct, frozen=True):
    number: int
    name: str
    owner: str
    level: int
    is_god: bool
    class_: Class = Class.WARRIOR
    exp: int = 0
    created: int = 0
    last_played: int = 0


class PlayerFiles:
    def __init__(self, game: GameDir) -> None:
        self._game = game

    @property
    def count(self) -> int:
        """The next free number: above every record, and every file whose record is lost."""
        return max(len(self._records()), max(self._by_number(deleted=True), default=-1) + 1)

    def first_free(self, numbers: Iterable[int]) -> int | None:
        """The lowest of these that has no record and no file, not even a deleted character's."""
        unfiled = set(numbers).difference(self._by_number(deleted=True))
        return next((each for each in sorted(unfiled) if not any(self._bytes(each))), None)

    def stamp(self) -> str:
        return stamp(self._game.pc_file)

    def roster(self) -> list[RosterEntry]:
        """A character whose record is lost keeps its name, so that no newcomer takes it."""
        entries = []
        for number, record, paths in self._survey():
            try:
                fields = self._held(number, record, paths)
            except FileError as error:
                log.error("%s", error)
                if paths:
                    entries.append(RosterEntry(number, _likely_name(record, paths), "", 0, False))
                continue
            player, level = fields["player"], fields["level"]
            who = number, fields["name"], player["owner"], level, level >= GOD_LEVEL
            times = player["created"], player["last_played"]
            entries.append(RosterEntry(*who, Class(player["class_"]), fields["exp"], *times))
        return entries

    def faults(self) -> Iterator[tuple[Path, str]]:
        """Each damaged file. Nothing is repaired."""
        for number, record, paths in self._survey():
            try:
                name = self._held(number, record, paths)["name"]
            except FileError:
                yield self._game.pc_file, f"Character {number} is lost. {RESTORE}"
                continue
            if not is_sealed(record):
                yield self._game.pc_file, f"{name}'s record is damaged. Its copy is used."
            own = _Own(self._game, name, number)
            for file in (own.items, own.sheet, own.waiting):
                if fault := file.fault():
                    yield file.path, fault
                if spare := file.damaged_spare():
                    yield spare, _BAD_COPY
            for path in filter(_is_record_copy, paths):
                try:
                    _unpack(PC_FILE.body(path, read_bytes(path)), number)
                except (Damaged, FileError):
                    yield path, _BAD_COPY

    def read(self, number: int) -> Loaded:
        held = self._record(number)
        own = _Own(self._game, held["name"], number)
        visit = held["player"]["last_played"]

        def notify(notice: str) -> None:
            own.add_notice(visit, notice)

        def character(rest: Fields | None) -> Character:
            found = assemble(Character, held, rest or {})
            if not found.player or found.player.number != number:
                raise msgspec.ValidationError("it is not this player's")
            return found

        def items(data: object) -> list[SavedItem]:
            return msgspec.convert(data or [], list[SavedItem])

        def whole(data: object) -> SavedCharacter | None:
            if data is None:
                return None
            both = msgspec.convert(data, _Waiting)
            return SavedCharacter(character(both.sheet), both.items)

        saved = own.waiting.read(whole, notify) or SavedCharacter(
            own.sheet.read(character, notify), own.items.read(items, notify)
        )
        return Loaded(saved, own.notices(visit))

    def write(self, saved: SavedCharacter) -> None:
        """Durable and idempotent. The caller must lock out other writers."""
        character = saved.character
        assert character.player
        number = character.player.number
        old = self._bytes(number)
        record = PC_FILE.pack(plain(character, defaults=True))
        held = _unpack(record, number)
        own = _Own(self._game, held["name"], number)
        items, sheet = plain(saved.items), remainder(plain(character), held)
        try:
            own.items.write(items)
            own.sheet.write(sheet)
            write_file(own.record_copy, PC_FILE.header + record)
            own.drop_notices_before(held["player"]["last_played"])
        except (FileError, PermissionError) as error:
            # A failure in one character's files must not block everyone else's saves and calls.
            own.waiting.write({"items": items, "sheet": sheet})
            log.error("%s The save waits in %s.", error, own.waiting.path)
        else:
            own.waiting.remove()
        # Last, so that a new character's record never exists without its files.
        self._replace_record(number, old, record)
        if any(old) and is_sealed(old) and _name_in(old) != _name_in(record):
            self._drop_other_names(number, file_stem(held["name"]))

    def _drop_other_names(self, number: int, stem: str) -> None:
        """After a rename, or the repair of a record could bring back the older files."""
        for path in self._by_number()[number]:
            if path.name.partition(".")[0].upper() != stem:
                remove_file(path)

    def retire(self, number: int, day: str = "") -> Path:
        """Move a character's files to the folder that this returns: DELETED, or `day` in that."""
        record, paths = self._bytes(number), self._by_number()[number]
        folder = self._deleted / day
        make_folder(folder)
        self._replace_record(number, record, bytes(PC_FILE.record_size))
        # The record's copy goes last: until then, the character is merely one without a record.
        for path in sorted(paths, key=_is_record_copy):
            move_file(path, folder / path.name)
            sync_folder(path.parent)
        return folder

    def purge(self, before: str) -> None:
        """Remove the files of those retired on earlier days. Any other file stays."""
        for folder in list(self._deleted.glob(_DAY)):
            if folder.name < before:
                for path in list(folder.glob("*")):
                    if _OWN_FILE.fullmatch(path.name):
                        remove_file(path)
                with suppress(OSError):  # it is not empty
                    folder.rmdir()

    @property
    def _deleted(self) -> Path:
        return locate(self._game.players, "DELETED")

    def password_hash(self, number: int) -> str:
        return str(self._record(number)["player"]["password"])

    def _record(self, number: int) -> Fields:
        record = self._bytes(number)
        return self._held(number, record, [] if is_sealed(record) else self._by_number()[number])

    def _held(self, number: int, record: bytes, paths: list[Path]) -> Fields:
        """The record's fields, from its backup copy if the record is damaged."""
        pc_file = self._game.pc_file
        try:
            return _unpack(record, number)
        except Damaged as damage:
            for path in filter(_is_record_copy, paths):
                with suppress(Damaged):
                    fields = _unpack(PC_FILE.body(path, read_bytes(path)), number)
                    log.error("%s: character %d is damaged, so %s is used.", pc_file, number, path)
                    return fields
            raise FileError(
                f"{pc_file}: character {number} is lost ({damage}). {RESTORE}"
            ) from None

    def _bytes(self, number: int) -> bytes:
        path = self._game.pc_file
        if not path.exists():
            return b""
        PC_FILE.check(path)
        return read_bytes(path, PC_FILE.offset(number), PC_FILE.record_size)

    def _records(self) -> list[bytes]:
        path = self._game.pc_file
        return PC_FILE.split(PC_FILE.read(path) if path.exists() else b"")

    def _replace_record(self, number: int, old: bytes, new: bytes) -> None:
        path = self._game.pc_file
        if not path.exists():
            write_file(path, PC_FILE.header)
        if any(old) and not is_sealed(old):
            keep_damaged(path.with_name(f"{path.name}.{number}"), old)
        write_at(path, PC_FILE.offset(number), new)

    def _survey(self) -> Iterator[tuple[int, bytes, list[Path]]]:
        """Every number that has a record or files."""
        records = {n: record for n, record in enumerate(self._records()) if any(record)}
        files = self._by_number()
        for number in sorted({*records, *files}):
            yield number, records.get(number, b""), files[number]

    def _by_number(self, deleted: bool = False) -> defaultdict[int, list[Path]]:
        files = defaultdict(list)
        retired = [f"{self._deleted.name}/{each}" for each in ("*", "*/*")] if deleted else []
        for pattern in ("*.waiting*", "?/*", *retired):
            for path in self._game.players.glob(pattern):
                if found := _OWN_FILE.fullmatch(path.name):
                    files[int(found[1])].append(path)
        return files


class _Own:
    """The files of one character."""

    def __init__(self, game: GameDir, name: str, number: int) -> None:
        self._players, self._stem = game.players, f"{file_stem(name)}.{number}"
        waiting = self._players / f"{self._stem}.waiting"
        self.waiting = JsonFile(waiting, _WAITING, "last save", deletable=True)

    @property
    def items(self) -> JsonFile:
        return JsonFile(self._path(""), _ITEMS, "item file", deletable=True)

    @property
    def sheet(self) -> JsonFile:
        return JsonFile(self._path(".sheet"), _SHEET, "character sheet")

    @property
    def record_copy(self) -> Path:
        return self._path(".record")

    def notices(self, visit: int) -> list[str]:
        """Notices since that visit. They are stored, since a shell command may find the damage."""
        path = self._path(".notice")
        lines = read_text(path).splitlines() if path.exists() else []
        return lines[1:] if lines[:1] == [str(visit)] else []

    def add_notice(self, visit: int, notice: str) -> None:
        lines = dict.fromkeys([str(visit), *self.notices(visit), notice])
        write_file(self._path(".notice"), "\n".join(lines).encode())

    def drop_notices_before(self, visit: int) -> None:
        if (path := self._path(".notice")).exists() and not self.notices(visit):
            remove_file(path)

    def _path(self, suffix: str) -> Path:
        return locate(self._players, self._stem[0], self._stem + suffix)


def file_stem(name: str) -> str:
    letters = re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", name).upper())[:8] or "X"
    return f"{letters}_" if is_device(letters) else letters


def _unpack(record: bytes, number: int) -> Fields:
    fields = PC_FILE.unpack(record)
    if fields["player"]["number"] != number:
        raise Damaged("it is another character's record")
    return fields | _IN_PLAY_ONLY


def _is_record_copy(path: Path) -> bool:
    return path.suffix.lower() == ".record"


def _name_in(record: bytes) -> str:
    return record.partition(b"\0")[0].decode(errors="replace")


def _likely_name(record: bytes, paths: list[Path]) -> str:
    """File names hold only eight letters, so the record's name is better if it agrees."""
    stem = paths[0].name.partition(".")[0].upper()
    name = _name_in(record)
    return name if name.isalpha() and file_stem(name) == stem else stem.rstrip("_").capitalize()
