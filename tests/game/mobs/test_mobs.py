import pytest
from msgspec.structs import replace

from axefang.game.characters.effects import bestow
from axefang.game.characters.parties import bind
from axefang.game.core.placement import place
from axefang.game.fighting.combat import engage, wound
from axefang.game.mobs.behaviours import BEHAVIOURS
from axefang.game.model.character import Bond
from axefang.game.model.prototypes import Dice
from axefang.game.model.terms import Act, Affect, Apply, Position
from axefang.game.rooms.respawn import create_mob
from tests.support.town import Puppet

STILL = {Act.ISNPC, Act.SENTINEL}


def beast(town, acts=STILL, at="square", **fields):
    usual = {"key": "test:beast", "name": "a beast", "hp": 5000, "level": 5, "moves": 5000}
    proto = replace(town.source.mob("test:goat"), acts=frozenset(acts), **usual | fields)
    return Puppet(town, create_mob(proto, town.room(at)).id, None)


def special(town, behaviour, /, **fields):
    return beast(town, STILL | {Act.SPEC}, behaviour=behaviour, **fields)


def hero(town, **options):
    ann = town.player("Ann", **options)
    ann.body.hp = ann.body.base_hp = 5000
    return ann


def comes_to_pass(town, condition, rounds=150):
    for _ in range(rounds):
        town.rounds(1)
        if condition():
            return True
    return False


def attacks(town, acts, position=Position.STANDING, level=1, **fields):
    ann, mob = hero(town, level=level), beast(town, acts, **fields)
    ann.body.position = position
    return comes_to_pass(town, lambda: mob.body.foe, 30)


def wanders(town, acts):
    hero(town)
    mob = beast(town, acts)
    return comes_to_pass(town, lambda: mob.body.room_key != "test:square", 300)


def leaves_its_zone(town, acts):
    hero(town, at="inn")
    mob = beast(town, acts, at="yard")
    return comes_to_pass(town, lambda: mob.body.room.proto.zone != 1, 600)


def takes_the_best(town, acts):
    hero(town)
    mob = beast(town, acts)
    town.item("cap", town.room("square"))
    town.item("dagger", town.room("square"))
    return comes_to_pass(town, lambda: mob.inventory) and mob.inventory == ["a dagger"]


def picks_pockets(town, acts):
    ann, mob = hero(town), beast(town, acts, behaviour="thief", gold=0)
    return comes_to_pass(town, lambda: mob.body.gold) and ann.body.gold + mob.body.gold == 100


def fights_a_thief(town, acts):
    ann, mob = hero(town, class_="thief", level=10), beast(town, acts, level=20, gold=10_000)
    return any(ann.do("steal gold beast") and mob.body.foe for _ in range(30))


# What shows with the first set of flags, and not with the second.
ACTS = {
    Act.SPEC: (picks_pockets, STILL | {Act.SPEC}, STILL),
    Act.SENTINEL: (wanders, {Act.ISNPC}, STILL),
    Act.SCAVENGER: (takes_the_best, STILL | {Act.SCAVENGER}, STILL),
    Act.ISNPC: (wanders, {Act.ISNPC}, set()),
    Act.NICE_THIEF: (fights_a_thief, STILL, STILL | {Act.NICE_THIEF}),
    Act.AGGRESSIVE: (attacks, STILL | {Act.AGGRESSIVE}, STILL),
    Act.WIMPY: (attacks, STILL | {Act.AGGRESSIVE}, STILL | {Act.AGGRESSIVE, Act.WIMPY}),
    Act.STAY_ZONE: (leaves_its_zone, {Act.ISNPC}, {Act.ISNPC, Act.STAY_ZONE}),
}
FIERCE = STILL | {Act.AGGRESSIVE}


@pytest.mark.parametrize("flag", Act)
def test_every_act_flag_makes_a_difference(build_town, flag):
    happens, these, those = ACTS[flag]
    assert these ^ those == {flag}
    assert happens(build_town(), these)
    assert not happens(build_town(), those)


def test_a_wimpy_aggressor_attacks_those_not_standing(town):
    assert attacks(town, FIERCE | {Act.WIMPY}, Position.RESTING)


@pytest.mark.parametrize(("level", "attacked"), [(12, True), (13, False)])
def test_an_aggressor_leaves_its_betters_alone(town, level, attacked):
    assert attacks(town, FIERCE, level=level) == attacked


def test_an_aggressor_leaves_gods_alone(town):
    hero(town, level=25)
    mob = beast(town, FIERCE, level=24)
    assert not comes_to_pass(town, lambda: mob.body.foe, 30)


@pytest.mark.parametrize("affect", [Affect.HOLD, Affect.PARALYSIS, Affect.SLEEP, Affect.BLIND])
def test_a_hindered_mob_attacks_nobody(town, affect):
    assert not attacks(town, FIERCE, affects=frozenset({affect}))


def test_a_caller_has_time_to_read_the_first_screen(town):
    hero(town)
    mob = beast(town, FIERCE)
    assert not comes_to_pass(town, lambda: mob.body.foe, 6)
    assert comes_to_pass(town, lambda: mob.body.foe, 6)


def test_a_seated_mob_ignores_its_flags_and_sits_again_after_a_fight(town):
    ann, mob = hero(town), beast(town, {Act.ISNPC, Act.AGGRESSIVE}, position=Position.SITTING)
    assert not comes_to_pass(town, lambda: mob.body.foe, 30)
    ann.do("kill beast")
    town.rounds(2)
    assert mob.body.position is not Position.SITTING
    place(ann.body, town.room("inn"))
    assert comes_to_pass(town, lambda: mob.body.position is Position.SITTING, 6)


