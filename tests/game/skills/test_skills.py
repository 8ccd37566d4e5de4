"""Every skill does something that can be seen, and refuses what it should."""

from unittest.mock import patch

import pytest

from axefang.game.characters import proficiency
from axefang.game.core import hooks
from axefang.game.core.clock import seconds_busy
from axefang.game.core.placement import destroy, equip
from axefang.game.fighting import combat
from axefang.game.model.prototypes import Dice
from axefang.game.model.terms import Affect, Apply, Attack, Class, Position, Slot
from axefang.game.model.traits import CLASSES
from axefang.game.parsing.interpreter import COMMANDS, command_for
from axefang.game.skills import NUMBERS_OF_1995
from axefang.game.skills.table import TIMINGS, usable_attacks
from axefang.game.skills.unarmed import fist_dice

SKILLS = sorted(name for name, art in proficiency.ARTS.items() if art.kind == "skill")
FIGHTERS = [class_ for class_ in Class if not CLASSES[class_].caster]

WORLD = """
[mobs.dummy]
name = "a dummy"
hp = 60000
gold = 1000
damage = "1d1"
acts = ["sentinel"]

[mobs.softy]
name = "a softy"
gold = 1000
level = 24
acts = ["sentinel", "nice_thief"]

[objects.shield]
name = "a shield"
type = "armor"
wear = ["take", "shield"]

[objects.anvil]
name = "an anvil"
wear = ["take"]
weight = 5000

[objects.box]
name = "a box"
type = "container"
wear = ["take"]
values = { capacity = 10, latch = 13, lock = 7 }

[objects.bow]
name = "a bow"
type = "fire_weapon"
wear = ["take", "hold"]
values = { ammo = 1, dice = 100, sides = 1 }

[objects.arrow]
name = "an arrow"
type = "missile"
wear = ["take"]
values = { ammo = 1, dice = 1, sides = 1 }
"""


class Bout:
    """Ann, a master of one skill, beside a dummy."""

    def __init__(self, town, skill, class_=None):
        taught = proficiency.ARTS[skill].levels
        class_ = class_ or min(taught, key=taught.get)
        self.town, self.skill = town, skill
        self.ann = town.player("Ann", class_, level=taught[Class(class_)], at="square")
        self.dummy = town.mob("dummy")
        if proficiency.ARTS[skill].modern:  # or it would be far below Ann, and die at a touch
            self.it.level = self.me.level
        self.me.player.skills[skill] = 95
        self.me.hp = self.me.base_hp = 10_000
        for item in self.me.belongings:
            destroy(item)
        if class_ != Class.MONK:
            equip(self.me, town.item("dagger", self.me), Slot.WIELDED)
            equip(self.me, town.item("shield", self.me), Slot.SHIELD)

    @property
    def me(self):
        return self.ann.body

    @property
    def it(self):
        return self.dummy.body

    @property
    def harm(self):
        return self.it.max_hp - self.it.hp

    def do(self, line, luck=0.0):
        """With every chance going Ann's way, and no round in between."""
        self.me.live.busy_until = 0
        with patch.object(self.town.dice, "random", return_value=luck):
            return self.ann.do(line)

    def fail(self, line):
        return self.do(line, luck=0.9999)

    def fight(self):
        combat.engage(self.me, self.it)
        return self

    def blows(self, attacker, victim, count=300):
        blows = [hooks.Blow(Dice(1, 1), Attack.HIT) for _ in range(count)]
        for blow in blows:
            hooks.swinging(attacker, victim, blow)
        return blows


@pytest.fixture
def bout(build_town):
    def build(skill, class_=None):
        rules = "modern" if proficiency.ARTS[skill].modern else "classic"
        return Bout(build_town(WORLD, rules=rules), skill, class_)

    return build


def hurts(least):
    def check(bout):
        bout.do(f"{bout.skill} dummy")
        return bout.harm >= least and bout.it.foe is bout.me

    return check


def floors(bout):
    return hurts(1)(bout) and bout.it.position is Position.SITTING and seconds_busy(bout.it)


