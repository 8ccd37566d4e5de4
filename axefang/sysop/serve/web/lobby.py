"""What a visitor may see before logging in. It names no player's room, and holds no map."""

import asyncio
import logging
import math
from time import monotonic, time

from msgspec import json

from axefang.files.closure import read_closure
from axefang.files.game_dir import GameDir
from axefang.game.boast.views import monster_views
from axefang.game.model.restraints import Decree, is_under
from axefang.game.model.room import realm
from axefang.game.post.fame import fame_views
from axefang.game.post.honours import honour_views
from axefang.game.post.news import book, news_view
from axefang.game.tales.tables import tale_views
from axefang.share.errors import TROUBLES, explained
from axefang.share.lifecycle import opened
from axefang.share.locks import is_held

log = logging.getLogger(__name__)

_FRESH_SECONDS = 10
_HEADLINES = 8


class Lobby:
    """However many ask, the game is read once in `_FRESH_SECONDS`."""

    def __init__(self, game: GameDir) -> None:
        self._game = game
        self._facts = b"{}"
        self._stale_at = -math.inf
        self._reading = asyncio.Lock()

    async def facts(self) -> bytes:
        async with self._reading:
            if monotonic() >= self._stale_at:
                try:
                    self._facts = json.encode(await asyncio.to_thread(self._read))
                except TROUBLES as error:
                    log.warning("The page keeps its earlier scores: %s", explained(error))
                self._stale_at = monotonic() + _FRESH_SECONDS
        return self._facts

    def _read(self) -> dict[str, object]:
        if (closure := read_closure(self._game)) and closure.starts <= time():
            return {}  # The world stays shut, for `build` or `restore`. A node tells the visitor.
        with opened(self._game) as hub, hub.reading():
            playing = sum(
                is_held(hub.data.node_lock(each.live.node or 0))
                for each in realm().players
                if not is_under(each, Decree.UNSEEN)
            )
            pages = book()
            views = [*fame_views(hub.roster.fame(), pages), *tale_views()]
            views.append(news_view(pages.entries[-_HEADLINES:]))
            views += monster_views() + honour_views()
        tables = [{"title": it.title, "headings": it.headings, "rows": it.rows} for it in views]
        return {"playing": playing, "tables": tables}
