import pytest

from axefang.game.characters.experience import make_god
from axefang.game.core.placement import place
from axefang.game.fighting.combat import wound
from axefang.game.model.room import Area
from axefang.game.model.terms import Affect, Direction, Position
from axefang.game.model.trigger_tables import CONDITIONS, STEPS
from axefang.game.players.login import leave
from axefang.game.rooms.respawn import respawn
from axefang.game.triggers import conditions, engine
from axefang.game.triggers.faults import TriggerFaults
from axefang.game.triggers.steps.rewards import most_exp, most_gold
from axefang.game.triggers.steps.table import ACTIONS


def poke(steps, more=""):
    return f'{{ on = "command", words = "poke", do = [{steps}]{more} }}'


def reset():
    respawn(Area.named("test"))


def mobs(ann, key, room="hall"):
    return [each for each in ann.town.room(room).people if each.key == f"test:{key}"]


def test_every_row_has_its_function():
    assert set(CONDITIONS) == set(conditions.TESTS)
    assert set(STEPS) == {*ACTIONS, *engine.VERDICTS, "if", "random", "wait", "stop"}


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ("chance = 100", "not = { chance = 100 }"),
        ("player = true", "player = false"),
        ("level = 5", "level = 6"),
        ('class = ["Magic User", "warrior"]', 'class = "thief"'),
        ('race = "human"', 'race = "ogre"'),
        ('sex = "female"', 'sex = "male"'),
        ('alignment = "neutral"', 'alignment = ["good", "evil"]'),
        ("gold = 100", "gold = 101"),
        ('carries = "dagger", count = 2', 'carries = "dagger", count = 3'),
        ('wears = "cap"', 'wears = "dagger"'),
        ("busy = false", "busy = true"),
        ("virtue = -5", "virtue = 300"),
        ('ability = "dex", least = 3', 'ability = "dex", least = 30'),
        ('exit = "north"', 'exit = "south"'),
        ("hour = [11, 12, 13]", "hour = [0]"),
        ("bare = false", "bare = true"),
        ("fighting = false", "fighting = true"),
        ("health = 61", "health = 60"),
        ('here = "ghost"', 'here = "hand"'),
        ('here = "bell"', 'here = "bell", room = "attic"'),
        ("phase = 1", "phase = 2"),
        ("modern = false", "modern = true"),
        ("players = 1", "players = 2"),
        ('at = "hall"', 'at = "attic"'),
        ('closed = "down"', 'closed = "north"'),
        ("night = false", "night = true"),
        ('words = "gently"', 'words = "hard"'),
        ('quest = "peal", state = "new"', 'quest = "peal"'),
        ('flag = "x", is = 0', 'flag = "x"'),
        ("any = [{ level = 9 }, { level = 2 }]", "all = [{ level = 9 }, { level = 2 }]"),
        ("level = 2, gold = 1", "level = 2, gold = 999"),
    ],
)
def test_conditions(hall, holds, fails):
    branch = '{{ if = {{ {} }}, then = {{ tell = "yes" }}, else = {{ tell = "no" }} }}'
    steps = f"{branch.format(holds)}, {branch.format(fails)}"
    ann = hall(mob=poke(steps), level=5, carrying=["dagger", "dagger", "cap"])
    ann.do("wear cap")
    mobs(ann, "ghost")[0].hp = 60
    assert ann.do("poke gently") == "yes\nno"


def test_conditions_on_the_events_object_and_direction(hall):
    ann = hall(
        room="""{ on = "get", if = { object = "bell" }, do = { tell = "Bell." } },
        { on = "leave", if = { direction = "north" }, do = { tell = "North." } }"""
    )
    assert "Bell." in ann.do("get bell")
    assert "North." in ann.do("north")


def test_messages_by_audience(hall):
    ann = hall(
        mob=poke("""{ tell = "To {actor}." }, { others = "At {actor:'s} feet." },
        { emote = "shakes {owner:his} head at {actor}." }, { announce = "Bong." },
        { echo = "Upstairs.", room = "attic" }, { say = "{actor} has {actor:his} {{faults}}." }""")
    )
    bob, cy = ann.town.player("Bob", at="hall"), ann.town.player("Cy", at="attic")
    ann.heard(), bob.heard()
    said = "The ghost says, 'Ann has her {faults}.'"
    assert ann.do("poke") == f"To you.\nThe ghost shakes his head at you.\nBong.\n{said}"
    assert bob.heard() == f"At Ann's feet.\nThe ghost shakes his head at Ann.\nBong.\n{said}"
    assert cy.heard() == "Bong.\nUpstairs."


