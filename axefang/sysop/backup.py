"""The whole game as one zip: taken during play, and put back when nobody plays."""

import logging
import os
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from msgspec.structs import asdict

from axefang.files.access import nearest, this_user
from axefang.files.errors import Damaged, FileError
from axefang.files.game_dir import GameDir
from axefang.files.post import PostFile
from axefang.files.settings import read_settings
from axefang.files.world.build import refuse_1995_game
from axefang.share.errors import TROUBLES, explained
from axefang.share.hub import Hub
from axefang.share.lifecycle import opened
from axefang.sysop._backup_faults import brief, damage_in, has_newer_live_world, lacks, newer_file
from axefang.sysop._backup_files import Contents, Survey, is_vital
from axefang.sysop._backup_zip import read_zip, write_zip
from axefang.sysop._game_copy import copy_of, opened_copy, refuse_pipes, require_game
from axefang.sysop._restoring import alone_in, put_back

log = logging.getLogger(__name__)

_DAMAGED = "-damaged"


@dataclass
class _Snapshot:
    contents: Contents
    left_out: dict[str, str] = field(default_factory=dict)  # each name with its reason
    damage: list[str] = field(default_factory=list)


def back_up(hub: Hub, out: Path | None = None) -> Path:
    """Save everyone and archive the game. `out` is a file, or a folder in place of BACKUPS.

    The archive of a damaged game has "-damaged" in its name, so it never replaces a good one.
    """
    out, is_folder = _destination(hub.game, out)
    return _store(_saved(hub), out, is_folder)


def archive_files(hub: Hub, out: Path) -> Path:
    """The game as last saved. Returns `out`, or the name beside it that a damaged game gets."""
    return _store(_at_rest(hub), out, is_folder=False)


def restore(
    game: GameDir,
    archive: Path,
    replace_newer: Callable[[str], bool] = lambda warning: False,
    note: Callable[[str], None] = lambda note: None,
) -> Path | None:
    """Returns the backup of what was there. If interrupted, it leaves a game that won't start."""
    contents = _read_archive(archive)
    refuse_1995_game(game)
    if newer := _newer_part(game):  # asked first, so that no caller waits for the answer
        warning = f"{game.root / newer}: was written by a newer release of Axe & Fang."
        if not replace_newer(warning):
            raise FileError(f"{warning} Nothing is changed. Upgrade, or restore with --yes.")
    with alone_in(game):
        before = None
        if present := _read_files(game):
            before = _store(_Snapshot(present), game.backups, True, "before-restore")
        bans, settings = _bans_in(game), _settings_in(game)
        try:
            notes = put_back(game, contents, present)
        except OSError as error:
            raise FileError(
                f"{explained(error)} The restore is cut short, so run it again then."
                + (f" What was there is in {before}" if before else "")
            ) from error
        if lifted := sorted(bans - _bans_in(game)):
            notes.append(f"The backup lacks these bans, so they are lifted: {', '.join(lifted)}")
        if changed := [k for k, v in _settings_in(game).items() if settings.get(k, v) != v]:
            notes.append(f"These settings are the backup's again: {', '.join(changed)}")
        notes += [f"The backup holds damage: {each}" for each in damage_in(game)]
    log.info("Restored from %s", archive)
    for each in notes:
        note(each)
    return before


def _bans_in(game: GameDir) -> set[str]:
    with suppress(*TROUBLES):
        return set(PostFile(game).copied_bans())
    return set()


def _settings_in(game: GameDir) -> dict[str, object]:
    with suppress(*TROUBLES):
        return asdict(read_settings(game))
    return {}


def game_files(game: GameDir) -> Iterator[Path]:
    """Every file that a backup holds. A folder that cannot be read is an error."""
    survey = Survey.of(game)
    if survey.errors:
        raise survey.errors[0]
    return iter(sorted(game.root / name for name in survey.sizes))


def unused_name(folder: Path, label: str, suffix: str = ".zip") -> Path:
    return next(path for path in _names(folder, label, suffix) if not path.exists())


