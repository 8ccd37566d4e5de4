import time
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from axefang.files.game_dir import stock_data
from axefang.files.socials import load_socials
from axefang.files.world.source import read_world
from axefang.game.autoplay import ATTENTIVE, IDLE
from axefang.game.boast.boasting import choices
from axefang.game.boast.sortie import PURSES, is_out
from axefang.game.boast.traits import MOVES, TRAITS
from axefang.game.boast.views import monster_facts, monster_views
from axefang.game.boast.week import save, this_week
from axefang.game.boast.wording import WEAKENINGS, worded
from axefang.game.characters.experience import EXPERIENCE
from axefang.game.core.placement import place
from axefang.game.gods.bans import BANS, Ban
from axefang.game.mobs.behaviours import BEHAVIOURS
from axefang.game.model.level_stats import purse
from axefang.game.model.memory import MemoryStore
from axefang.game.model.restraints import Decree, lay
from axefang.game.players.hangup import drop_line
from axefang.game.players.identity import note_call, on_delete, on_rename
from axefang.game.players.login import leave
from axefang.game.specials.cues import answer_shown_by
from axefang.game.tales.tables import tale_facts
from tests.support.sorties import PUB, go_to_day, make_sortie
from tests.support.town import town_of

SQUARE = "tooth:square"


@pytest.fixture(scope="module")
def stock():
    load_socials()
    return read_world(stock_data() / "world")


@pytest.fixture
def land(stock):
    with town_of(stock) as town:
        go_to_day(town, 0)
        yield town


@pytest.fixture
def ann(land):
    return land.player("Ann", level=8, at=PUB)


def strangers(land):
    people = land.room(PUB).people
    return [each.name for each in people if each.key.startswith(("boast:", "likeness:"))]


def test_every_warning_shows_its_answer_and_every_habit_exists():
    moves = [worded(key, turn) for key in MOVES for turn in range(3)]
    assert all(answer_shown_by(it.warning) is it.answer for it in moves)
    assert len({it.warning for it in moves}) == len(moves)
    assert {each.behaviour for each in TRAITS.values()} - {""} <= BEHAVIOURS.keys()


def test_outside_a_pub_or_with_the_setting_off_boast_is_as_it_was(land, ann):
    bob = land.player("Bob", at=SQUARE)
    assert bob.do("boast") == "You boast, just under the legal limit."
    assert "nobody like that" in bob.do("boast 1")
    land.settings = replace(land.settings, monster=False)
    assert ann.do("boast 1").endswith("gains an inch.")
    assert "no weekly monster" in ann.do("sortie")
    assert not this_week().rumours and not monster_views() and monster_facts() is None


def test_a_boast_comes_true_on_monday_with_credit_and_the_jar_is_still_paid(land, ann):
    trait = TRAITS[choices(ann.body)[0]]
    assert f"boast 1: {trait.claim}" in ann.do("boast")
    said = ann.do("boast 1 says {actor} \x1b[2J")
    assert "Jar." in said and "says {actor}" in said and "\x1b" not in said
    assert "One boast a day" in ann.do("boast 2")
    go_to_day(land, 7)
    assert f"{trait.claim} (Ann)\n  Ann: 'says {{actor}}" in ann.do("monster")
    ann.do("sortie")
    assert trait.move.lands in [each.lands for each in ann.body.foe.proto.specials]
    assert "says" not in str(monster_views())


@pytest.mark.parametrize(("line", "why"), [("boast 5", "1 to 4"), ("boast 1 " + "a" * 61, "to 60")])
def test_a_bad_boast_is_refused_and_can_be_made_again(ann, line, why):
    assert why in ann.do(line)
    assert "will be true" in ann.do("boast 1")


def test_words_obey_mutes_ignores_and_gods(land, ann):
    bob, god = land.player("Bob", at=PUB), land.player("Zed", level=25)
    lay(ann.body, Decree.MUTED)
    assert "taken your voice" in ann.do("boast 1 rude")
    lay(ann.body, Decree.MUTED, False)
    bob.do("ignore ann")
    ann.do("boast 1 rude")
    assert "rude" not in bob.heard() + bob.do("monster next")
    assert "Try it like this" in bob.do("monster hush ann")
    assert "rude" in god.do("monster next")
    god.do("monster hush Ann")
    assert "rude" not in ann.do("monster next")


