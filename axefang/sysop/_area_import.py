"""Imports other games' areas, into a game or into a folder of our own area files."""

from dataclasses import replace
from pathlib import Path

from axefang.files.diku._out_folder import OutFolder
from axefang.files.diku._planning import Choices, plan_import
from axefang.files.diku._reading import Found
from axefang.files.diku._report import Report
from axefang.files.disk import write_file
from axefang.files.world._added import added_file, read_added
from axefang.share.hub import Hub
from axefang.sysop._applying import NewFile, apply_merge
from axefang.sysop.backup import back_up, unused_name
from axefang.sysop.worlds import _merging, _whole_snapshot

REPORT = "import-report"


def import_to_game(hub: Hub, found: Found, choices: Choices, dry_run: bool = False) -> Report:
    game = hub.game
    with _merging(hub):
        ours = _whole_snapshot(hub)
        keys, conversion, merge, bases = plan_import(ours, read_added(game.zones), found, choices)
        report = Report.of(found, keys, conversion)
        report.updated, report.kept = [key for key in keys if key in ours.areas], merge.kept
        report.notes += merge.notes
        for area in report.areas:
            area.closed = merge.after.areas[area.key].closed
        if dry_run:
            return report
        report.backup = str(back_up(hub))
        files: list[NewFile]
        files = [(added_file(game, key), base.packed(), None) for key, base in bases.items()]
        apply_merge(hub, merge, files, "left the area")
    return _written(report, unused_name(game.backups, REPORT, suffix=".txt"))


def import_to_folder(folder: Path, found: Found, choices: Choices, dry_run: bool = False) -> Report:
    out = OutFolder(folder, found, replace(choices, is_open=True))
    report = Report.of(found, out.keys, out.conversion)
    if dry_run:
        return report
    out.write(aside := unused_name(folder, "before-import", suffix=""))
    report.backup = str(aside) if aside.exists() else None
    return _written(report, folder / f"{REPORT}.txt")


def _written(report: Report, path: Path) -> Report:
    write_file(path, report.in_full().encode())
    report.report = str(path)
    return report
