import json

import pytest
from click.testing import CliRunner

from axefang.cli import main
from axefang.playtest import _areas
from tests.support import old_game

INDEX = 'areas = ["mill"]\nstart = "mill:floor"\nmorgue = "mill:floor"\n'
# It has no shop, no guild and no entry, and is closed.
MILL = """
[area]
name = "The Mill"
closed = true

[rooms.floor]
name = "The Milling Floor"
lit = true
exits.down = { to = "pit", flags = ["isdoor", "closed", "locked", "pickproof"] }
loads = [{ mob = "ghost" }, { mob = "hand", count = 2 }]

[[rooms.floor.triggers]]
on = "command"
words = ["pull/push lever"]
if = { flag = "answered" }
do = [{ wait = 2 }, { open = "down" }]

[rooms.pit]
name = "The Wheel Pit"
lit = true
exits.up = "floor"

[[rooms.pit.triggers]]
on = "command"
words = ["free wheel"]
if = { carries = "spanner" }
do = [{ progress = "wheel", goal = 2 }]

[[rooms.pit.triggers]]
on = "command"
words = ["climb chain"]
do = [{ move = "loft" }]

[rooms.loft]
name = "The Loft"
lit = true
exits.down = "floor"

[rooms.vault]
name = "The Vault"

[mobs.ghost]
name = "the ghost"
acts = ["sentinel"]

[[mobs.ghost.triggers]]
on = "speech"
words = ["cog"]
do = [{ give = "spanner" }, { set = "answered" }]

[mobs.hand]
name = "a mill hand"
build = "usual"

[mobs.miller]
name = "the miller"

[objects.spanner]
name = "a spanner"
wear = ["take"]
"""


def quest(name, goals, more=""):
    texts = 'giver = "ghost"\noffer = "Do."\nthanks = "Done."'
    return f'\n[quests.{name}]\nname = "{name}"\n{texts}\ngoals = [{goals}]\n{more}\n'


WHEEL = quest("wheel", '{ visit = "pit" }, { trigger = true, text = "Free it" }')


@pytest.fixture(autouse=True)
def short_hunts(monkeypatch):
    monkeypatch.setattr(_areas, "HUNT_MINUTES", 2)


@pytest.fixture
def mill(tmp_path):
    def write(more=""):
        (tmp_path / "world.toml").write_text(INDEX)
        (tmp_path / "mill.toml").write_text(MILL + WHEEL + more)
        return tmp_path

    return write


def run(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def report(*words):
    result = run("playtest", "--json", *words)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["areas"][0]


def test_quests_that_depend_on_triggers_are_finished_and_the_others_say_why(mill):
    folder = mill(
        quest("loft", '{ visit = "loft" }')
        + quest("vault", '{ visit = "vault" }')
        + quest("miller", '{ kill = "miller" }')
        + quest("later", '{ kill = "hand" }', 'after = ["vault"]')
    )
    quests = report("--source", folder, "--area", "Mill")["quests"]
    assert {each["key"]: each["trouble"] for each in quests} == {
        "mill:wheel": "",
        "mill:loft": "",
        "mill:vault": "no way to mill:vault",
        "mill:miller": "mill:miller never loads",
        "mill:later": "it comes after mill:vault: no way to mill:vault",
    }


def test_the_quests_of_an_area_without_rooms_are_tried_from_the_start(mill):
    folder = mill()
    errand = quest("hand", '{ kill = "mill:hand" }').replace('"ghost"', '"mill:ghost"')
    (folder / "errands.toml").write_text(f'[area]\nname = "Errands"\n{errand}')
    (folder / "world.toml").write_text(INDEX.replace('"mill"]', '"mill", "errands"]'))
    [result] = report("--source", folder, "--area", "errands")["quests"]
    assert result["finished"]


def test_a_mob_that_is_too_strong_for_the_area_is_named_as_the_killer(mill):
    ogre = '[mobs.ogre]\nname = "an ogre"\nlevel = 1\nhp = 900\ndamage = "9d9"\nthac0 = 0\n'
    den = '[rooms.den]\nname = "A Den"\nlit = true\nloads = [{ mob = "ogre" }]\n'
    folder = mill(f'{ogre}acts = ["aggressive"]\n{den}')
    text = (folder / "mill.toml").read_text().replace("closed = true", 'entry = "den"')
    (folder / "mill.toml").write_text(text)
    area = report("--source", folder)
    assert next(iter(area["deaths"])) == "mill:ogre"
    assert area["pace"][0]["deaths"] > 10


def test_one_area_file_is_played_inside_the_stock_world(mill):
    path = mill(quest("loft", '{ visit = "loft" }')) / "mill.toml"
    (path.parent / "world.toml").unlink()
    output = run("playtest", "--source", path).output
    assert output.startswith("The Mill (mill)\n")
    assert "Minutes a level" in output
    assert "mill:loft   finished" in output


def test_an_imported_game_is_played_and_left_as_it_was(tmp_path):
    game = tmp_path / "game"
    old = old_game.write(tmp_path / "old", old_game.files())
    assert run("import", old, "--dir", game).exit_code == 0

    def contents():
        kept = (game / name for name in ("PLAYER", "WORLD", "MOBS", "OBJS", "ZONES"))
        return {path: path.read_bytes() for each in kept for path in each.glob("*.*")}

    before = contents()
    assert report("--dir", game)["pace"][0]["kills"] > 0
    assert before and contents() == before


def test_an_unknown_area_is_refused_with_the_known_ones(mill):
    result = run("playtest", "--source", mill(), "--area", "mil")
    assert (result.exit_code, result.output) == (1, "There is no area mil. Try: mill\n")


def test_a_door_whose_lever_is_behind_it_is_opened_with_its_key(mill):
    locked = 'flags = ["isdoor", "closed", "locked"], lock = 7'
    attic = f"""
[rooms.attic]
name = "The Attic"
lit = true
exits.down = {{ to = "floor", {locked} }}
triggers = [{{ on = "command", words = ["pull rope"], do = [{{ open = "down" }}] }}]

[objects.key]
name = "a key"
type = "key"
wear = ["take"]
values = [7, 0, 0, 0]
"""
    path = mill(quest("attic", '{ visit = "attic" }') + attic) / "mill.toml"
    floor = f'exits.up = {{ to = "attic", {locked} }}\nloads = [{{ obj = "key" }}, '
    path.write_text(path.read_text().replace("loads = [", floor, 1))
    quests = report("--source", path.parent, "--area", "mill")["quests"]
    assert [each["trouble"] for each in quests] == ["", ""]
