import pytest

from axefang.game.characters.experience import award
from axefang.game.characters.proficiency import curriculum
from axefang.game.guide.advice import FAREWELL, next_advice
from axefang.node.character_list import ListedCharacter, listing
from axefang.term.dialog import Display
from axefang.text import plain


def train(player, percent):
    record = player.body.player
    record.skills = {art.name: percent for art in curriculum(record.class_)}


@pytest.mark.parametrize(("percent", "advised"), [(60, True), (94, False)])
def test_practice_is_advised_only_where_it_would_help(land, monkeypatch, percent, advised):
    monkeypatch.setattr("axefang.game.characters.proficiency.attempt", lambda *_: False)
    ann = land.player("Ann", "cleric")
    train(ann, percent)
    ann.body.player.quests_done |= {"tooth:slugs", "tooth:eggs"}
    assert (next_advice(ann.body) is not FAREWELL) == advised
    ann.body.player.guide_off = True
    assert ("Try: practice" in ann.do("cast armor")) == advised
    assert (": practice all" in ann.do("practice")) == advised
    assert ("practice" in ann.do("skills")) == advised
    for _ in range(2):
        award(ann.body, 600)
    assert ("type: practice" in ann.heard()) == advised


def test_a_screen_reader_gets_words_for_marks(land):
    ann = land.player("Ann")
    ann.body.player.display["view"] = "reader"
    areas = ann.do("areas")
    assert "Brag Acre, levels 1 to 3, suits your level, not yet visited. " in areas
    assert "Tooth, a town. " in areas
    assert not {"*", "+"} & set(areas)
    assert "To do: Kill slugs" in ann.do("talk beadle")
    ann.body.player.quests["tooth:slugs"] = [3]
    assert "Done: Kill slugs" in ann.do("quests")
    assert ann.do("bounties").count("To do: ") == 3
    assert ann.do("emote nods").strip() == "Emote: Ann nods"


def test_a_screen_reader_is_told_which_character_needs_a_password():
    both = [
        ListedCharacter("1", "Ann", "thief", True, True),
        ListedCharacter("9", "Zed", "god", False, True),
    ]
    text = "\n".join(map(plain, listing(both, Display(reader=True))))
    assert "Zed, god, needs a password" in text
    assert "*" not in text