def inflicts(affect):
    return lambda bout: hurts(1)(bout) and bout.it.has(affect)


def bestows(affect):
    return lambda bout: bout.do(bout.skill) and bout.me.has(affect)


def boosts(apply):
    return lambda bout: bout.do(bout.skill) and bout.me.bonus(apply) > 0


def heals(bout):
    bout.me.hp = 1
    bout.do(bout.skill)
    return bout.me.hp > 1


def swings(line, check):
    """The skill's command swings blows of which `check` holds."""

    def run(bout):
        with BlowRecorder() as blows:
            bout.do(line)
        return check([blow for by, blow in blows if by == "Ann"])

    return run


class BlowRecorder(list):
    def __enter__(self):
        hooks.swinging.listen(self.note)
        return self

    def __exit__(self, *error):
        hooks.swinging._listeners.remove(self.note)

    def note(self, attacker, victim, blow):
        self.append((attacker.name, blow))


def extra_blows(count):
    def check(bout):
        bout.fight()
        most = 0
        for _ in range(200):
            with BlowRecorder() as blows:
                hooks.fight_turn(bout.me)
            most = max(most, len(blows))
        return most == count

    return check


def multiplies(times):
    return lambda bout: any(blow.times == times for blow in bout.blows(bout.me, bout.it))


def foils(word):
    return lambda bout: any(word in blow.foiled for blow in bout.blows(bout.it, bout.me))


def riposte(bout):
    bout.fight().blows(bout.it, bout.me)
    bout.town.dice.random = lambda: 0.0
    hooks.fight_turn(bout.me)
    return "opening" in bout.ann.heard()


def fast_healing(bout):
    def mended(level):
        bout.me.hp, bout.me.level = 1, level
        for _ in range(10):
            hooks.tick(bout.me, 1)
        return bout.me.hp

    return mended(15) > mended(14) + 1000


def second_wind(bout):
    bout.town.dice.random = lambda: 0.0
    combat.wound(bout.me, 9000, None)
    once = bout.me.hp
    combat.wound(bout.me, 2000, None)
    return (once, bout.me.hp) == (3000, 1000)


def disarm(bout):
    equip(bout.it, bout.town.item("dagger", bout.it), Slot.WIELDED)
    bout.do("disarm dummy")
    return bout.dummy.inventory == ["a dagger"] and bout.it.bonus(Apply.HITROLL) < 0


def cleave(bout):
    combat.engage(bout.town.mob("guard").body, bout.me)
    bout.town.mob("goat")
    return swings("cleave dummy", lambda blows: len(blows) == 2)(bout)


def rescue(bout):
    bob = bout.town.player("Bob", at="square")
    combat.engage(bout.it, bob.body)
    bout.do("rescue bob")
    return bout.it.foe is bout.me


def envenom(bout):
    bout.do("envenom")
    for _ in range(60):
        combat.strike(bout.me, bout.it)
    return bout.it.has(Affect.POISON) and bout.blows(bout.me, bout.it)[0].dice.plus


def steal(bout):
    bout.town.item("cap", bout.it)
    bout.do("steal cap from dummy")
    return "a leather cap" in bout.ann.inventory and not bout.dummy.inventory


def peek(bout):
    bout.town.item("cap", bout.it)
    shown = bout.do("peek dummy")
    return "leather cap" in shown and "1,000 gold" in shown


def pick_lock(bout):
    box = bout.town.item("box", bout.me).id
    bout.do("pick box")
    return not bout.town.world.find(box).value("latch") & 8


def archery(bout):
    def best_shot(percent):
        bout.me.player.skills["archery"] = percent
        harms = []
        for _ in range(10):
            bout.it.hp = bout.it.max_hp
            bout.town.item("arrow", bout.me)
            bout.do("shoot dummy")
            harms.append(bout.harm)
        return max(harms)

    equip(bout.me, bout.town.item("bow", bout.me), Slot.HELD)
    return best_shot(95) > best_shot(30) + 20


