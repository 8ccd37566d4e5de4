"""The tale, the monster and the honours in backups, bulletins, JSON and the page's lobby."""

import asyncio

import pytest

from axefang.game.boast import week as weeks
from axefang.game.characters.experience import EXPERIENCE, award
from axefang.game.community.likenesses import likeness_of
from axefang.game.core.clock import today
from axefang.game.core.hooks import load_rules
from axefang.game.core.placement import resume
from axefang.game.model.room import realm
from axefang.game.players.identity import identity, owner_id
from axefang.game.players.login import leave
from axefang.game.tales import tries
from axefang.share.lifecycle import opened
from axefang.sysop.serve.web.lobby import Lobby


@pytest.fixture
def played(game, shell, play):
    """In the second season, Hilda has won a tale, boasted, slain the monster and earned 25."""
    load_rules()
    shell("season", "end", "--yes")
    with opened(game) as hub:
        play(hub)
        with hub.transaction(save=True):
            hilda = realm().player("hilda")
            ticket = tries.take_ticket(hilda)
            ticket.run.outcome, ticket.run.commands = "won", [(0, "north")]
            tries.settle_try(ticket, ticket.run, 1234)
            resume(hilda)
            week, who, owner = weeks.this_week(), identity(hilda), owner_id(hilda)
            weeks.add_rumour(week, "wings", weeks.Teller("Hilda", "my own words", who), owner)
            weeks.enlist(week, likeness_of(hilda), owner, 10)
            weeks.wound(week, who, week.size)
            while hilda.exp < EXPERIENCE[25]:
                award(hilda, EXPERIENCE[25] - hilda.exp)
            leave(hilda)


def test_each_is_published(game, shell, played):
    facts = shell("scores", "--json")
    monster = facts["monster"]
    assert monster["left"] == 0 and monster["trophies"][0]["by"] == ["Hilda"]
    assert monster["wounds"] == [{"name": "Hilda", "inches": monster["size"]}]
    assert facts["tale"]["day"][0]["score"] == 1234
    assert facts["honours"]["finishers"] == [{"name": "Hilda", "times": 1}]
    assert [each["season"] for each in facts["honours"]["seasons"]] == [1]

    scores = ["Earned Level 25", "Season 1, to", monster["name"].removeprefix("the ")]
    folder, lobby = game.root / "BULLETINS", asyncio.run(Lobby(game).facts()).decode()
    for end in ("ANS", "ASC", "HTML"):
        text = (folder / f"SCORES.{end}").read_text("cp437")
        assert all(each in text for each in scores) and "own words" not in text
        assert "1,234" in (folder / f"RIVALS.{end}").read_text("cp437")
    for text in (lobby, shell("scores")):
        assert all(each in text for each in [*scores, "1,234"]) and "own words" not in text


def test_a_restore_brings_each_back(game, shell, played, tmp_path):
    def state():
        with opened(game) as hub, hub.reading():
            runs = [tries.run_by(each.name, today()) for each in tries.tries_on(today()).values()]
            week = weeks.this_week()
        return runs, week, shell("scores", "--json")

    before = state()
    shell("backup", tmp_path / "kept.zip")
    shell("season", "end", "--yes")
    runs, week, _ = state()
    assert not (runs or week.trophies or week.rumours)
    shell("restore", tmp_path / "kept.zip")
    assert state() == before
