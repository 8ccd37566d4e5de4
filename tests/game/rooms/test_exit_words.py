import pytest

from axefang.files.errors import FileError
from axefang.files.world.export import world_texts
from axefang.files.world.source import parse_world
from tests.support.town import proving_ground

CRYPT = """
[rooms.crypt]
name = "Crypt"
lit = true
exits.down = { to = "ossuary", noun = "marble tomb", flags = ["isdoor", "closed", "locked"], lock = 7, description = "The lid is ajar." }
exits.north = { description = "A blank wall." }
exits.east = { to = "ossuary", noun = "Iron Door", hidden = true, description = "A secret." }

[rooms.ossuary]
name = "Ossuary"
flags = ["dark"]
exits.up = { to = "crypt", description = "Daylight." }

[objects.bone]
name = "a bone"
type = "key"
values = { lock = 7 }
"""  # noqa: E501


def test_a_door_answers_to_its_own_word(build_town):
    town = build_town(CRYPT)
    ann = town.player("Ann", "thief", at="crypt", carrying="bone")
    for verb in ("unlock", "open", "close", "lock"):
        assert f"You {verb} the marble tomb" in ann.do(f"{verb} tomb")
    assert "no such door" not in ann.do("pick marble tomb")


def test_looking_that_way_shows_the_description_to_those_who_can_see_it(build_town):
    town = build_town(CRYPT)
    ann = town.player("Ann", at="crypt")
    assert (
        ann.do("look down") == ann.do("look tomb") == "Down: closed marble tomb.\nThe lid is ajar."
    )
    assert ann.do("look north") == "A blank wall."
    assert "secret" not in ann.do("look east")
    bob = town.player("Bob", at="ossuary")
    assert "Daylight" not in bob.do("look up")


def test_door_words_are_exported_as_they_were_written():
    world = proving_ground(CRYPT)
    texts = world_texts(world)
    assert 'noun = "marble tomb"' in texts["test.toml"]
    assert parse_world(texts).rooms == world.rooms
    with pytest.raises(FileError, match="noun: Make it a word or two"):
        proving_ground(CRYPT.replace("marble tomb", "?"))
