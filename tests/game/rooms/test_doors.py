import pytest

from axefang.game.characters.effects import bestow
from axefang.game.core.placement import create_item, move, place
from axefang.game.items.locks import is_shut
from axefang.game.model.terms import Direction, DoorNoun, ExitFlag
from axefang.game.players.login import leave

CLOSED = ["isdoor", "closed"]
LOCKED = [*CLOSED, "locked"]


@pytest.fixture
def hall(build_town):
    """Ann in a hall with a way home, and a vault to the north."""

    def build(flags, noun="door", hidden=False, back="hall", class_="thief"):
        door = f'noun = "{noun}", flags = {[str(flag) for flag in flags]}, lock = 7'
        town = build_town(f"""
            [rooms.hall]
            name = "Hall"
            exits.down = "square"
            exits.north = {{ to = "vault", {door}, hidden = {str(hidden).lower()} }}
            [rooms.vault]
            name = "Vault"
            exits.south = {{ to = "{back}", {door} }}
        """)
        return town.player("Ann", class_, level=20, at="hall")

    return build


def key_in(holder, lock=7):
    return create_item("", holder, name="a key", type="key", values=[lock, 0, 0, 0])


def box_in(holder, latch, **more):
    return create_item("", holder, name="a box", type="container", values=[9, latch, 7, 0], **more)


def closed(ann):
    return ann.town.room("hall").is_closed(Direction.NORTH)


def gets_through(ann):
    return "Vault" in ann.do("north")


def picks(ann):
    for _ in range(30):
        ann.do("pick door")
    return gets_through(ann)


def opens_with_key(ann):
    key_in(ann.body)
    ann.do("open door")
    return not closed(ann)


def closes(ann):
    ann.do("close north")
    return closed(ann)


# The other flags of the exit, and what holds with the flag but not without.
EXIT_FLAGS = {
    ExitFlag.OPEN: (CLOSED, lambda ann: not closed(ann)),
    ExitFlag.CLOSED: (["isdoor"], lambda ann: "(north)" in ann.do("look")),
    ExitFlag.LOCKED: (CLOSED, lambda ann: not gets_through(ann)),
    ExitFlag.UNLOCKED: (LOCKED, gets_through),
    ExitFlag.MAGIC: (LOCKED, lambda ann: not picks(ann) and not opens_with_key(ann)),
    ExitFlag.PICKPROOF: (LOCKED, lambda ann: not picks(ann)),
    ExitFlag.ISDOOR: ([], closes),
}


@pytest.mark.parametrize("is_set", [True, False])
@pytest.mark.parametrize("flag", ExitFlag)
def test_every_exit_flag_has_an_effect(hall, flag, is_set):
    others, holds = EXIT_FLAGS[flag]
    assert holds(hall([*others, flag] if is_set else others)) == is_set


@pytest.mark.parametrize("noun", DoorNoun)
def test_every_door_opens_by_its_noun_by_door_and_by_direction(hall, noun):
    ann = hall(CLOSED, noun)
    for name in (noun.label, *noun.label.split(), "door", "north", "n", "the door north"):
        assert ann.do(f"open {name}") == f"You open the {noun.label}."
        assert not closed(ann)
        assert ann.do(f"close {name}") == f"You close the {noun.label}."


@pytest.mark.parametrize(("back", "together"), [("hall", True), ("square", False)])
def test_both_sides_change_together_if_the_far_exit_leads_back(hall, back, together):
    ann = hall(CLOSED, back=back)
    bob = ann.town.player("Bob", at="vault")
    ann.do("open door")
    assert ("other side" in bob.heard()) == together
    assert bob.body.room.is_closed(Direction.SOUTH) != together


def test_only_the_right_key_works_and_not_from_a_shut_bag(hall):
    ann = hall(LOCKED)
    key_in(ann.body, lock=8)
    key_in(box_in(ann.body, latch=5))
    assert "no key" in ann.do("open door")
    ann.do("open box")
    assert ann.do("unlock door with key") == "You unlock the door with a key."
    assert gets_through(ann)
    assert ann.do("lock door") == "You close and lock the door with a key."
    assert "locked" in ann.do("south")


@pytest.mark.parametrize(("more", "passes"), [([], True), (["pickproof"], False)])
def test_pass_door_is_stopped_only_by_a_pickproof_door(hall, more, passes):
    ann = hall(LOCKED + more)
    bestow(ann.body, "pass door", 5)
    assert gets_through(ann) == passes
    assert closed(ann)


@pytest.mark.parametrize("flags", [CLOSED, []])
@pytest.mark.parametrize("discovery", ["search", "open mirror"])
def test_a_hidden_exit_is_a_wall_until_it_is_found(hall, flags, discovery):
    ann = hall(flags, "mirror", hidden=True)
    for line in "{}", "open {}", "look {}", "unlock {}", "close {}":
        assert ann.do(line.format("north")) == ann.do(line.format("west"))
    ann.do("open door")
    assert "north" not in ann.do("look") + ann.do("exits") + ann.do("scan")
    ann.do(discovery)
    assert "north" in ann.do("look")
    assert gets_through(ann)
    ann.do("south")
    ann.town.wait(400)
    assert "north" not in ann.do("look")


def test_a_door_resets_after_some_minutes_but_locks_nobody_in(hall):
    ann = hall(LOCKED)
    assert picks(ann)
    ann.town.wait(900)
    assert "Hall" in ann.do("south")
    assert not closed(ann)
    ann.town.wait(400)
    assert not gets_through(ann)
    assert ann.town.room("vault").doors == {}


def test_a_player_who_comes_back_behind_a_locked_door_is_let_out(hall):
    ann = hall(LOCKED)
    town = ann.town
    place(ann.body, town.room("vault"))
    leave(ann.body)
    town.commit()
    assert "Hall" in town.log_in(town.saved["Ann"]).do("south")


def test_coming_back_opens_no_door_for_a_player_who_is_free(hall):
    ann = hall(LOCKED)
    leave(ann.body)
    ann.town.commit()
    assert not gets_through(ann.town.log_in(ann.town.saved["Ann"]))


def test_a_container_locks_opens_and_is_picked_like_a_door(town):
    ann = town.player("Ann", "thief", level=20)
    town.item("dagger", box_in(ann.body.room, latch=13))
    assert ann.do("look in box") == "It is locked."
    for _ in range(30):
        ann.do("pick box")
    assert ann.do("open box") == "You open a box."
    assert "dagger" in ann.do("look in box")
    key_in(ann.body)
    ann.do("lock box")
    assert is_shut(ann.body.room.items[0])


def test_a_container_opens_only_to_its_owner(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    move(town.item("dagger", ann.body), box_in(ann.body.room, latch=5, owner="Ann"))
    assert "only to Ann" in bob.do("open box")
    ann.do("open box")
    assert "dagger" not in bob.do("look in box")
    assert "dagger" in ann.do("look in box")


@pytest.mark.parametrize("line", ["pick up the dagger", "pick dagger up"])
def test_picking_up_is_getting(town, line):
    ann = town.player("Ann")
    town.item("dagger", ann.body.room)
    assert "You take a dagger." in ann.do(line)
