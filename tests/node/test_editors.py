from contextlib import ExitStack, closing
from itertools import count

import msgspec
import pytest

from axefang.files.game_dir import GameDir
from axefang.files.world.build import create_game
from axefang.files.world.library import DiskLibrary
from axefang.files.world.records import ROOMS
from axefang.game.core.placement import place
from axefang.game.magic.book import SPELL_NUMBERS
from axefang.game.model.level_stats import mob_figures
from axefang.game.model.prototypes import Abilities, Dice, Exit, Goal
from axefang.game.model.restraints import FROZEN_SOLID
from axefang.game.model.room import Room
from axefang.game.model.terms import (
    Act,
    Apply,
    Direction,
    DoorNoun,
    ExitFlag,
    ItemFlag,
    ItemType,
    Shop,
    Wear,
)
from axefang.node.editors import areas, mobs, objects, quests, rooms, saving
from tests.support.board import Board
from tests.support.builders import Builder

SQUARE = "tooth:square"
UP, DOWN = Direction.UP, Direction.DOWN


@pytest.fixture
def game(tmp_path):
    return GameDir(tmp_path)


@pytest.fixture
def join(game):
    nodes = count(1)
    with ExitStack() as stack:
        yield lambda name, **options: stack.enter_context(
            closing(Builder(game, name, next(nodes), **options))
        )


@pytest.fixture
def ann(join):
    return join("Ann", sysop=True)


@pytest.fixture
def bob(join, ann):
    return join("Bob")


def newest(table):
    return table.by_number(len(table) - 1)


def on_disk(god):
    god.hub.scribe.finish_writes()
    return DiskLibrary(god.hub.game)


def go_to(god, key):
    with god.hub.transaction():
        place(god.visit.actor, Room.at(key))


@pytest.fixture
def cell(ann):
    """Ann stands in a new room that has no exits."""
    ann.type("buildroom new", "1", "A Cell", "7")
    room = newest(ann.library.rooms)
    go_to(ann, room.key)
    return room


def is_paused(god):
    with god.hub.reading():
        return god.visit.actor not in god.visit.actor.room.people


def test_an_object_is_built_with_the_manuals_keys(ann, bob):
    number = len(ann.library.objects)
    shown = ann.type("buildobj", str(number))
    assert f"Edit Obj (0 - {number - 1}) New Obj ( {number} ) :" in shown
    assert "Obj Name : NEW OBJ" in shown and "Values 3 : 0 - Bad item type" in shown
    assert is_paused(ann) and not is_paused(bob)
    ann.type("a", "a {blue} wand", "Wand", "B", "3", "C", "15", "5", "y", "D", "1,000", "E", "2")
    ann.type("F", "7", "G", "1 hum, anti-evil", "G", "2", "W", "take 14")
    ann.type("P", "new", "str", "1", "n", "", "O", "new", "Runes", "They crawl.@", "y", "")
    assert "Spell: magic missile" in ann.type("I", "10", "3", "2", "magic missile")
    assert f"Saved: obj {number}, a {{blue}} wand." in ann.type("J")
    wand = bob.library.objects.by_number(number)
    assert (wand.key, wand.keywords) == ("tooth:blue-wand", "wand")
    assert (wand.type, wand.cost, wand.weight, wand.rent) == (ItemType.WAND, 1000, 2, 7)
    assert wand.flags == {ItemFlag.GLOW, ItemFlag.ANTI_EVIL} and wand.wear == {Wear.TAKE, Wear.HOLD}
    assert wand.applies == {Apply.ARMOR: -5, Apply.STR: 1}
    assert wand.values == (10, 3, 2, SPELL_NUMBERS["magic missile"])
    assert wand.details == {"runes": "They crawl."}
    assert on_disk(ann).obj(wand.key) == wand and not is_paused(ann)


def test_a_mob_is_built_with_the_manuals_keys_and_ranges(ann):
    ann.type("buildmob new", "A", "Gruk", "Q", "7", "W", "", "B")
    assert "from 4 to 25" in ann.type("3")
    ann.type("18", "5", "6", "17", "", "E", "1 3 wimpy", "N", "6", "2", "1", "P", "16")
    ann.type("Y", "new", "hello", "Well met.@", "", "new", "ale", "None left.@", "")
    ann.type("1", "", "Be off.@", "", "", "Z", "1", "2", "y", "3", "40", "T")
    mob = newest(on_disk(ann).mobs)
    assert mob.abilities == Abilities(18, 13, 5, 6, 17) and mob.damage == Dice(2, 6, 1)
    assert (mob.hp, mob.exp) == (mob_figures(7)["hp"], 3000)
    assert mob.acts == {Act.SPEC, Act.SENTINEL, Act.ISNPC, Act.WIMPY} and mob.behaviour
    assert list(mob.talk.items()) == [("hello", "Be off."), ("ale", "None left.")]
    assert (mob.shop, mob.protected, mob.wage) == (Shop.INN, True, 40)


