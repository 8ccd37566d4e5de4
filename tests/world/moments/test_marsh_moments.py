from axefang.game.core.placement import place


def visitor(land, room, *things):
    carrying = [f"marsh:{thing}" for thing in things]
    ann = land.player("Ann", level=10, at=f"marsh:{room}", carrying=carrying)
    ann.body.base_hp = ann.body.hp = 5000
    return ann


def go(ann, room, way):
    """Walks out of that room, and returns what is seen."""
    place(ann.body, ann.town.room(f"marsh:{room}"))
    return ann.do(way)


def later(ann):
    ann.town.wait(8)
    return ann.heard()


def test_putting_the_clock_back_earns_one_bottle(land):
    ann = visitor(land, "alibi")
    assert "TURN HANDLE" in ann.do("look clock")
    for answer in ("embarrassment", "right time"):
        assert "dominoes" in ann.do("turn handle")
        assert answer in ann.do("put the clock back")
    assert ann.inventory.count("a bottle of leg-bail cordial") == 1
    ann.do("wind clock")
    assert "general grounds" in go(ann, "debtors", "south")


def test_the_gong_empties_the_village_once(land):
    ann = visitor(land, "lookout")
    assert "BANG GONG" in ann.do("look gong")
    assert "back doors slam" in ann.do("hit gong")
    assert "bakery below" in later(ann)
    assert "One head" in ann.do("bang gong")
    assert [item.key for item in land.room("marsh:forge").items] == ["marsh:cake"]


def test_the_word_on_the_tip_of_the_tongue(land):
    ann = visitor(land, "tongue")
    assert "putting things off" in ann.do("look droppings")
    assert "not that" in ann.do("say parsnip")
    assert "very like" in ann.do("say postpone")
    assert "into focus" in ann.do("say Is it procrastination?")
    assert "gone home" in ann.do("say procrastinate")
    assert ann.inventory.count("a scroll of what you should have said") == 1


def test_the_groom_hears_the_bells(land):
    ann = visitor(land, "belfry")
    assert "PULL" in ann.do("look bells")
    assert "noise of roots" in ann.do("ring bells")
    assert "one finger" in later(ann)
    assert "poor devil" in go(ann, "entry", "west")


def test_the_locket_brings_marian_down_four_inches(land):
    ann = visitor(land, "peg", "locket", "wedding_ring")
    assert "never been given" in ann.do("look locket")
    assert "There you are" in ann.do("give locket to jabez")
    assert "four inches" in go(ann, "garden", "east")
    assert "in a fish" in ann.do("give ring to marian")
    assert {"a truthful locket", "the Crake wedding ring"} <= set(ann.inventory)


def test_what_begs_to_be_tried_answers(land):
    ann = visitor(land, "entry")
    for room, line, answer in [
        ("alibi", "use knocker", "rhymes"),
        ("line_thicket", "pull end", "tightens"),
        ("kites", "grab string", "five"),
        ("sty", "slide", "hummock"),
        ("onward", "sign book", "Smith"),
        ("crypt", "pull cord", "glass"),
        ("whiskers", "tug cable", "hooked"),
        ("peg", "use rod", "enormous"),
        ("rod_grave", "wind reel", "ripe"),
        ("bandstand", "blow tuba", "B flat"),
        ("sluice", "close sluice", "winds down"),
        ("island", "knock", "garden"),
    ]:
        assert answer in go(ann, room, line), line
