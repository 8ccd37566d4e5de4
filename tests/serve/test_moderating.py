import json

from tests.support.board import PASSWORD


def test_a_rude_caller_is_reported_and_cannot_come_back_as_someone_new(board, serve):
    board.add("Ann")
    board.add("Zeus", level=25)
    server = serve(chat_log=True)
    ann, bob = server.telnet().log_in("Ann"), server.telnet().create("Bob")
    assert "keeps a log of all talk" in bob.text
    bob.send("shout you oaf\r")
    ann.expect("you oaf")
    ann.do("report bob he said worse", "Your report is filed")
    [report] = json.loads(board.run("reports", "--json").stdout)
    assert [line["text"] for line in report["lines"]] == ["Bob shouts, 'you oaf'"]
    assert "Bob: shout you oaf" in board.run("chat", "bob", "--last", "1h").stdout
    assert board.run("who").stdout.count("127.0.0.1") == 2

    board.run("players", "ban", "bob", "--for", "7d", "shouting")
    bob.expect("You are banned from this game until")
    again = server.telnet()
    again.expect("Name:")
    again.do("Rob", "no new character can be made from your address")
    again.send(f"Zeus\r{PASSWORD}\r")
    again.expect("Players have left you 1 report.")

    board.run("players", "rename", "ann", "anna")
    ann.do("sync", "Anna is saved.")
    board.run("players", "kick", "anna", "bedtime")
    ann.expect("The sysop has ended your call: bedtime")
    board.run("bans", "add", "127.0.0.0/8")
    server.telnet().expect("You are banned from this game.")


def test_a_new_character_waits_for_approval(board, serve):
    caller = serve(signups="approved").telnet()
    caller.expect("Name:")
    caller.send(f"Bob\r\r\r\r{PASSWORD}\r{PASSWORD}\r")
    caller.expect("Bob is saved, and is waiting for the sysop")
    assert "127.0.0.1" in board.run("players", "waiting").stdout
    assert "Bob" not in board.run("scores").stdout
    board.run("players", "approve", "bob")
    caller.send(f"Bob\r{PASSWORD}\r")
    caller.ready()