def test_a_locked_door_and_its_way_back_are_saved_and_undone_together(ann, cell):
    ann.type("buildroom new", "9", "Damp and", "dark.", "", "Rats.@ and no more", "y")
    ann.type("6", "4", "y", str(cell.number), "y", "77", "y", "14", "1 2", "", "H", "up", "7")
    library = on_disk(ann)
    vault = newest(library.rooms)
    shut = frozenset({ExitFlag.ISDOOR, ExitFlag.CLOSED, ExitFlag.LOCKED})
    assert vault.description == "Damp and dark.\n\nRats."
    assert vault.exits == {UP: Exit(cell.key, DoorNoun.TRAPDOOR, shut, 77, hidden=True)}
    assert library.room(cell.key).exits == {DOWN: Exit(vault.key, DoorNoun.TRAPDOOR, shut, 77)}
    ann.type("undo")
    assert ann.library.room(cell.key) == cell
    assert (newest(ann.library.rooms).name, newest(ann.library.rooms).exits) == ("NEW ROOM", {})
    ann.type("undo 3")
    assert newest(ann.library.rooms) == vault
    assert ann.type("history").count("(undone)") == 1


def test_room_0_shuts_an_exit_off_and_keeps_its_door(ann, cell):
    ann.type("dig up", "buildroom here", "6", "up", "y", "0", "", "y", "grate", "", "7")
    assert ann.library.room(cell.key).exits[UP] == Exit("", DoorNoun.GRATE, {ExitFlag.ISDOOR})


def test_an_abort_saves_nothing_and_leaves_no_draft(ann):
    square = ann.library.room(SQUARE)
    ann.type("buildroom here", "1", "Round", "8")
    assert ann.library.room(SQUARE) == square and not is_paused(ann)
    assert "draft" not in ann.type("buildroom")


def test_two_gods_on_one_record_are_told_and_both_keep_their_changes(ann, bob):
    ann.type("buildroom 10")
    assert "Ann is editing this room too" in bob.type("buildroom here")
    assert "Bob is editing this room too" in ann.type("1", "Round")
    ann.type("7")
    assert "too" not in bob.type("5", "44").rpartition("Abort")[2]
    assert "changed since you opened it" in bob.type("7")
    bob.type("n")
    assert bob.library.room(SQUARE).zone != 44
    bob.type("7", "y")
    assert (ann.library.room(SQUARE).name, ann.library.room(SQUARE).zone) == ("Round", 44)


def test_two_new_records_at_once_are_both_kept(ann, bob):
    number = len(ann.library.mobs)
    ann.type("buildmob"), bob.type("buildmob")
    ann.type(str(number), "A", "Hers", "T")
    bob.type(str(number), "A", "His", "T")
    table = on_disk(bob).mobs
    assert [table.by_number(number + n).name for n in (0, 1)] == ["Hers", "His"]


def test_a_hang_up_keeps_the_draft_with_its_half_typed_text(ann):
    ann.type("buildroom here", "1", "Round", "9", "First line.")
    ann.hang_up()
    assert not is_paused(ann)
    assert "unsaved draft of room 10, Round" in ann.type("buildroom")
    ann.type("", "Second line.@", "", "7")
    assert ann.library.room(SQUARE).description == "First line. Second line."
    assert "draft" not in ann.type("buildroom")


def test_rank_is_checked_at_the_command_and_again_at_the_save(ann, bob, join):
    assert "means nothing" in join("Cat", level=24).type("buildroom")
    assert "means nothing" in bob.type("dig up")
    bob.type("buildroom here", "1", "Round")
    with bob.hub.transaction():
        bob.visit.actor.level = 20
    assert "no longer in your power" in bob.type("7")
    assert ann.library.room(SQUARE).name != "Round" and not is_paused(bob)


