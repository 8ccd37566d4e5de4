from axefang.game.core.placement import create_item, equip, place
from axefang.game.model.terms import Slot


def visitor(land, room, *things):
    carrying = [f"court:{thing}" for thing in things]
    ann = land.player("Ann", level=15, at=f"court:{room}", carrying=carrying)
    ann.body.base_hp = ann.body.hp = 5000
    equip(ann.body, create_item("", ann.body, type="light", values=[0, 0, 99, 0]), Slot.LIGHT)
    return ann


def go(ann, room, way):
    """Walks out of that room, and returns what is seen."""
    place(ann.body, ann.town.room(f"court:{room}"))
    return ann.do(way)


def later(ann):
    ann.town.wait(8)
    return ann.heard()


def test_the_bridge_string_sends_one_plank(land):
    ann = visitor(land, "spyhole")
    assert "UNTIE" in ann.do("look strings")
    assert "Which?" in ann.do("pull string")
    assert "admiral" in ann.do("pull nephew")
    assert "wooden clap" in ann.do("untie string")
    assert "triplicate" in ann.do("pull bridge string")
    assert "A plank has come" in go(ann, "avenue", "east")


def test_the_cheese_is_delivered_and_ida_hears(land):
    ann = visitor(land, "throne", "cheese", "ear", "petition")
    assert "not been delivered" in ann.do("look cheese")
    assert "man outside" in ann.do("give ear to king")
    assert "blind side" in ann.do("give petition to king")
    assert "just as she said" in ann.do("give cheese to king")
    assert {"a royal tear", "the King's ear", "the first Sallow petition"} <= set(ann.inventory)
    assert "the Sallow cheese" not in ann.inventory
    assert "only early" in go(ann, "landing", "east")


def test_what_ida_remembers_is_built(land):
    ann = visitor(land, "guest_room")
    assert "SLIDE" in ann.do("look desk")
    assert "carpenters" in ann.do("ask ida about slide")
    ann.do("down")
    assert ann.body.room_key == "court:entry"


def test_the_dance_ends_with_the_pig(land):
    ann = visitor(land, "ballroom")
    assert "OINK" in ann.do("look parquet")
    assert "no reason" in ann.do("oink")
    assert "waits for the pig" in ann.do("dance")
    assert "dowager" in ann.do("oink")
    ann.do("dance")
    assert "your pig" in ann.do("root")
    assert ann.inventory.count("a gilded sugarplum") == 1


def test_the_back_door_answers(land):
    ann = visitor(land, "back_step")
    assert "bell pull" in ann.do("look")
    ann.do("ring bell")
    assert "umbrella" in later(ann)
    assert "still away" in ann.do("knock on door")


def test_what_begs_to_be_tried_answers(land):
    ann = visitor(land, "entry")
    for room, line, answer in [
        ("entry", "pull rope", "fourth"),
        ("waiting", "use slot", "sucks"),
        ("kitchen", "turn spit", "wren"),
        ("pastry", "cut pie", "blackbirds"),
        ("lawn", "push roller", "crooked"),
        ("duelling", "knock", "beforehand"),
        ("observatory", "touch stars", "March"),
        ("denials", "use stamp", "three"),
        ("cards", "snap", "county"),
        ("cellar", "climb ladder", "shoes"),
    ]:
        assert answer in go(ann, room, line), line
