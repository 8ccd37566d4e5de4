from axefang.game.core.placement import create_item, equip, place
from axefang.game.model.terms import Slot


def visitor(land, room, *things):
    carrying = [f"oubliette:{thing}" for thing in things]
    ann = land.player("Ann", level=20, at=f"oubliette:{room}", carrying=carrying)
    ann.body.base_hp = ann.body.hp = 5000
    equip(ann.body, create_item("", ann.body, type="light", values=[0, 0, 99, 0]), Slot.LIGHT)
    return ann


def go(ann, room, way):
    """Walks out of that room, and returns what is seen."""
    place(ann.body, ann.town.room(f"oubliette:{room}"))
    return ann.do(way)


def later(ann):
    ann.town.wait(8)
    return ann.heard()


def test_the_clock_is_ungagged_once(land):
    ann = visitor(land, "entry")
    assert "PULL" in ann.do("look clock")
    assert "two hundred and six" in ann.do("pull sock")
    assert "getting on for four" in later(ann)
    assert "sewn in" in ann.do("take the sock")


def test_the_press_prints_a_way_home(land):
    ann = visitor(land, "denials")
    assert "PULL" in ann.do("look press")
    ann.do("pull bar")
    assert "no earlier sheet" in ann.do("turn screw")
    ann.do("recite denial")
    assert not ann.body.room_key.startswith("oubliette:")


def test_a_coward_gets_his_letter_posted(land):
    ann = visitor(land, "guardroom")
    assert "SAY COWARD" in ann.do("look pikeman")
    assert "Bless you" in ann.do("say You coward!")
    assert "Like a hare" in ann.do("say coward")
    assert "shopping basket" in go(ann, "entry", "give letter to secretary")
    assert "a pikeman's letter home" not in ann.inventory
    assert "keeping warm" in go(ann, "muffling", "west")


def test_the_darts_match_is_finished(land):
    ann = visitor(land, "tavern")
    assert "THROW" in ann.do("look darts")
    assert "Double top" in ann.do("throw dart")
    assert "is over" in ann.do("play darts")
    assert ann.inventory.count("a flask of medicinal brandy") == 1


def test_linnet_is_let_sleep_and_her_father_knows(land):
    ann = visitor(land, "linnet")
    assert "TRIM" in ann.do("look night")
    assert ann.do("say Linnet").endswith("You leave the rest unsaid.")
    assert "settles" in ann.do("trim wick")
    assert "it was kind" in go(ann, "vestry", "south")


def test_what_begs_to_be_tried_answers(land):
    ann = visitor(land, "entry")
    for room, line, answer in [
        ("waiting", "ring bell", "painted clerk"),
        ("engine", "turn wheel", "one click"),
        ("pump", "pump", "cough"),
        ("chapel", "ring bell", "no sound"),
        ("lip", "use crane", "ratchet"),
        ("pens", "break seal", "clause four"),
        ("whitewash", "stir vat", "lesson"),
        ("portraits", "turn portrait", "his hat"),
    ]:
        assert answer in go(ann, room, line), line
