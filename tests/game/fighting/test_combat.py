import pytest

from axefang.game.characters.effects import bestow
from axefang.game.core.clock import delay
from axefang.game.core.messages import third_person
from axefang.game.core.placement import equip
from axefang.game.fighting import combat
from axefang.game.fighting.combat import SAVES, engage, saves, saving_number, strike, wound
from axefang.game.model.terms import Affect, Apply, Attack, Class, Position, Slot
from axefang.game.parsing.interpreter import Busy, perform
from axefang.game.players.hangup import drop_line
from axefang.game.post.digest import digest

ARENA = """
[mobs.post]
name = "a post"
hp = 60000
ac = 30
thac0 = 12
damage = "1d1+7"
acts = ["sentinel"]

[mobs.hare]
name = "a hare"
hp = 1000
damage = "1d1"
acts = ["sentinel", "wimpy"]
"""


@pytest.fixture
def town(build_town):
    return build_town(ARENA)


def sturdy(town, name="Ann", **options):
    player = town.player(name, **options)
    player.body.base_hp = player.body.hp = 60_000
    return player


def harm_done(attacker, victim, before_each=lambda: None):
    """Over many blows, with the same dice each time."""
    attacker.town.dice.seed(7)
    victim.body.hp = 60_000
    for _ in range(300):
        before_each()
        strike(attacker.body, victim.body)
    return 60_000 - victim.body.hp


@pytest.mark.parametrize("attack", Attack)
def test_each_attack_type_is_a_verb_and_never_a_number(town, attack):
    ann, bob = sturdy(town, carrying="dagger"), town.player("Bob")
    dagger = ann.body.inventory[-1]
    dagger.set_value("attack", attack.number)
    equip(ann.body, dagger, Slot.WIELDED)
    harm_done(ann, town.mob("post"))
    heard = bob.heard()
    assert f"Ann {third_person(attack)} a post" in heard
    assert not any(map(str.isdigit, heard))


@pytest.mark.parametrize("against", SAVES)
@pytest.mark.parametrize("class_", Class)
def test_saves_improve_with_level_and_gear_and_worsen_with_a_curse(town, class_, against):
    ann = town.player("Ann", class_).body
    green = saving_number(ann, against)
    ann.level = 20
    seasoned = saving_number(ann, against)
    bestow(ann, "ward", 1, {against: -1}, [Affect.CURSE])
    assert green > seasoned == saving_number(ann, against) - 1


def test_dwarves_and_wizards_save_against_spells_more_often(town):
    def saved(name, **options):
        body = town.player(name, **options).body
        return sum(saves(body, Apply.SAVING_SPELL) for _ in range(500))

    assert saved("Ann") + 40 < min(saved("Di", race="dwarf"), saved("Mo", class_="magic_user"))


@pytest.mark.parametrize("mob_attacks", [False, True])
@pytest.mark.parametrize(
    ("affect", "on_attacker", "more"),
    [
        *((each, True, False) for each in (Affect.BLIND, Affect.CURSE, Affect.FEAR)),
        *((each, True, False) for each in (Affect.PARALYSIS, Affect.SLEEP)),
        *((each, False, False) for each in (Affect.INVISIBLE, Affect.SANCTUARY)),
        (Affect.PROTECT_EVIL, False, False),
        *((each, False, True) for each in (Affect.PARALYSIS, Affect.SLEEP, Affect.CURSE)),
    ],
)
def test_affects_bear_on_a_fight(town, affect, on_attacker, more, mob_attacks):
    attacker, victim = (sturdy(town), town.mob("post"))[:: -1 if mob_attacks else 1]
    attacker.body.alignment = -1000
    for each in (attacker, victim):
        each.body.live.yields_exp = False
        bestow(each.body, "might", 9, {Apply.DAMROLL: 8, Apply.ARMOR: -30})
    usual = harm_done(attacker, victim)
    bearer = attacker if on_attacker else victim
    changed = harm_done(attacker, victim, lambda: bestow(bearer.body, "it", 9, affects=[affect]))
    assert changed > usual if more else changed < usual


