import pytest

from axefang.files.disk import read_text
from axefang.files.errors import FileError
from axefang.files.settings import read_settings, settings_text
from axefang.files.world.zone import ZoneReader
from axefang.game.model.prototypes import Load, ObjLoad
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Slot


def zone(text):
    def keys(prefix):
        return lambda number: f"{prefix}{number}" if number < 900 else None

    return ZoneReader(keys("r"), keys("m"), keys("o"), lambda key: key == "o7").read(text, "ZONE")


def test_the_zone_file_takes_the_manuals_syntax():
    text = "# x\n\n m\t1 100 <- Load 2\nO 2 999 any room\ng Give\nO3 100\nE 16 wield\n$ end\nM 5 5"
    gear = (ObjLoad("o2"), ObjLoad("o3", Slot.WIELDED))
    assert zone(text) == ([Load("r100", "m1", gear)], [])


def test_p_fills_and_nests_containers():
    loads, problems = zone("O 7 1\nO 7 1\nO 2 1\nP\nP\nO 3 1\nP\n$")
    bag = ObjLoad("o7", None, (ObjLoad("o2"),))
    assert (loads, problems) == ([Load("r1", "", (ObjLoad("o7", None, (bag, ObjLoad("o3"))),))], [])


@pytest.mark.parametrize("bad", ["M 950 1", "M 2", "M two 1", "N 2 1", "M 2 950", "M 2 1,000"])
def test_a_bad_mob_takes_only_its_own_gear_with_it(bad):
    loads, (problem,) = zone(f"M 1 1\n{bad}\nO 2 1\nG\nM 3 1\n$")
    assert loads == [Load("r1", "m1"), Load("r1", "m3")]
    assert problem.startswith("ZONE, line 2: ")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("M 1 1\nG\n$", 2),
        ("O 1 1\nG\n$", 2),
        ("M 1 1\nO 1 1\nE 18\n$", 3),
        ("M 1 1\nO 1 1\nE\n$", 3),
        ("O 1 1\nO 2 1\nP\n$", 3),
        ("M 1 1\nO 1 1\nGuards follow\n$", 3),
        ("M 1 1\nO 1 1\n\n", 2),
    ],
)
def test_a_problem_is_reported_by_line_and_the_rest_loads(text, line):
    loads, (problem,) = zone(text)
    assert loads
    assert problem.startswith(f"ZONE, line {line}: ")


def test_the_1995_zone_file_has_no_problems(samples):
    text = read_text(samples / "1995-game/ZONES/ZONE.MUD")
    loads, problems = zone(text)
    assert problems == []
    assert sum(bool(load.mob) for load in loads) == text.count("\nM ")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp437"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "f").write_bytes(f"Town café{newline}two\x1ajunk".encode(encoding))
    assert read_text(tmp_path / "f") == "Town café\ntwo"


def test_settings_come_back_and_default_when_missing(game):
    assert read_settings(game) == Settings()
    chosen = Settings(first_god="anyone", round_seconds=0.5)
    text = settings_text(chosen)
    game.root.mkdir()
    game.settings.write_text(text, "utf-16")
    assert read_settings(game) == chosen
    assert all(f"\n{name} = " in text for name in Settings.__struct_fields__)
    assert "# The length of a combat round." in text


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("idle_minute = 3", 'Did you mean "idle_minutes"'),
        ('first_god = "Sysop"', 'Did you mean "sysop"'),
        ("first_god = anyone", '"text"'),
        ('idle_minutes = "3"', "Make it a number"),
        ("idle_minutes = inf", "ordinary number"),
        ("round_seconds = 0", "from 0.1 to 30"),
        ("[game]", "no such name"),
    ],
)
def test_a_wrong_setting_gets_its_line_and_cure(game, line, cure):
    game.root.mkdir()
    game.settings.write_text(f"# idle_minutes = 1\n\n{line}\n")
    with pytest.raises(FileError, match=rf"axefang\.toml, line 3: .*{cure}"):
        read_settings(game)