def test_a_later_mute_takes_the_words_down_and_leaves_the_claim(land, ann):
    ann.do("boast 1 rude")
    go_to_day(land, 7)
    ann.do("boast 1 ruder")
    lay(ann.body, Decree.MUTED)
    shown = ann.do("monster") + ann.do("monster next")
    assert "rude" not in shown and shown.count("(Ann)") == 2


def test_the_monster_says_where_it_is_and_how_to_fight_it(land):
    bob = land.player("Bob", at=SQUARE)
    for line in ("monster", "monster next", "sortie"):
        assert "The way to the pub: west, south, west." in bob.do(line)
    flaw = next(each.weak for each in this_week().traits if each.weak)
    assert f"weakness: {flaw}" in bob.do("monster") and "times over" not in bob.do("monster")
    go_to_day(land, 6)
    assert "counts 4 times over" in bob.do("monster")


def test_players_in_together_see_only_their_own_warnings(land, ann):
    bob = land.player("Bob", level=8, at=PUB)
    bob.do("sortie")
    seen = make_sortie(ann, ATTENTIVE).splitlines()
    warnings = [worded(key, n).warning.partition("{")[0] for key in MOVES for n in range(3)]
    asked = [each for each in seen if "Quickly" in each or "2 sidestep" in each]
    assert len([each for each in seen if each.startswith(tuple(warnings))]) == len(asked) == 6
    assert sum(each.startswith("Move ") for each in seen) == 5


@pytest.mark.parametrize("way", ["flee", "wimpy", "hang up"])
def test_running_from_a_sortie_costs_nothing(land, ann, way):
    ann.body.exp += 500
    ann.do("sortie")
    ann.body.player.wimpy = ann.body.max_hp + 1 if way == "wimpy" else 0
    while ann.body and is_out(ann.body):
        drop_line(ann.body) if way == "hang up" else ann.do("flee" if way == "flee" else "look")
        land.rounds(1)
    body = ann.body or land.saved["Ann"].character
    assert body.exp >= EXPERIENCE[8] + 500
    assert not ann.body or body.room_key == PUB


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change its zone")
def test_days_and_weeks_turn_at_the_boards_own_midnight(land, ann, monkeypatch):
    land.now = datetime(2027, 2, 7, 13, tzinfo=UTC).timestamp()  # a Sunday
    land.commit()
    seen = []
    try:
        for zone in ("WEST+8", "EAST-12"):
            monkeypatch.setenv("TZ", zone)
            time.tzset()
            seen.append((monster_facts()["week"], tale_facts()["date"]))
    finally:
        monkeypatch.undo()
        time.tzset()
    assert seen == [("2027-02-01", "2027-02-07"), ("2027-02-08", "2027-02-08")]


def test_an_owner_has_one_sortie_a_day_and_earlier_callers_help(land, ann):
    bob, alt = land.player("Bob", level=20, at=PUB), land.player("Alt", at=PUB)
    ann.body.player.owner = alt.body.player.owner = "ann"
    assert "You took" in make_sortie(ann, ATTENTIVE)
    assert "had your turn" in alt.do("sortie")
    place(ann.body, land.room(SQUARE))
    assert "The likeness of Ann steps out" in make_sortie(bob, ATTENTIVE)
    assert not strangers(land)
    week = this_week()
    assert week.wounds == sum(each.inches for each in week.ranking) and len(week.ranking) == 2
    go_to_day(land, 1)
    assert "unbar" in alt.do("sortie")


def test_players_go_in_together_and_a_bystander_can_neither_help_nor_be_hurt(land, ann):
    bob = land.player("Bob", level=1, at=PUB)
    ann.do("sortie")
    assert "To go in too" in bob.heard()
    bob.do("kill monster")
    land.rounds(6)
    assert bob.body.health == 100 and len(this_week().fighters) == 1
    assert "a fifth more" in bob.do("sortie")
    assert bob.body.foe.level == 1 and ann.body.foe.level == 8


def test_nobody_dies_of_it(land, ann):
    hp = ann.body.hp
    assert "by the ankles" in make_sortie(ann, IDLE)
    assert (ann.body.hp, ann.body.room_key) == (hp, PUB)


@pytest.mark.parametrize("way", ["hang up", "stop", "moved"])
def test_a_sortie_cut_short_keeps_its_wounds_and_leaves_nothing_behind(land, ann, way):
    ann.do("sortie")
    land.rounds(6)
    if way == "hang up":
        drop_line(ann.body)
    elif way == "stop":
        ann.do("sortie stop")
    else:
        place(ann.body, land.room(SQUARE))
    land.rounds(3)
    assert this_week().wounds and not strangers(land)
    assert not (ann.body and is_out(ann.body))


