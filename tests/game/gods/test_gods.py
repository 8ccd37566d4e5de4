from copy import deepcopy

import pytest
from msgspec.structs import replace

from axefang.game.characters.effects import bestow
from axefang.game.characters.experience import EXPERIENCE, GOD_POOL
from axefang.game.characters.parties import bind
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import create_item, move, pause
from axefang.game.gods.bans import BANS, impose_ban
from axefang.game.model.character import Bond
from axefang.game.model.prototypes import AreaProto
from axefang.game.model.restraints import FROZEN_SOLID
from axefang.game.model.terms import Affect, Position
from axefang.game.parsing.aliases import Backlog
from axefang.game.parsing.interpreter import COMMANDS, Rank, command_for, commands_for, rank_of
from axefang.game.players.login import leave, snapshot
from axefang.game.rooms.movement import open_ways

DIVINE = sorted(name for name, entry in COMMANDS.items() if entry.rank > Rank.MORTAL)
DEEDS = [
    *("trans {} yard", "force {} north", "freeze {}", "mute {}", "set {} gold 1"),
    *("advance {} 3", "revoke {}", "grant {}", "restore {}"),
]


@pytest.fixture
def zeus(town):
    return town.player("Zeus", level=25)


@pytest.fixture
def ann(town, zeus):
    return town.player("Ann")


def earned_god(town, name):
    god = town.player(name, level=25)
    god.body.player.sysop = False
    return god


def names_in(room):
    return [each.name for each in (*room.people, *room.items)]


def audits(town):
    town.commit()
    events = [event for each in town.events.values() for event in each]
    return [each.argument for each in events if getattr(each, "dialog", "") == "audit"]


def test_mobs_and_objects_load_by_number_or_key(town, zeus):
    goat, cap = town.source.mob("test:goat"), town.source.obj("test:cap")
    for line in (f"mload {goat.number}", "mload test:goat", f"oload {cap.number}", "oload CAP"):
        zeus.do(line)
    assert names_in(zeus.body.room) == ["Zeus", *["a goat"] * 2, *["a leather cap"] * 2]


@pytest.mark.parametrize("word", ["999", "no:such"])
def test_a_bad_number_or_key_makes_nothing(zeus, word):
    assert f"There is no mob {word}." in zeus.do(f"mload {word}")
    assert f"There is no object {word}." in zeus.do(f"oload {word}")
    assert names_in(zeus.body.room) == ["Zeus"]


def test_goto_takes_a_room_a_player_or_a_mob(town, zeus):
    town.player("Bob", at="temple")
    yard = town.source.room("test:yard").number
    trips = {yard: "yard", "test:inn": "inn", "bob": "temple", "goat": "pen", "square": "square"}
    for where, key in trips.items():
        zeus.do(f"goto {where}")
        assert zeus.body.room_key == f"test:{key}"


def test_trans_brings_and_sends(town, zeus):
    bob = town.player("Bob", at="temple")
    zeus.do("trans bob")
    assert bob.body.room is zeus.body.room
    zeus.do(f"trans {town.source.mob('test:goat').number} temple")
    assert names_in(town.room("temple")) == ["a goat"]


def test_trans_ends_a_fight_and_leaves_a_builder_in_peace(town, zeus, ann):
    guard = town.mob("guard")
    ann.do("kill guard")
    zeus.do("trans ann yard")
    assert ann.body.foe is None
    assert guard.body.foe is None
    pause(ann.body)
    assert "busy" in zeus.do("trans ann")
    assert "busy" in zeus.do("force ann look")


def test_stat_shows_live_figures_and_the_record(town, zeus, ann):
    town.mob("guard").body.hp = 77
    town.item("dagger", zeus.body)
    assert "hp 77/500" in zeus.do("stat guard")
    assert f"mob {town.source.mob('test:guard').number}, test:guard" in zeus.do("stat guard")
    assert "dice 1, sides 4" in zeus.do("stat dagger")
    assert "test:square" in zeus.do("stat")
    assert "human warrior, mortal" in zeus.do("stat ann")


def test_set_changes_one_thing_within_its_range(town, zeus, ann):
    dagger = town.item("dagger", zeus.body.room)
    for line in ("set ann gold 1,000", "set ann str 18", "set ann bank 7", "set dagger sides 9"):
        zeus.do(line)
    assert (ann.body.gold, ann.body.abilities.strength, ann.body.player.bank) == (1000, 18, 7)
    assert dagger.get(dagger.id).value("sides") == 9
    assert town.item("dagger", zeus.body).value("sides") == 4
    for bad in ("26", "2", "x", "7.5", "9" * 40):
        assert "from 3 to 25" in zeus.do(f"set ann strength {bad}")
    assert "Choose one" in zeus.do("set ann level 25")
    assert "3 to 25" in zeus.do("set ann")


