"""Triggers between real nodes."""

from msgspec.structs import replace

from axefang.share.lifecycle import opened

SCENE = {
    "on": "command",
    "words": ["poke"],
    "do": [{"echo": "It stirs."}, {"wait": 1}, {"echo": "It wakes."}, {"add": "n", "of": "area"}],
}


def test_a_wait_outlives_its_node_and_a_new_trigger_is_live_at_once(board):
    board.settings(round_seconds=0.2)
    for name in ("Ann", "Bob"):
        board.add(name)
    ann, bob = board.pipes(1).log_in("Ann"), board.pipes(2).log_in("Bob")
    ann.do("say now", "You say")
    with opened(board.game) as hub, hub.transaction() as world:
        item = world.find("realm").player("Ann").belongings[0]
        start = hub.library.room(hub.library.landmarks.start)
        hub.workshop.save(replace(start, triggers=(SCENE,)))
        hub.workshop.save(
            replace(item.proto, triggers=({"on": "speech", "do": [{"say": "Hush."}]},))
        )
    ann.do("say again", "Hush.")
    ann.do("poke", "It stirs.")
    ann.kill()
    bob.expect("It wakes.")
    bob.do("say done", "You say")
    assert bob.text.count("It wakes.") == 1
    with opened(board.game) as hub, hub.reading() as world:
        assert world.find(f"triggers:{start.area}").flags == {" n": 1}
        assert world.find(f"waits:{start.area}").rows == []
