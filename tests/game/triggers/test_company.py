"""Mobs that walk, follow and hand things over, and who is near enough to hear them."""

import pytest

from axefang.game.core.placement import place
from axefang.game.fighting.combat import engage
from axefang.game.model.room import Area
from axefang.game.rooms.respawn import respawn
from axefang.game.triggers.faults import TriggerFaults
from axefang.game.triggers.state import flags_on


def poke(steps, word="poke"):
    return f'{{ on = "command", words = "{word}", do = [{steps}] }}'


def ghost_of(ann):
    return next(each for each in Area.named("test").people if each.key == "test:ghost")


@pytest.mark.parametrize(
    "heading", ['on = "random", chance = 100', 'on = "command", words = "poke"']
)
def test_a_mob_that_wanders_off_while_it_waits_leaves_its_actor_alone(hall, heading):
    steps = '{ say = "Boo." }, { emote = "moans." }, { tell = "Chill." }, { charge = 5 }'
    ann = hall(mob=f'{{ {heading}, do = [{{ echo = "Hush." }}, {{ wait = 20 }}, {steps}] }}')
    bob = ann.town.player("Bob", at="attic")
    heard = ann.do("poke")
    while "Hush" not in heard:
        ann.town.rounds(1)
        heard = ann.heard()
    place(ghost_of(ann), ann.town.room("attic"))
    ann.town.wait(22)
    assert "Boo" in bob.heard()
    assert not {"'Boo.'", "moans.", "Chill."} & set(ann.heard().split())
    assert ann.body.gold == 100


@pytest.mark.parametrize(
    "parting", ['walk = "north"', 'move = "attic", who = "owner"', 'move = "attic"']
)
def test_speech_stays_in_the_speakers_room_when_a_step_parts_the_two(hall, parting):
    ann = hall(mob=poke(f'{{ {parting} }}, {{ say = "Boo." }}, {{ emote = "moans." }}'))
    heard = ann.do("poke")
    assert ann.body.room is not ghost_of(ann).room
    assert "Boo" not in heard
    assert "moans" not in heard


def test_a_test_of_whether_the_actor_stayed(hall):
    ann = hall(room=poke('{ wait = 2 }, { if = { present = true }, then = [{ set = "a" }] }'))
    ann.do("poke")
    ann.do("north")
    ann.town.wait(4)
    assert flags_on(ann.body) == {}
    ann.do("south")
    ann.do("poke")
    ann.town.wait(4)
    assert flags_on(ann.body) == {"test:a": 1}


def test_a_follower_keeps_up_until_told_to_stop_and_then_goes_home(hall):
    arrived = '{ on = "moved", if = { at = "attic" }, do = [{ say = "Dusty." }] }'
    ann = hall(mob=f"{poke('{ follow = true }')}, {poke('{ follow = false }', 'shoo')}, {arrived}")
    assert ann.do("poke") == "The ghost now follows you."
    assert "Dusty" in ann.do("north")
    respawn(Area.named("test"))
    assert ghost_of(ann).room is ann.body.room
    assert "nobody" in ann.do("party all")
    ann.do("shoo")
    assert "ghost" not in ann.do("south")
    respawn(Area.named("test"))
    assert ghost_of(ann).room_key == "test:hall"


def test_a_follower_stays_if_its_leader_is_stopped(hall):
    ann = hall(mob=poke("{ follow = true }"), attic='{ on = "enter", do = [{ block = true }] }')
    ann.do("poke")
    ann.do("north")
    assert ghost_of(ann).room_key == "test:hall"


def test_a_mob_hands_over_only_what_it_has(hall):
    ann = hall(mob=poke('{ hand = "ring" }, { hand = "bell", to = "floor" }'))
    assert ann.do("poke") == ""
    for key in ("ring", "bell"):
        ann.town.item(key, ghost_of(ann))
    assert ann.do("poke") == "The ghost gives a brass ring to you.\nThe ghost drops a hand bell."
    assert (ann.inventory, ghost_of(ann).inventory) == (["a brass ring"], [])


def test_an_object_can_refuse_to_be_given(hall):
    ann = hall(obj='{ on = "give", do = [{ tell = "It clings." }, { block = true }] }')
    ann.do("get bell")
    assert ann.do("give bell ghost") == "It clings."
    assert ann.inventory == ["a hand bell"]


def test_force_looks_and_calls_other_triggers_and_does_no_more(hall):
    ann = hall(
        room=poke('{ force = "look ghost" }, { force = "xyzzy" }, { force = "get bell" }'),
        mob=poke('{ say = "You rang?" }', "xyzzy"),
        faulty=True,
    )
    heard = ann.do("poke")
    assert heard == ann.do("look ghost") + "\nThe ghost says, 'You rang?'"
    assert ann.inventory == []
    assert "nobody can be forced to get" in str(TriggerFaults.current().reasons)


def test_alignments_in_a_fight(hall):
    test = "{ worse = true, foe_virtue = 0 }"
    ann = hall(room=poke(f'{{ if = {test}, then = [{{ tell = "Shame." }}] }}'))
    assert ann.do("poke") == ""
    engage(ann.body, ghost_of(ann))
    for hers, his, shamed in ((-5, 0, True), (5, 0, False), (-9, -1, False)):
        ann.body.alignment, ghost_of(ann).alignment = hers, his
        assert ("Shame" in ann.do("poke")) == shamed


def test_a_door_that_a_trigger_builds_goes_at_the_reset(hall):
    door = 'exit = "up", door = "pickproof", word = "hatch", description = "Rungs."'
    ann = hall(room=poke(f'{{ {door} }}, {{ link = "up", to = "attic" }}'))
    ann.do("poke")
    assert ann.do("up") == "The hatch is locked."
    assert "Rungs." in ann.do("look up")
    ann.town.wait(620)
    assert ann.do("up") == "You can't go that way."
    assert "Rungs." not in ann.do("look up")