EFFECTS = {
    "archery": archery,
    "assassinate": swings("assassinate dummy", lambda blows: blows[0].times >= 10),
    "backstab": swings("backstab dummy", lambda blows: blows[0].times == 2),
    "bandage": heals,
    "bash": floors,
    "berserk": boosts(Apply.DAMROLL),
    "circle": lambda bout: swings("circle", lambda blows: blows[0].times == 2)(bout.fight()),
    "cleave": cleave,
    "critical": multiplies(2),
    "deflect": foils("slap"),
    "dirt": inflicts(Affect.BLIND),
    "disarm": disarm,
    "dodge": foils("dodge"),
    "enhanced damage": multiplies(1.25),
    "envenom": envenom,
    "fast healing": fast_healing,
    "flurry": swings("flurry dummy", lambda blows: len(blows) == 3),
    "fourth attack": extra_blows(3),
    "hide": bestows(Affect.HIDE),
    "iron skin": lambda bout: any(blow.times < 1 for blow in bout.blows(bout.it, bout.me)),
    "kick": hurts(3),
    "lay on hands": heals,
    "martial arts": lambda bout: bout.blows(bout.me, bout.it)[0].dice == fist_dice(1),
    "meditate": heals,
    "palm": hurts(90),
    "parry": foils("parry"),
    "peek": peek,
    "pick lock": pick_lock,
    "rally": boosts(Apply.HITROLL),
    "rescue": rescue,
    "riposte": riposte,
    "second attack": extra_blows(1),
    "second wind": second_wind,
    "shield block": foils("shield"),
    "smite": hurts(12),
    "sneak": bestows(Affect.SNEAK),
    "steal": steal,
    "stun": inflicts(Affect.PARALYSIS),
    "third attack": extra_blows(2),
    "track": lambda bout: "east, and ends 2 rooms" in bout.do("track goat"),
    "trip": floors,
    "vanish": lambda bout: bestows(Affect.HIDE)(bout.fight()) and not bout.it.foe,
    "warcry": lambda bout: bout.fight().do("warcry") and bout.it.bonus(Apply.HITROLL) < 0,
}


def doubles(set_up):
    def check(bout):
        harms = []
        for is_set_up in (False, True):
            bout.it.hp, bout.me.cooldowns = 30_000, {}
            if is_set_up:
                set_up(bout)
            before = bout.it.hp
            with patch.object(bout.town.dice, "randint", side_effect=max):
                bout.do(f"{bout.skill} dummy")
            harms.append(before - bout.it.hp)
        return harms[0] > 0 and abs(harms[1] - 2 * harms[0]) <= 1

    return check


def shifts(apply, sign):
    return lambda bout: hurts(1)(bout) and bout.it.bonus(apply) * sign > 0


def bleeds_four_times(bout):
    bout.do("nick dummy")
    falls = []
    for _ in range(6):
        before = bout.it.hp
        hooks.fight_turn(bout.it)
        falls.append(bout.it.hp < before)
    return falls == [True] * 4 + [False] * 2


def halves_harm(bout):
    bout.fight().do("bulwark")
    before = bout.me.hp
    combat.wound(bout.me, 100, bout.it)
    return bout.me.hp == before - 50


def heals_a_sixth(bout):
    bout.fight().me.hp = 100
    bout.do("inhale")
    return bout.me.hp == 100 + bout.me.max_hp // 6


def returns_a_blow(bout):
    bout.fight().do("overturn")
    caught = [each for each in bout.blows(bout.it, bout.me, 20) if "{keep}" in each.foiled]
    hooks.fight_turn(bout.me)
    return len(caught) == 1 and "with interest" in bout.ann.heard()


