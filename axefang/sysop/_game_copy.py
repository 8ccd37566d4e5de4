"""Reads a game on a read-only disk, through a copy on another disk."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from axefang.files.access import nearest, refuse_network_disk
from axefang.files.disk import read_bytes, size_of
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir
from axefang.files.settings import read_settings, settings_text
from axefang.files.world.build import refuse_1995_game
from axefang.share.errors import TROUBLES, ShareError, explained
from axefang.share.hub import Hub
from axefang.share.lifecycle import opened
from axefang.share.locks import Lock
from axefang.share.paths import DataDir
from axefang.sysop._backup_files import PIPE, Contents, Survey, is_vital


class _Copy(GameDir, frozen=True):
    near: Path  # a folder that outlives the copy

    @property
    def backups(self) -> Path:  # type: ignore[override]
        return self.near / ".backups"


def require_game(game: GameDir) -> None:
    """A damaged game is accepted."""
    refuse_1995_game(game)
    refuse_network_disk(game)
    if not any(map(os.path.lexists, (*game.record_files, game.pc_file))):
        raise ShareError(
            f"{game.root} holds no game. Name one with --dir, or run: axefang init DIR"
        )


def refuse_pipes(game: GameDir) -> None:
    """Opening the game would wait for ever on one."""
    data = DataDir(game.data)
    pipes = [name for name, reason in Survey.of(game).left_out.items() if reason == PIPE]
    vital = [game.root / name for name in pipes if is_vital(name)]
    for path in filter(Path.exists, (*vital, data.live, data.wal, data.asleep, data.checksum)):
        size_of(path)


@contextmanager
def copy_of(game: GameDir, near: Path) -> Iterator[tuple[GameDir, Survey, Contents]]:
    """The game's vital files and its live world, with all that was read of the game itself."""
    data = DataDir(game.data)
    with ExitStack() as locks:  # nodes may be running, as another user or through another mount

        def hold(path: Path) -> None:
            if path.is_file():
                locks.enter_context(locks.enter_context(closing(Lock(path, read_only=True))))

        hold(data.door_lock)
        hold(data.save_lock)
        survey = Survey.of(game)
        contents = survey.read()
        files = {name: contents[name] for name in filter(is_vital, contents)}
        hold(data.world_lock)
        for path in (data.live, data.wal, *game.data.glob("POST.DB[-.]*")):
            if path.is_file():
                files[path.relative_to(game.root).as_posix()] = read_bytes(path)
    with _folder_with(files, near) as folder:
        yield _Copy(folder, near), survey, contents


@contextmanager
def readable(game: GameDir, near: Path) -> Iterator[Hub]:
    """The game, or a copy if it cannot be opened where it is. Changes to a copy are lost."""
    require_game(game)
    refuse_pipes(game)
    with ExitStack() as stack:
        try:
            hub = stack.enter_context(opened(game))
        except TROUBLES as error:
            copy, survey, _ = stack.enter_context(copy_of(game, near))
            for fault in survey.lost():
                raise FileError(f"{game.root}{os.sep}{fault} Mend that first.") from error
            try:
                hub = stack.enter_context(opened_copy(copy))
            except TROUBLES as second:
                raise FileError(
                    explained(second).replace(str(copy.root), str(game.root))
                ) from error
        yield hub


@contextmanager
def opened_copy(copy: GameDir) -> Iterator[Hub]:
    if not copy.exists:  # or a new game would be made of it
        raise FileError(f"{copy.room_file}: is missing or damaged. Restore it from a backup.")
    # The bulletins' folder may lie outside the game.
    settings = replace(read_settings(copy), bulletins="", web_folder="")
    copy.settings.write_bytes(settings_text(settings).encode())
    with opened(copy) as hub:
        yield hub


@contextmanager
def _folder_with(files: Contents, near: Path) -> Iterator[Path]:
    """The temporary folder may be on the game's own disk, so the output's disk is tried too."""
    for parent in (None, nearest(near.absolute())):
        with ExitStack() as stack:
            folder = None
            with suppress(OSError):
                made = tempfile.TemporaryDirectory(
                    ".tmp", ".axefang.", parent, ignore_cleanup_errors=True
                )
                folder = _filled(Path(stack.enter_context(made)), files)
            if folder:
                yield folder
                return
    raise FileError(
        f"{near}: there is no room for a working copy of the game, here or in the temporary"
        " folder. Name a folder on a disk that can be written."
    )


def _filled(folder: Path, files: Contents) -> Path:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
