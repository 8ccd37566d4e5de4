from contextlib import closing
from random import Random

import pytest

from axefang.files.game_dir import GameDir
from axefang.files.world.trigger_reader import read_triggers
from axefang.game.model.trigger_tables import CONDITIONS, EVENTS, STEPS, Kind, Owner, Row, Value
from axefang.game.model.triggers import OWNERS, values_in
from axefang.node.editors._outline import outline_of, table_of
from axefang.node.editors.kinds import QUESTS
from tests.support.builders import Builder

SQUARE = "tooth:square"


@pytest.fixture
def ann(tmp_path):
    with closing(Builder(GameDir(tmp_path), "Ann", 1, sysop=True)) as ann:
        yield ann


def start(god):
    """In the outline of a new trigger, on a new room."""
    return god.type("buildroom new", "triggers", "new command pull lever", "say One.")


def saved(god, kind="rooms"):
    while not god.prompt.startswith("Choice"):
        god.type("")
    assert "Saved" in god.type("save")
    table = getattr(god.library, kind)
    return list(table.by_number(len(table) - 1).triggers)


def test_branches_and_conditions_are_nested_moved_copied_and_removed(ann):
    start(ann)
    ann.type("if not flag paid", "if any level 5", "6 class monk, magic user", "else tell No.")
    ann.type("wait 2", "new if night yes", "set paid", "16 random echo Heads.", "17 echo Tails.")
    assert " 11   wait 2" in ann.type("list")
    ann.type("up 11", "copy 10 15", "put 11 19", "-7", "undo")
    [trigger] = saved(ann)
    either = [{"level": 5}, {"class": ["monk", "magic_user"]}]
    assert trigger["if"] == {"all": [{"not": {"flag": "paid"}}, {"any": either}]}
    assert trigger["else"] == [{"tell": "No."}]
    assert trigger["do"] == [
        {"wait": 2},
        {
            "if": {"night": True},
            "then": [{"set": "paid"}, {"wait": 2}],
            "else": [{"random": [[{"echo": "Heads."}, {"say": "One."}], [{"echo": "Tails."}]]}],
        },
    ]


def test_triggers_are_reordered_copied_changed_removed_and_undone(ann):
    start(ann)
    ann.type("", "new speech cog", "say Two.", "", "copy 2", "3", "4", "Three.", "", "", "up 3")
    ann.type("put 1 3", "-2", "1", "1", "arrive", "n up", "", "Greeting", "50%")
    assert saved(ann) == [
        {"on": "arrive", "from": ["north", "up"], "name": "Greeting", "chance": 50}
        | {"do": [{"say": "Three."}]},
        {"on": "command", "words": ["pull lever"], "do": [{"say": "One."}]},
    ]
    ann.type("buildroom 10", "triggers", "new reset", "echo Hm.")
    before = ann.library.room(SQUARE)
    ann.hang_up()
    ann.type("buildroom", "y", "save")
    assert ann.library.room(SQUARE).triggers[-1] == {"on": "reset", "do": [{"echo": "Hm."}]}
    ann.type("undo")
    assert ann.library.room(SQUARE) == before


def test_the_readers_checks_refuse_a_slip_as_it_is_typed(ann):
    start(ann)
    assert "stands for nothing" in ann.type("say Hello, {acter}.", "")
    assert "from 1 to 300" in ann.type("wait 999", "")
    assert "There is no obj" in ann.type("give zzz", "")
    assert 'Did you mean "echo"' in ann.type("ecko Hi.")
    assert "Give the trigger an `if`" in ann.type("else say No.")
    assert "Add the new one first" in ann.type("-4")
    assert "before `wait`" in ann.type("wait 1", "allow")
    assert "inside itself" in ann.type("new if night yes", "stop", "put 6 8")
    assert "cannot go there" in ann.type("put 7 3")
    ann.type("-6", "-5")
    assert saved(ann) == [{"on": "command", "words": ["pull lever"], "do": [{"say": "One."}]}]


def test_a_flag_that_nothing_in_the_area_sets_is_warned_of(ann):
    start(ann)
    assert 'Nothing sets the actor\'s flag "oiled"' in ann.type("if flag oiled")
    saved(ann)
    ann.type("buildobj new", "triggers", "new use", "set oiled")
    saved(ann, "objects")
    assert "Nothing sets" not in ann.type("buildroom new room", "triggers", "1")
    assert "the owner's flag" in ann.type("3", "", "", "", "owner")


def test_a_new_row_needs_no_editor_code(ann, monkeypatch):
    loudly = {"times": Value(Kind.NUMBER, "How often", required=True, least=1, most=9)}
    monkeypatch.setitem(STEPS, "toll", Row("Ring a bell", Value(Kind.ROOM), loudly))
    start(ann)
    assert "toll: Ring a bell" in ann.type("new", "?")
    assert f"toll {ann.library.room(SQUARE).name} (times: 3)" in ann.type("toll", "10", "3")


