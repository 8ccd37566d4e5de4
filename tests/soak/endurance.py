"""Half an hour at 64 nodes, some of which buy things and drop them without end. Linux only.

python -m tests.soak.endurance [--minutes 30]
"""

import click

from axefang.game.model.item import Item
from axefang.share.lifecycle import opened
from tests.bench.crowd import Crowd
from tests.bench.speed import new_board, resident_mb
from tests.support.audit import check_containment, every

SAMPLES = 10
ALLOWED_GROWTH = 1.25  # from the first half's peak to the second's


def sizes(board, crowd):
    with opened(board.game) as hub, hub.reading():
        ids = [id for (id,) in hub.database.run("SELECT id FROM entities")]
        check_containment(ids)
        items = len(every(ids, Item))
    data = board.game.data
    return {
        "largest node, MB": max(resident_mb(node.process.pid) for node in crowd.nodes),
        "MULTI.DAT, MB": (data / "MULTI.DAT").stat().st_size / 1e6,
        "WAL, MB": (data / "MULTI.DAT-wal").stat().st_size / 1e6,
        "logs, MB": sum(path.stat().st_size for path in board.game.logs.iterdir()) / 1e6,
        "items": items,
    }


@click.command()
@click.option("--minutes", default=30.0, type=click.FloatRange(1, 120))
def main(minutes):
    samples = []
    with new_board() as board, Crowd(board, 64, 8, litter=True) as crowd:
        for number in range(1, SAMPLES + 1):
            tally, _ = crowd.drive(minutes * 60 / SAMPLES)
            assert not tally.tells_lost, "a tell was lost"
            samples.append(sizes(board, crowd))
            figures = ", ".join(f"{name} {size:.4g}" for name, size in samples[-1].items())
            click.echo(f"{minutes * number / SAMPLES:.0f} min: {figures}")
        assert "Traceback" not in board.log, board.log
    early, late = samples[: SAMPLES // 2], samples[SAMPLES // 2 :]
    for name in samples[0]:
        # The WAL swells between checkpoints, the more on a busy machine. It must fall back.
        pick = min if name.startswith("WAL") else max
        if pick(s[name] for s in late) > ALLOWED_GROWTH * max(s[name] for s in early):
            raise click.ClickException(f"{name} is still growing")


if __name__ == "__main__":
    main()
