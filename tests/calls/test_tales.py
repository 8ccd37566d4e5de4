"""The daily tale on real nodes."""


def test_a_tale_outlasts_a_hang_up_and_is_watched_saved_and_published(board):
    board.add("Ann", level=2)
    board.door32(1, alias="Ann")
    ann = board.pty(1).log_in("Ann")
    ann.do("tale", "Ready?")
    ann.do("y", "Score 0, health 100")
    ann.send("\x1b[A")
    ann.expect("  3 ")
    ann.hang_up()
    ann.process.wait(20)

    ann = board.pty(1).log_in("Ann")
    ann.do("tale", "Your place was kept")
    ann.expect("  3 ")
    ann.do("help", "today's tall tale")
    ann.do("yield", "Tomorrow: The ")
    ann.do("tale watch", "Ann scored 0.")
    ann.quit()

    board.run("tale", "save", "ann", "ann.json", "--dir", board.game.root)
    assert "0 points, lost" in board.run("tale", "verify", "ann.json").stdout
    assert "The Tale of" in (board.game.root / "BULLETINS" / "RIVALS.HTML").read_text()
    assert "Traceback" not in board.log


def test_the_display_can_be_changed_in_the_middle_of_a_tale(board):
    board.add("Ann", level=2)
    ann = board.pty(1).log_in("Ann")
    ann.do("tale", "Ready?")
    ann.do("y", "Score 0, health 100")
    ann.do("display size 5x5", "Give a size")
    ann.do("display size 40x20", "Display size: 40x20")
    ann.until(lambda: len(ann.bar) == 39)
    ann.do("display warning long", "once this is over")
    ann.do("yield", "You scored 0")