def test_every_row_of_the_tables_can_be_entered(ann):
    """Each option too, with an answer that goes by its kind alone."""
    by_kind = {
        Kind.NUMBER: "1",
        Kind.NUMBERS: "1 2",
        Kind.AMOUNT: "2d6",
        Kind.SWITCH: "yes",
        Kind.SPELL: "magic missile",
        Kind.SOCIAL: "smile",
        Kind.WHO: "actor",
        Kind.ROOM: "10",
        Kind.MOB: "1",
        Kind.OBJECT: "horn lantern",
        Kind.THING: "obj horn lantern",
        Kind.QUEST: "1",
        Kind.CONDITION: "night yes",
        Kind.CONDITIONS: "night yes",
        Kind.STEPS: "stop",
        Kind.BRANCHES: "stop",
    }

    def answers(*specs):
        asked = [it for it in specs if it.kind is not Kind.TRUE]
        asked = [it for it in asked if it.required or it.kind is not Kind.STEPS]
        return [by_kind.get(it.kind) or next(iter(it.choices), "word") for it in asked]

    start(ann)
    for name in sorted(STEPS, key="wait".__eq__):
        ann.type(f"new {name}", *answers(STEPS[name].value, *STEPS[name].options.values()))
    for name, row in CONDITIONS.items():
        ann.type(f"if {name}", *answers(row.value, *row.options.values()))
    [trigger] = saved(ann)
    rows = [*STEPS.items(), *CONDITIONS.items()]
    wanted = {each for name, row in rows for each in (name, *row.options)} - {"else"}
    assert wanted - {found.name for found in values_in(trigger)} == set()
    for owner, kind in zip(Owner, ("room", "mob", "obj"), strict=True):
        events = [name for name, event in EVENTS.items() if owner in event.owners]
        ann.type(f"build{kind} new", "triggers")
        for name in events:
            ann.type(f"new {name}", *answers(*EVENTS[name].options.values()), "stop", "")
        assert [each["on"] for each in saved(ann, f"{owner}s")] == events


def test_an_outline_gives_back_each_stock_trigger_and_splits_a_table_of_conditions(ann):
    for kind, owner in OWNERS.items():
        for proto in ann.library.table_of(kind):
            once = read_triggers([table_of(outline_of(each)) for each in proto.triggers], owner)
            assert [each["on"] for each in once] == [each["on"] for each in proto.triggers]
            assert [table_of(outline_of(each)) for each in once] == once
    trigger = {"on": "use", "if": {"flag": "a", "of": "area", "level": 2}, "do": [{"stop": True}]}
    assert table_of(outline_of(trigger))["if"] == {
        "all": [{"level": 2}, {"flag": "a", "of": "area"}]
    }


def test_a_long_trigger_fits_a_small_screen_and_a_screen_reader_hears_its_nesting(ann):
    display = ann.visit.call.display
    start(ann)
    ann.type("if not not not flag x", "set x", *["echo " + "A long tale. " * 9] * 12)
    for display.cols in (80, 40):
        *rows, _ = ann.type("echo The end.").split("\n")
        assert max(map(len, rows)) < display.cols and len(rows) <= 20
        assert any("The end." in row for row in rows)
    display.reader = True
    assert "6, under 5: Flag x" in ann.type("list")


def test_random_typing_leaves_triggers_that_the_reader_accepts(ann):
    dice = Random(1)
    verbs = ("", "new ", "-", "copy ", "put ", "up ", "down ")
    lines = ("", "undo", "say {", "stop", "if not night y", "random stop", "new if any sex m", "²")
    start(ann)
    for _ in range(400):
        numbers = " ".join(str(dice.randrange(12)) for _ in range(dice.randint(1, 2)))
        ann.type(dice.choice([dice.choice(verbs) + numbers, dice.choice(lines)]))
        if ann.prompt.startswith("Trigger"):
            ann.type("1")
    triggers = saved(ann)
    assert triggers and read_triggers(triggers, Owner.ROOM) == triggers


def test_undoing_a_room_that_a_trigger_leads_to_asks_first(ann):
    ann.type("buildroom new", "name", "An Oubliette", "save")
    start(ann), ann.type("move oubliette"), saved(ann)
    assert "names what this would take away" in ann.type("undo 1")


def test_a_step_of_progress_asks_which_goal(ann):
    start(ann)
    ann.type(f"progress {next(iter(QUESTS.all(ann.library)))}", "2")
    assert saved(ann)[0]["do"][-1]["goal"] == 2
