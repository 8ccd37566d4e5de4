import json
import time

import pytest
from click.testing import CliRunner

from axefang.cli import main
from axefang.files.game_dir import GameDir
from axefang.game.core.hooks import load_rules
from axefang.game.core.placement import create_item
from axefang.game.model.archive import RECORD_TYPES
from axefang.game.model.room import Room, realm
from axefang.game.model.terms import Class, Race
from axefang.game.players.identity import identity
from axefang.game.players.login import enter
from axefang.game.post.parcels import Parcel, dispatch, happenings_of, owe, waiting_for
from axefang.share.lifecycle import opened
from axefang.sysop import seasons
from axefang.sysop.daily import end_season_if_due
from axefang.sysop.players import add_player


@pytest.fixture
def game(tmp_path):
    load_rules()
    with opened(game := GameDir(tmp_path / "game")) as hub:
        for name, level in (("Ann", 12), ("Bob", 3), ("Zeus", 25)):
            add_player(hub, name, Race.HUMAN, Class.WARRIOR, level, "sesame")
    return game


def run(game, line, status=0):
    done = CliRunner().invoke(main, [*line.split(), "--dir", str(game.root)])
    assert done.exit_code == status, done.output
    return done.output


def levels(game):
    return [each["level"] for each in json.loads(run(game, "players list --json"))]


def load(hub, name):
    return hub.roster.load(hub.roster.find(name)).saved


def test_a_season_ends_with_winners_and_its_backup_undoes_it(game):
    run(game, "players ban Bob")
    with opened(game) as hub, hub.transaction():
        old = load(hub, "Ann").character
        owe(identity(old), 500)
        start = hub.library.landmarks.start
        litter = create_item("", Room.at(start)).id
        peopled = hub.database.value("SELECT count(*) FROM entities")
    assert "owed (1)" in run(game, "season end --dry-run")
    run(game, "season end", status=1)  # nobody says yes
    assert levels(game) == [12, 3, 25]

    ended = json.loads(run(game, "season end --yes --json"))
    assert ended["winners"] == {"Champion": "Ann", "Second": "Bob"}
    assert levels(game) == [1, 1, 25]
    assert "Bob" in run(game, "bans")
    assert "Champion" in run(game, "scores")
    assert "This is season 2." in run(game, "season show")
    with opened(game) as hub, hub.reading():
        new = load(hub, "Ann").character
        assert (new.player.password, identity(new)) == (old.player.password, identity(old))
        assert waiting_for(identity(new)).gold == 0
        assert litter not in Room.at(start).item_ids
        assert hub.database.value("SELECT count(*) FROM entities") > 0.9 * peopled

    assert CliRunner().invoke(main, ["restore", ended["backup"], "--dir", str(game.root)]).output
    assert levels(game) == [12, 3, 25]


def test_whoever_had_a_parcel_waiting_is_told_that_it_is_gone(game):
    with opened(game) as hub, hub.transaction():
        dispatch(identity(load(hub, "Ann").character), Parcel("", gold=50))
    run(game, "season end --yes")
    with opened(game) as hub, hub.reading():
        ann, bob = (str(happenings_of(load(hub, name).character)) for name in ("Ann", "Bob"))
    assert "parcels went" in ann
    assert "parcels went" not in bob


def test_a_failure_at_the_last_step_changes_nothing(game, monkeypatch):
    with opened(game) as hub:
        monkeypatch.setattr(hub.workshop, "reload_zones", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            seasons.end_season(hub, 1)
        assert seasons.describe_seasons(hub)["past"] == []
    assert levels(game) == [12, 3, 25]


def test_the_first_call_after_the_notice_ends_the_season_once(game, monkeypatch):
    assert "YYYY-MM-DD" in run(game, "settings season_ends 2031-02-30", status=1)
    run(game, "settings season_ends 2020-01-01")
    with opened(game) as hub:
        with hub.transaction():
            enter(load(hub, "Ann"), 1)
        end_season_if_due(hub)
        assert seasons.describe_seasons(hub)["season"] == 1
        assert "The season's last day is" in run(game, "status")
        later = time.time() + 9 * 24 * 3600
        monkeypatch.setattr(time, "time", lambda: later)
        for _ in range(2):
            end_season_if_due(hub)
        assert seasons.describe_seasons(hub)["season"] == 2
        with hub.reading():
            assert not realm().present
    assert levels(game) == [1, 1, 25]


def test_each_kept_table_exists():
    import axefang.node.editors.saving  # noqa: F401

    load_rules()
    made_on_demand = {"drafts", "proposals"}
    assert seasons.seasons.KEPT_TABLES - made_on_demand <= set(RECORD_TYPES)
