"""Plain text tables for the gods' commands."""

from collections.abc import Iterable, Sequence

from axefang.game.model.views import TableView
from axefang.text import Role, styled


def table(
    title: str, rows: Iterable[Sequence[object]], headings: Sequence[str] = (), footer: str = ""
) -> TableView:
    """The first column is highlighted."""
    cells = [
        [styled(str(first), role=Role.LABEL), *(styled(str(each)) for each in rest)]
        for first, *rest in rows
    ]
    return TableView(title, cells, list(headings), styled(footer, role=Role.HINT))
