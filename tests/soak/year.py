"""A year of a busy board, in one process on real files. Linux only.

TMPDIR=/dev/shm python -m tests.soak.year [--days 365] [--calls 20]
"""

import re
import shutil
import sqlite3
import statistics
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import click

from axefang.files import passwords
from axefang.files.game_dir import GameDir
from axefang.files.log import LARGEST_LOG, log_to
from axefang.files.post import PostFile
from axefang.files.world.build import create_game
from axefang.files.world.library import DiskLibrary
from axefang.files.world.records import Kind
from axefang.share.lifecycle import opened
from axefang.sysop.daily import back_up_if_due
from tests.soak.clock import Clock
from tests.soak.ledger import require_sound
from tests.soak.regulars import VETERAN, Regulars
from tests.soak.victim import Victim, import_everything, write_config
from tests.support.board import PASSWORD
from tests.support.stock import QUICK_SCRYPT

ALLOWED_GROWTH = 1.15  # from the third quarter's peak to the fourth's; steady growth gives 1.33
SLACK_BYTES = 8192  # a small table swings with the number of companies or lots
ALLOWED_SLOWING = 1.15  # a board in use has news, mail and rivals to tell of
LOGINS = 25
DAYS_A_BACKUP = 7


def sizes(game):
    """In bytes: each kind of file, and each archive table."""
    found = Counter()
    for path in game.root.rglob("*"):
        if path.is_file():
            name = path.relative_to(game.root).as_posix()
            kind = re.sub(r"^(BACKUPS|BULLETINS|ZONES|DATA/LOCKS|PLAYER/DELETED)/.*", r"\1", name)
            found[re.sub(r"^PLAYER/./.*", "PLAYER", kind)] += path.stat().st_size
    for shelf, key, data in papers(game):
        found[f"table {shelf.partition('/')[0]}"] += len(key) + len(data)
    return found


def papers(game):
    with closing(sqlite3.connect(PostFile(game).path)) as database:
        return database.execute("SELECT shelf, key, data FROM papers").fetchall()


def growing(days):
    half, three_quarters = len(days) // 2, 3 * len(days) // 4
    for name in sorted(set().union(*days)):
        early = max(day[name] for day in days[half:three_quarters])
        late = max(day[name] for day in days[three_quarters:])
        if name.startswith("LOGS/"):  # which roll over
            is_bounded = late < LARGEST_LOG + SLACK_BYTES
        else:
            is_bounded = late <= ALLOWED_GROWTH * early + SLACK_BYTES
        click.echo(f"{name:32}{days[0][name]:>11,}{early:>11,}{late:>11,}")
        if not is_bounded:
            yield f"{name} is still growing"


def left_behind(game, deleted):
    deleted = set(deleted)
    for shelf, key, _ in papers(game):
        if deleted.intersection(re.findall(r"\d+\.\d{10}", f"{shelf} {key}")):
            yield f"table {shelf} keeps a deleted character's record"


def login_seconds(game, folder):
    """Of a real node's processor time, from launch to the prompt, less imports and the hash."""
    shutil.rmtree(folder / "game", ignore_errors=True)
    shutil.copytree(game.root, folder / "game")
    node = Victim([str(write_config(folder)), "1"])
    node.send(f"{VETERAN}\r{PASSWORD}\r")
    node.wait_for("< HP")
    assert node.alive, node.screen
    nanoseconds = int(Path(f"/proc/{node.pid}/schedstat").read_text().split()[0])
    node.kill()
    return nanoseconds / 1e9


def compare_logins(folder, clock, games):
    """They take turns, so that the machine's drift falls on all."""
    folder.mkdir()
    seconds = defaultdict(list)
    for day, game in games.items():
        clock.go_to(day)
        with opened(game):  # the first call after a god's edit reads the zone file again
            pass
    for _ in range(LOGINS):
        for day, game in games.items():
            clock.go_to(day)
            clock.skip(14 * 3600)
            seconds[day].append(login_seconds(game, folder))
    return [statistics.median(each) for each in seconds.values()]


_DECODED = {}


def decoding_once():
    """Each record is parsed once, which does not change what is written."""
    decode = Kind.decode

    def decode_once(kind, record, *rest):
        if record not in _DECODED:
            _DECODED[record] = decode(kind, record, *rest)
        return _DECODED[record]

    return patch.object(Kind, "decode", decode_once)


def new_game(folder, **values):
    create_game(game := GameDir(folder))
    settings = game.settings.read_text()
    for name, value in {"chat_log": "true", "signups_per_address": 3, **values}.items():
        settings = re.sub(f"(?m)^{name} = .*", f"{name} = {value}", settings)
    game.settings.write_text(settings)
    return game


@click.command()
@click.option("--days", default=365, type=click.IntRange(4, 2000))
@click.option("--calls", default=20, type=click.IntRange(4, 40), help="Calls a day.")
@click.option("--absence", default=60, help="The days after which the sysop deletes a character.")
@click.option("--kept", default=30, help="The days for which its files are then kept.")
@click.option("--seed", default=1)
def main(days, calls, absence, kept, seed):
    passwords._COST = QUICK_SCRYPT
    import_everything()
    clock, history = Clock(), []
    with TemporaryDirectory(prefix="axefang-year-") as name:
        folder = Path(name)
        game = new_game(folder / "game", deleted_days=kept)
        first_day = GameDir(folder / "first day")
        log_to(game)
        regulars = Regulars(DiskLibrary(game), clock, Random(seed), calls)
        for day in range(days):
            clock.go_to(day)
            with decoding_once(), opened(game) as hub:
                if not day or (days - 1 - day) % DAYS_A_BACKUP == 0:
                    back_up_if_due(hub)
                regulars.live_a_day(hub, absence)
            history.append(sizes(game))
            if not day:
                shutil.copytree(game.root, first_day.root)
            if day % 30 == 29:
                click.echo(f"Day {day + 1}: {time.process_time():.0f} s of processor time")
        click.echo(", ".join(f"{count:,} {what}" for what, count in regulars.done.items()))
        click.echo(f"{'Bytes':32}{'Day 1':>11}{'Q3 peak':>11}{'Q4 peak':>11}")
        faults = [*growing(history), *dict.fromkeys(left_behind(game, regulars.deleted))]
        faults += [f"there were no {what}" for what, count in regulars.done.items() if not count]
        require_sound(game)
        logs = "".join(path.read_text() for path in game.logs.glob("axefang.*"))
        faults += re.findall(r"(?:ERROR|Traceback).*", logs)[:5]
        first, last = compare_logins(folder / "login", clock, {0: first_day, days - 1: game})
    click.echo(f"Login: {first * 1000:.0f} ms on the first day, {last * 1000:.0f} on the last.")
    faults += ["login has slowed"] * (last > ALLOWED_SLOWING * first)
    if faults:
        raise click.ClickException("; ".join(faults))


if __name__ == "__main__":
    main()
