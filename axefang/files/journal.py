"""Replaces many files atomically, even if the disk fills or the process is killed.

Each new file is first written beside its place, as a draft. Renaming the list of them commits the
change. What remains takes no space, and whoever comes next can finish it.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from axefang.files.disk import (
    move_file,
    read_bytes,
    remove_file,
    sync_folder,
    write_draft,
    write_file,
)
from axefang.files.errors import BAD_JSON, FileError
from axefang.files.game_dir import GameDir


class _Change(msgspec.Struct):
    """Paths are relative, so the change can be finished after the folder is copied or moved."""

    written: list[str]
    removed: list[str]
    last: str


class Journal:
    """The caller must lock out other writers."""

    def __init__(self, root: Path, path: Path) -> None:
        self._root = root
        self._committed = path
        self._planned = path.with_name(f"{path.name}.tmp")

    @classmethod
    def of(cls, game: GameDir) -> "Journal":
        return cls(game.root, game.data / "FILES-journal")

    @classmethod
    def of_export(cls, folder: Path) -> "Journal":
        return cls(folder, folder / ".export-journal")

    @property
    def is_unfinished(self) -> bool:
        return self._committed.exists()

    def replace(self, files: Mapping[Path, bytes | None], last: Path) -> None:
        """None removes a file.

        The file `last` is absent while the others change, so a partial change is detectable.
        """
        self.recover()
        written = {path: data for path, data in files.items() if data is not None}
        for path in filter(Path.is_dir, files):
            raise FileError(f"{path}: is a folder, where a file belongs. Move it away.")
        change = _Change(
            [self._name(path) for path in written if path != last],
            [self._name(path) for path in files if path not in written],
            self._name(last),
        )
        try:
            write_file(self._planned, _encoded(change))
            for path, data in written.items():
                write_draft(path.resolve(), _draft_of(path), data)
            _sync_folders(map(_draft_of, written))
            move_file(self._planned, self._committed)
        except BaseException:
            with suppress(OSError):
                self._roll_back()
            raise
        self._roll_forward()

    def recover(self) -> None:
        """Finish a change that was committed, and clear away one that was not."""
        if self.is_unfinished:
            self._roll_forward()
        self._roll_back()

    def _roll_forward(self) -> None:
        sync_folder(self._committed.parent)
        change = self._read(self._committed)
        written, removed = self._paths(change.written), self._paths(change.removed)
        if _draft_of(last := self._root / change.last).exists():
            remove_file(last.resolve())
            for path in filter(lambda path: path.parent.is_dir(), removed):
                remove_file(path)
            _move_in(written)
            _move_in([last])
        remove_file(self._committed)

    def _roll_back(self) -> None:
        if self._planned.exists():
            with suppress(FileError):  # its drafts are then unused files
                change = self._read(self._planned)
                for path in self._paths([*change.written, change.last]):
                    _draft_of(path).unlink(missing_ok=True)
            remove_file(self._planned)

    def _read(self, path: Path) -> _Change:
        import json  # every launch imports this module

        with suppress(ValueError, *BAD_JSON):
            change = msgspec.convert(json.loads(read_bytes(path)), _Change)
            names = map(Path, (*change.written, *change.removed, change.last))
            if all(name.parts and not name.anchor and ".." not in name.parts for name in names):
                return change
        raise FileError(f"{path}: is damaged. Delete it, then restore a backup.")

    def _name(self, path: Path) -> str:
        return path.relative_to(self._root).as_posix()

    def _paths(self, names: list[str]) -> list[Path]:
        return [self._root / name for name in names]


def _encoded(change: _Change) -> bytes:
    """Not by msgspec, which refuses a file name that is not Unicode."""
    import json

    return json.dumps(msgspec.structs.asdict(change), indent=1).encode()


def _draft_of(path: Path) -> Path:
    path = path.resolve()  # a sysop's symbolic link stays one
    return path.with_name(f".{path.name}.new.tmp")


def _move_in(paths: list[Path]) -> None:
    for path in paths:
        if (draft := _draft_of(path)).exists():
            move_file(draft, path.resolve())
    _sync_folders(map(_draft_of, paths))


def _sync_folders(paths: Iterable[Path]) -> None:
    for folder in {path.parent for path in paths}:
        sync_folder(folder)
