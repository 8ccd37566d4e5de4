"""Characters between calls: a record in PC.MUD, an item file and a sheet."""

import logging
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec

from axefang.files import layouts
from axefang.files.disk import (
    is_device,
    locate,
    read_bytes,
    remove_file,
    stamp,
    sync_folder,
    write_at,
    write_file,
)
from axefang.files.errors import Damaged, FileError
from axefang.files.framing import HEADER_SIZE, RESTORE, Format, seal, unseal
from axefang.files.named import Fields, assemble, plain, remainder
from axefang.files.tree import GameDir
from axefang.game.model.character import Character
from axefang.game.model.saved import SavedCharacter, SavedItem
from axefang.game.model.terms import GOD_LEVEL

log = logging.getLogger(__name__)
T = TypeVar("T")

PC_FILE = Format("PLYR", layouts.PC)
_ITEMS, _SHEET = Format("ITEM"), Format("SHET")
_IN_PLAY_ONLY = {"id": 0, "type": Character.__struct_config__.tag}


@dataclass(frozen=True)
class Loaded:
    saved: SavedCharacter
    notices: list[str]  # for the player


@dataclass(frozen=True)
class RosterEntry:
    number: int
    name: str
    owner: str
    level: int
    is_god: bool


class PlayerFiles:
    def __init__(self, game: GameDir) -> None:
        self._game = game

    @property
    def count(self) -> int:
        """The records in the file, blank and damaged ones too: the next number to give out."""
        path = self._game.pc_file
        if not path.exists():
            return 0
        PC_FILE.check(path)
        return -((HEADER_SIZE - path.stat().st_size) // PC_FILE.record_size)

    def stamp(self) -> str:
        return stamp(self._game.pc_file)

    def roster(self) -> list[RosterEntry]:
        path = self._game.pc_file
        entries = []
        for number, record in enumerate(
            PC_FILE.split(PC_FILE.read(path) if path.exists() else b"")
        ):
            if not any(record):
                continue
            try:
                fields = _unpack(record, number)
            except Damaged as damage:
                log.error("%s: character %d is damaged and left out: %s.", path, number, damage)
                continue
            name, owner, level = fields["name"], fields["player"]["owner"], fields["level"]
            entries.append(RosterEntry(number, name, owner, level, level >= GOD_LEVEL))
        return entries

    def read(self, number: int) -> Loaded:
        held = self._record(number)
        item_file, sheet = self._files(held["name"], number)
        notices: list[str] = []
        character = sheet.read(lambda rest: assemble(Character, held, rest or {}), notices)
        items = item_file.read(lambda data: msgspec.convert(data or [], list[SavedItem]), notices)
        return Loaded(SavedCharacter(character, items), notices)

    def write(self, saved: SavedCharacter) -> None:
        """Durable, and harmless to repeat. The caller keeps other writers out."""
        character, path = saved.character, self._game.pc_file
        assert character.player
        number = character.player.number
        if not path.exists():
            write_file(path, PC_FILE.header)
        PC_FILE.check(path)
        record = PC_FILE.pack(plain(character, defaults=True))
        held = _unpack(record, number)
        item_file, sheet = self._files(held["name"], number)
        item_file.write(plain(saved.items))
        sheet.write(remainder(plain(character), held))
        # Last, so that a new character is never there without the rest.
        write_at(path, PC_FILE.offset(number), record)

    def password_hash(self, number: int) -> str:
        return str(self._record(number)["player"]["password"])

    def _record(self, number: int) -> Fields:
        """A record that is absent or damaged, as the roster's never are, is a FileError."""
        path = self._game.pc_file
        PC_FILE.check(path)
        try:
            return _unpack(read_bytes(path, PC_FILE.offset(number), PC_FILE.record_size), number)
        except Damaged as damage:
            raise FileError(f"{path}: character {number} is lost ({damage}). {RESTORE}") from None

    def _files(self, name: str, number: int) -> tuple["_Kept", "_Kept"]:
        stem = file_stem(name)
        folder = locate(self._game.players, stem[0])
        return (
            _Kept(locate(folder, f"{stem}.{number}"), _ITEMS, "item file", deletable=True),
            _Kept(locate(folder, f"{stem}.{number}.sheet"), _SHEET, "character sheet"),
        )


def file_stem(name: str) -> str:
    letters = re.sub("[^A-Z]", "", unicodedata.normalize("NFKD", name).upper())[:8] or "X"
    return f"{letters}_" if is_device(letters) else letters


def _unpack(record: bytes, number: int) -> Fields:
    fields = PC_FILE.unpack(record)
    if fields["player"]["number"] != number:
        raise Damaged("it is another character's record")
    return fields | _IN_PLAY_ONLY


@dataclass
class _Kept:
    """A small file of JSON, with its previous good copy beside it."""

    path: Path
    format: Format
    noun: str
    deletable: bool = False

    @property
    def _spare(self) -> Path:
        return locate(self.path.parent, f"{self.path.name}.old")

    def write(self, content: object) -> None:
        new = msgspec.json.encode(content)
        try:
            old = self._load(self.path)
        except Damaged as damage:
            self._set_aside(self.path, damage)
            old = None
        if old == new:
            sync_folder(self.path.parent)  # an earlier try may have died just before this
            return
        self._store(self._spare, old or new)
        self._store(self.path, new)

    def read(self, convert: Callable[[Fields | None], T], notices: list[str]) -> T:
        try:
            text = self._load(self.path)
        except Damaged as damage:
            self._set_aside(self.path, damage)
            text = self._fall_back("damaged", notices)
        else:
            if text is None and not self.deletable:
                text = self._fall_back("missing", notices)
        try:
            return convert(msgspec.json.decode(text or b"null"))
        except msgspec.DecodeError as error:  # whole, so another release wrote it
            raise FileError(
                f"{self.path}: holds what this release does not know ({error}). Upgrade Axe & Fang."
            ) from None

    def _fall_back(self, fault: str, notices: list[str]) -> bytes | None:
        try:
            text = self._load(self._spare)
        except Damaged as damage:
            self._set_aside(self._spare, damage)
            text = None
        if text:
            self._store(self.path, text)
            outcome = "The last good copy is used, so a recent change may be missing."
        else:
            if self.path.exists():
                remove_file(self.path)
            outcome = "There is no good copy. Ask the sysop to make up what is lost."
        log.error("%s: was %s, and has %s good copy.", self.path, fault, "a" if text else "no")
        notices.append(f"Your {self.noun} was {fault}. {outcome}")
        return text

    def _load(self, path: Path) -> bytes | None:
        try:
            return unseal(self.format.body(path, path.read_bytes()))
        except FileNotFoundError:
            return None

    def _store(self, path: Path, text: bytes) -> None:
        write_file(path, self.format.header + seal(text))

    def _set_aside(self, path: Path, damage: Damaged) -> None:
        """A copy, not a move: if we died after a move, the file would seem deleted."""
        names = (path.with_name(f"{path.name}.damaged{n}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        write_file(aside, path.read_bytes())
        log.error("%s: is damaged (%s), and is kept as %s.", path, damage, aside.name)