def test_purge_spares_players_their_corpses_and_their_servants(town, zeus, ann):
    room = zeus.body.room
    bind(town.mob("goat").body, ann.body, Bond.CHARMED)
    thief = town.mob("guard").body
    create_item("", room, name="the corpse of Ann", owner="Ann")
    move(create_item("", room, name="the corpse of Bob", owner="Bob"), thief)
    town.item("cap", room)
    assert "cannot be purged" in zeus.do("purge ann")
    assert "cannot be purged" in zeus.do("purge corpse")
    zeus.do("purge")
    kept = ["Zeus", "Ann", "a goat", "the corpse of Ann", "the corpse of Bob"]
    assert names_in(zeus.body.room) == kept
    zeus.do("purge goat")
    assert ann.body.live.follower_ids == []


def test_restore_raises_the_dying(zeus, ann):
    ann.body.hp, ann.body.position = -5, Position.INCAPACITATED
    bestow(ann.body, "poison", 9, affects=[Affect.POISON])
    zeus.do("restore all")
    assert (ann.body.health, ann.body.position, ann.body.effects) == (100, Position.STANDING, [])


def test_advance_goes_up_to_godhood_and_down_again(zeus, ann):
    zeus.do("advance ann 10")
    assert (ann.body.level, ann.body.exp) == (10, EXPERIENCE[10])
    zeus.do("advance ann 25")
    assert (rank_of(ann.body), ann.body.max_hp) == (Rank.GOD, GOD_POOL)
    zeus.do("grant ann")
    ann.do("invis")
    zeus.do("advance ann 2")
    assert (ann.body.level, ann.body.exp) == (2, EXPERIENCE[2])
    assert ann.body.hp <= ann.body.max_hp < 60
    assert (ann.body.player.sysop, ann.body.player.restraints) == (False, set())
    assert "from 1 to 25" in zeus.do("advance ann 26")


def test_the_sysop_grants_and_revokes_the_other_commands(town, zeus):
    hera = earned_god(town, "Hera")
    assert "mload" in hera.do("wizhelp")
    assert "freeze" not in hera.do("wizhelp")
    zeus.do("grant hera")
    assert "freeze" in hera.do("wizhelp")
    earned_god(town, "Pan")
    assert "cannot pass it on" in hera.do("grant pan")
    zeus.do("revoke hera")
    assert rank_of(hera.body) is Rank.GOD


@pytest.mark.parametrize("deed", DEEDS)
@pytest.mark.parametrize("standing", ["earned", "granted", "granted and older", "a later sysop"])
def test_no_god_can_act_on_the_first(town, standing, deed):
    older = earned_god(town, "Hera") if standing == "granted and older" else None
    zeus = town.player("Zeus", level=25)
    hera = older or earned_god(town, "Hera")
    if standing.startswith("granted"):
        zeus.do("grant hera")
    hera.body.player.sysop = standing != "earned"
    zeus.body.hp = 5
    before = deepcopy(snapshot(zeus.body).character)
    said = hera.do(deed.format("zeus"))
    assert "beyond your power" in said or (standing == "earned" and "means nothing" in said)
    hera.do("restore all")
    with pytest.raises(Refusal, match="beyond your power"):
        impose_ban(hera.body, zeus.body, False, "")
    assert repr(snapshot(zeus.body).character) == repr(before)
    assert BANS.all() == {}


def test_a_later_sysop_with_a_reused_lower_number_is_still_the_younger(town):
    hera, zeus = town.player("Hera", level=25), town.player("Zeus", level=25)
    hera.body.player.sysop = zeus.body.player.sysop = True
    hera.body.player.created = zeus.body.player.created + 1
    assert "beyond your power" in hera.do("freeze zeus")
    assert "beyond your power" not in zeus.do("freeze hera")


def test_mortals_can_neither_see_nor_run_a_god_command_by_any_route(town, zeus, ann):
    bind(town.mob("goat").body, ann.body, Bond.CHARMED)
    listed = ann.do("commands").split()
    assert {"mload", "zone", "ban"} <= set(DIVINE)
    for name in DIVINE:
        assert name not in listed
        assert command_for(name) is not COMMANDS[name]
        ann.body.player.aliases["zz"] = f"{name} 1"
        backlog = Backlog()
        for line in (f"{name} 1", "zz", f"order goat {name} 1"):
            backlog.add(line)
            backlog.run_next(ann.body)
            assert audits(town) == []
        for puppet in ("ann", "goat"):
            assert zeus.do(f"force {puppet} {name} 1").count(f"): {name} 1]") == 0
            assert audits(town) == []


def test_force_runs_one_command_with_the_rank_of_the_forced_and_logs_both(town, zeus, ann):
    said = zeus.do("force ann north")
    assert ann.body.room_key == "test:temple"
    assert "(test:square): force ann north]" in said
    assert "(test:square): Ann, forced: north]" in said
    zeus.body.player.aliases["zz"] = ann.body.player.aliases["zz"] = "south"
    assert "no such command" in zeus.do("force ann zz")
    earned_god(town, "Hera")
    assert "no such command" in zeus.do("force hera freeze ann")


