import pytest
from msgspec.structs import replace

from axefang.game.core.placement import move, place
from axefang.game.fighting.combat import wound
from axefang.game.players.hangup import drop_line

DAY = 86_400
GEAR = """
[objects.sword]
name = "a sword"
type = "weapon"
wear = ["take", "wield"]
rent = 80

[objects.ring]
name = "a ring"
wear = ["take", "finger"]
cost = 300
rent = 30

[objects.bag]
name = "a bag"
type = "container"
wear = ["take"]
values = { capacity = 50 }
rent = 90
"""
TAVERN = """
[rooms.tavern]
name = "Tavern"
lit = true
exits.north = "square"
loads = [{ mob = "hob", carries = ["dagger"] }, { mob = "goody" }, { mob = "wren" }]
""" + "".join(
    f'[mobs.{name}]\nname = "{name}"\nacts = ["sentinel"]\nlevel = 10\nwage = 100\ngold = 99\n'
    for name in ("hob", "goody", "wren")
)


def call_again(ann, days=0):
    town = ann.town
    if ann.body:
        drop_line(ann.body)
    town.now += days * DAY
    town.commit()
    return town.log_in(town.saved["Ann"])


def test_rent_falls_due_once_for_each_day_played(build_town):
    ann = call_again(build_town(GEAR).player("Ann", carrying="ring"))
    assert ann.body.gold == 100
    ann = call_again(call_again(ann, days=40))
    assert ann.body.gold == 70
    assert "30 gold a night" in ann.do("bill")


@pytest.mark.parametrize(("rent", "level"), [("free", 1), ("daily", 25)])
def test_who_pays_nothing_on_entering(build_town, rent, level):
    ann = call_again(build_town(GEAR, rent=rent).player("Ann", level=level, carrying="ring"), 1)
    assert (ann.body.gold, ann.inventory) == (100, ["a ring"])


def test_the_bank_pays_what_the_purse_cannot(build_town):
    ann = build_town(GEAR).player("Ann", carrying=["ring", "sword"])
    ann.body.player.bank = 50
    ann = call_again(ann, 1)
    assert (ann.body.gold, ann.body.player.bank) == (0, 40)


def test_the_dearest_is_held_and_reclaimed_piece_by_piece(build_town):
    ann = build_town(GEAR).player("Ann", at="inn", carrying=["bag", "sword", "ring", "dagger"])
    move(ann.body.inventory[3], ann.body.inventory[0])
    ann.body.gold = 40
    ann = call_again(call_again(ann, 1))
    assert (ann.inventory, ann.body.gold, ann.body.player.debt) == (["a ring", "a dagger"], 8, 170)
    ann.body.gold = 100
    assert "need 90" in ann.do("reclaim")
    assert (ann.inventory[-1], ann.body.gold, ann.body.player.debt) == ("a sword", 20, 90)
    ann.body.player.bank = 70
    ann.do("reclaim bag")
    assert (ann.inventory[-1], ann.body.gold, ann.body.player.debt) == ("a bag", 0, 0)


def test_a_debtor_left_bare_is_lent_the_starting_gear(build_town, monkeypatch):
    town = build_town(GEAR)
    ann = town.player("Ann", carrying="sword")
    ann.do("wield sword")
    ann.body.gold = 0
    landmarks = replace(town.source.landmarks, starting_gear=("test:dagger",))
    monkeypatch.setattr(town.source, "landmarks", landmarks)
    ann = call_again(ann, 1)
    assert [item.name for item in ann.body.equipment.values()] == ["a dagger"]


def test_gear_in_a_corpse_is_billed(build_town):
    ann = build_town(GEAR).player("Ann", level=6, carrying="ring")
    ann.body.player.bank = 100
    wound(ann.body, 9999, None)
    assert ann.inventory == []
    assert call_again(ann, 1).body.player.bank == 70


def test_gold_in_a_corpse_pays_the_bill(build_town):
    ann = build_town(GEAR).player("Ann", level=6, carrying="ring")
    ann.body.gold, ann.body.player.bank = 100, 10
    wound(ann.body, 9999, None)
    ann = call_again(ann, 1)
    ann.do("get all corpse")
    assert (ann.body.live.held_ids, ann.body.gold, ann.body.player.bank) == ([], 80, 0)


