from axefang.game.model.room import realm
from axefang.share.lifecycle import opened
from tests.support.board import PASSWORD, eventually


def hold_up(board, name, seconds):
    with opened(board.game) as hub, hub.transaction() as world:
        realm().player(name).live.busy_until = world.now + seconds


def test_a_line_of_commands_socials_and_help_run_in_order(board):
    board.add("Ann")
    ann = board.pipes(1).log_in("Ann")
    ann.do("alias hi bow;say $*", "stands for")
    ann.do("hi all;well", "You say, 'all;well'")
    assert "forty degrees" in ann.text
    board.game.help_table.write_text("RULES\nNo boasting.\n#\n")
    ann.do("help rul;who", "1 player")
    assert "No boasting." in ann.text
    board.game.help_table.unlink()
    ann.do("help ogre", "eats anything")


def test_a_held_command_waits_while_the_world_goes_on(board):
    board.settings(round_seconds=3)
    board.add("Ann")
    board.add("Bob")
    ann, bob = board.pipes(1).log_in("Ann"), board.pipes(2).log_in("Bob")
    hold_up(board, "Ann", 6)
    ann.send("north;say there\r")
    bob.do("tell ann meanwhile", "You tell")
    ann.expect("You say, 'there'")
    assert ann.text.index("meanwhile") < ann.text.rindex("Exits") < ann.text.index("You say")


def test_flee_throws_away_what_was_waiting(board):
    board.settings(round_seconds=3)
    board.add("Ann")
    ann = board.pipes(1).log_in("Ann")
    hold_up(board, "Ann", 3)
    ann.do("north;say stale\rsay stale too\rflee\rsay fresh", "You say, 'fresh'")
    assert "You say, 'stale" not in ann.text


def test_a_new_password_needs_the_old_and_outlives_a_crash(board):
    board.add("Ann")
    ann = board.pipes(1).log_in("Ann")
    ann.do("password hunter2\rwrong", "unchanged")
    ann.do(f"password\r{PASSWORD}\rnew secret\rnew secret", "is changed")
    ann.kill()
    board.pipes(2).log_in("Ann", "new secret").quit()
    assert "hunter2" not in board.log and "new secret" not in board.log + ann.text


def test_sync_writes_the_characters_files_during_the_call(board):
    board.add("Ann")
    ann = board.pipes(1).log_in("Ann")
    ann.do("title the Recorded\rsave", "Ann is saved")
    sheets = board.game.players
    eventually(lambda: any(b"Recorded" in each.read_bytes() for each in sheets.rglob("*.sheet")))
