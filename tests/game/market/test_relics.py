import pytest

from axefang.files.game_dir import stock_data
from axefang.game.core import hooks
from axefang.game.duels.tickets import Ticket, on_settled
from axefang.game.fighting.death import die
from axefang.game.market import relics
from axefang.game.model.memory import MemoryStore
from axefang.game.players.identity import identity, on_delete
from axefang.game.players.login import leave

DAY = 24 * 3600
INCH = relics.RELICS[0]._replace(foe_key="test:guard")


@pytest.fixture
def town(build_town, monkeypatch):
    monkeypatch.setattr(relics, "RELICS", (INCH,))
    return build_town(rules="modern")


def slay(town, player):
    die(town.mob("guard").body, player.body)
    return player.heard()


def holder():
    held = relics.holding_of(INCH)
    return held and held.name


def harm_to(town, player):
    hooks.harming(player.body, town.mob("guard").body, damage := hooks.Damage(10))
    return damage.amount


def test_every_relic_has_its_foe_in_the_stock_world():
    for area, mob in (each.foe_key.split(":") for each in relics.RELICS):
        assert f"[mobs.{mob}]" in (stock_data() / "world" / f"{area}.toml").read_text()


def test_a_slayer_holds_it_safely_for_a_week(town):
    ann, bob = town.player("Ann", level=10), town.player("Bob", level=10)
    assert "Standard Inch" not in slay(town, town.player("Old", level=16))
    assert "You now hold the Standard Inch" in slay(town, ann)
    slay(town, bob)
    assert "Held by Ann" in bob.do("relics") and harm_to(town, ann) < harm_to(town, bob)
    town.now += 8 * DAY
    town.commit()
    slay(town, bob)
    assert "Bob took the Standard Inch from you" in ann.heard()
    assert harm_to(town, ann) > harm_to(town, bob)


@pytest.mark.parametrize(
    ("won", "is_rated", "owner", "after"),
    [(1, 1, "b", "Bob"), (0, 1, "b", "Ann"), (1, 0, "b", "Ann"), (1, 1, "a", "Ann")],
)
def test_a_rated_win_takes_it(town, won, is_rated, owner, after):
    ann, bob = town.player("Ann", level=10), town.player("Bob", level=10)
    ann.body.player.owner, bob.body.player.owner = "a", owner
    slay(town, ann)
    sides = {"attacker": identity(bob.body), "defender": identity(ann.body)}
    ticket = Ticket(**sides, attacker_name="Bob", defender_name="Ann", seed=1, is_rated=is_rated)
    for listener in on_settled:
        listener(ticket, won)
    assert holder() == after


def test_it_outlasts_death_and_a_rebuilt_world_but_not_absence(town):
    ann = town.player("Ann", level=10)
    slay(town, ann)
    die(ann.body, ann.body)
    leave(ann.body)
    town.commit()
    saved = town.saved["Ann"]
    town.store, town.now = MemoryStore(), town.now + 13 * DAY
    town.commit()
    ann = town.log_in(saved)
    assert harm_to(town, ann) < 10
    leave(ann.body)
    town.now += 15 * DAY
    town.commit()
    assert holder() is None
    ann = town.log_in(saved)
    assert "gone back" in ann.heard() and harm_to(town, ann) == 10


def test_it_returns_from_a_deleted_holder(town):
    slay(town, ann := town.player("Ann", level=10))
    assert holder() == "Ann"
    on_delete(ann.body)
    assert holder() is None
