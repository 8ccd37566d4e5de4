"""What an area from a stranger cannot do to a player."""

import pytest

from axefang.game.core.placement import place
from axefang.game.items.money import coins_in
from axefang.game.model.level_stats import Build, mob_figures
from axefang.game.model.restraints import Decree, lay
from axefang.game.model.terms import ItemType
from axefang.game.players.login import leave
from axefang.game.triggers.steps.rewards import most_gold

STUCK = '[{ tell = "Stuck." }, { block = true }]'
RICHES = """
[objects.hoard]
name = "a hoard"
type = "money"
wear = ["take"]
values = { coins = 30000 }
[objects.gem]
name = "a gem"
cost = 1000000
[mobs.miser]
name = "a miser"
gold = 1000000
exp = 100000000
"""


def poke(steps):
    return f'{{ on = "command", words = "poke", do = [{steps}] }}'


@pytest.fixture
def abroad(build_town):
    """Ann in the square, with a charm from another area."""

    def build(triggers):
        charm = f'name = "a charm"\nwear = ["take", "hold"]\ntriggers = [{triggers}]'
        ann = build_town(f'[objects."far:charm"]\n{charm}').player("Ann", at="square")
        ann.town.item("far:charm", ann.body)
        return ann

    return build


@pytest.mark.parametrize(
    ("event", "line"),
    [
        ('"leave"', "north"),
        ('"speech"', "say help"),
        ('"drop"', "drop charm"),
        ('"remove"', "remove charm"),
        ('"command", words = "north"', "n"),
        ('"command", words = "north"', "go north"),
        ('"command", words = "look"', "look"),
        ('"command", words = "junk"', "junk charm"),
        ('"command", words = "remove"', "take off charm"),
    ],
)
def test_outside_its_area_an_object_holds_nobody(abroad, event, line):
    ann = abroad(f"{{ on = {event}, do = {STUCK} }}")
    if "remove" in event:
        ann.do("hold charm")
    assert "Stuck" not in ann.do(line)


def test_outside_its_area_an_object_still_answers_those_who_turn_to_it(abroad):
    ann = abroad(
        '{ on = "command", words = ["twiddle", "open"], do = { move = "test:inn" } },'
        '{ on = "arrive", do = [{ tell = "Hum." }, { move = "test:square" }] }'
    )
    for line in ("twiddle", "open the charm"):
        place(ann.body, ann.town.room("square"))
        assert ann.do(line).endswith("Hum.")
        assert ann.body.room_key == "test:inn"


@pytest.mark.parametrize("step", ["charge = 5", 'give = "far:charm"', "damage = 5"])
def test_outside_its_area_an_object_does_nothing_unasked(abroad, step):
    ann = abroad(f'{{ on = "arrive", do = {{ {step} }} }}')
    before = (ann.body.gold, ann.body.hp, ann.inventory)
    ann.do("north")
    assert (ann.body.gold, ann.body.hp, ann.inventory) == before


def test_a_mob_of_another_area_is_at_home_where_it_loads(hall):
    more = f"""[rooms.gate]
        name = "Gate"
        exits.south = "hall"
        loads = [{{ mob = "far:guard" }}]
        [mobs."far:guard"]
        name = "a guard"
        triggers = [{{ on = "leave", do = {STUCK} }}]"""
    ann = hall(ghost=more)
    place(ann.body, ann.town.room("gate"))
    assert ann.do("south") == "Stuck."


def test_no_room_keeps_a_player_for_good(build_town):
    town = build_town('[rooms.cell]\nname = "Cell"\nflags = ["no_magic"]')
    ann = town.player("Ann", at="cell")
    for _ in range(2):
        assert "No whistle" in ann.do("recall")
        town.wait(91)
    ann.do("recall")
    assert ann.body.room_key != "test:cell"


@pytest.mark.parametrize(
    "step", ['load = "hoard"', 'load = "miser"', 'give = "hoard", who = "ghost"']
)
def test_gold_that_is_made_is_capped_like_gold_that_is_paid(hall, step):
    ann = hall(room=poke(f"{{ {step}, count = 5 }}"), ghost=RICHES)
    ann.do("poke"), ann.do("poke")
    room = ann.body.room
    mobs = [each for each in room.people if not each.player]
    things = [*room.items, *(item for mob in mobs for item in mob.belongings)]
    gold = sum(coins_in(each) for each in things if each.type is ItemType.MONEY)
    assert gold + sum(mob.gold for mob in mobs) == most_gold(25)
    assert max(mob.exp for mob in mobs) <= mob_figures(25, Build.NAMED)["exp"]


def test_a_gift_sells_for_no_more_than_the_cap(hall):
    ann = hall(room=poke('{ give = "gem" }'), ghost=RICHES)
    ann.do("poke")
    assert ann.body.inventory[0].proto.cost == 2 * most_gold(25)


def test_a_carried_trigger_is_not_first_again_in_each_room(hall):
    ann = hall(obj=poke('{ load = "ring" }'))
    for line in ("get bell", "poke", "north", "poke"):
        ann.do(line)
    assert [item.proto.cost for item in ann.body.room.items] == [0]


@pytest.mark.parametrize("how", ["ignored", "muted", "gone"])
def test_words_are_not_repeated_later_for_one_who_could_not_say_them(hall, how):
    ann = hall(mob='{ on = "speech", do = [{ wait = 2 }, { say = "{words:}" }] }')
    bob = ann.town.player("Bob", at="hall")
    ann.do("say rhubarb")
    if how == "muted":
        lay(ann.body, Decree.MUTED)
    else:
        bob.do("ignore ann")
    if how == "gone":
        leave(ann.body)
    bob.heard()
    ann.town.wait(5)
    assert "rhubarb" not in bob.heard().lower()


def test_no_trigger_floods_a_screen(hall):
    ann = hall(room=poke(", ".join(['{ echo = "%s" }' % ("x" * 2000)] * 100)), faulty=True)
    assert 2000 < len(ann.do("poke")) <= 10_000
    assert ann.do("poke") == ""
    ann.town.wait(20)
    assert "xxx" in ann.do("poke")


def test_no_trigger_floods_a_screen_with_rooms(hall):
    ann = hall(room=poke(", ".join(['{ move = "attic" }, { move = "hall" }'] * 100)), faulty=True)
    assert 1 < ann.do("poke").count("Attic") <= 10
