"""The manual's own story, on two real nodes."""

import re


def answer(god, lines, expecting):
    god.send("".join(f"{line}\r" for line in lines))
    god.expect(expecting)


def last_saved(god, kind):
    return re.findall(rf"Saved: {kind}\w* (\d+)", god.text)[-1]


def test_a_god_builds_and_runs_a_quest_which_a_mortal_wins_and_all_of_it_lasts(board):
    board.settings(round_seconds=0.3)
    board.add("Odin", level=25), board.add("Ann", level=5)
    god, ann = board.pipes(1).log_in("Odin"), board.socket(2).log_in("Ann")

    name, kind, values = ["a", "a brass key", "key"], ["b", "key"], ["i", "77"]
    answer(god, ["buildobj new", *name, *kind, *values, "w", "take", "j"], "Saved:")
    key = last_saved(god, "obj")
    answer(god, ["buildmob new", "a", "a paper tiger", "e", "sentinel", "t"], "Saved: mob")
    tiger = last_saved(god, "mob")
    locked_door = ["6", "5", "y", "10", "y", "77", "y", "iron door", "closed locked", ""]
    answer(god, ["buildroom new", "1", "The Loft", *locked_door, "7"], "Saved: room")
    loft = last_saved(god, "room")

    ann.do("up", "locked")
    god.do(f"oload {key}", "brass key")
    god.do(f"mload {tiger}", "paper tiger")
    answer(god, ["startquest hunt", tiger, loft, "", key, "500", "", "y"], "Proclaim")
    ann.expect("paper tiger")
    ann.do("quests", "paper tiger")
    gold = board.show("Ann")["gold"]
    ann.do("get brass;unlock up;open up;up", "The Loft")
    ann.do("kill tiger", "has been won by Ann")
    ann.quit(), god.quit()
    assert 500 <= board.show("Ann")["gold"] - gold < 550  # the tiger may drop a small find
    assert "startquest" in (board.game.logs / "gods.log").read_text()

    (board.game.data / "WORLD.SAV").unlink()
    ann = board.pipes(1).log_in("Ann")
    ann.do("look", "The Loft")
    ann.do("inventory", "a brass key (x2)")
    ann.do("down", "locked")
    board.pipes(2).log_in("Odin").do(f"mload {tiger}", "paper tiger")
