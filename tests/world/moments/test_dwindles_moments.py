import pytest

from axefang.game.core.placement import place


def visitor(land, room, **options):
    return land.player("Ann", at=f"dwindles:{room}", **options)


def go(land, player, room):
    place(player.body, land.room(f"dwindles:{room}"))


@pytest.mark.parametrize("line", ["say Hello, Ambrose", "ask keeper about ambrose"])
def test_the_keeper_remembers_who_used_his_name(land, line):
    ann = visitor(land, "names")
    assert "said it to him" in ann.do("look brass")
    go(land, ann, "entry")
    assert "quarter of an inch" in ann.do(line)
    land.rounds(2)
    assert "Present!" in ann.do("say ambrose")
    assert ann.inventory.count("a long-lost balloon") == 1
    ann.do("north")
    assert "inkwell" in ann.do("south")
    ann.do("north")
    assert "inkwell" not in ann.do("south")


def test_the_thing_under_the_bed_gets_its_scream(land):
    ann = visitor(land, "under_bed", carrying="tooth:torch")
    ann.do("hold torch")
    assert "small scream" in ann.do("look bogey")
    assert "actual scream" in ann.do("say eek")
    assert "sixth arm" in ann.do("scream")
    assert "to be nice" in ann.do("shriek")
    assert ann.inventory.count("a toffee saved for later") == 1


def test_the_tin_soldiers_are_dismissed(land):
    ann = visitor(land, "parade")
    assert "dismissed" in ann.do("read orders")
    assert "out loud" in ann.do("dismiss soldiers")
    assert "back pay" in ann.do("say I'm back")
    assert "you are the boy" in ann.do("say dismissed!")
    assert ann.body.gold == 109


def test_mr_buttons_is_poured_for(land):
    ann = visitor(land, "tea_party")
    assert "pour tea" in ann.do("look buttons")
    assert "Two lumps" in ann.do("pour tea")
    assert "made you up" in ann.do("pour for mr buttons")
    assert ann.inventory.count("a slice of mud cake") == 1


def test_the_elephant_is_brought_up(land):
    ann = visitor(land, "front_room")
    assert "One word" in ann.do("look carpet")
    exp = ann.body.exp
    assert "eleven feet" in ann.do("say is that an elephant?")
    assert "does not forget" in ann.do("say elephants")
    assert ann.body.exp == exp + 60


def test_what_the_descriptions_point_at_answers(land):
    tries = [
        ("keys", "jingle keys", "pat their pockets"),
        ("buttons", "press button", "the trousers"),
        ("vaults", "turn winch", "Do you mind"),
        ("marbles", "listen to marble", "it says"),
        ("fort", "fire cannon", "tenth volume"),
        ("stable", "ride horse", "DRAINS"),
        ("diet", "stand on scales", "boots"),
        ("shelves", "fix shelf", "five minutes"),
        ("handkerchiefs", "untie knot", "The goat"),
        ("hall", "knock on door", "letter boxes"),
        ("nursery", "rock cradle", "come round"),
        ("tibs_scullery", "fill kettle", "two cups"),
    ]
    ann = visitor(land, tries[0][0])
    for room, line, answer in tries:
        go(land, ann, room)
        assert answer in ann.do(line), line
