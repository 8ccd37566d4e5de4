import pytest

from axefang.files.errors import FileError
from axefang.files.world.export import world_texts
from axefang.files.world.source import parse_world
from axefang.sysop.trigger_checks import trigger_problems
from axefang.sysop.world_checks import world_problems

AREA = """
[area]
name = "The Mill"
levels = [1, 3]
[rooms.floor]
name = "Floor"
exits.down = { to = "pit", flags = ["isdoor", "closed", "locked", "pickproof"] }
loads = [{ mob = "owner" }]
[[rooms.floor.triggers]]
%s
[rooms.pit]
name = "Pit"
[mobs.owner]
name = "the miller"
[objects.ring]
name = "a ring"
"""
INDEX = 'areas = ["mill"]\nstart = "mill:floor"\nmorgue = "mill:floor"'


def mill(trigger):
    return parse_world({"world.toml": INDEX, "mill.toml": AREA % trigger})


def steps(written):
    return f'on = "arrive"\ndo = [{written}]'


@pytest.mark.parametrize(
    ("trigger", "told"),
    [
        (
            'on = "comand"',
            'triggers.1.on: This room has no event "comand". Did you mean "command"?',
        ),
        ('on = "wear"', "It is for objects."),
        ("on = []", "has no event"),
        ("do = []", "triggers.1.on: It is missing."),
        ('on = "command"\ndo = [{ stop = true }]', "triggers.1.words: It is missing."),
        ('on = "command"\nwords = ["?"]\ndo = { stop = true }', '"?" is no phrase.'),
        (steps('{ ecko = "x" }'), 'do.1: This is no step. Did you mean "echo"?'),
        (steps('{ echo = "x", wait = 2 }'), "Give echo and wait a pair of braces each."),
        (steps('{ echo = "x", rom = "pit" }'), 'Did you mean "room"?'),
        (steps("{ wait = 301 }"), "do.1.wait: Make it a whole number"),
        (steps('{ open = "dwn" }'), 'Did you mean "down"?'),
        (steps('{ cast = "firebal" }'), 'Did you mean "fireball"?'),
        (steps('{ damage = "lots" }'), 'dice as "2d6"'),
        (steps('{ give = "rng" }'), 'There is no "mill:rng". Did you mean "mill:ring"?'),
        (steps('{ say = "x", who = "nobody" }'), 'There is no "mill:nobody".'),
        (steps("{ if = { levle = 2 }, then = { stop = true } }"), 'Did you mean "level"?'),
        (steps('{ echo = "{actr} waves" }'), 'Did you mean "actor"?'),
        (steps('{ echo = "{actor.player.password}" }'), "stands for nothing"),
        (steps('{ echo = "{actor!r}" }'), "stands for nothing"),
        (steps('{ echo = "{object:>999999999}" }'), "has no form"),
        (steps('{ echo = "a { b" }'), "A brace has no partner."),
        (steps('{ echo = "{words}" }'), 'Only a "speech" trigger'),
        (steps("{ block = true }"), "nothing can block it"),
        ('on = "leave"\ndo = [{ wait = 1 }, { block = true }]', "A deed does not wait."),
        ('on = "reset"\ndo = { gold = 1 }', "has no actor"),
        (steps("{ stop = true }," * 201), "200 steps at most"),
        (steps("{ random = [" * 9 + "{ stop = true }" + "] }" * 9), "8 deep at most"),
    ],
)
def test_a_slip_is_named_with_its_cure(trigger, told):
    with pytest.raises(FileError) as error:
        mill(trigger)
    assert told in str(error.value)
    assert "mill.toml, [rooms.floor]" in str(error.value)


def test_triggers_are_written_as_they_were_read():
    world = mill(
        'on = "speech"\nif = { any = [{ here = "ring" }, { flag = "x", of = "area" }] }\n'
        'do = [{ say = "A \\"b\\"", who = "mill:owner" }, { random = [{ purge = "owner" }] }]\n'
        'else = { move = "pit" }'
    )
    [trigger] = world.rooms["mill:floor"].triggers
    assert trigger["do"][1] == {"random": [[{"purge": "owner"}]]}
    assert trigger["else"] == [{"move": "mill:pit"}]
    assert parse_world(world_texts(world)) == world


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ('{ set = "rung" }, { if = { flag = "rnug" }, then = { stop = true } }', 'mean "rung"?'),
        ('{ set = "a" }, { if = { flag = "a", of = "area" }, then = { stop = true } }', "`of`"),
        ('{ open = "north" }', "finds no exit north"),
        ('{ force = "quit" }', "Nobody can be forced to quit"),
        ('{ social = "nodd" }', 'Did you mean "nod"?'),
        ("{ gold = 5000 }", "will pay 100 gold at most"),
    ],
)
def test_check_warns(written, told):
    [problem] = trigger_problems(mill(steps(written)))
    assert told in str(problem) and "trigger 1" in str(problem)


def test_check_refuses_a_reference_that_has_died():
    world = mill(steps('{ give = "ring" }'))
    del world.objects["mill:ring"]
    [problem] = trigger_problems(world)
    assert "error" in str(problem).lower() and "mill:ring" in str(problem)


def test_a_door_that_a_trigger_opens_needs_no_key():
    def locked(written):
        return any("is locked" in str(each) for each in world_problems(mill(steps(written))))

    assert (locked('{ open = "down" }'), locked("{ stop = true }")) == (False, True)


@pytest.mark.parametrize(("goal", "is_told"), [("", True), (", goal = 2", False)])
def test_check_warns_of_a_goal_that_no_trigger_meets(goal, is_told):
    quest = """
[quests.wheel]
name = "Wheel"
giver = "owner"
offer = "Do."
thanks = "Done."
goals = [{ visit = "floor" }, { trigger = true, text = "Free it" }]
"""
    problems = trigger_problems(mill(steps(f'{{ progress = "wheel"{goal} }}') + quest))
    assert ("No trigger meets its goal 2" in str(list(problems))) == is_told


@pytest.mark.parametrize(("text", "count"), [("{player}", 1), ("{{player}}", 0), ("{name} it", 0)])
def test_check_warns_of_a_name_in_braces_that_would_be_a_verb(text, count):
    problems = trigger_problems(mill(steps(f'{{ echo = "{{actor}} {{see}} and {text}." }}')))
    assert sum("will be read as a verb" in str(each) for each in problems) == count