def test_a_grudge_lasts_until_the_wound_heals(town):
    ann, mob = hero(town, at="inn"), beast(town)
    town.rounds(10)
    wound(mob.body, 4000, ann.body)
    place(ann.body, town.room("square"))
    assert comes_to_pass(town, lambda: mob.body.foe, 4)
    place(ann.body, town.room("inn"))
    mob.body.hp = mob.body.max_hp
    town.rounds(4)
    place(ann.body, town.room("square"))
    assert not comes_to_pass(town, lambda: mob.body.foe, 9)


def test_a_scavenger_leaves_owned_things(town):
    hero(town)
    mob = beast(town, STILL | {Act.SCAVENGER})
    town.item("dagger", town.room("square")).alter(owner="Ann")
    assert not comes_to_pass(town, lambda: mob.inventory)


def in_a_fight(check, hp=5000):
    def scene(town, name):
        ann, mob = hero(town), special(town, name, thac0=-20, damage=Dice(0, 0, 10))
        mob.body.hp = hp
        engage(mob.body, ann.body)
        return comes_to_pass(town, lambda: check(ann, mob), 40)

    return scene


def guards(town, behaviour):
    ann, guard = hero(town), special(town, behaviour, name="a warden")
    beast(town, alignment=500)
    town.rounds(10)
    ann.do("kill beast")
    return comes_to_pass(town, lambda: guard.body.foe is ann.body, 6)


def steals(town, name):
    ann, _ = hero(town), special(town, name)
    return comes_to_pass(town, lambda: ann.body.gold < 100)


def tidies(town, name):
    ann, _ = hero(town, at="pen", carrying="dagger"), special(town, name, at="pen")
    ann.do("drop dagger")
    town.rounds(30)
    assert len(town.room("pen").items) == 2
    town.now += 4 * 3600
    town.rounds(30)
    return [item.name for item in town.room("pen").items] == ["a leather cap"]


def calls(town, name):
    ann, mob, kin = hero(town), special(town, name), beast(town, at="yard")
    engage(mob.body, ann.body)
    return comes_to_pass(town, lambda: kin.body.foe is ann.body, 6)


def sweeps(town, name):
    ann, mob, bob = hero(town), special(town, name, thac0=-20), town.player("Bob", level=20)
    engage(ann.body, mob.body)
    engage(bob.body, mob.body)
    return comes_to_pass(town, lambda: bob.body.hp < bob.body.max_hp, 9)


def winds_up(town, name):
    ann, mob = hero(town), special(town, name, thac0=-20, damage=Dice(0, 0, 10))
    engage(mob.body, ann.body)
    for _ in range(20):
        before, warned = ann.body.hp, "time to flee" in ann.heard()
        town.rounds(1)
        if before - ann.body.hp >= 25:
            return warned
    return False


def serving(check):
    def scene(town, name):
        ann, foe = hero(town), beast(town)
        helper = special(town, name, damage=Dice(0, 0, 100), mana=100)
        bind(helper.body, ann.body, Bond.HIRED)
        ann.body.hp = 1000
        engage(ann.body, foe.body)
        engage(helper.body, foe.body)
        return comes_to_pass(town, lambda: check(ann, helper, foe), 9)

    return scene


SCENES = {
    "guard": guards,
    "thief": steals,
    "janitor": tidies,
    "poison_bite": in_a_fight(lambda ann, mob: ann.body.has(Affect.POISON)),
    "enrage": in_a_fight(lambda ann, mob: mob.body.bonus(Apply.DAMROLL) > 0, hp=1000),
    "regenerate": in_a_fight(lambda ann, mob: mob.body.hp > 4000, hp=1000),
    "call_kin": calls,
    "stunning_blow": in_a_fight(lambda ann, mob: ann.body.live.busy_until > ann.town.now),
    "drain_life": in_a_fight(lambda ann, mob: "warmth" in ann.heard()),
    "sweep": sweeps,
    "wind_up": winds_up,
    "sunder": in_a_fight(lambda ann, mob: ann.body.bonus(Apply.ARMOR) > 0),
    "bodyguard": serving(lambda ann, helper, foe: foe.body.foe is helper.body),
    "medic": serving(lambda ann, helper, foe: ann.body.hp > 1000),
    "skirmisher": serving(lambda ann, helper, foe: foe.body.hp < 4050),
}
# Those that cast and breathe are tested with the spells.
UNMAGICAL = [name for name, each in BEHAVIOURS.items() if "casters" not in each.turn.__module__]


@pytest.mark.parametrize("name", UNMAGICAL)
def test_every_behaviour_makes_a_difference(build_town, name):
    assert SCENES[name](build_town(), name)
    assert not SCENES[name](build_town(), "")


def test_a_guard_attacks_an_aggressive_mob(town):
    hero(town, at="inn")
    guard, brute = special(town, "guard"), beast(town, FIERCE)
    assert comes_to_pass(town, lambda: guard.body.foe is brute.body, 6)


def test_a_mob_gets_up_when_a_sleep_wears_off(town):
    hero(town)
    mob = beast(town)
    bestow(mob.body, "sleep", 1, affects=[Affect.SLEEP])
    mob.body.position = Position.SLEEPING
    assert not comes_to_pass(town, lambda: mob.body.awake, 8)
    assert comes_to_pass(town, lambda: mob.body.position is Position.STANDING, 9)