def test_a_god_who_is_frozen_in_an_editor_cannot_save(ann, bob):
    bob.type("buildroom here", "1", "Round")
    assert "Bob is frozen" in ann.type("freeze bob")
    assert FROZEN_SOLID in bob.type("7")
    assert ann.library.room(SQUARE).name != "Round" and not is_paused(bob)


def test_a_god_undoes_only_their_own_and_a_sysop_any(ann, bob):
    before = ann.library.room(SQUARE)
    ann.type("buildroom 10", "1", "Round", "7")
    bob.type("buildroom 10", "5", "44", "7")
    assert "Ann" not in bob.type("history") and "Bob room 10, Round" in ann.type("history")
    assert "Only a sysop" in bob.type("undo 1")
    assert "changed since" in ann.type("undo 1", "y")
    assert (ann.library.room(SQUARE).name, ann.library.room(SQUARE).zone) == (before.name, 44)
    ann.type("undo 2", "y")
    assert ann.library.room(SQUARE) == before


def test_the_history_is_bounded(ann, monkeypatch):
    monkeypatch.setattr(saving, "SAVES_KEPT", 2)
    for name in ("One", "Two", "Three"):
        ann.type("buildroom 10", "1", name, "7")
    assert "One" not in ann.type("history") and "no such save" in ann.type("undo 1")
    assert ann.type("history").count("room 10") == 2


def test_dig_joins_both_rooms_and_overwrites_no_exit(ann, cell):
    ann.type("dig u The Loft")
    loft = newest(ann.library.rooms)
    assert (loft.name, loft.exits) == ("The Loft", {DOWN: Exit(cell.key)})
    assert "already has an exit up" in ann.type("dig up")
    assert "There is no room" in ann.type("dig down 99999")
    assert "60 characters" in ann.type("dig down " + "x" * 61)
    assert newest(ann.library.rooms) == loft
    ann.type(f"dig east {loft.number}")
    assert ann.library.room(loft.key).exits[Direction.WEST].to == cell.key
    go_to(ann, loft.key)
    ann.type("undo 2", "y", "y")
    assert ann.library.room(cell.key).exits == {}
    with ann.hub.reading():
        assert ann.visit.actor.room.key == SQUARE


def test_an_exit_to_a_damaged_room_is_not_erased_unasked(ann, cell):
    ann.type("dig up")
    number = newest(on_disk(ann).rooms).number
    with ann.hub.game.room_file.open("r+b") as file:
        file.seek(ROOMS.fixed.offset(number) + 100)
        file.write(b"\xff\xff")
    with ann.hub.transaction():
        ann.hub.workshop.reread()
    assert f"leads to room {number}" in ann.type("dig down", "n")
    assert f"leads to room {number}" in ann.type("buildroom here", "1", "Cold", "7", "n", "8")
    assert "damaged" in ann.type(f"buildroom {number}", "y", "1", "Mended", "7")
    ann.type("buildroom here", "1", "Cold", "7")
    library = on_disk(ann)
    assert library.room(library.room(cell.key).exits[UP].to).name == "Mended"


def test_a_new_area_starts_closed_and_gets_its_first_room(ann):
    ann.type("buildarea new", "1", "../Con: Vale", "3", "4", "9", "4", "20", "6", "A Gap", "7")
    library = on_disk(ann)
    area, room = library.area("con-vale"), newest(library.rooms)
    assert (area.closed, area.levels, area.respawn_minutes) == (True, (4, 9), 20)
    assert (room.area, room.name) == (area.key, "A Gap")
    go_to(ann, room.key)
    ann.type("buildarea here", "5", "y", "7", "buildroom 10", "A", area.key, "7")
    assert not ann.library.area(area.key).closed and ann.library.room(SQUARE).area == area.key
    assert "must stay open" in ann.type("buildarea here", "5", "n", "7")


def write_quest(god, name, *more):
    mob = str(next(iter(god.library.mobs)).number)
    god.type("buildquest new", "A", name, "B", mob, "F", "Help!@", "", "G", "Thanks.@", "")
    return god.type("I", "new", "visit", SQUARE, "Go there.", "", "", *more, "S")


