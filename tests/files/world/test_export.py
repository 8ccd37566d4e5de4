import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from axefang.files.disk import read_text
from axefang.files.errors import FileError
from axefang.files.validation import parse_toml
from axefang.files.world.build import area_text, write_world
from axefang.files.world.export import snapshot as world_of
from axefang.files.world.export import world_texts
from axefang.files.world.library import DiskLibrary
from axefang.files.world.merge import merged
from axefang.files.world.source import parse_area, parse_world
from axefang.game.model.prototypes import Dice, Exit, Goal, Load, ObjLoad, QuestProto
from axefang.game.model.terms import Act, Direction, ItemType, RoomFlag

PIECES = st.sampled_from(
    ['"', '"""', "\\", "\n", "\n\n", " ", "|", "\r", "\x1a", "\ufeff", "\0", "word " * 9]
)
TEXT = st.lists(PIECES | st.text(max_size=3), max_size=8).map("".join)
QUEST = '\n[quests.{}]\nname = "Q"\noffer = "Go."\nthanks = "Ta."\n{}\n'


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
@given(
    text=TEXT,
    word=TEXT,
    kind=st.sampled_from(ItemType),
    values=st.tuples(*[st.integers(-1, 40)] * 4),
)
def test_any_text_and_any_values_come_back_exactly(texts, tmp_path, text, word, kind, values):
    world = parse_world(texts)
    quest = QuestProto(
        name="Q",
        giver="town:guard",
        offer=text,
        thanks=word,
        goals=(Goal(visit="cave:pit", text=text),),
    )
    town = world.areas["town"] = replace(world.areas["town"], summary=text, quests={"q": quest})
    world.rooms["cave:pit"] = replace(
        world.rooms["cave:pit"], name=word[:60] or "x", description=text, details={word: text}
    )
    world.mobs["town:guard"] = replace(world.mobs["town:guard"], talk={word: text, "": word})
    world.objects["town:ring"] = replace(world.objects["town:ring"], type=kind, values=values)

    def through_a_file(written):
        (tmp_path / "file").write_bytes(written.encode())
        return read_text(tmp_path / "file")

    assert (
        parse_world({name: through_a_file(each) for name, each in world_texts(world).items()})
        == world
    )
    assert parse_area("town", parse_toml(area_text(town), "town.toml")) == town


def test_an_export_reads_like_the_stock_files(source):
    source.rooms["cave:pit"] = replace(
        source.rooms["cave:pit"], description="Deep down. " * 9 + "End."
    )
    texts = world_texts(source)
    for line in (
        'damage = "2d4+1"',
        'acts = ["sentinel"]',
        'values = { dice = 1, sides = 6, attack = "pierce" }',
    ):
        assert line in texts["town.toml"]
    for line in (
        'exits.west = "pit"',
        '{ mob = "town:master", count = 2 }',
        'description = """\nDeep',
    ):
        assert line in texts["cave.toml"]


def test_what_only_gods_can_make_survives_the_round_trip(game, source, snapshot):
    exits = {
        Direction.UP: Exit(hidden=True),
        Direction.NORTH: Exit(),
        Direction.EAST: Exit("town:square"),
    }
    source.rooms["cave:nook"] = replace(
        source.rooms["cave:nook"], area="town", number=40, exits=exits
    )
    source.mobs["lost:imp"] = replace(
        source.mobs["town:guard"],
        key="lost:imp",
        number=9,
        acts=frozenset(),
        description=" a\n b\n",
    )
    source.loads += [Load("cave:pit", "", (ObjLoad("town:ring"),))] * 101
    write_world(game, source)
    files, texts = snapshot(game.root), world_texts(world_of(game, DiskLibrary(game)))
    write_world(game, parse_world(texts))
    assert snapshot(game.root) == files
    assert world_texts(world_of(game, DiskLibrary(game))) == texts


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ('giver = "gaurd"', 'giver: There is no "town:gaurd". Did you mean "town:guard"'),
        ('giver = ""', "giver: There is no"),
        ('giver = "guard"\nreceiver = "spear"', "receiver: There is no"),
        ('giver = "guard"\nprizes = ["gem"]', "prizes: There is no"),
        ('giver = "guard"\ngives = ["gem"]', "gives: There is no"),
        ('giver = "guard"\nafter = ["b"]', "after: There is no"),
        ('giver = "guard"\ngoals = [{ visit = "pit" }]', "goals.visit: There is no"),
        ('giver = "guard"\ngoals = [{ text = "Go." }]', "goals: Give each goal exactly one"),
        ('giver = "guard"\ngoals = [{ kill = "guard", bring = "ring" }]', "goals: Give each"),
        (
            'giver = "guard"\nafter = ["b"]' + QUEST.format("b", 'giver = "guard"\nafter = ["a"]'),
            "after: These wait for each other",
        ),
    ],
)
def test_a_faulty_quest_is_named_with_its_file(texts, lines, fault):
    texts["town.toml"] += QUEST.format("a", lines)
    with pytest.raises(FileError, match=rf"town.toml, \[quests.a\]: {fault}"):
        parse_world(texts)


def test_a_merge_takes_each_sides_fields_flags_and_exits(source):
    base = source.rooms["cave:pit"]
    ours = replace(base, name="Ours", flags=frozenset({RoomFlag.DARK}), exits={})
    way = {Direction.EAST: Exit("cave:nook")}
    theirs = replace(
        base, name="Theirs", lit=True, flags=frozenset({RoomFlag.NO_MOB}), exits=base.exits | way
    )
    clashes = []
    assert merged(base, ours, theirs, clashes) == replace(
        ours, lit=True, flags=ours.flags | theirs.flags, exits=way
    )
    assert clashes == ["name"]


def test_a_merge_never_mixes_two_sets_of_dice(source):
    base = source.mobs["town:guard"]
    ours = replace(base, damage=Dice(9, 4, 1))
    theirs = replace(base, damage=Dice(2, 20, 1), acts=frozenset({Act.ISNPC}))
    assert merged(base, ours, theirs, []) == replace(ours, acts=theirs.acts)