EFFECTS |= {
    "lunge": doubles(lambda bout: setattr(bout.it, "hp", 60_000)),
    "finish": doubles(lambda bout: setattr(bout.it, "hp", 10_000)),
    "maul": doubles(lambda bout: setattr(bout.me, "hp", 100)),
    "garrotte": doubles(lambda bout: bout.do("nick dummy")),
    "sunder": shifts(Apply.ARMOR, 1),
    "feint": shifts(Apply.ARMOR, 1),
    "deaden": shifts(Apply.DAMROLL, -1),
    "fleece": lambda bout: shifts(Apply.DAMROLL, -1)(bout) and bout.me.bonus(Apply.DAMROLL) > 0,
    "trample": floors,
    "cosh": floors,
    "sweep": floors,
    "nick": bleeds_four_times,
    "bulwark": halves_harm,
    "inhale": heals_a_sixth,
    "overturn": returns_a_blow,
}


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_has_an_effect(bout, skill):
    assert EFFECTS[skill](bout(skill))


@pytest.mark.parametrize("skill", sorted(TIMINGS))
def test_an_active_skill_is_a_command_with_the_same_help(skill):
    word = skill.split()[0]
    assert command_for(word) is COMMANDS[word]
    assert COMMANDS[word].help == proficiency.ARTS[skill].help
    assert proficiency.ARTS[skill].help.startswith(skill)
    assert TIMINGS[skill].delay > 0


@pytest.mark.parametrize("skill", sorted(TIMINGS))
def test_no_skill_harms_the_protected_or_trips_on_odd_words(bout, skill):
    bout = bout(skill)
    keeper = bout.town.mob("innkeeper")
    for words in ("innkeeper", "gold innkeeper", "me", "", "from", "from from", "0.x {a} '"):
        assert bout.do(f"{skill} {words}")
    assert keeper.body.hp == keeper.body.max_hp
    assert not bout.me.foe


HARMFUL = {
    *("assassinate", "backstab", "bash", "circle", "cleave", "dirt", "flurry", "kick", "palm"),
    *("smite", "stun", "trip", "lunge", "finish", "maul", "garrotte", "sunder", "feint"),
    *("deaden", "fleece", "trample", "cosh", "sweep", "nick"),
}


def test_the_attack_skills_are_the_harmful_ones_that_work_in_a_fight():
    attacks = {name for name in TIMINGS if proficiency.ARTS[name].attack}
    assert attacks == HARMFUL - {"assassinate", "backstab"}


def test_usable_attacks_leaves_out_what_is_unlearned_or_not_ready(bout):
    bout = bout("lunge")
    assert usable_attacks(bout.me) == ["lunge", "kick"]
    bout.do("lunge dummy")
    assert usable_attacks(bout.me) == ["kick"]


@pytest.mark.parametrize("class_", Class)
def test_a_class_gains_something_to_type_at_least_every_fourth_level(class_):
    taught = proficiency.curriculum(class_, modern=True)
    gains = {art.levels[class_] for art in taught if not art.passive}
    assert [first for first in range(1, 22) if gains.isdisjoint(range(first, first + 4))] == []


def test_classic_rules_teach_no_modern_skill(town):
    ann = town.player("Ann", level=24)
    assert "No guild in this world" in ann.do("lunge")
    assert usable_attacks(ann.body) == ["cleave", "kick"]
    for line in ("skills", "practice", "commands"):
        assert "kick" in ann.do(line)
        assert "lunge" not in ann.do(line)


@pytest.mark.parametrize("skill", sorted(TIMINGS))
def test_a_harmful_skill_finishes_a_victim_on_its_last_point_and_no_other_does(bout, skill):
    bout = bout(skill)
    bout.it.base_hp = bout.it.hp = 1
    if skill == "circle":
        bout.fight()
    with patch.object(bout.town.dice, "randint", side_effect=max):  # so that no swing misses
        assert bout.do(f"{skill} dummy")
    assert (bout.it is None or bout.it.hp < 1) == (skill in HARMFUL)


@pytest.mark.parametrize("class_", FIGHTERS)
def test_a_fighting_class_gains_a_skill_at_least_every_third_level(class_):
    gains = {art.levels[class_] for art in proficiency.curriculum(class_) if art.kind == "skill"}
    assert [first for first in range(1, 23) if gains.isdisjoint(range(first, first + 3))] == []


