"""Other games' areas, spoilt. Whatever is accepted must read back as a sound world."""

from hypothesis import strategies as st

from axefang.files.diku._converting import Conversion
from axefang.files.diku._origins import Origin
from axefang.files.diku._planning import Choices, placed
from axefang.files.diku._reading import Found, read_paths
from axefang.files.errors import FileError
from axefang.files.world.export import world_texts
from axefang.files.world.source import WorldSource, parse_world
from tests.fuzz.mutations import fuzz, only, spoilt
from tests.support.diku_areas import DIKU, ENVY, MERC, ROM, SMAUG, TBA, write_zone

ODD_WORDS = ["-1", "0", "99999999999999999999", "-7", "~", "", "\n", "E", "D7", "#5", "S", "\u00b2"]


@st.composite
def reworded(draw, text):
    words, dice = text.replace("\n", " \n ").split(" "), draw(st.randoms(use_true_random=True))
    for _ in range(dice.randint(1, 6)):
        words[dice.randrange(len(words))] = dice.choice([*ODD_WORDS, dice.choice(words)])
    return " ".join(words).replace(" \n ", "\n").encode()


def either(text):
    return spoilt(text.encode()) | reworded(text)


@st.composite
def spoilt_zone(draw):
    files = draw(st.sampled_from([TBA, DIKU]))
    suffix = draw(st.sampled_from(list(files)))
    return dict.fromkeys(TBA, "") | files | {suffix: draw(either(files[suffix]))}


def convert(path):
    found = Found()
    with only(FileError):
        found = read_paths([path])
    origins = placed(found, Choices(), {}, ())
    stored = {key: Origin.unpacked(each.packed(), key) for key, each in origins.items()}
    world = Conversion(stored, {}, ()).world
    again = parse_world(world_texts(world, whole=False), host=WorldSource(world.landmarks))
    assert [each.name for each in again.areas.values()] == [it.name for it in world.areas.values()]
    assert again.rooms.keys() == world.rooms.keys()


@fuzz(120, data=st.sampled_from([MERC, ENVY, ROM, SMAUG]).flatmap(either))
def test_an_are_file(tmp_path, data):
    (tmp_path / "a.are").write_bytes(data)
    convert(tmp_path / "a.are")


@fuzz(80, files=spoilt_zone())
def test_a_zones_files(tmp_path, files):
    convert(write_zone(tmp_path, files))
