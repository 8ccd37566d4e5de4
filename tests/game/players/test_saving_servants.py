"""A save during play holds what a logout would."""

import pytest

from axefang.game.commit import settle
from axefang.game.core.placement import create_item
from axefang.game.model.character import Bond
from axefang.game.model.world import world
from axefang.game.players.login import leave, snapshot
from tests.game.characters.test_parties import servant_of


def wealth(saved):
    return saved.character.gold, sorted(item.key for item in saved.items)


@pytest.mark.parametrize("bond", Bond)
def test_a_save_holds_what_a_servant_would_hand_back(town, bond):
    ann = town.player("Ann", carrying="ring")
    servant = servant_of(ann, bond).body
    [ring], gold = ann.body.inventory, ann.body.gold
    create_item(ring.key, servant)
    servant.gold += 1000
    saved = snapshot(ann.body)
    assert saved.character.gold == gold + 1000 * (bond is not Bond.CHARMED)
    assert (ann.body.gold, ann.body.inventory) == (gold, [ring])
    servant.gold -= servant.proto.gold * (bond is Bond.HIRED)  # a hireling comes with none
    leave(ann.body)
    assert wealth(world().departed[-1]) == wealth(saved)


def test_a_master_is_saved_when_only_its_servant_has_changed(town):
    ann = town.player("Ann")
    servant_of(ann, Bond.HIRED)
    ann.do("look")
    assert settle() == set()
    servant = ann.body.followers[0]
    servant.gold += 5
    assert settle() == {ann.body.id}