@pytest.mark.parametrize("class_", FIGHTERS)
def test_a_new_character_has_something_to_type_in_a_fight(class_):
    first = [art.name for art in proficiency.curriculum(class_) if art.levels[class_] == 1]
    assert any(COMMANDS[name].position is Position.FIGHTING for name in first if name in TIMINGS)


def test_the_skills_of_1995_keep_their_classes():
    taught = {
        class_: {
            name for name in NUMBERS_OF_1995.values() if proficiency.ARTS[name].levels.get(class_)
        }
        for class_ in FIGHTERS
    }
    assert taught == {
        "warrior": {"kick"},
        "knight": {"kick", "bash", "rescue"},
        "barbarian": {"kick", "bash"},
        "thief": {"sneak", "hide", "steal", "backstab", "pick lock"},
        "assassin": {"sneak", "hide", "backstab", "kick"},
        "monk": {"sneak", "hide", "steal", "kick"},
    }


@pytest.mark.parametrize("level", range(1, 25))
def test_a_monks_fists_match_a_weapon_of_the_level(level):
    dice = fist_dice(level)
    assert dice.count * (dice.sides + 1) / 2 + dice.plus == pytest.approx(3 + 0.8 * level, abs=0.6)


def test_a_skill_not_yet_learned_says_when_it_comes(town):
    ann = town.player("Ann")
    assert "level 8" in ann.do("disarm goat")
    assert "skills" in ann.do("sneak")


@pytest.mark.parametrize(("class_", "floored"), [("knight", False), ("barbarian", True)])
def test_only_a_barbarian_bashes_without_a_shield(bout, class_, floored):
    bout = bout("bash", class_)
    del bout.me.worn_ids[Slot.SHIELD]
    bout.do("bash dummy")
    assert (bout.it.position is Position.SITTING) == floored


def test_a_failure_costs_time_and_only_a_success_starts_the_cooldown(bout):
    bout = bout("smite")
    bout.fail("smite dummy")
    assert seconds_busy(bout.me) and bout.me.foe and not bout.harm
    bout.do("smite")
    assert bout.harm
    assert "12 seconds" in bout.do("smite")
    bout.town.rounds(5)
    assert "smite a dummy" in bout.do("smite")


def test_the_wounded_can_be_backstabbed_only_from_hiding(bout):
    bout = bout("backstab", "thief")
    bout.it.hp = 20_000
    assert "hide" in bout.do("backstab dummy")
    bout.do("hide")
    bout.do("backstab dummy")
    assert bout.me.foe is bout.it


def test_stolen_gold_is_moved_and_not_made(bout):
    bout = bout("steal", "thief")
    before = bout.me.gold
    bout.do("steal gold dummy")
    assert bout.me.gold - before == 1000 - bout.it.gold > 0


@pytest.mark.parametrize(("key", "worn"), [("cap", True), ("blade", False), ("anvil", False)])
def test_what_is_worn_cursed_or_too_heavy_cannot_be_stolen(bout, key, worn):
    bout = bout("steal", "thief")
    item = bout.town.item(key, bout.it)
    if worn:
        equip(bout.it, item, Slot.HEAD)
    bout.do(f"steal {key} from dummy")
    assert len(bout.it.belongings) == 1


def test_players_at_peace_cannot_be_robbed(bout):
    bout = bout("steal", "thief")
    bob = bout.town.player("Bob", at="square")
    before = bob.body.gold
    bout.do("steal gold from bob")
    assert bob.body.gold == before


@pytest.mark.parametrize(("mob", "fights"), [("softy", False), ("dummy", True)])
def test_a_caught_thief_is_attacked_unless_the_mob_is_nice(bout, mob, fights):
    bout = bout("steal", "thief")
    bout.town.mob("softy")
    assert "pocket" in bout.fail(f"steal gold from {mob}")
    assert bool(bout.me.foe) == fights


def test_mobs_have_no_passive_skills(bout):
    bout = bout("kick", "warrior")
    assert not any(blow.foiled for blow in bout.blows(bout.me, bout.it))
    assert {blow.times for blow in bout.blows(bout.it, bout.me)} == {1}