def test_a_rebuilt_world_has_the_wounds_and_the_used_sortie(land, ann):
    leave(ann.body)
    land.commit()
    ann = land.log_in(land.saved["Ann"])
    place(ann.body, land.room(PUB))
    ann.do("sortie")
    land.rounds(7)
    wounds, land.store = this_week().wounds, MemoryStore()
    land.commit()
    land.log_in(land.saved["Ann"])
    assert this_week().wounds == wounds > 0
    assert len(this_week().sortie_days) == 1


def test_victory_pays_the_absent_once_and_shows_in_town_for_a_week(land, ann):
    make_sortie(ann, ATTENTIVE)
    gold = ann.body.gold
    leave(ann.body)
    save(replace(this_week(), size=this_week().wounds + 1, expected=2))
    bob = land.player("Bob", at=PUB)
    assert "matchbox" in make_sortie(bob, ATTENTIVE)
    assert "by Ann, Bob." in bob.do("look trophy")
    assert "none of" in bob.do("sortie")
    go_to_day(land, 6)
    ann = land.log_in(land.saved["Ann"])
    assert ann.body.gold == gold + PURSES * purse(8)
    place(ann.body, land.room(SQUARE))
    assert "Bunting" in ann.do("look")
    bob.do("east")
    assert "in pastry" in bob.do("west")
    bob.do("east")
    assert "in pastry" not in bob.do("west")
    go_to_day(land, 7)
    assert "Bunting" not in ann.do("look") and not this_week().unbeaten


def test_defeat_lasts_a_week_and_a_wrong_clock_or_an_idle_month_does_no_harm(land, ann):
    make_sortie(ann, ATTENTIVE)
    name, bob = this_week().name, land.player("Bob", at=SQUARE)
    go_to_day(land, 7)
    assert "ast week's monster" in bob.do("look") and this_week().unbeaten == name
    assert name.casefold() in bob.do("look monster").casefold()
    make_sortie(ann, ATTENTIVE)
    week = this_week()
    go_to_day(land, 6)
    assert this_week() == week and "had your turn" in ann.do("sortie")
    go_to_day(land, 47)
    assert "ast week's monster" not in bob.do("look")
    assert this_week().wounds == 0 and this_week().size < week.size


def test_a_renamed_character_keeps_its_credit_and_a_deleted_one_loses_its_words(ann):
    ann.do("boast 1 honestly")
    make_sortie(ann, ATTENTIVE)
    wounds = this_week().wounds
    ann.body.name = "Anna"
    on_rename(ann.body, "Ann")
    assert this_week().rumours[0].tellers[0].name == this_week().ranking[0].likeness.name == "Anna"
    ann.body.name = "Ann"
    on_delete(ann.body)
    assert "honestly" not in str(this_week()) and this_week().wounds == wounds


@pytest.mark.parametrize("day", [0, 8, 16])
def test_a_sortie_repeats_no_warning_and_shows_it_weakening(land, day):
    go_to_day(land, day)
    ann = land.player("Ann", level=8, at=PUB)
    ann.body.player.guide_off = True
    lines = make_sortie(ann, ATTENTIVE._replace(miss_share=0)).splitlines()
    warnings = [lines[n - 1] for n, line in enumerate(lines) if "2 sidestep" in line]
    assert len(set(warnings)) == len(warnings) == 6
    assert tuple(line for line in lines if line in WEAKENINGS) == WEAKENINGS


def test_a_new_address_brings_no_second_turn_and_no_bigger_monster(land, ann):
    note_call(ann.body, "192.0.2.1")
    ann.do("boast 1")
    ann.do("sortie")
    ann.do("sortie stop")
    size = this_week().size
    note_call(ann.body, "192.0.2.2")
    assert "One boast a day" in ann.do("boast 2")
    assert "had your turn" in ann.do("sortie")
    go_to_day(land, 1)
    ann.do("sortie")
    assert is_out(ann.body) and this_week().size == size


def test_a_ban_hides_a_boast_only_while_it_lasts(land, ann):
    ann.do("boast 1 my aunt saw it")
    BANS.put("ann", Ban(name="Ann", by="Zeus", when=land.now, until=land.now + 60))
    bob = land.player("Bob")
    assert "my aunt" not in bob.do("monster next")
    go_to_day(land, 1)
    assert "my aunt" in bob.do("monster next")
