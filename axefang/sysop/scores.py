"""The hall of fame and the news, from the shell."""

from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from axefang.files.bulletins import as_ascii, write_bulletins
from axefang.files.rivals import load_rivals
from axefang.game.boast.views import monster_facts, monster_views
from axefang.game.community.standings import standing_facts, standing_views
from axefang.game.post.fame import fame_views
from axefang.game.post.honours import honour_facts, honour_views
from axefang.game.post.news import book, news_view
from axefang.share.hub import Hub


class Report(NamedTuple):
    text: str
    facts: object  # for JSON


def score_report(hub: Hub) -> Report:
    load_rivals()
    with hub.reading():
        fame, pages = hub.roster.fame(), book()
        views = honour_views() + monster_views() + standing_views()
        standings = standing_facts() | {"monster": monster_facts(), "honours": honour_facts()}
    mortals: list[dict[str, Any]] = [
        {"name": each.name, "level": each.level, "class": each.class_.label, "exp": each.exp}
        for each in fame.mortals
    ]
    firsts = [
        {"time": _time(each.at), "name": each.name, "deed": each.deed}
        for each in reversed(pages.firsts.values())
    ]
    facts = {"mortals": mortals, "gods": fame.gods, "firsts": firsts} | standings
    return Report(as_ascii(fame_views(fame, pages) + views), facts)


def news_report(hub: Hub) -> Report:
    with hub.reading():
        entries = book().entries
    facts = [{"time": _time(each.at), "text": each.text} for each in reversed(entries)]
    return Report(as_ascii([news_view(entries)]), facts)


def publish_scores(hub: Hub, folder: Path) -> None:
    """Write the web pages there now, and from now on."""
    from axefang.sysop.settings import change_setting, parse_setting  # only this needs tomlkit

    parse_setting("web_folder", str(folder))
    with hub.reading():
        fame = hub.roster.fame()
    with hub.scribe.files_at_rest():
        write_bulletins(hub.game, str(folder), fame, web_only=True)
    change_setting(hub.game, "web_folder", str(folder))


def _time(at: float) -> str:
    return datetime.fromtimestamp(at).astimezone().isoformat(timespec="seconds")
