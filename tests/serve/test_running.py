from axefang.sysop.running import close_game, open_game


def test_a_slip_in_the_settings_then_closing_and_opening(board, serve):
    board.add("Ann")
    server = serve()
    board.game.settings.write_text("exp_rate = lots\n")
    ann = server.telnet().log_in("Ann")
    close_game(board.game, "10m", "3s", "new disk")
    ann.expect("the game closes: new disk")
    ann.expect("The game is closed: new disk. Please call again in 10 minutes.")
    server.telnet().expect("The game is closed: new disk.")
    open_game(board.game)
    server.telnet().expect("Name:")