def test_a_written_quest_is_checked_saved_and_undone(ann):
    assert "needs a giver" in ann.type("buildquest new", "S")
    assert "There is no mob" in ann.type("B", "99999", "", "X")
    prize = next(iter(ann.library.objects))
    write_quest(ann, "Errand", "L", str(prize.number), "K", "50")
    write_quest(ann, "Sequel", "E", "tooth:errand")
    assert "before itself" in ann.type("buildquest tooth:errand", "E", "tooth:seq", "S")
    ann.type("X", "buildarea tooth", "2", "A town.", "7")
    quest = on_disk(ann).area("tooth").quests["errand"]
    assert quest.goals == (Goal(visit=SQUARE, text="Go there."),)
    assert (quest.prizes, quest.gold, quest.offer) == ((prize.key,), 50, "Help!")
    ann.type("undo 1")
    written = ann.library.area("tooth").quests
    assert "errand" not in written and written["sequel"].after == ()
    ann.type("undo 4")
    assert ann.library.area("tooth").quests["errand"] == quest


NONSENSE = ("9" * 5000, "-99999999999", "{0} %s \\ ²٣", "1.5")


@pytest.mark.parametrize("module", [objects, mobs, rooms, areas, quests])
def test_every_prompt_survives_nonsense_and_what_is_saved_is_valid(ann, module):
    editor = module.EDITOR
    ann.type(f"build{editor.kind.noun}", *NONSENSE, "")
    assert ann.prompt is None and not is_paused(ann)
    ann.type(f"build{editor.kind.noun} new", *NONSENSE, "")
    for field in editor.fields:
        ann.type(field.key)
        seen = set()
        while not ann.prompt.startswith("Choice"):
            prompt = ann.prompt
            if prompt in seen and prompt != "] ":
                ann.type("")
                continue
            seen.add(prompt)
            sound = ["y", "1", "5", "Some text.@"] if "Type" not in prompt else ["container"]
            for line in (*NONSENSE, *sound):
                if ann.prompt == prompt:
                    ann.type(line)
    assert "Saved" in ann.type(editor.save_key)
    ann.hub.scribe.finish_writes()
    with ann.hub.reading():
        changes = saving.ENTRIES.get("1").changes
    change = [each for each in changes if each.kind == editor.kind.noun][-1]
    saved = editor.kind.load(on_disk(ann), change.key)
    assert saved == msgspec.convert(change.after, editor.kind.model, str_keys=True)


def test_a_killed_node_keeps_the_draft_and_frees_the_record(tmp_path):
    with closing(Board(tmp_path)) as board:
        create_game(board.game)
        board.add("Ann", level=25)
        ann = board.pipes(1).log_in("Ann")
        ann.send("buildroom\r10\r1\rRound\r9\rA first line.\rA second")
        ann.expect("] A second")
        with closing(Builder(board.game, "Bob", 2)) as bob:
            assert "Ann is editing" in bob.type("buildroom 10")
            ann.kill()
            assert "Ann is editing" not in bob.type("")
            ann = board.pipes(1).log_in("Ann")
            ann.expect("You have unsaved work")
            ann.do("buildroom\ry\r@\ry\r7\rlook", "A first line.")
            ann.expect("Saved: room 10, Round.")
            assert bob.library.room(SQUARE).description.startswith("A first line.")
            ann.quit()


def test_play_leaves_the_world_files_as_they_are(game, ann):
    files = [*game.record_files, *game.zones.iterdir()]
    before = [path.read_bytes() for path in files]
    ann.type("get all", "north", "drop all", "buildroom here", "7", "buildmob 1", "A", "Odd", "U")
    ann.close()
    assert [path.read_bytes() for path in files] == before


def test_a_long_list_is_shown_only_on_request(ann):
    assert "magic missile" not in ann.type("buildobj new", "B", "wand", "I", "", "", "")
    assert "magic missile" in ann.type("?") and ann.prompt.startswith("Spell")


def test_two_gods_each_add_a_trigger_and_one_takes_back_only_its_own(ann, bob):
    def words():
        return [each["words"] for each in ann.library.room(SQUARE).triggers][had:]

    had = len(ann.library.room(SQUARE).triggers)
    ann.type("buildroom 10", "T", "new command hum", "echo Hm.", "", "")
    bob.type("buildroom 10", "T", "new command whistle", "echo Phew.", "", "", "7")
    ann.type("7", "y")
    assert words() == [["whistle"], ["hum"]]
    bob.type("undo", "y")
    assert words() == [["hum"]]


def test_an_undo_that_finds_nothing_to_do_is_not_tried_again(ann, bob):
    name = ann.library.room(SQUARE).name
    ann.type("buildroom 10", "5", "44", "7", "buildroom 10", "1", "Round", "7")
    bob.type("buildroom 10", "1", name, "7")
    ann.type("undo", "y")
    assert "undo of 1" in ann.type("undo")
