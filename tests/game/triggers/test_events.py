import pytest

from axefang.files.socials import load_socials
from axefang.game.core.calendar import hour_of_day
from axefang.game.core.placement import place
from axefang.game.fighting.combat import wound
from axefang.game.model.restraints import Decree, lay
from axefang.game.model.room import Area
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import perform
from axefang.game.rooms.respawn import respawn

LEVER = '{ on = "command", words = ["pull/push lever", "get rope"], do = [{ echo = "Clunk." }] }'


def ghost_of(ann):
    return next(each for each in ann.town.room("hall").people if each.key == "test:ghost")


@pytest.mark.parametrize(
    "line",
    [
        "pull lever",
        "PUSH the Lever!",
        "pull down on the big lever",
        "pul lev",
        "pull levers",
        "take rope",
        "pick up the rope",
    ],
)
def test_a_command_takes_the_words_that_a_player_would_try(hall, line):
    assert hall(room=LEVER).do(line) == "Clunk."


def test_a_verb_that_means_something_here_asks_for_its_noun(hall):
    ann = hall(room=LEVER)
    assert ann.do("push") == "Push what?"
    assert ann.do("push ghost") == "Nothing comes of that."
    assert ann.do("get bell") == "You take a hand bell."
    ann.do("north")
    assert "means nothing" in ann.do("push lever")


def test_an_objects_verb_goes_where_it_is_carried(hall):
    ann = hall(obj='{ on = "command", words = "ring bell", do = { echo = "{actor} {ring} it." } }')
    bob = ann.town.player("Bob", at="hall")
    assert ann.do("ring bell") == "You ring it."
    assert bob.heard() == "Ann rings it."
    ann.do("get bell"), ann.do("north")
    assert ann.do("ring bell") == "You ring it."
    assert "means nothing" in bob.do("ring bell")


def test_allow_lets_the_command_run_too(hall):
    ann = hall(
        room='{ on = "command", words = "sit", do = [{ tell = "Creak." }, { allow = true }] }'
    )
    assert ann.do("sit").startswith("Creak.\nYou sit")


@pytest.mark.parametrize("word", ["quit", "recall", "help", "password", "mail", "tell"])
def test_no_trigger_catches_a_way_out_or_private_words(hall, word):
    ann = hall(room=f'{{ on = "command", words = "{word}", do = {{ tell = "Caught." }} }}')
    assert "Caught" not in ann.do(word)


def test_sleepers_and_the_frozen_pull_no_levers(hall):
    ann = hall(room=LEVER)
    ann.do("sleep")
    assert "Clunk" not in ann.do("pull lever")
    ann.do("wake")
    lay(ann.body, Decree.FROZEN)
    assert "Clunk" not in ann.do("pull lever")


RIDDLE = """{ on = "speech", words = ["cog", "mill wheel"], do = { say = "Just so, {actor}." } },
    { on = "speech", do = { say = "Not {words}." } }"""


def test_the_first_trigger_that_fits_answers_speech_after_it_is_heard(hall):
    ann = hall(mob=RIDDLE)
    assert ann.do("say A cog!") == "You say, 'A cog!'\nThe ghost says, 'Just so, Ann.'"
    assert "Just so" in ann.do("say the mill wheel?")
    assert "Not cognac." in ann.do("say cognac")
    assert "Just so" in ann.do("ask ghost about cogs")


def test_what_a_player_says_stays_text(hall):
    said = "{actor.player.password} {0} %s {{"
    assert f"Not {said}." in hall(mob=RIDDLE).do(f"say {said}")


def test_a_mob_repeats_nothing_for_the_muted_or_to_those_who_ignore(hall):
    ann = hall(mob=RIDDLE)
    bob = ann.town.player("Bob", at="hall")
    bob.body.player.ignoring.add("ann")
    ann.do("say rude")
    assert bob.heard() == ""
    lay(ann.body, Decree.MUTED)
    assert "rude" not in ann.do("say rude") + ann.do("ask ghost about rude")


def test_talk_finds_a_mob_that_only_has_triggers(hall):
    assert hall(mob='{ on = "talk", do = { say = "Boo." } }').do("talk") == "The ghost says, 'Boo.'"


def test_arriving_is_told_after_the_room_and_knows_the_direction(hall):
    ann = hall(attic='{ on = "arrive", from = "south", do = { tell = "Dust." } }')
    assert ann.do("north").startswith("Attic")
    ann.do("south")
    assert ann.do("north").endswith("Dust.")


TOLL = """{ on = "leave", to = "north", if = { gold = 60 }, do = { charge = 60 },
    else = [{ say = "Sixty." }, { block = true }] }"""


