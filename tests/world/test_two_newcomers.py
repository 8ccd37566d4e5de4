import pytest

from axefang.game.characters.experience import EXPERIENCE
from tests.support.town import town_of
from tests.world.test_first_call import END, Newcomer


@pytest.mark.parametrize("seed", range(3))
def test_two_who_fight_the_same_slug_both_count_it(stock, seed):
    with town_of(stock, seed=seed) as town:
        pair = [town.player("Ann"), town.player("Bob")]
        for each in pair:
            for line in ("talk beadle", "east", "east", "east"):
                each.do(line)
        slug = next(each for each in pair[0].body.room.people if each.key == "fields:slug")
        slug.hp = slug.base_hp = 40  # so that both land blows
        for each in pair:
            each.body.hp = each.body.base_hp = 200
        for each in pair:
            each.do("kill slug")
        while any(each.body.foe for each in pair):
            town.rounds(1)
        assert [each.body.player.quests["tooth:slugs"] for each in pair] == [[1], [1]]


def test_the_guide_ends_at_level_2_however_little_the_kills_paid(land):
    ann = Newcomer(land)
    ann.player.body.player.quests_done.add("tooth:slugs")
    ann.do("guide")
    ann.follow()
    assert ann.screen.index("You rise to level 2") < ann.screen.index(END)
    assert ann.player.body.exp == EXPERIENCE[2]
