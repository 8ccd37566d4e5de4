from axefang.game.core.placement import destroy, extract, place
from axefang.game.fighting.combat import engage
from axefang.game.items.locks import Latch, latch_of

VAULT = """
[rooms.vault]
name = "Vault"
lit = true
loads = [{ obj = "chest", contents = ["dagger", "dagger"] }]

[rooms.nest]
name = "Nest"
lit = true
loads = [{ mob = "magpie" }, { obj = "cap" }]

[objects.chest]
name = "a chest"
type = "container"
values = { capacity = 50, latch = 13, lock = 7 }

[mobs.magpie]
name = "a magpie"
acts = ["sentinel", "scavenger"]
"""


def goats(town):
    return [each for each in town.room("pen").area.people if each.name == "a goat"]


def test_a_mob_comes_back_on_the_timer_and_not_for_a_new_call(town):
    ann = town.player("Ann")
    town.rounds(1)
    extract(goats(town)[0])
    ann.do("quit")
    town.log_in(town.saved["Ann"])
    town.wait(200)
    assert goats(town) == []
    town.wait(700)
    assert len(goats(town)) == 1


def test_nothing_respawns_where_a_player_is_fighting(town):
    ann, guard = town.player("Ann", at="pen"), town.mob("guard", at="pen")
    ann.body.hp = ann.body.base_hp = guard.body.hp = 50_000
    extract(goats(town)[0])
    engage(ann.body, guard.body)
    town.wait(310)
    assert goats(town) == []


def test_a_chest_refills_and_locks_itself(build_town):
    town = build_town(VAULT)
    town.player("Ann")
    [chest] = town.room("vault").items
    chest.set_value("latch", 1)
    destroy(chest.items[0])
    town.wait(700)
    [chest] = town.room("vault").items
    assert len(chest.items) == 2
    assert Latch.LOCKED in latch_of(chest)


def test_what_a_scavenger_takes_does_not_multiply(build_town):
    town = build_town(VAULT)
    town.player("Ann")
    town.wait(1400)
    nest = town.room("nest")
    assert len(nest.items + nest.people[0].inventory) == 1


def test_a_sentinel_goes_back_to_its_post(town):
    town.player("Ann")
    place(town.room("inn").people[0], town.room("temple"))
    town.wait(310)
    assert [each.name for each in town.room("inn").people] == ["the innkeeper"]
