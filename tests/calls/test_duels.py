"""A duel on a real node."""

from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from tests.support.duellist import gold_held


def test_a_duel_is_fought_heard_through_lost_by_a_kill_and_watched_again(board):
    board.settings(round_seconds=0.3)
    for node, name in enumerate(("Ann", "Bob", "Cy"), 1):
        board.add(name, level=4)
        board.door32(node, alias=name)
    ann = board.pty(1).log_in("Ann")
    ann.do("duel bob", "Ready?")
    ann.do("y", "holds 3 gold from each side")
    ann.expect("3 interrupt")
    ann.send("2")
    ann.expect("You shift your weight")
    assert "Bob" in ann.bar
    ann.do("north", "Not in the ring")
    ann.do("yield", "You lost to Bob: -16 rating, -3 gold.")

    cy = board.pipes(3).log_in("Cy")
    ann.do("duel cy", "chalks up Cy")
    cy.send("tell ann mind my left\r")
    ann.expect("mind my left")
    ann.kill()
    cy.expect("You held off Ann")
    cy.quit()

    bob = board.pipes(2).log_in("Bob")
    bob.do("mail 1", "You held off Ann in a duel")
    bob.do("duel watch", "Ann raises a hand, and yields.")
    with opened(board.game) as hub, hub.reading():
        assert (realm().player("bob").gold, gold_held()) == (33, 0)
    assert [board.show(name)["gold"] for name in ("Ann", "Cy")] == [25, 32]
    assert "Traceback" not in board.log


def test_a_duel_that_cannot_be_fought_is_refused_before_the_lesson(board):
    for node, (name, level) in enumerate((("Ann", 12), ("Bob", 5)), 1):
        board.add(name, level=level)
        board.door32(node, alias=name)
    ann = board.pipes(1).log_in("Ann")
    ann.do("duel bob", "levels below you")
    assert b"Ready?" not in ann.raw and b"swipe" not in ann.raw
