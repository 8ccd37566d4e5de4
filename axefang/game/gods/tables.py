"""Tables of plain words, for gods."""

from collections.abc import Iterable, Sequence

from axefang.game.model.views import TableView
from axefang.text import Role, styled


def table(
    title: str, rows: Iterable[Sequence[object]], headings: Sequence[str] = (), footer: str = ""
) -> TableView:
    """The first column stands out."""
    cells = [
        [styled(str(first), role=Role.LABEL), *(styled(str(each)) for each in rest)]
        for first, *rest in rows
    ]
    return TableView(title, cells, list(headings), styled(footer, role=Role.HINT))
