"""Adds or removes an area, or brings in a newer stock, while the game runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from axefang.files.disk import read_text
from axefang.files.errors import FileError
from axefang.files.framing import RESTORE
from axefang.files.game_dir import GameDir, stock_data
from axefang.files.world._added import Added, added_file, added_files, read_added
from axefang.files.world._adding import plan_addition, plan_upgrade
from axefang.files.world._area_file import read_package
from axefang.files.world._removing import plan_removal
from axefang.files.world._renaming import Renames
from axefang.files.world.export import _own_part, snapshot
from axefang.files.world.merge import NOUNS, Merge, edited, with_new_settings
from axefang.files.world.source import WorldSource, read_world
from axefang.files.world.stock import (
    Base,
    base_file,
    digest,
    read_base,
    stock_texts,
    text_digest,
    text_digests,
    text_files,
)
from axefang.share.hub import Hub
from axefang.share.lifecycle import sole_change
from axefang.sysop._applying import NewFile, apply_merge, revision_of
from axefang.sysop._building import build_world, require_finished
from axefang.sysop._exporting import export_world
from axefang.sysop._world_summary import Summary, unreadable
from axefang.sysop.backup import back_up

__all__ = [
    "Changes",
    "Summary",
    "add_areas",
    "build_world",
    "export_world",
    "remove_area",
    "upgrade_game",
]


@dataclass
class Changes:
    added: list[str]
    changed: list[str]
    loads_added: int
    loads_removed: int
    kept: list[str]  # changed on both sides; the game's own version stands
    notes: list[str]
    edited: list[str] = field(default_factory=list)  # stock records that the gods have changed
    backup: str | None = None
    removed: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, merge: Merge) -> "Changes":
        added = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.added(name)]
        changed = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.changed(name)]
        if merge.after.landmarks != merge.before.landmarks:
            changed.append("landmarks")
        loads = merge.new_loads.total(), merge.dropped_loads.total()
        removed = [f"{noun} {key}" for name, noun in NOUNS.items() for key in merge.removed(name)]
        return cls(added, changed, *loads, list(merge.kept), list(merge.notes), removed=removed)

    @property
    def is_empty(self) -> bool:
        return not (
            self.added or self.changed or self.removed or self.loads_added or self.loads_removed
        )


def _whole_snapshot(hub: Hub) -> WorldSource:
    """Refuses a damaged world: a merge would take a lost record for a god's deletion."""
    with hub.reading():
        hub.workshop.reread_texts()
        if lost := unreadable(hub.library):
            raise FileError(
                f"{hub.game.root}: {lost[0]} is damaged, so nothing is changed. {RESTORE}"
                " To go on without it, export the world and build it."
            )
        return snapshot(hub.game, hub.library)


@contextmanager
def _merging(hub: Hub) -> Iterator[None]:
    with sole_change(hub.game):
        hub.scribe.finish_writes()  # those of a merge that was killed
        yield


def add_areas(hub: Hub, folder: Path, as_key: str = "") -> Changes:
    """Add the areas of a file or a folder, or update them if the game has older versions."""
    game = hub.game
    with _merging(hub):
        ours = _whole_snapshot(hub)
        require_finished(folder)
        package = read_package(folder, ours)
        stock = read_base(base_file(game))
        merge, bases = plan_addition(ours, package, read_added(game.zones), stock, as_key)
        changes = Changes.of(merge)
        changes.backup = str(back_up(hub))
        files: list[NewFile]
        files = [(added_file(game, key), base.packed(), None) for key, base in bases.items()]
        apply_merge(hub, merge, files, "left the area")
    return changes


def remove_area(hub: Hub, key: str, dry_run: bool = False) -> Changes:
    with _merging(hub):
        revision = revision_of(hub)
        ours = _whole_snapshot(hub)
        merge = plan_removal(ours, key)
        changes = Changes.of(merge)
        if not dry_run:
            files: list[NewFile] = []
            if not (path := added_file(hub.game, key)).exists():
                files = [(path, Added.of(key, _own_part(ours, [key]), Renames()).packed(), None)]
            changes.backup = str(back_up(hub))
            apply_merge(hub, merge, files, "area removed", revision)
    return changes


def upgrade_game(hub: Hub, dry_run: bool = False, stock: Path | None = None) -> Changes:
    with _merging(hub):
        return _upgrade(hub, dry_run, stock or stock_data())


def _upgrade(hub: Hub, dry_run: bool, stock: Path) -> Changes:
    game = hub.game
    if not (base := read_base(base_file(game))):
        raise FileError(
            f"{game.root}: was not made from the stock world, so there is nothing to upgrade."
            " To give it a stock area: export --area from a new game, then build --add."
        )
    newer = Base.of(read_world(stock / "world"), stock)
    ours = _whole_snapshot(hub)
    merge = plan_upgrade(ours, base, newer, reserved=added_files(game.zones))
    changes = Changes.of(merge)
    changes.edited = edited(base.world, ours)
    files = _newer_files(game, base, stock, changes)
    if dry_run:
        return changes
    if not changes.is_empty or newer != base:
        changes.backup = str(back_up(hub))
        apply_merge(hub, merge, [*files, (base_file(game), newer.packed(), None)], "left the stock")
    return changes


def _newer_files(game: GameDir, base: Base, stock: Path, changes: Changes) -> list[NewFile]:
    files: list[NewFile] = []
    texts, digests = stock_texts(game, stock), text_digests(stock)
    for name, path in text_files(game).items():
        old, mine, new = base.texts.get(name, ""), digest(path), digests[name]
        if new in (old, mine):
            continue
        if mine == old:
            files.append((path, texts[path], mine))
            changes.changed.append(f"file {name}")
        else:
            changes.kept.append(f"file {name}")
    if game.settings.exists():
        text, names = with_new_settings(present := read_text(game.settings))
        changes.added += [f"setting {name}" for name in names]
        if names:
            files.append((game.settings, text.encode(), text_digest(present)))
    return files
