from select import select

from axefang.files.game_dir import GameDir
from axefang.game.model.events import Message
from axefang.share._cipher import decrypted, encrypted
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from axefang.text import styled

KEY = bytes(range(16))


def test_whoever_holds_a_nodes_port_learns_no_word_key_or_length(tmp_path):
    game = GameDir(tmp_path)
    with opened(game) as one, opened(game) as two, seated(two, 2):
        heard = []
        for words in ("the key is under the mat", "the key is under the mat", "no"):
            with one.transaction() as world:
                world.outbox.append((2, Message(styled(words))))
            assert select([two.mailbox.bell], [], [], 30)[0]
            heard.append(two.mailbox.bell.recv(9000))
        key = bytes.fromhex(one.database.recall("notification key"))
    assert not any(part in ring for ring in heard for part in (b"under", key))
    assert len(set(map(len, heard))) == 1
    assert sum(a == b for a, b in zip(*heard[:2], strict=True)) < 30


def test_only_the_key_opens_a_ring_and_only_a_whole_one():
    for text in (b"", b"\x80\0", bytes(127), b"x" * 128):
        assert decrypted(KEY, encrypted(KEY, text)) == text
    ring = encrypted(KEY, b"hello")
    changed = ring[:20] + bytes([ring[20] ^ 1]) + ring[21:]
    assert [decrypted(KEY, each) for each in (b"", ring[:-1], changed)] == [None] * 3
    assert decrypted(bytes(16), ring) is None
