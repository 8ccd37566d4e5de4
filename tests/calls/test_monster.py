"""A sortie on a real node."""

from axefang.game.boast.week import this_week
from axefang.game.core.placement import place
from axefang.game.model.room import Room, realm
from axefang.share.lifecycle import opened
from tests.support.sorties import PUB


def test_a_kill_in_a_sortie_keeps_its_wounds_and_gives_no_second_one(board):
    board.settings(round_seconds=0.2)
    board.add("Ann", level=8)
    board.door32(1, alias="Ann")
    ann = board.pipes(1).log_in("Ann")
    with opened(board.game) as hub, hub.transaction():
        place(realm().player("ann"), Room.at(PUB))
    ann.do("boast 1 on my life", "it will be true")
    ann.do("sortie", "all that fits")
    ann.until(lambda: ann.text.count("Quickly,") > 1, "a second move")
    ann.kill()

    ann = board.pipes(1).log_in("Ann")
    assert "is standing here" not in ann.text
    ann.do("monster", "cut down from")
    ann.do("monster next", "on my life")
    ann.do("sortie", "had your turn")
    ann.quit()
    with opened(board.game) as hub, hub.reading():
        assert this_week().wounds == this_week().ranking[0].inches
        assert not [each for each in Room.at(PUB).people if each.key == "boast:monster"]
    assert "Taken off it: Ann" in (board.game.root / "BULLETINS" / "SCORES.HTML").read_text()
    assert "Traceback" not in board.log
