import pytest

from tests.world.moments.visitor import Visitor


@pytest.fixture
def ann(land):
    return Visitor(land, "fang", 24)


def test_what_is_said_down_the_well_comes_out_in_the_quick(ann, land):
    bob = land.player("Bob", level=24, at="fang:pulp")
    assert "lift the cover" in ann.go("well").do("look")
    assert "a long way" not in ann.do("say nothing yet")
    ann.do("lift cover")
    assert "a long way" in ann.do("say it has {actor} in its teeth")
    assert "village: 'it has {actor} in its teeth'" in bob.heard()
    assert "four legs" in ann.go("canal").do("down")
    assert "four legs" not in ann.go("canal").do("down")


def test_one_dog_can_be_told_that_it_is_home(ann):
    def dogs():
        return sum(each.key == "fang:dog" for each in ann.body.room.people)

    assert "that it is home" in ann.go("kennels").do("look gate")
    before = dogs()
    assert "fourth barrel" in ann.do("say you are home")
    assert "Peter Dunn" in ann.do("say home")
    assert (dogs(), ann.count("collar")) == (before - 1, 1)


def test_rae_knows_who_took_the_rowan_to_the_grave(ann):
    assert "lay another" in ann.go("graves").do("look tenth")
    assert "no fresh rowan" in ann.do("lay sprig")
    assert "to pick" in ann.go("rowan").do("look tree")
    ann.do("pick sprig")
    assert "small tree" in ann.do("take rowan")
    assert "bitten through" in ann.go("graves").do("put sprig on stone")
    assert ann.count("sprig") == 0
    assert "still there" in ann.do("lay sprig")
    assert "other ten cups" in ann.go("street").do("south")
    assert "other ten cups" not in ann.go("street").do("south")


@pytest.mark.parametrize("line", ["give bannock cub", "put bannock in dish"])
def test_the_cub_remembers_being_fed(ann, line):
    assert "bannocks" in ann.go("den").do("look dish")
    assert "sore mouth" in ann.do("feed cub")
    ann.receive("bannock")
    assert "dish" in ann.do(line)
    assert ann.count("bannock") == 0
    assert "comes back" in ann.do("say Elsie", wait=9)
    ann.receive("small_key")
    for step in ("unlock grate", "open grate", "up"):
        ann.do(step)
    assert "fetches the dish" in ann.do("down")


def test_what_begs_to_be_tried_answers(ann):
    assert not ann.unanswered(
        [
            ("entry", "pour tea", "dusted"),
            ("street", "knock", "felt"),
            ("kennels", "close gate", "knot"),
            ("porch", "ring bell", "without a sound"),
            ("chapel", "draw curtain", "plaster"),
            ("white", "pull rope", "slack"),
            ("shadow", "breathe on frost", "boots"),
            ("north_face", "tug rope", "It holds"),
            ("north_face", "climb rope", "On the Rope"),
            ("east_ledge", "use telescope", "green door"),
            ("nerve", "touch cord", "scarf"),
            ("pulpit", "take plate", "farthings"),
            ("nose", "pull pin", "ten fingers"),
            ("den", "pat cub", "most of the way round"),
        ]
    )
