"""Rings are a short cut. Whatever befalls them, each event comes once, and in its turn."""

import socket
from select import select

import pytest

from axefang.files.game_dir import GameDir
from axefang.game.model.events import Message
from axefang.share.lifecycle import opened
from axefang.share.mailbox import LONGEST_RING
from axefang.share.node_slot import seated
from axefang.text import plain, styled


@pytest.fixture
def hubs(tmp_path):
    game = GameDir(tmp_path)
    with opened(game) as one, opened(game) as two, opened(game) as three, seated(three, 3):
        post(one, "welcome")
        heard(three)  # and so has read the key
        yield one, two, three


def post(hub, words, ring=True):
    with hub.transaction(ring=ring) as world:
        world.outbox.append((3, Message(styled(words))))


def heard(hub):
    assert select([hub.mailbox.bell], [], [], 30)[0]
    hub.mailbox.answer()
    return [plain(event.text) for event in hub.mailbox.take()]


def test_a_ring_brings_its_events_with_no_query(hubs, monkeypatch):
    one, _, hearer = hubs
    post(one, "hello")
    with monkeypatch.context() as patch:
        patch.setattr(hearer.database, "run", None)
        assert heard(hearer) == ["hello"]
    hearer.mailbox.collect()
    assert hearer.mailbox.take() == []


def test_a_ring_out_of_turn_fetches_what_came_before_and_the_late_one_adds_nothing(hubs):
    one, two, hearer = hubs
    post(one, "first", ring=False)
    post(two, "second")
    assert heard(hearer) == ["first", "second"]
    one.mailbox.ring()
    assert heard(hearer) == []


def test_events_too_long_for_a_ring_come_from_their_row(hubs):
    one, _, hearer = hubs
    post(one, "x" * LONGEST_RING)
    assert heard(hearer) == ["x" * LONGEST_RING]


def test_a_ring_without_the_key_says_nothing(hubs):
    one, _, hearer = hubs
    with one.transaction():
        [(ring, port)] = one.mailbox.post([(3, Message(styled("true")))])
    with socket.socket(type=socket.SOCK_DGRAM) as stranger:
        stranger.sendto(bytes(16) + ring.replace(b"true", b"fake"), ("127.0.0.1", port))
    assert heard(hearer) == ["true"]


def test_a_ring_for_another_node_says_nothing_when_it_is_passed_on(hubs):
    one, two, hearer = hubs
    with seated(two, 2):
        with one.transaction() as world:
            world.outbox.append((2, Message(styled("private"))))
        assert select([two.mailbox.bell], [], [], 30)[0]
        stolen = two.mailbox.bell.recv(LONGEST_RING)
        two.mailbox.bell.sendto(stolen, hearer.mailbox.bell.getsockname())
        assert heard(hearer) == []


@pytest.mark.parametrize(("speaker", "socket_name"), [(None, "background"), (7, "bell")])
def test_only_what_bystanders_see_without_words_can_wait(hubs, speaker, socket_name):
    one, two, hearer = hubs
    with seated(two, 2), one.transaction() as world:
        world.outbox += [(node, Message(styled("a line"), speaker)) for node in (2, 3)]
    sockets = hearer.mailbox.bell, hearer.mailbox.background
    assert select(sockets, [], [], 30)[0] == [getattr(hearer.mailbox, socket_name)]
    assert hearer.mailbox.answer() == (socket_name == "background")
    assert [plain(event.text) for event in hearer.mailbox.take()] == ["a line"]


def test_the_two_sockets_keep_one_order_with_no_query(hubs, monkeypatch):
    one, two, hearer = hubs
    with seated(two, 2):
        for words, nodes in (("a", [2, 3]), ("b", [3]), ("c", [2, 3])):
            with one.transaction() as world:
                world.outbox += [(node, Message(styled(words))) for node in nodes]
        with monkeypatch.context() as patch:
            patch.setattr(hearer.database, "run", None)
            assert heard(hearer) == ["a", "b", "c"]


def test_rows_outlast_one_pruning_and_serials_outlast_all(hubs):
    one, _, hearer = hubs

    def prune():
        with one.transaction():
            one.mailbox.prune()
        return one.database.value("SELECT count(*) FROM messages")

    for words in "abc":
        post(one, words)
    assert prune() == 3
    hearer.mailbox.collect()
    assert heard(hearer) == ["a", "b", "c"]
    assert prune() == prune() == 1
    post(one, "d")
    assert heard(hearer) == ["d"]