@pytest.mark.parametrize("affect", [Affect.INVISIBLE, Affect.HIDE, Affect.SNEAK])
def test_attacking_ends_stealth(town, affect):
    ann, _ = sturdy(town), town.mob("post")
    bestow(ann.body, "it", 9, affects=[affect])
    ann.do("kill post")
    assert not ann.body.has(affect)


@pytest.mark.parametrize("affect", [Affect.SLEEP, Affect.HOLD])
def test_harm_breaks_sleep_and_hold(town, affect):
    ann, post = sturdy(town), town.mob("post")
    bestow(post.body, "it", 9, affects=[affect])
    post.body.position = Position.SLEEPING
    wound(post.body, 1, ann.body)
    assert (post.body.has(affect), post.body.position) == (False, Position.STANDING)


def test_a_knocked_down_fighter_loses_its_blows_and_then_stands(town):
    ann, post = sturdy(town), town.mob("post")
    post.body.position = Position.SITTING
    engage(ann.body, post.body)
    delay(post.body, 2.5)
    town.rounds(2)
    assert "A post" not in ann.heard()
    assert post.body.position is Position.SITTING
    town.rounds(1)
    assert "A post scrambles upright.\nA post " in ann.heard()


@pytest.mark.parametrize(
    ("hp", "position"), [(0, "stunned"), (-2, "stunned"), (-3, "incapacitated")]
)
def test_just_under_nothing_is_not_yet_death(town, hp, position):
    ann, post = sturdy(town), town.mob("post")
    post.body.hp = 1
    wound(post.body, 1 - hp, ann.body)
    assert post.body.position == position
    town.rounds(1)
    assert post.body is None


def test_a_lone_caller_comes_round_in_seconds(town):
    ann = town.player("Ann")
    wound(ann.body, ann.body.hp + 4, None)
    assert ann.body.position is Position.INCAPACITATED
    town.wait(6)
    assert ann.body.position is Position.STANDING
    assert ann.body.hp > 0


def test_a_caller_who_leaves_stunned_is_saved_standing(town):
    ann = town.player("Ann")
    wound(ann.body, ann.body.hp, None)
    drop_line(ann.body)
    town.commit()
    saved = town.saved["Ann"].character
    assert (saved.hp, saved.position) == (1, Position.STANDING)


def test_a_gods_kill_slays_and_hit_fights(town):
    god, post = town.player("Ann", level=25), town.mob("post")
    god.do("hit post")
    assert god.body.foe is post.body is not None
    assert "A post is dead!" in god.do("kill post")


def test_an_attack_from_another_room_makes_a_grudge_and_no_fight(town):
    ann, post = town.player("Ann"), town.mob("post", at="yard")
    wound(post.body, 5, ann.body)
    assert (ann.body.foe, post.body.foe, post.body.live.grudges) == (None, None, {"ann"})


def test_switching_targets_gives_no_extra_blows(town):
    ann, _, hare = sturdy(town), town.mob("post"), town.mob("hare")
    ann.do("kill post")
    with pytest.raises(Busy):
        perform(ann.body, "kill hare")
    assert ann.do("kill hare").endswith("You turn on a hare!")
    assert (ann.body.foe, hare.body.hp) == (hare.body, 1000)


@pytest.mark.parametrize(("moves", "flees"), [(50, True), (0, False)])
def test_a_wimpy_mob_flees_while_it_has_moves(town, moves, flees):
    ann, hare = sturdy(town), town.mob("hare")
    hare.body.hp, hare.body.moves, hare.body.base_moves = 100, moves, moves
    ann.do("kill hare")
    town.rounds(8)
    assert ("A hare flees" in ann.heard()) == flees