def test_leaving_can_be_blocked(hall):
    ann = hall(mob=TOLL)
    assert ann.do("north").startswith("You pay 60 gold coins.\nAttic")
    ann.do("south")
    assert ann.do("north") == "The ghost says, 'Sixty.'"
    assert ann.body.room_key == "test:hall"
    assert ann.do("west").startswith("Square")


def test_a_follower_is_stopped_like_anyone_else(hall):
    ann = hall(mob=TOLL)
    bob = ann.town.player("Bob", at="hall")
    bob.do("follow ann")
    bob.body.gold = 0
    ann.do("north")
    assert (ann.body.room_key, bob.body.room_key) == ("test:attic", "test:hall")


def test_fleeing_is_no_way_past_a_guard(hall):
    ann = hall(mob='{ on = "leave", to = "north", do = { block = true } }', level=20)
    for _ in range(12):
        ann.do("kill ghost")
        ghost_of(ann).hp, ann.body.moves = 100, 100
        ann.do("flee")
        assert ann.body.room_key != "test:attic"
        place(ann.body, ann.town.room("hall"))


def test_entering_can_be_blocked_from_the_far_side(hall):
    ann = hall(attic='{ on = "enter", do = [{ tell = "Cobwebs." }, { block = true }] }')
    assert ann.do("north") == "Cobwebs."


def test_mobs_set_off_only_what_is_meant_for_them(hall):
    walk = '{ on = "command", words = "shoo", do = { walk = "north" } }'
    ann = hall(mob=walk, attic='{ on = "arrive", do = { announce = "Player." } }, '
        '{ on = "arrive", by = "mobs", do = { announce = "Mob." } }')  # fmt: skip
    assert ann.do("shoo") == "The ghost leaves north.\nMob."


GIFTS = """{ on = "given", object = "bell", if = { not = { flag = "gave" } },
      do = [{ say = "At last!" }, { purge = "given" }, { set = "gave" }, { give = "ring" }] },
    { on = "given", object = "ring", do = [{ say = "No." }, { block = true }] },
    { on = "given", object = "cap", do = { say = "Hm." } },
    { on = "paid", least = 10, do = { say = "Ta." } }"""


@pytest.mark.parametrize("ghost", ["", "protected = true"])
def test_a_gift_is_answered_after_it_is_given_or_else_refused(hall, ghost):
    ann = hall(mob=GIFTS, ghost=ghost, carrying="bell")
    assert ann.do("give bell ghost").split("\n") == [
        "You give a hand bell to the ghost.",
        "The ghost says, 'At last!'",
        "You receive a brass ring.",
    ]
    assert ann.do("give ring ghost") == "The ghost says, 'No.'"
    assert ann.do("give 10 gold ghost").endswith("Ta.'")
    assert (ann.inventory, ghost_of(ann).inventory, ann.body.gold) == (["a brass ring"], [], 90)


def test_a_protected_mob_keeps_nothing_that_it_did_not_ask_for(hall):
    ann = hall(mob=GIFTS, ghost="protected = true", carrying=["cap", "dagger", "bell", "bell"])
    assert (
        ann.do("give dagger ghost") == ann.do("give 9 gold ghost") == "The ghost accepts no gifts."
    )
    assert ann.do("give cap ghost").endswith("The ghost hands a leather cap back to you.")
    ann.do("give all.bell ghost")
    assert sorted(ann.inventory) == ["a brass ring", "a dagger", "a hand bell", "a leather cap"]


def test_a_container_is_given_what_is_put_in_it(hall):
    ann = hall(
        urn='{ on = "paid", do = { echo = "Plop." } }, { on = "given", do = { echo = "Clank." } }',
        carrying="dagger",
    )
    assert ann.do("put 1 gold in urn").endswith("Plop.")
    assert ann.do("put dagger in urn").endswith("Clank.")


@pytest.mark.parametrize(
    ("event", "lines"),
    [
        ("get", ["get bell"]),
        ("drop", ["get bell", "drop bell"]),
        ("wear", ["get bell", "hold bell"]),
        ("remove", ["get bell", "hold bell", "remove bell"]),
    ],
)
def test_handling_an_object_is_answered_or_blocked(hall, event, lines):
    ann = hall(obj=f'{{ on = "{event}", do = {{ echo = "Ding." }} }}')
    deed, answer = [ann.do(line) for line in lines][-1].split("\n")
    assert (deed.startswith("You"), answer) == (True, "Ding.")
    ann = hall(obj=f'{{ on = "{event}", do = [{{ echo = "Stuck." }}, {{ block = true }}] }}')
    for line in lines[:-1]:
        ann.do(line)
    before = (ann.body.item_ids, ann.body.worn_ids)
    assert ann.do(lines[-1]) == "Stuck."
    assert (ann.body.item_ids, ann.body.worn_ids) == before


