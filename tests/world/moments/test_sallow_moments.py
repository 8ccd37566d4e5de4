from axefang.game.core.placement import create_item, equip, place
from axefang.game.model.terms import Slot


def visitor(land, room, *things):
    carrying = [f"sallow:{thing}" for thing in things]
    ann = land.player("Ann", level=10, at=f"sallow:{room}", carrying=carrying)
    ann.body.base_hp = ann.body.hp = 5000
    equip(ann.body, create_item("", ann.body, type="light", values=[0, 0, 99, 0]), Slot.LIGHT)
    return ann


def go(ann, room, way):
    """Walks out of that room, and returns what is seen."""
    place(ann.body, ann.town.room(f"sallow:{room}"))
    return ann.do(way)


def later(ann):
    ann.town.wait(8)
    return ann.heard()


def test_the_pump_runs_out_of_news(land):
    ann = visitor(land, "pump")
    assert "strokes" in ann.do("look pump")
    assert "postmen" in ann.do("pump")
    assert "said twice" in ann.do("pull handle")
    assert "without a bucket" in ann.do("work the pump")
    ann.body.player.drink = 0
    assert "You drink" in ann.do("drink pump")


def test_her_name_rings_the_bell_at_the_second_try(land):
    ann = visitor(land, "belfry")
    assert "SAY" in ann.do("look bell")
    assert "Only a name" in ann.do("ring bell")
    assert "the mother" in ann.do("say Hogben")
    assert "quarter of an inch" in ann.do("say Miss Lark")
    assert "long division" in ann.do("say Ada Lark")
    assert "Was that you" in go(ann, "bridge", "east")


def test_the_well_wisher_thanks_a_caller_and_returns_her_letter(land):
    ann = visitor(land, "lark_cottage", "letter")
    assert "POUR TEA" in ann.do("look tea")
    assert "grows an inch" in ann.do("pour tea")
    assert "washed" in ann.do("drink tea")
    assert "You used the cup" in go(ann, "copy_room", "east")
    assert "Second row" in ann.do("give letter to wisher")
    assert "an undelivered letter" in ann.inventory


def test_a_penny_buys_one_wish(land):
    ann = visitor(land, "well")
    assert "WISH" in ann.do("look coping")
    ann.do("wish")
    assert "envelope" in later(ann)
    assert "household" in ann.do("throw coin in well")
    assert (ann.body.gold, ann.inventory.count("a note of good wishes")) == (99, 1)


def test_a_goat_takes_the_blame_once(land):
    ann = visitor(land, "goat_yard")
    ann.body.hp = 10
    assert "BLAME" in ann.do("look labels")
    ann.do("blame goat")
    assert "only yourself" in ann.do("tie label to goat")
    assert ann.body.hp == 50


def test_what_begs_to_be_tried_answers(land):
    ann = visitor(land, "entry")
    for room, line, answer in [
        ("well", "pull rope", "two sharp tugs"),
        ("butcher", "use scales", "pound and a half"),
        ("widows", "taste soup", "fillings"),
        ("ducking", "sit on stool", "float"),
        ("glass_house", "throw stone", "no position"),
        ("fence", "borrow sugar", "March"),
        ("dairy", "melt butter", "thistle"),
        ("mill", "turn stones", "bought the mill"),
    ]:
        assert answer in go(ann, room, line), line