def _back_up_anyhow(
    game: GameDir, out: Path | None, as_folder: bool = False
) -> tuple[Path, _Snapshot]:
    """Back up even a game that cannot be opened, because of its disk or of damage."""
    require_game(game)
    out, is_folder = _destination(game, out, as_folder)
    try:
        refuse_pipes(game)
        with opened(game) as hub:
            snapshot = _saved(hub)
    except TROUBLES as error:
        log.warning("The backup is made from a copy: %s", error)
        snapshot = _from_a_copy(game, out if is_folder else out.parent)
    return _store(snapshot, out, is_folder), snapshot


def _destination(game: GameDir, out: Path | None, as_folder: bool = False) -> tuple[Path, bool]:
    is_folder = out is None or as_folder or out.is_dir()
    out = out or game.backups
    if not is_folder and out.exists() and not (out.is_file() and zipfile.is_zipfile(out)):
        raise FileError(f"{out}: is there already, and is no zip file. Choose another name.")
    folder = nearest((out if is_folder else out.parent).absolute())
    if not folder.is_dir():
        raise FileError(f"{folder}: is no folder. Move it away, or choose another name.")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise FileError(
            f"{folder}: cannot be written by user {this_user()}."
            " Name a folder that can, on any disk: axefang backup FOLDER/"
        )
    return out, is_folder


def _saved(hub: Hub) -> _Snapshot:
    with hub.transaction(save=True):
        pass
    return _at_rest(hub)


def _at_rest(hub: Hub) -> _Snapshot:
    """Saves are paused while the files are read, but not while they are compressed."""
    with hub.scribe.files_at_rest():
        survey, damage = Survey.of(hub.game), damage_in(hub.game)
        return _Snapshot(survey.read(), survey.left_out, [*survey.lost(), *damage])


def _from_a_copy(game: GameDir, near: Path) -> _Snapshot:
    """Opening the copy saves characters that are only in MULTI.DAT, as opening the game would."""
    with copy_of(game, near) as (copy, survey, contents):
        try:
            with opened_copy(copy) as hub:
                saved = _saved(hub)
        except TROUBLES as error:
            damage = [brief(copy, explained(error)), *damage_in(copy)]
        else:
            damage = saved.damage
            settings = copy.settings.name  # which the copy has changed
            del saved.contents[settings]
            kept = [name for name in contents if name == settings or not is_vital(name)]
            contents = {name: contents[name] for name in kept} | saved.contents
    return _Snapshot(contents, survey.left_out, list(dict.fromkeys([*survey.lost(), *damage])))


def _store(snapshot: _Snapshot, out: Path, is_folder: bool, label: str = "axefang") -> Path:
    if not snapshot.damage and (fault := lacks(snapshot.contents)):
        snapshot.damage.append(f"The archive {fault}.")
    mark = _DAMAGED if snapshot.damage else ""
    if is_folder:
        archive = write_zip(snapshot.contents, _names(out, label, f"{mark}.zip"))
    else:
        archive = write_zip(snapshot.contents, [out.with_stem(out.stem + mark)], replace=True)
    log.info("Backed up to %s", archive)
    for fault in snapshot.damage:
        log.error("That backup is of a damaged game: %s", fault)
    return archive


def _names(folder: Path, label: str, suffix: str) -> Iterator[Path]:
    stem = f"{label}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    return (folder / (stem + (f"-{n}" if n > 1 else "") + suffix) for n in count(1))


def _read_files(game: GameDir) -> Contents:
    with suppress(FileNotFoundError):
        return Survey.of(game).read()
    return {}


def _newer_part(game: GameDir) -> str | None:
    return "DATA/MULTI.DAT" if has_newer_live_world(game) else newer_file(_read_files(game))


def _read_archive(path: Path) -> Contents:
    try:
        contents = read_zip(path)
        if name := newer_file(contents):
            raise FileError(f"{path}: its {name} has a newer format. Upgrade Axe & Fang.")
        if fault := lacks(contents):
            raise Damaged(fault)
    except Damaged as damage:
        raise FileError(f"{path}: {damage}. Nothing is changed. Choose another backup.") from None
    return contents
