import pytest

from axefang.game import vaults
from axefang.game.core.messages import Refusal
from axefang.game.model.world import world


def escape(puppet, number):
    gold, exp = puppet.body.gold, puppet.body.exp
    vaults.escape(puppet.body, number, "A Title")
    puppet.heard()
    return puppet.body.gold - gold, puppet.body.exp - exp


def test_gold_is_paid_once_a_caller_and_experience_once_a_character(town):
    ann, alt, bob = town.player("Ann"), town.player("Alt", level=5), town.player("Bob")
    ann.body.player.owner = alt.body.player.owner = "ann"
    bob.body.player.owner = "bob"
    assert escape(ann, 1) == (35, 83)
    assert escape(ann, 1) == (0, 0)
    assert escape(alt, 1) == (0, 1291)
    assert escape(alt, 2) == (45, 1291)
    assert escape(bob, 1) == (35, 83)


def test_callers_with_no_alias_share_each_days_gold(town):
    ann, bob, cy = map(town.player, ("Ann", "Bob", "Cy"))
    assert (escape(ann, 1), escape(bob, 1), escape(bob, 2)) == ((35, 83), (0, 83), (45, 83))
    world().now += 24 * 3600
    assert escape(cy, 1) == (35, 83)


def test_a_vault_out_of_turn_pays_nothing_and_opens_nothing(town):
    ann = town.player("Ann")
    assert escape(ann, 2) == (0, 0)
    assert [number for number in range(4) if vaults.is_open(ann.body, number)] == [1]


def test_a_world_may_have_no_vaults(town):
    with pytest.raises(Refusal, match="no vaults"):
        vaults.go_in(town.player("Ann").body, None, 15)
