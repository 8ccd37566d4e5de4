"""Rest, hunger, poison and sleep."""

import pytest

from axefang.game.characters.effects import bestow, poison
from axefang.game.core.placement import create_item, equip
from axefang.game.fighting.combat import engage
from axefang.game.model.terms import Affect, Position, Slot


def spent(town, name, posture="stand", race="human", hp=1000):
    player = town.player(name, race=race, at="temple")
    player.do(posture)
    body = player.body
    body.base_hp, body.hp, body.mana, body.moves = hp, 1, 0, 0
    return player


@pytest.mark.parametrize("hp", [12, 300])
def test_resting_from_near_death_takes_about_two_minutes(town, hp):
    ann = spent(town, "Ann", "rest", hp=hp)
    town.wait(80)
    assert ann.body.hp < hp
    town.wait(50)
    body = ann.body
    assert (body.hp, body.mana, body.moves) == (hp, body.max_mana, body.max_moves)


def test_what_speeds_and_slows_healing(town):
    resting, hungry, sick = (spent(town, name, "rest") for name in ("Ann", "Bob", "Cid"))
    asleep, standing = spent(town, "Dot", "sleep"), spent(town, "Eve")
    troll = spent(town, "Fay", "rest", race="troll")
    hungry.body.player.food = 0
    poison(sick.body, 9)
    town.wait(45)
    for other, share in (hungry, 0.5), (sick, 0.25), (asleep, 1.5), (standing, 0.33), (troll, 2):
        assert other.body.hp / resting.body.hp == pytest.approx(share, rel=0.1)


@pytest.mark.parametrize(("race", "heals"), [("human", False), ("troll", True)])
def test_in_a_fight_mana_creeps_back_and_only_trolls_heal(town, race, heals):
    ann, guard = spent(town, "Ann", race=race), town.mob("guard", at="temple")
    ann.body.hp = 500
    engage(ann.body, guard.body)
    town.rounds(9)
    assert ann.body.foe
    assert ann.body.mana > 0
    assert (ann.body.hp > 500) == heals


def test_mobs_heal_and_swollen_pools_come_down(town):
    ann, guard = town.player("Ann"), town.mob("guard")
    guard.body.hp, ann.body.hp = 100, 999
    town.wait(20)
    assert guard.body.hp > 100
    assert ann.body.hp == ann.body.max_hp


def test_hunger_and_thirst_hint_once_and_spare_gods(town):
    ann, god = town.player("Ann", at="temple"), town.player("Zed", level=25)
    for player in ann.body.player, god.body.player:
        player.food = player.drink = player.drunk = 2
    town.wait(20 * 30)
    heard = ann.heard()
    assert 2 <= heard.count("You are hungry.") <= 4
    assert heard.count("type: eat") == heard.count("type: drink") == 1
    assert (ann.body.player.food, ann.body.player.drunk, god.body.player.food) == (0, 0, 2)


def test_poison_hurts_but_never_kills(town):
    ann = town.player("Ann")
    poison(ann.body, 50)
    town.wait(40 * 30)
    assert 1 <= ann.body.hp <= 2
    assert ann.body.room_key == "test:square"


def test_a_sleeper_can_be_woken_unless_enchanted(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    bob.do("sleep")
    assert ann.do("wake bob") == "You shake Bob awake."
    bestow(bob.body, "sleep", 2, affects=[Affect.SLEEP])
    town.wait(10)
    ann.do("wake bob"), bob.do("wake"), bob.do("stand"), bob.do("rest")
    assert bob.body.position is Position.SLEEPING
    town.wait(70)
    assert bob.do("wake") == "You wake and stand up."


def test_a_mob_gets_up_when_its_enchantment_ends(town):
    town.player("Ann")
    guard = town.mob("guard")
    bestow(guard.body, "sleep", 1, affects=[Affect.SLEEP])
    town.wait(10)
    assert not guard.body.awake
    town.wait(40)
    assert guard.body.awake


def test_gear_that_brings_sleep_can_be_taken_off(town):
    ann = town.player("Ann")
    equip(ann.body, create_item("", ann.body, name="a nightcap", affects=["sleep"]), Slot.HEAD)
    town.wait(10)
    assert not ann.body.awake
    assert "remove a nightcap" in ann.do("wake")
    town.wait(15)
    ann.do("remove nightcap")
    town.wait(60)
    assert ann.body.awake