def test_rooms_and_objects_speak_and_make_others_act(hall):
    steps = """{ say = "Hush." }, { say = "Me?", who = "ghost" },
        { emote = "blinks.", who = "actor" }, { posture = "sitting", who = "actor" }"""
    assert hall(room=poke(steps)).do("poke").split("\n") == [
        "A voice says, 'Hush.'",
        "The ghost says, 'Me?'",
        "Ann blinks.",
        "You sit down.",
    ]


def test_random_takes_each_branch(hall):
    ann = hall(
        room=poke(
            '{ random = [{ tell = "a" }, [{ tell = "b" }, { stop = true }]] }, { tell = "c" }'
        )
    )
    assert {ann.do("poke") for _ in range(20)} == {"a\nc", "b"}


LEVER = poke('{ echo = "Clunk." }, { wait = 2 }, { open = "down" }, { tell = "There." }')


def test_a_waiting_trigger_does_not_pass_its_event_to_the_next(hall):
    ann = hall(room=LEVER + ", " + poke('{ tell = "Wrong." }'))
    assert [ann.do("poke"), ann.do("poke")] == ["Clunk.", "Give it a moment."]


def test_a_wait_fires_once_and_the_door_holds_until_the_reset(hall):
    ann = hall(room=LEVER)
    assert [ann.do("poke"), ann.do("poke")] == ["Clunk.", "Give it a moment."]
    ann.town.wait(2)
    assert ann.heard() == "The door below opens.\nThere."
    ann.town.wait(280)
    assert "opens" not in ann.heard()
    assert not ann.town.room("cellar").is_closed(Direction.UP)
    ann.town.wait(30)
    assert "locked" in ann.do("down")


def test_a_reset_shuts_nobody_in(hall):
    ann = hall(room=poke('{ open = "down" }'))
    ann.do("poke"), ann.do("down")
    reset()
    assert ann.do("up").startswith("Hall")


def test_an_overdue_reset_leaves_what_was_just_done(hall):
    ann = hall(room=poke('{ open = "down" }'))
    Area.named("test").respawn_due = 0
    ann.do("poke")
    ann.town.rounds(2)
    assert ann.do("down").startswith("Cellar")


def test_a_wait_goes_on_without_an_actor_who_left_but_owes_what_it_owes(hall):
    ann = hall(room=poke('{ wait = 2 }, { tell = "Gone?" }, { damage = 5 }, { give = "ring" }'))
    ann.do("poke"), ann.do("north")
    ann.town.wait(2)
    assert ann.heard() == "You receive a brass ring."
    assert ann.body.health == 100


@pytest.mark.parametrize("room", ["hall", "square"])
def test_a_player_who_leaves_the_game_during_a_wait_takes_the_reward_along(hall, room):
    steps = """{ charge = 5 }, { wait = 9 }, { wait = 9 }, { echo = "Ding." },
        { if = { player = true }, then = [{ give = "ring" }] }, { move = "attic" }"""
    ann = hall(room=poke(steps))
    bob = ann.town.player("Bob", at="hall")
    ann.do("poke")
    place(ann.body, ann.town.room(room))
    leave(ann.body)
    ann.town.wait(30)
    assert [each.key for each in ann.town.saved["Ann"].items].count("test:ring") == 1
    assert bob.heard().count("Ding.") == 1


def test_a_wait_that_owes_nothing_is_not_hurried_by_leaving(hall):
    ann = hall(room=LEVER)
    ann.do("poke")
    leave(ann.body)
    assert ann.town.room("cellar").is_closed(Direction.UP)


def test_a_wait_ends_with_its_owner(hall):
    ann = hall(mob=poke('{ wait = 2 }, { echo = "Still here." }'))
    ann.do("poke")
    wound(mobs(ann, "ghost")[0], 500, None)
    ann.town.wait(4)
    assert "Still" not in ann.heard()


def test_a_wait_outlasts_a_clock_that_is_set_back(hall):
    ann = hall(room=LEVER)
    ann.do("poke")
    ann.town.now -= 86_400
    ann.town.wait(4)
    assert "There." in ann.heard()


def test_exits_change_and_return(hall):
    steps = """{ reveal = "east" }, { unlink = "north" }, { link = "south", to = "cellar" },
        { unlock = "down" }, { link = "west", to = "attic" }"""
    ann = hall(room=poke(steps))
    before = ann.do("exits")
    ann.do("poke")
    exits = ann.body.room.exits
    assert {way: exit.to[5:] for way, exit in exits.items()} == {
        "east": "attic", "south": "cellar", "west": "attic", "down": "cellar",
    }  # fmt: skip
    assert "ast" in ann.do("exits") and "You open the door" in ann.do("open down")
    reset()
    assert ann.do("exits") == before


