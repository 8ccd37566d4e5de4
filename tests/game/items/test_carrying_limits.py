"""No route leads past the limits on carrying, and none loses anything."""

import pytest

from axefang.game.characters.parties import bind, release
from axefang.game.core.placement import detach
from axefang.game.fighting.death import die
from axefang.game.items.encumbrance import item_limit, weight_carried, weight_limit
from axefang.game.model.character import Bond
from axefang.game.rooms.terrain import step_cost
from axefang.game.services.hirelings import hirelings_of
from tests.support.things import WORKSHOP, make

HOB = """
[mobs.hob]
name = "Hob"
wage = 1
acts = ["sentinel"]
"""


@pytest.fixture
def town(build_town):
    return build_town(WORKSHOP + HOB)


@pytest.fixture
def ann(town):
    town.mob("hob")
    return town.player("Ann")


def litter(holder, count, **fields):
    for _ in range(count):
        make(holder, **fields)


def spare(player):
    return item_limit(player.body) - len(player.body.item_ids)


def load_up(ann, count=60, **fields):
    litter(ann.body.room, count, **fields)
    for line in ("get all", "hire 1", "order all get all"):
        ann.do(line)
    assert hirelings_of(ann.body)[0].item_ids


def things(ann):
    holders = (ann.body, ann.body.room, *hirelings_of(ann.body))
    return sum(item.name == "a thing" for each in holders for item in _held_by(each))


def _held_by(holder):
    return getattr(holder, "inventory", None) or getattr(holder, "items", [])


def test_a_dismissed_hireling_sets_down_what_will_not_fit(ann):
    load_up(ann)
    assert "things are left on the ground" in ann.do("dismiss all")
    assert (spare(ann), things(ann)) == (0, 60)


def test_and_what_is_too_heavy(ann):
    load_up(ann, 10, weight=50)
    ann.do("dismiss all")
    assert weight_carried(ann.body) <= weight_limit(ann.body) and things(ann) == 10


def test_so_does_a_slain_one(ann):
    load_up(ann)
    hob = hirelings_of(ann.body)[0]
    die(hob, hob)
    assert (spare(ann), things(ann)) == (0, 60)


def test_so_does_a_servant_that_crumbles(town, ann):
    servant = town.mob("boar")
    bind(servant.body, ann.body, Bond.RAISED)
    litter(servant.body, 10)
    litter(ann.body, spare(ann) - 3)
    release(servant.body)
    assert (spare(ann), len(ann.body.room.items)) == (0, 7)


def test_leaving_loses_nothing_and_the_hireling_takes_its_load_again(town, ann):
    load_up(ann)
    for _ in range(3):
        ann.do("order all get all")
        ann.do("quit")
        ann = town.log_in(town.saved["Ann"])
        assert (spare(ann), things(ann)) == (0, 60)


def test_a_free_death_hands_nothing_back(ann):
    load_up(ann)
    die(ann.body, ann.body)
    assert spare(ann) == 0 and hirelings_of(ann.body)[0].item_ids


def test_the_overloaded_walk_slowly_and_their_servants_fetch_nothing(town, ann):
    ann.do("hire 1")
    light = step_cost(ann.body, town.room("yard"))
    litter(ann.body, spare(ann) + 1)
    litter(ann.body.room, 1)
    assert step_cost(ann.body, town.room("yard")) == 2 * light
    ann.do("order hob get all")
    assert not hirelings_of(ann.body)[0].item_ids
    ann.do("give thing hob")
    assert spare(ann) == 0


def test_ones_own_corpse_keeps_what_will_not_fit(town):
    ann = town.player("Ann", level=10, carrying="cap")
    ann.do("wear cap")
    litter(ann.body, full := spare(ann))
    die(ann.body, ann.body)
    litter(ann.body, 5)
    assert "safe in your corpse" in ann.do("loot")
    assert spare(ann) == 0
    assert "no hand free" in ann.do("get thing corpse")
    ann.do("junk 5 things")
    assert "crumbles" in ann.do("loot")
    assert len(ann.inventory) == full and ann.body.worn_ids


def test_full_hands_take_nothing_off_but_can_swap(town):
    ann = town.player("Ann", carrying=["cap", "cap"])
    ann.do("wear cap")
    litter(ann.body, spare(ann))
    assert ann.do("remove all") == "You have no hand free for a leather cap. First try: drop"
    assert "You wear" in ann.do("wear cap")
    assert spare(ann) == 0


def test_the_inn_keeps_what_will_not_fit(town):
    ann = town.player("Ann", at="inn", carrying="cap")
    cap = ann.body.inventory[0]
    detach(cap)
    ann.body.live.held_ids.append(cap.id)
    litter(ann.body, spare(ann))
    assert "no hand free" in ann.do("reclaim")
    assert ann.body.live.held_ids
