import re

import pytest
from msgspec.structs import replace

from axefang.game.characters.combinations import COMBINATIONS
from axefang.game.characters.parties import bind
from axefang.game.characters.proficiency import ARTS
from axefang.game.characters.tallies import REBIRTHS
from axefang.game.core.messages import tell
from axefang.game.core.placement import equip, extract, place
from axefang.game.fighting import combat
from axefang.game.fighting.comparing import is_upgrade
from axefang.game.fighting.death import die
from axefang.game.fighting.prose import Swing, for_fighter
from axefang.game.fighting.weaknesses import weak_and_resists
from axefang.game.mobs import exaggeration
from axefang.game.model.character import Bond, Character
from axefang.game.model.prototypes import MobProto
from axefang.game.model.room import Area
from axefang.game.model.ruleset import is_exaggerated
from axefang.game.model.terms import Affect, Attack, Class, Slot
from axefang.game.parsing.help_topics import explain
from axefang.game.parsing.interpreter import Rank
from axefang.game.rooms.respawn import respawn
from axefang.game.specials.size import growth_of
from axefang.text import plain

MOBS = """
[mobs.sack]
name = "a sack"
level = 5
hp = 5000
named = false
damage = "1d1"
weak = ["fire", "edge"]
resists = ["blunt", "edge"]

[mobs.post]
name = "a post"
level = 2
hp = 5000
named = false
damage = "1d1"

[mobs.boar]
name = "a boar"
level = 5
build = "usual"

[mobs.chief]
name = "a chief"
level = 5
build = "named"

[objects.plate]
name = "a breastplate"
type = "armor"
wear = ["take", "body"]
weight = 15
values = { armor = 9 }

[rooms.sty]
name = "The Sty"
lit = true
loads = [{ mob = "boar" }, { mob = "chief" }, { mob = "post" }]
"""


@pytest.fixture
def town(build_town):
    return build_town(MOBS, rules="modern")


def fighter(town, name="Ann", numbers=False, **options):
    player = town.player(name, **options)
    player.body.base_hp = player.body.hp = player.body.base_mana = player.body.mana = 5000
    player.body.player.guide_off = True
    player.body.player.skills = dict.fromkeys(ARTS, 100)
    player.body.player.display["numbers"] = "on" if numbers else "off"
    return player


def harm_of(mob, attacker, kind="", amount=100):
    before = mob.body.hp
    combat.wound(mob.body, amount, attacker.body, kind)
    return before - mob.body.hp


def test_a_brawl_is_one_line_a_round_and_a_bystander_reads_no_misses(town):
    ann, bob = fighter(town, level=6), fighter(town, "Bob")
    bind(town.mob("sack").body, ann.body, Bond.HIRED)
    for _ in range(3):
        combat.engage(town.mob("post").body, ann.body)
    town.rounds(1)
    rounds = []
    for _ in range(20):
        ann.heard(), bob.heard()
        town.rounds(1)
        rounds.append((ann.heard(), bob.heard()))
    assert all(len(told.splitlines()) == 1 for told, _ in rounds)
    assert all(seen.count(".") <= 1 and "miss" not in seen for _, seen in rounds)
    assert len({told for told, _ in rounds}) > 10


def test_other_messages_keep_their_place_among_the_blows(town):
    ann, post, goat = fighter(town, level=20), town.mob("post"), town.mob("goat")
    ann.heard()
    ann.body.live.boosts.affects.add(Affect.PARALYSIS)  # so that it cannot miss
    combat.strike(post.body, ann.body)
    tell(ann.body, "A bell rings.")
    ann.body.live.boosts.affects.clear()
    while goat.body:
        combat.strike(ann.body, goat.body)
    lines = ann.heard().splitlines()
    assert re.fullmatch(r"The post \w+ you\.", lines[0]) and lines[1] == "A bell rings."
    assert lines[2].startswith("You ") and lines[3] == "A goat is dead!"


def test_an_unseen_foe_is_not_named(town):
    ann, post = fighter(town), town.mob("post")
    combat.engage(post.body, ann.body)
    ann.body.live.boosts.affects.add(Affect.BLIND)
    ann.heard()
    town.rounds(1)
    assert "someone" in (told := ann.heard().lower()) and "post" not in told