def test_close_and_lock(hall):
    ann = hall(room=poke('{ open = "down" }, { close = "down" }, { lock = "up", room = "cellar" }'))
    assert ann.do("poke") == "The door below opens.\nThe door below closes."
    assert "locked" in ann.do("down")


def test_mobs_that_were_moved_or_made_return_at_the_reset(hall):
    steps = """{ posture = "sleeping" }, { set = "x", of = "owner" }, { load = "hand" },
        { load = "ring" }, { move = "attic", who = "owner" }"""
    ann = hall(mob=poke(steps))
    before = ann.do("look")
    ann.do("poke")
    assert mobs(ann, "ghost", "attic")[0].position is Position.SLEEPING
    assert "ring" in ann.do("look") and mobs(ann, "hand")
    reset()
    assert ann.do("look") == before
    assert mobs(ann, "ghost")[0].live.marks == {}


def test_purge(hall):
    ann = hall(mob=poke('{ purge = "bell" }, { purge = "owner" }, { echo = "{owner} is gone." }'))
    assert ann.do("poke") == "The ghost is gone."
    assert [each.name for each in [*ann.body.room.people, *ann.body.room.items]] == [
        "Ann",
        "an urn",
    ]


def test_take_and_charge_take_all_or_end_the_trigger(hall):
    steps = '{ take = "dagger", count = 2 }, { charge = 70 }, { tell = "Done." }'
    ann = hall(room=poke(steps), carrying=["dagger"] * 3 + ["cap"])
    assert ann.do("poke").endswith("Done.")
    assert "Done" not in ann.do("poke")
    assert (ann.inventory, ann.body.gold) == (["a dagger", "a leather cap"], 30)


def test_a_scene_follows_the_actor_that_it_moved(hall):
    ann = hall(
        room=poke('{ move = "cellar" }, { wait = 2 }, { tell = "Ouch." }, { damage = "50%" }')
    )
    assert ann.do("poke").startswith("Cellar")
    ann.town.wait(2)
    assert ann.heard() == "Ouch."
    assert ann.body.health <= 60


def test_damage_kills_no_player_and_healing_stops_at_full(hall):
    ann = hall(
        room=poke("{ damage = 9999 }")
        + ', { on = "command", words = "mend", do = { heal = "99d9" } }'
    )
    ann.do("poke"), ann.do("poke")
    assert (ann.body.hp, ann.body.room_key) == (1, "test:hall")
    ann.do("mend")
    assert ann.body.hp == ann.body.max_hp


def test_an_object_gives_no_power_over_other_players(hall):
    ann = hall(obj=poke('{ damage = 5, who = "players" }, { move = "attic", who = "players" }'))
    bob = ann.town.player("Bob", at="hall")
    ann.do("get bell"), ann.do("poke")
    assert (bob.body.health, bob.body.room_key, ann.body.room_key) == (
        100,
        "test:hall",
        "test:attic",
    )


@pytest.mark.parametrize("owner", ["room", "mob"])
def test_cast(hall, owner):
    ann = hall(**{owner: poke('{ cast = "Sanctuary", at = "actor" }')})
    ann.do("poke")
    assert ann.body.has(Affect.SANCTUARY)


def test_attack_brings_help_from_elsewhere(hall):
    ann = hall(room=poke('{ attack = "actor", who = "goat" }'))
    assert ann.do("poke") == "A goat arrives.\nA goat attacks you!"
    assert ann.body.foe.key == "test:goat"


def test_pay_is_capped_and_given_once_in_a_reset(hall):
    ann = hall(room=poke("{ gold = 9999999 }, { exp = 9999999 }, { gold = 5 }"), level=4)
    bob, exp = ann.town.player("Bob", at="hall"), ann.body.exp
    ann.do("poke"), ann.do("poke"), bob.do("poke")
    assert (ann.body.gold, ann.body.exp) == (100 + most_gold(4), exp + most_exp(4))
    assert bob.body.gold == 100 + most_gold(1)
    leave(ann.body)
    ann.town.commit()
    ann = ann.town.log_in(ann.town.saved["Ann"])
    place(ann.body, ann.town.room("hall"))
    assert "receive" not in ann.do("poke")
    reset()
    assert "receive" in ann.do("poke")


def test_a_small_payment_is_not_repeated_either(hall):
    ann = hall(room=poke("{ gold = 2 }, { wait = 2 }, { gold = 3 }"))
    for _ in range(2):
        ann.do("poke")
        ann.town.wait(2)
    assert ann.body.gold == 105