def test_every_god_command_is_audited_even_when_it_is_refused(zeus):
    for name in DIVINE:
        assert f"(test:square): {name} {{x}}]" in zeus.do(f"{name} {{x}}")


def test_echo_reaches_the_room_or_everyone(town, zeus, ann):
    bob = town.player("Bob", at="yard")
    ann.heard()
    zeus.do("echo Thunder {rolls}.")
    assert (ann.heard(), bob.heard()) == ("Thunder {rolls}.", "")
    zeus.do("echo all Rain.")
    assert bob.heard() == "Rain."


def test_an_unseen_god_is_hidden_whatever_mortals_detect(town, zeus, ann):
    bestow(ann.body, "eyes", 9, affects=[Affect.DETECT_INVISIBLE, Affect.SENSE_LIFE])
    zeus.do("invis")
    for line in ("look", "who", "where", "look zeus", "tell zeus hello"):
        assert "Zeus" not in ann.do(line)
    zeus.do("goto yard")
    zeus.do("goto ann")
    assert ann.heard() == ""
    assert "Zeus" in earned_god(town, "Hera").do("who")
    zeus.do("invis")
    assert "Zeus" in ann.do("look")


def test_an_unseen_god_walks_and_logs_in_unannounced(town, zeus, ann):
    zeus.do("invis")
    zeus.do("north")
    zeus.do("south")
    leave(zeus.body)
    town.commit()
    town.log_in(town.saved["Zeus"])
    assert ann.heard() == ""


def test_the_frozen_can_only_look_read_help_and_quit_even_on_their_next_call(town, zeus, ann):
    ann.do("follow zeus")
    ann.do("sleep")
    zeus.do("freeze ann")
    zeus.do("north")
    assert ann.body.room_key == "test:square"
    free = [each.name for each in commands_for(Rank.MORTAL) if each.name != "quit"]
    assert [name for name in free if ann.do(name) != FROZEN_SOLID] == ["help", "look"]
    ann.do("quit")
    ann = town.log_in(town.saved["Ann"])
    assert ann.do("north") == FROZEN_SOLID
    zeus.do("freeze ann")
    assert "Temple" in ann.do("north")


@pytest.mark.parametrize(
    "line",
    [
        *("say boo", "'boo", "tell zeus boo", "reply boo", "shout boo", "emote boo", "ptell boo"),
        *("title boo", "write boo", "post boo"),
    ],
)
def test_the_muted_cannot_talk_in_any_way(town, zeus, ann, line):
    zeus.do("tell ann hush")
    zeus.do("mute ann")
    ann.heard()
    assert ann.do(line) == "The gods have taken your voice."
    assert "boo" not in zeus.heard()


@pytest.mark.parametrize("line", ["order goat say boo", "order goat emote boo"])
def test_the_muted_cannot_talk_through_a_servant(town, zeus, ann, line):
    bind(town.mob("goat").body, ann.body, Bond.CHARMED)
    ann.do(line)
    assert "boo" in zeus.heard()
    zeus.do("mute ann")
    ann.do(line)
    assert zeus.heard() == "Ann gives a goat an order."


@pytest.fixture
def closed_yard(town):
    source = town.source = deepcopy(town.source)
    source.areas["works"] = AreaProto(key="works", name="The Works", closed=True)
    for key in ("test:yard", "test:pen"):
        source.rooms[key] = replace(source.rooms[key], area="works")
    town.commit()


def test_mortals_cannot_walk_flee_or_follow_into_a_closed_area(closed_yard, zeus, ann):
    assert "closed to mortals" in ann.do("east")
    assert open_ways(ann.body) == ["north", "south"]
    ann.do("follow zeus")
    zeus.do("east")
    assert (zeus.body.room_key, ann.body.room_key) == ("test:yard", "test:square")


def test_a_god_can_put_a_mortal_in_a_closed_area_to_try_it(closed_yard, zeus, ann):
    zeus.do("trans ann test:yard")
    assert "Pen" in ann.do("east")


def test_magic_does_not_lead_into_a_closed_area(closed_yard, town, zeus, ann):
    ann.do("follow zeus")
    zeus.do("party ann")
    for _ in range(12):
        zeus.do("goto ann")
        zeus.do("cast teleport ann")
        assert ann.body.room.proto.area == "test"
    zeus.do("goto test:yard")
    assert "elsewhere in this area" in zeus.do("cast summon ann")


def test_a_reset_brings_back_what_is_missing_and_leaves_the_floor_alone(town, zeus):
    zeus.do("goto pen")
    zeus.do("purge")
    zeus.do("oload blade")
    zeus.do("zone reset proving")
    assert names_in(zeus.body.room) == ["Zeus", "a goat", "a cursed blade", "a leather cap"]
    assert "There is no area" in zeus.do("zone reset atlantis")