@pytest.mark.parametrize("rules", ["modern", "classic"])
@pytest.mark.parametrize(
    ("class_", "line"),
    [("warrior", "kill sack"), ("warrior", "kick sack"), ("magic_user", "cast fire bolt sack")],
)
def test_numbers_show_the_final_damage(build_town, rules, class_, line):
    town = build_town(MOBS, rules=rules)
    ann, sack = fighter(town, class_=class_, level=5, numbers=True), town.mob("sack")
    sack.body.live.boosts.affects.add(Affect.PARALYSIS)
    assert re.findall(r"\((\d+)\)", ann.do(line)) == [str(5000 - sack.body.hp)]


def test_numbers_are_off_at_first(town):
    ann, _ = town.player("Ann"), town.mob("sack")
    ann.do("kick sack")
    town.rounds(5)
    assert "sack" in (told := ann.heard()) and "(" not in told


@pytest.mark.parametrize(("level", "hits"), [(11, 3), (15, 1)])
def test_a_foe_far_below_dies_in_a_few_hits(town, level, hits):
    ann, sack = fighter(town, level=level), town.mob("sack")
    for _ in range(hits):
        assert sack.body
        combat.wound(sack.body, 1, ann.body)
    assert not sack.body


def test_weaknesses_change_damage_and_sizeup_hints_at_them(town):
    ann, sack = fighter(town, level=5), town.mob("sack")
    assert [harm_of(sack, ann, kind) for kind in ("fire", "blunt", "edge", "")] == [
        130,
        70,
        100,
        100,
    ]
    told = ann.do("sizeup sack")
    assert "take fire" in told and "blunt would bounce" in told and "edge" not in told


def test_classic_rules_have_none_of_it(build_town):
    town = build_town(MOBS)
    ann, sack = fighter(town, class_="magic_user", level=20, carrying="plate"), town.mob("sack")
    assert harm_of(sack, ann, "fire") == 100
    assert "fire" not in ann.do("sizeup sack") and "Now:" not in ann.do("cast chill touch")
    assert is_upgrade(ann.body, ann.body.inventory[-1])


def test_a_mob_without_the_fields_gets_fitting_ones():
    def derived(**fields):
        return weak_and_resists(MobProto(key="", number=0, name="it", **{"level": 9} | fields))

    assert derived(behaviour="fire_breath", attack=Attack.CLAW) == ({"frost"}, {"fire"})
    assert derived(ac=-50) == ({"blunt"}, {"edge"})
    assert derived(alignment=-900) == ({"holy"}, set())
    assert derived(attack=Attack.CLAW, level=2) == (set(), set())


@pytest.mark.parametrize("class_", Class)
def test_every_class_has_an_early_combination(class_):
    def early(names):
        return any(ARTS[name].levels.get(class_, 99) <= 8 for name in names)

    assert any(early(each.setups) and early(each.finishers) for each in COMBINATIONS)


def test_a_combination_is_cued_pays_once_and_lapses(town, monkeypatch):
    monkeypatch.setattr("axefang.game.magic.templates._about", round)
    ann, _ = fighter(town, class_="magic_user", level=5, numbers=True), town.mob("post")

    def missile():
        return int(re.findall(r"\((\d+)\)", ann.do("cast magic missile post"))[-1])

    usual = missile()
    assert "brittle with cold. Now: cast magic missile" in ann.do("cast chill touch")
    assert [missile(), missile()] == [round(usual * 1.6), usual]
    ann.do("cast chill touch")
    town.rounds(5)
    assert missile() == usual


def test_a_disarm_sets_up_a_kick(town):
    ann, post = fighter(town, level=8), town.mob("post")
    for each in (ann, post):
        equip(each.body, town.item("dagger", each.body), Slot.WIELDED)
    assert "off balance. Now: kick" in ann.do("disarm post")
    assert "on the way up" in ann.do("kick")


def test_help_mentions_combinations_under_modern_rules():
    def help(modern):
        return " ".join(map(plain, explain("circle", Rank.MORTAL, [], modern)))

    assert "50% more to a foe left off balance by trip, bash" in help(True)
    assert "off balance" not in help(False)