def test_a_bed_heals_and_rests_once_a_day(town):
    ann = town.player("Ann", at="inn")
    for days, refreshed in ((0, True), (0, False), (1, True)):
        ann = call_again(ann, days)
        ann.body.hp, ann.body.player.rested_exp = 1, 0
        ann.do("rent")
        ann = call_again(ann)
        assert (ann.body.health == 100) == bool(ann.body.player.rested_exp) == refreshed


def test_in_1995_quit_warns_and_then_leaves_the_gear(build_town):
    town = build_town(GEAR, rent="1995")
    ann = town.player("Ann", carrying="ring")
    assert "rent" in ann.do("quit")
    assert ann.inventory == ["a ring"]
    ann.do("quit")
    assert call_again(ann).inventory == []
    assert [item.name for item in town.room("square").items] == ["a ring"]


def test_in_1995_rent_charges_and_keeps(build_town):
    ann = build_town(GEAR, rent="1995").player("Ann", at="inn", carrying="ring")
    ann.do("rent")
    ann = call_again(ann, 3)
    assert (ann.inventory, ann.body.gold) == (["a ring"], 70)


@pytest.fixture
def hirer(build_town):
    ann = build_town(TAVERN).player("Ann", level=5, at="tavern")
    ann.body.gold = 500
    ann.do("hire hob")
    return ann


def test_a_hireling_is_cut_to_size_and_brings_nothing(hirer):
    [hob] = hirer.body.followers
    assert (hob.level, hob.gold, hob.belongings, hirer.body.gold) == (4, 0, [], 468)
    assert not hob.is_protected


def test_its_hirer_sees_a_hireling_once_and_others_can_still_hire_it(build_town):
    town = build_town(TAVERN)
    ann, bob = (town.player(name, level=5, at="tavern") for name in ("Ann", "Bob"))
    ann.body.gold = 500
    ann.do("hire hob")
    assert (ann.do("look").count("Hob"), bob.do("look").count("Hob")) == (1, 2)
    ann.do("dismiss hob")
    assert ann.do("look").count("Hob") == 1


def test_two_hirelings_are_the_most(hirer):
    for line in ("hire hob", "hire 2", "hire wren"):
        hirer.do(line)
    assert [each.name for each in hirer.body.followers] == ["hob", "goody"]
    assert hirer.body.gold == 436


def test_a_hireling_comes_back_that_day_only(hirer):
    ann = call_again(hirer)
    assert len(ann.body.followers) == 1
    assert call_again(ann, 1).body.followers == []


def test_calling_again_does_not_heal_a_hireling(hirer):
    [hob] = hirer.body.followers
    hob.hp, hob.mana = 5, 0
    [hob] = call_again(hirer).body.followers
    assert (hob.hp, hob.mana) == (5, 0)


def test_a_hireling_finds_its_master_again(hirer):
    place(hirer.body, hirer.town.room("inn"))
    hirer.town.rounds(4)
    assert hirer.body.followers[0].room is hirer.body.room
    wound(hirer.body, 9999, None)
    hirer.town.rounds(4)
    assert hirer.body.followers[0].room is hirer.body.room


@pytest.mark.parametrize(
    ("end", "left"),
    [
        (lambda ann: ann.do("dismiss hob"), 0),
        (lambda ann: wound(ann.body.followers[0], 9999, None), 0),
        (lambda ann: ann.do("quit"), 1),
    ],
)
def test_what_a_hireling_was_given_comes_back(hirer, end, left):
    [hob] = hirer.body.followers
    hirer.town.item("cap", hob)
    hob.gold = 7
    end(hirer)
    ann = call_again(hirer)
    assert (ann.inventory, ann.body.gold, len(ann.body.followers)) == (["a leather cap"], 475, left)


def test_what_a_dropped_line_cost_is_told_once(build_town):
    town = build_town(GEAR, rent="1995")
    drop_line(town.player("Ann", carrying="ring").body)
    town.commit()
    ann = town.log_in(town.saved["Ann"])
    assert "It took 30 gold in rent." in ann.heard()
    assert ann.body.player.extras == {}


@pytest.mark.parametrize(("rules", "due"), [("classic", 80), ("modern", 40)])
def test_the_modern_rules_halve_rent(build_town, rules, due):
    ann = build_town(GEAR, rules=rules).player("Ann", carrying="sword")
    assert f" {due} " in " ".join(["", *ann.do("bill").split(), ""])
