"""Goods in escrow, on real nodes and through a backup."""

import pytest

from axefang.files.post import PostFile
from axefang.game.model.saved import SavedItem
from axefang.game.players.identity import identity
from axefang.game.post.parcels import report
from axefang.share.lifecycle import opened
from axefang.sysop.backup import back_up, restore
from axefang.sysop.file_checks import side_problems

FLUTE = SavedItem(changes={"name": "a tin flute", "cost": 100, "wear": ["take"]})


@pytest.fixture
def ann(board):
    board.settings()
    for name in ("Ann", "Bob", "Cyd"):
        board.add(name, level=8)
        with opened(board.game) as hub, hub.transaction():
            saved = hub.roster.load(hub.roster.find(name)).saved
            saved.character.gold = 500
            saved.character.player.owner, saved.character.player.owner_key = name.lower(), name
            saved.items += [FLUTE, FLUTE] * (name == "Ann")
            hub.roster.store(saved)
    ann = board.pipes(1).log_in("Ann")
    ann.do("market sell flute 200", "lot 1")
    return ann


def flutes(board, *names):
    return [board.items(name).count("a tin flute") for name in names]


def test_of_two_buyers_one_gets_the_lot(board, ann):
    buyers = [board.pipes(2).log_in("Bob"), board.pipes(3).log_in("Cyd")]
    for buyer in buyers:
        buyer.send("market buy 1\r")
    for buyer in buyers:
        buyer.until(lambda it=buyer: "You buy" in it.text or "No such lot" in it.text)
    ann.expect("bought a tin flute for 200 gold")
    assert sorted(flutes(board, "Bob", "Cyd")) == [0, 1]
    assert sorted(board.show(name)["gold"] for name in ("Ann", "Bob", "Cyd")) == [300, 500, 690]


def test_a_restore_brings_back_what_was_in_escrow_once(board, ann):
    ann.do("parcel bob flute and 50 gold: Practise", "is in the post")
    with opened(board.game) as hub:
        archive = back_up(hub)
    ann.do("market take 1", "You take back")
    ann.kill()
    restore(board.game, archive)
    board.pipes(2).log_in("Bob").do("market buy 1", "You buy")
    assert flutes(board, "Ann", "Bob") == [0, 2] and board.show("Bob")["gold"] == 350
    assert not [each for each in side_problems(board.game) if each.severity == "error"]
    PostFile(board.game).write("lots", "0000000001", b'{"price": "dear"}')
    assert any("'lots'" in each.message for each in side_problems(board.game))


def test_a_busy_opening_and_the_first_room_fit_one_screen(board, ann):
    ann.do("parcel bob flute and 50 gold", "is in the post")
    with opened(board.game) as hub, hub.transaction():
        bob = hub.roster.load(hub.roster.find("Bob")).saved.character
        for number in range(30):
            report(identity(bob), "market", f"Sale {number}." + " Long." * 20)
    bob = board.pty(2).log_in("Bob")
    shown = "\n".join(bob.screen.display)
    assert "Since your last call" in shown and "recap" in shown and "carrier hands you" in shown


@pytest.mark.parametrize("size", ["80x24", "40x24"])
def test_notices_that_would_overflow_the_opening_wait_in_recap(board, ann, size):
    board.settings(chat_log=True)
    ann.do("parcel bob flute and 50 gold", "is in the post")
    with opened(board.game) as hub, hub.transaction():
        saved = hub.roster.load(hub.roster.find("Bob")).saved
        saved.character.gold, saved.character.player.last_played = 5000, 1
        saved.character.player.display = {"size": size}
        hub.roster.store(saved)
        for number in range(9):
            report(identity(saved.character), "market", f"Sale {number}.")
    bob = board.pty(2).log_in("Bob")
    shown = " ".join(" ".join(bob.screen.display).split())
    assert all(each in shown for each in ("Since your last call", "Exits", "log of all talk"))
    assert shown.count("Hint:") <= 1
    bob.send("recap\r")
    bob.until(lambda: "Choose a talent" in bob.text and "Fresh bounties" in bob.text)