def test_only_common_mobs_spawn_exaggerated_and_measuring_shrinks_them(town, monkeypatch):
    monkeypatch.setattr(exaggeration, "PERCENT", 100)
    for mob in town.room("sty").people:
        extract(mob)
    respawn(Area.named("test"))
    (boar,) = filter(is_exaggerated, town.room("sty").people)
    assert (boar.name, boar.key) == ("an exaggerated boar", "test:boar")
    assert boar.hp > boar.proto.hp and boar.gold > boar.proto.gold and growth_of(boar)
    ann = fighter(town, at="sty")
    assert "An exaggerated boar is" in ann.do("look")
    ann.do("measure boar")
    assert not growth_of(Character.get(boar.id))


@pytest.mark.parametrize(("rate", "rebirths"), [(2, 0), (1, 4)])
def test_a_gold_bonus_counts_all_of_an_exaggerated_purse(town, monkeypatch, rate, rebirths):
    monkeypatch.setattr(exaggeration, "PERCENT", 100)
    town.settings = replace(town.settings, gold_rate=rate)
    for mob in town.room("sty").people:
        extract(mob)
    respawn(Area.named("test"))
    ann = fighter(town, at="sty")
    (boar,) = filter(is_exaggerated, town.room("sty").people)
    ann.body.player.tallies[REBIRTHS], ann.body.gold, purse = rebirths, 0, boar.gold
    die(boar, ann.body)
    assert ann.body.gold == 2 * purse


@pytest.mark.parametrize(("class_", "percent"), [("magic_user", 16), ("cleric", 8)])
def test_heavy_armour_hampers_a_caster_who_insists_on_it(town, class_, percent):
    ann = town.player("Ann", class_, carrying="plate")
    assert not is_upgrade(ann.body, ann.body.inventory[-1])
    assert "leave off a breastplate" in ann.do("wear all") and "a breastplate" in ann.inventory
    assert f"{percent}% less often" in ann.do("wear breastplate")
    assert f"takes {percent}% off" in ann.do("score")
    assert f" {60 - percent}%" in ann.do("spells")


def test_spells_fail_in_heavy_armour(town):
    ann, _ = fighter(town, class_="magic_user", carrying="plate"), town.mob("post")

    def failures():
        return sum("stumble" in ann.do("cast magic missile post") for _ in range(30))

    assert not failures()
    ann.do("wear breastplate")
    assert failures()


def test_a_knight_casts_in_anything(town):
    assert "spells" not in town.player("Ann", "knight", carrying="plate").do("wear breastplate")


@pytest.mark.parametrize(("bond", "harm"), [(Bond.HIRED, 50), (Bond.RAISED, 100)])
def test_servants_do_their_share_and_cannot_win_alone(town, bond, harm):
    ann, servant, post = fighter(town), town.mob("sack"), town.mob("post")
    bind(servant.body, ann.body, bond)
    combat.engage(ann.body, post.body)
    assert harm_of(post, servant) == harm
    place(ann.body, town.room("sty"))
    harm_of(post, servant, amount=20_000)
    assert post.body.health == 50


def test_a_lone_servant_stops_at_half_whatever_multiplies_its_blow(town):
    ann, servant, post = fighter(town), town.mob("sack"), town.mob("post")
    bind(servant.body, ann.body, Bond.HIRED)
    place(ann.body, town.room("sty"))
    post.body.cooldowns["open"] = town.world.now + 3  # as after a right answer
    harm_of(post, servant, amount=20_000)
    assert post.body.health == 50


def test_a_foe_turns_from_a_hireling_to_its_master(town):
    ann, servant, post = fighter(town), town.mob("sack"), town.mob("post")
    bind(servant.body, ann.body, Bond.HIRED)
    combat.engage(servant.body, post.body)
    town.rounds(15)
    assert post.body.foe is ann.body and "who is in charge" in ann.heard()


def test_a_foes_miss_names_its_victim_so_that_it_is_not_read_as_ones_own(town):
    ann, post = town.player("Ann"), town.mob("post")
    lines = set()
    for _ in range(40):
        town.wait(1)
        hit = Swing(ann.body, post.body, Attack.SLASH, True, "", harm=1)
        miss = Swing(post.body, ann.body, Attack.BITE, False, "")
        lines.add(plain(for_fighter([hit, miss], ann.body, frozenset(), False)))
    assert len(lines) > 4 and all(line.endswith(" you.") for line in lines)