def test_a_wimpy_player_flees_and_keeps_the_level(town):
    ann, _ = sturdy(town, level=6), town.mob("post")
    assert "half" in ann.do("wimpy 50000")
    ann.do("wimpy 20000")
    ann.body.hp, floor = 10_000, ann.body.exp
    ann.body.exp += 2
    post = next(each for each in ann.body.room.people if not each.player)
    post.live.yields_exp = False
    ann.do("kill post")
    town.rounds(8)
    assert "It costs you 2 experience" in ann.heard()
    assert (ann.body.foe, ann.body.level, ann.body.exp) == (None, 6, floor)


def test_fleeing_costs_moves(town):
    ann, post = sturdy(town), town.mob("post")
    engage(ann.body, post.body)
    assert any(combat.try_to_flee(ann.body) for _ in range(20))
    assert ann.body.moves <= ann.body.max_moves - combat.FLEEING_MOVES


def test_sizeup_has_the_eleven_bands(town):
    ann, post = town.player("Ann", level=12), town.mob("post")
    firsts = {}
    for level in range(1, 26):
        post.body.level = level
        firsts.setdefault(ann.do("consider post"), level - 12)
    assert list(firsts.values()) == [-11, -8, -5, -3, -1, 0, 1, 3, 5, 8, 11]


@pytest.mark.parametrize("left", [30, 0, -5])
def test_running_out_of_time_is_a_safe_exit(town, left):
    ann, guard = town.player("Ann"), town.mob("guard")
    engage(guard.body, ann.body)
    ann.body.hp, ann.body.live.call_ends = 1, town.now + left
    drop_line(ann.body)
    town.commit()
    saved = town.saved["Ann"].character
    assert (saved.hp, saved.room_key, guard.body.foe) == (1, "test:square", None)


def test_a_dropped_caller_flees_or_fights_three_rounds_and_keeps_everything(build_town):
    ends = set()
    for seed in range(30):
        town = build_town(seed=seed)
        ann, guard = town.player("Ann", level=9, carrying="dagger"), town.mob("guard")
        ann.body.hp, gold, items = 1, ann.body.gold, len(ann.body.belongings)
        engage(guard.body, ann.body)
        if seed % 2:
            bestow(ann.body, "it", 9, affects=[Affect.PARALYSIS])
        drop_line(ann.body)
        town.commit()
        saved = town.saved["Ann"]
        assert saved.character.gold == gold
        assert [item.left_at for item in saved.items] == [None] * items
        ends.add(saved.character.player.tallies.get("deaths", 0))
    assert ends == {0, 1}


@pytest.mark.parametrize("is_alone", [True, False])
def test_a_dropped_caller_finishes_a_beaten_mob_unless_another_attacks(build_town, is_alone):
    rooms = set()
    for seed in range(8):
        town = build_town(seed=seed)
        ann, goat = sturdy(town), town.mob("goat")
        engage(ann.body, goat.body)
        wound(goat.body, goat.body.hp + 1, ann.body)
        assert goat.body.position is Position.STUNNED
        goat.body.hp = -9
        if not is_alone:
            engage(town.mob("guard").body, ann.body)
        drop_line(ann.body)
        town.commit()
        rooms.add(town.saved["Ann"].character.room_key)
        assert not (is_alone and goat.body)
    assert (rooms == {"test:square"}) == is_alone


@pytest.mark.parametrize("fights", [True, False])
def test_the_next_call_tells_of_a_line_that_dropped_in_a_fight(town, fights):
    ann = sturdy(town)
    if fights:
        engage(town.mob("guard").body, ann.body)
    drop_line(ann.body)
    town.commit()
    view = digest(town.saved["Ann"].character, 79)
    assert ("Your line dropped in a fight" in repr(view)) == fights


def test_a_dropped_caller_takes_at_most_three_blows(town):
    ann, guard = sturdy(town), town.mob("guard")
    bob = town.player("Bob")
    engage(guard.body, ann.body)
    bestow(ann.body, "it", 9, affects=[Affect.PARALYSIS])
    drop_line(ann.body)
    assert bob.heard().count("Town Guard hits Ann") == 3
