"""One run tells of every mistake in TOML, once, in a builder's words."""

import re

import pytest

from axefang.files.errors import FileError
from axefang.files.settings import read_settings
from axefang.files.world.source import parse_world

INDEX = 'areas = ["a", "b"]\nstart = "a:hall"\nmorgue = "a:hall"\n'
HALL = '[area]\nname = "A"\n[rooms.hall]\nname = "Hall"\n'
OTHER = '[area]\nname = "B"\n'


def mistakes(a, b="", index=INDEX):
    with pytest.raises(FileError) as error:
        parse_world({"world.toml": index, "a.toml": HALL + a, "b.toml": OTHER + b})
    return error.value.lines


def assert_told(lines, *wanted):
    assert len(lines) == len(wanted), "\n".join(lines)
    for pattern in wanted:
        assert sum(bool(re.search(pattern, line)) for line in lines) == 1, (pattern, lines)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('number = "12"', "number: Make it a whole number from 0 to 65535, with no quotes."),
        ("zone = 1.5", "zone: Make it a whole number from 0 to 65535."),
        ("zone = true", "zone: Make it a whole number"),
        ('lit = "true"', "lit: Make it true or false, with no quotes."),
        ('flags = "dark"', "flags: Make it a list"),
        ("exits.up = 12", "exits.up.to: Make it text in quotes."),
        ('loads = [{ obj = "x", contents = [1] }]', "Make it text in quotes or a table."),
        ("zone\xa0= 1", "line 5: Column 5 has a no-break space (U+00A0). Type an ordinary space."),
        ("\u200bzone = 1", "zero width space (U+200B). Delete it."),
        ("description = \u201cDim.\u201d", "Type straight quotes."),
        ('description = "Dim.', "no closing quote"),
        ('description = "C:\\dos"', "backslash twice"),
        ('description = """Dim.\nzone = 1', "no closing quote"),
        ('name = "Hall"', "line 5: This name is written twice."),
        ("[rooms.far\nname = 'Far'", "line 5: Write a heading as"),
        ('[rooms.far]\nnmae = "Far"', 'Did you mean "name"?'),
        ('[rooms.far]\nname = ""', "name: Make it text in quotes, of 1 to 60 characters."),
        ('[mobs.rat]\nname = "a rat"\nshop = 3', 'shop: "3" is not a choice.'),
    ],
)
def test_a_mistake_is_told_once_in_plain_words(line, words):
    [told] = mistakes(line)
    assert words in told


def test_mistakes_of_every_kind_in_every_file_come_in_one_run():
    a = """lit = yes
sectr = "city"
zone = -1
exits.up = { to = "b:lfot", flags = ["shut"] }
exits.down = "b:loft"
loads = [{ mob = "b:rat", carries = ["axe", "saw"] }, { mob = "b:rat", count = 0 }]
[quests.q]
name = 3
giver = "nobody"
offer = "Go."
thanks = "Good."
"""
    b = """levels = [1]
[rooms.loft]
name = Loft
exits.down = "a:hal"
[mobs.rat]
damage = "lots"
ac = 500
"""
    assert_told(
        mistakes(a, b, INDEX + "vaults = 3\nstarting_gear = ['a:hat']"),
        *("a.toml, line 5", "sectr", "zone", '"shut"', '"b:lfot"', '"a:axe"', '"a:saw"', "count"),
        *("quests.q.name", "a:nobody", "levels", "b.toml, line 5", '"a:hal"'),
        *("damage", "ac: ", "name: It is missing", "vaults", "a:hat"),
    )


def test_what_depends_on_a_mistake_is_not_blamed_for_it():
    a = 'loads = [{ obj = "box", contents = ["box"] }]\nexits.up = "b:loft"\n'
    box = '[objects.box]\nname = "a box"\ntype = "contaner"\nvalues = { lock = 1 }\n'
    assert_told(mistakes(a + box, '[rooms.loft]\nname = "Loft"'), "contaner")
    assert_told(mistakes(a + box, '[rooms.loft]\nname = """Loft'), "contaner", "b.toml, line 4")


def test_every_wrong_setting_is_told_with_its_line(game):
    game.root.mkdir()
    game.settings.write_text('rent = free\nidle_minutes = "3"\n\nserve_nodes = 0\ncolour = 1\n')
    with pytest.raises(FileError) as error:
        read_settings(game)
    assert_told(error.value.lines, "line 1", "line 2: idle", "line 4: .* 1 to 255", "line 5")