def test_a_room_hears_what_is_dropped_in_it(hall):
    ann = hall(
        room='{ on = "drop", object = "cap", do = { echo = "{object} rolls." } }',
        carrying=["cap", "dagger"],
    )
    assert ann.do("drop dagger") == "You drop a dagger."
    assert ann.do("drop cap").endswith("A leather cap rolls.")


def test_use_reaches_what_is_fixed_in_the_room(hall):
    assert hall(urn='{ on = "use", do = { echo = "Hum." } }').do("use the urn") == "Hum."


def test_what_is_eaten_still_has_its_say(hall):
    eaten = '{ on = "consume", do = [{ wait = 2 }, { tell = "{owner} repeats." }] }'
    ann = hall(obj=eaten, bell='type = "food"\nvalues = { hours = 1 }', carrying="bell")
    ann.body.player.food = 0
    ann.do("eat bell")
    ann.town.wait(2)
    assert "A hand bell repeats." in ann.heard()


def test_a_fight_has_a_start_rounds_and_blows(hall):
    ann = hall(
        mob="""{ on = "fight", do = { say = "Have at {actor}." } },
        { on = "round", every = 2, do = { echo = "Second." } },
        { on = "blow", do = { echo = "{owner} {chill} {foe}." } }""",
        room='{ on = "fight", do = { echo = "Dust rises." } }',
    )
    ann.body.hp = ann.body.base_hp = 500
    told = ann.do("kill ghost")
    ann.town.rounds(4)
    told += ann.heard()
    assert [told.count(each) for each in ("Have at Ann.", "Dust rises.", "Second.")] == [1, 1, 2]
    assert told.count("The ghost chills you.") == told.count("The ghost hits you") > 0


def test_health_fires_once_a_fight_and_those_who_are_called_join_in(hall):
    ann = hall(
        mob='{ on = "health", below = 50, do = [{ say = "Lads!" }, { load = "hand", count = 2 }] }'
    )

    def hurt(points):
        wound(ghost_of(ann), points, ann.body)
        return "Lads!" in ann.heard()

    assert [hurt(50), hurt(1), hurt(1)] == [False, True, False]
    assert [each.foe for each in ann.body.room.people if each.key == "test:hand"] == [ann.body] * 2
    ghost_of(ann).hp = 100
    assert not hurt(60)
    for each in ann.body.room.people:
        each.live.foe_id = None
    assert not hurt(1), "running off and coming back is the same fight, until it has healed"
    for each in ann.body.room.people:
        each.live.foe_id = None
    ghost_of(ann).hp = 100
    assert hurt(60)


def test_the_dead_have_last_words_and_can_wait(hall):
    ann = hall(
        mob='{ on = "death", do = [{ say = "Oh, {actor}." }, { wait = 2 }, { open = "down" }] }',
        room='{ on = "death", mob = "ghost", do = { echo = "Quiet." } }',
    )
    wound(ghost_of(ann), 200, ann.body)
    assert ann.heard().endswith("The ghost says, 'Oh, Ann.'\nQuiet.")
    ann.town.wait(2)
    assert "The door below opens." in ann.heard()


def test_load_and_reset(hall):
    ann = hall(
        mob="""{ on = "load", do = { give = "ring", who = "owner" } },
        { on = "reset", do = { say = "Again." } }""",
        attic='{ on = "reset", do = { load = "hand" } }',
    )
    assert [item.name for item in ghost_of(ann).equipment.values()] == ["a brass ring"]
    assert "mill hand" in ann.do("north").split("Attic")[1]
    ann.do("south"), ann.do("north"), ann.do("south")
    assert len(ann.town.room("attic").people) == 1
    respawn(Area.named("test"))
    assert "Again." in ann.heard()
    assert ann.town.room("attic").people == []


def test_the_hour_strikes_once_for_a_roomful(hall):
    ann = hall(room='{ on = "hour", at = [3, 4], do = { echo = "Bong." } }')
    ann.town.player("Bob", at="hall")
    hours = []
    for _ in range(26):
        ann.town.rounds(10)
        hours += [hour_of_day()] * ann.heard().count("Bong.")
    assert len(hours) == 2


def test_now_and_then(hall):
    load_socials()
    ann = hall(mob='{ on = "random", chance = 50, do = { social = "nod", at = "actor" } }')
    ann.town.rounds(120)
    assert 10 < ann.heard().count("nods") < 30


def test_a_room_without_triggers_reads_nothing_more_from_the_store(town):
    ann = town.player("Ann", carrying=["cap", "dagger"])
    ann.do("say hello")
    carried = set(ann.body.item_ids)
    perform(ann.body, "say hello")
    assert carried.isdisjoint(world().entities)
