from msgspec.structs import replace

from axefang.game.model.prototypes import Answer, Special
from axefang.game.model.room import Room
from axefang.game.rooms.respawn import create_mob
from axefang.share.lifecycle import opened
from tests.support.board import pell


def test_one_digit_answers_a_move_with_no_enter_and_in_the_middle_of_a_delay(board):
    board.settings(round_seconds=0.5)
    board.add("Ann", level=5)
    move = Special(answer=Answer.SIDESTEP, warning="{actor} aims.", fails="It hits the ground.")
    with opened(board.game) as hub, hub.transaction():
        proto = replace(pell(5000), level=5, specials=(move,))
        create_mob(proto, Room.at(hub.library.landmarks.start))
    ann = board.pipes(1).log_in("Ann")
    ann.do("display warning long", "warning: long")
    ann.do("kick pell;kick;kick;kick;kick;kick;kick;kick", "A pell aims.")
    ann.send("2")
    ann.expect("It hits the ground.")