def test_what_is_made_again_in_one_reset_is_worth_nothing(hall):
    ann = hall(room=poke('{ give = "ring" }, { load = "hand" }'))
    ann.do("poke"), ann.do("poke")
    assert [item.proto.cost for item in ann.body.inventory] == [50, 0]
    assert [(it.gold, it.live.yields_exp) for it in mobs(ann, "hand")] == [(9, True), (0, False)]


def test_a_trigger_starts_a_quest_and_meets_its_goal(hall):
    ann = hall(room=poke('{ quest = "peal" }, { progress = "peal" }'))
    assert "New quest: A Peal" in ann.do("poke")
    assert "Ring the bell (2 of 2) - done" in ann.do("poke")
    assert ann.do("poke") == ""
    place(ann.body, ann.town.room("inn"))
    assert "Quest done" in ann.do("talk innkeeper")


COUNT = """{{ add = "n", of = "{0}" }},
    {{ if = {{ flag = "n", of = "{0}", least = 2 }}, then = {{ tell = "Twice." }} }}"""


@pytest.mark.parametrize(
    ("owner", "of"), [("room", "owner"), ("mob", "owner"), ("obj", "owner"), ("room", "area")]
)
def test_the_worlds_counters_are_shared_and_reset(hall, owner, of):
    ann = hall(**{owner: poke(COUNT.format(of))})
    bob = ann.town.player("Bob", at="hall")
    assert [ann.do("poke"), bob.do("poke")] == ["", "Twice."]
    reset()
    assert ann.do("poke") == ""


def test_a_players_flags_are_its_own_and_last(hall):
    ann = hall(room=poke(COUNT.format("actor")) + ', { on = "speech", do = { clear = "n" } }')
    assert [ann.do("poke"), ann.town.player("Bob", at="hall").do("poke")] == ["", ""]
    reset()
    leave(ann.body)
    ann.town.commit()
    assert ann.town.saved["Ann"].character.player.extras == {"triggers": {"flags": {"test:n": 1}}}
    ann = ann.town.log_in(ann.town.saved["Ann"])
    place(ann.body, ann.town.room("hall"))
    assert ann.do("poke") == "Twice."
    ann.do("say so")
    assert ann.body.player.extras == {}


def test_triggers_that_set_each_other_off_are_stopped_and_told_to_gods(hall, caplog):
    ann = hall(
        room='{ on = "arrive", do = { move = "attic" } }',
        attic='{ on = "arrive", do = { move = "hall" } }',
        faulty=True,
    )
    god = ann.town.player("Zed")
    make_god(god.body)
    assert ann.do("north").count("Attic") <= engine.DEEPEST_CHAIN
    assert "set each other off" in god.heard()
    assert "set each other off" in caplog.text
    assert "trigger 1" in god.do("triggers faults")
    leave(god.body)
    ann.town.commit()
    assert "triggers faults" in ann.town.log_in(ann.town.saved["Zed"]).heard()


def test_a_mob_that_loads_itself_is_bounded(hall):
    ann = hall(mob='{ on = "load", do = { load = "ghost", count = 20 } }', faulty=True)
    assert len(mobs(ann, "ghost")) <= 101
    assert TriggerFaults.current().reasons


def test_a_broken_step_costs_nobody_their_command(hall, monkeypatch):
    monkeypatch.setitem(ACTIONS, "echo", lambda *_: 1 / 0)
    ann = hall(obj='{ on = "get", do = { echo = "x" } }', faulty=True)
    assert ann.do("get bell") == "You take a hand bell."
    assert "ZeroDivisionError" in TriggerFaults.current().reasons["object test:bell, trigger 1"]


def test_a_god_lists_fires_and_traces(hall):
    god = hall(
        mob=poke('{ say = "Ow." }, { set = "poked" }', ', if = { class = "thief" }'),
        room=LEVER.replace("poke", "pull lever"),
    )
    make_god(god.body)
    listing = god.do("triggers")
    assert "command: pull lever" in listing and "The ghost" in listing
    assert "Ow." in god.do("triggers fire 1 ghost")
    assert "has 1 trigger" in god.do("triggers fire 2 ghost")
    assert "test:poked" in god.do("triggers flags")
    assert "1 flag cleared" in god.do("triggers forget")
    god.do("triggers trace")
    assert god.do("poke").split("\n")[:2] == [
        "[room test:hall, trigger 1] not fired: `words` does not fit",
        "[mob test:ghost, trigger 1] not fired: `class` does not hold",
    ]
    assert "[room test:hall, trigger 1] wait 2" in god.do("pull lever")
