"""Scores, standings and news as .ANS and .ASC files for the BBS's own menus, and as web pages."""

import re
import stat
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from random import Random
from time import time

from msgspec import json

from axefang.files.disk import locate, make_folder, write_file
from axefang.files.game_dir import GameDir
from axefang.files.post import PostFile
from axefang.files.settings import read_settings
from axefang.files.web_pages import as_html
from axefang.files.world.library import DiskLibrary
from axefang.game.model.memory import MemoryStore
from axefang.game.model.views import TableView
from axefang.game.model.world import World
from axefang.game.post import news
from axefang.game.post.fame import Fame, fame_views
from axefang.text import Role, Span, Text, plain, styled

WIDTH = 79

_COLOURS = {
    Role.TITLE: "1;37",
    Role.FRAME: "34",
    Role.LABEL: "36",
    Role.VALUE: "1;37",
    Role.PLAYER: "1;36",
    Role.GOLD: "1;33",
}
# Boards obey |04, @X0F and @HANGUP@ in the files that they show.
_DEFUSED = str.maketrans({"|": "/", "@": "*", "`": "'"})
_CODE = re.compile(r"([%~])(?=\w)")


def write_bulletins(game: GameDir, folder: str, fame: Fame, web_only: bool = False) -> None:
    """Only a file whose content has changed is replaced."""
    data = PostFile(game).read(news.SHELF, news.KEY).get(news.KEY, b"{}")
    book = json.decode(data, type=news.Book)
    scores, standings = _archive_views(game)
    bulletins = {
        "SCORES": fame_views(fame, book) + scores,
        "NEWS": [news.news_view(book.entries[-news.SCREENFUL :])],
        "RIVALS": standings,
    }
    for stem, views in bulletins.items():
        texts = {} if web_only else {"ANS": as_ansi(views), "ASC": as_ascii(views)}
        forms = {end: text.replace("\n", "\r\n").encode("cp437") for end, text in texts.items()}
        for suffix, content in (forms | {"HTML": as_html(stem, views, bulletins).encode()}).items():
            _publish(locate(game.root, folder, f"{stem}.{suffix}"), content)


def _publish(path: Path, content: bytes) -> None:
    """Anyone may read it, as a web server's user must. A folder that exists keeps its mode."""
    for folder in reversed([each for each in path.parents if not each.exists()]):
        make_folder(folder)
        _widen(folder, stat.S_IROTH | stat.S_IXOTH)
    if not (path.is_file() and path.read_bytes() == content):
        write_file(path, content)
    _widen(path, stat.S_IROTH)


def _widen(path: Path, rights: int) -> None:
    if (mode := stat.S_IMODE(path.stat().st_mode)) & rights != rights:
        with suppress(PermissionError):  # another user's, or a disk with no modes
            path.chmod(mode | rights)


class _SavedArchive:
    """POST.DB without the pending writes, which are carried out before the bulletins."""

    def __init__(self, game: GameDir) -> None:
        file = PostFile(game)
        self._read = self.read_all = file.read
        self.read_range = file.read_range

    def read(self, shelf: str, key: str) -> bytes | None:
        return self._read(shelf, key).get(key)

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        raise PermissionError("a bulletin only reads")


def _archive_views(game: GameDir) -> tuple[list[TableView], list[TableView]]:
    """On a world of its own, so that the live one is not locked for it."""
    from axefang.files.rivals import load_rivals  # these load most of the rules, which would
    from axefang.game.boast.views import monster_views  # delay the title screen
    from axefang.game.community.standings import standing_views
    from axefang.game.post.honours import honour_views

    load_rivals()
    library, settings = DiskLibrary(game), read_settings(game)
    with World(MemoryStore(), _SavedArchive(game), library, settings, time(), Random()).bound():
        return honour_views() + monster_views(), standing_views()


def as_ascii(views: Iterable[TableView]) -> str:
    return "".join(f"{plain(line).rstrip()}\n" for line in _lines(views, rule="-"))


def as_ansi(views: Iterable[TableView]) -> str:
    return "".join(f"{''.join(map(_coloured, line))}\x1b[0m\n" for line in _lines(views, rule="─"))


def _coloured(span: Span) -> str:
    return f"\x1b[0;{_COLOURS.get(span.role, '37')}m{span.text}"


def _lines(views: Iterable[TableView], rule: str) -> Iterator[Text]:
    for place, view in enumerate(views):
        title = f" {view.title} " if place else f" Axe & Fang: {view.title} "
        tail = rule * (WIDTH - 2 - len(title))
        yield styled(rule * 2, Span(title, Role.TITLE), tail, role=Role.FRAME)
        headings = [[styled(each, role=Role.LABEL) for each in view.headings]]
        yield from _columns([*(headings if view.headings else []), *view.rows])
        if view.footer:
            yield from _columns([[view.footer]])


def _columns(table: list[list[Text]]) -> Iterator[Text]:
    """The last column wraps within itself."""
    rows = [[tuple(map(_defused, cell)) for cell in row] for row in table]
    widths = [max(len(plain(cell)) for cell in each) for each in zip_longest(*rows, fillvalue=())]
    for *cells, last in rows:
        padded = (
            styled(cell, " " * (width + 2 - len(plain(cell))))
            for cell, width in zip(cells, widths, strict=False)
        )
        lead = styled("   ", *padded)
        indent = len(plain(lead))
        if indent + len(plain(last)) <= WIDTH:
            yield styled(lead, last)
            continue
        first, *rest = textwrap.wrap(plain(last), max(20, WIDTH - indent))
        yield styled(lead, first)
        yield from (styled(" " * indent, each) for each in rest)


def _defused(span: Span) -> Span:
    """Plain ASCII that no BBS can mistake for a display code."""
    letters = unicodedata.normalize("NFKD", span.text)
    kept = "".join(
        each for each in letters if each.isprintable() and not unicodedata.combining(each)
    )
    text = kept.encode("ascii", "replace").decode().translate(_DEFUSED)
    return Span(_CODE.sub(r"\1 ", text), span.role)
