"""A small file of JSON, with its previous good copy beside it."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from axefang.files.disk import locate, read_bytes, remove_file, sync_folder, write_file
from axefang.files.errors import BAD_JSON, Damaged, FileError
from axefang.files.framing import Format, seal, unseal

log = logging.getLogger(__name__)
T = TypeVar("T")


def keep_damaged(path: Path, data: bytes) -> Path:
    """Save the damaged bytes beside the path, under a unique name."""
    number = 1
    while (aside := path.with_name(f"{path.name}.damaged{number}")).exists():
        number += 1
    write_file(aside, data)
    return aside


class JsonFile(msgspec.Struct):
    path: Path
    format: Format
    noun: str
    deletable: bool = False

    @property
    def _spare(self) -> Path:
        return locate(self.path.parent, f"{self.path.name}.old")

    def write(self, content: object) -> None:
        new = msgspec.json.encode(content)
        old = self._good(self.path)
        if old == new:
            sync_folder(self.path.parent)  # an earlier try may have died just before this
            return
        self._good(self._spare)
        self._store(self._spare, old or new)
        self._store(self.path, new)

    def read(self, convert: Callable[[Any], T], notify: Callable[[str], None]) -> T:
        text = self._good(self.path)
        if text is None and (self.path.exists() or not self.deletable):
            text = self._fall_back("damaged" if self.path.exists() else "missing", notify)
        try:
            return convert(msgspec.json.decode(text or b"null"))
        except BAD_JSON as error:  # intact, so another release wrote it
            raise FileError(
                f"{self.path}: holds what this release does not know ({error}). Upgrade Axe & Fang."
            ) from None

    def fault(self) -> str | None:
        """What is wrong with the file. Nothing is repaired."""
        try:
            missing = self._load(self.path) is None and not self.deletable
        except Damaged as damage:
            return f"The {self.noun} is damaged ({damage}). The last good copy will be used."
        except FileError as error:
            return f"The {self.noun} {str(error).removeprefix(f'{self.path}: ')}"
        return f"The {self.noun} is missing. The last good copy will be used." if missing else None

    def damaged_spare(self) -> Path | None:
        try:
            self._load(self._spare)
        except (Damaged, FileError):
            return self._spare
        return None

    def remove(self) -> None:
        for path in filter(Path.exists, (self._spare, self.path)):
            remove_file(path)

    def _fall_back(self, fault: str, notify: Callable[[str], None]) -> bytes | None:
        text = self._good(self._spare)
        log.error("%s: was %s, and has %s good copy.", self.path, fault, "a" if text else "no")
        outcome = (
            "The last good copy is used, so a recent change may be missing."
            if text
            else "There is no good copy. Ask the sysop to make up what is lost."
        )
        notify(f"Your {self.noun} was {fault}. {outcome}")
        if text:
            self._store(self.path, text)
        else:
            self.remove()
        return text

    def _good(self, path: Path) -> bytes | None:
        """A damaged file is copied, not moved: if we died after a move, it would seem deleted."""
        try:
            return self._load(path)
        except Damaged as damage:
            aside = keep_damaged(path, read_bytes(path))
            log.error("%s: is damaged (%s), and is kept as %s.", path, damage, aside.name)
            return None

    def _load(self, path: Path) -> bytes | None:
        try:
            return unseal(self.format.body(path, read_bytes(path)))
        except FileNotFoundError:
            return None

    def _store(self, path: Path, text: bytes) -> None:
        write_file(path, self.format.header + seal(text))
