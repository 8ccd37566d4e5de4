"""Settings, boosts, announcements, the web pages, the unit and the manual."""

import sys
from datetime import datetime

import pytest

from axefang.files.closure import read_closure
from axefang.files.settings import read_settings
from axefang.game.characters.rates import Boost, set_boost
from axefang.game.post import news
from axefang.share.lifecycle import opened
from axefang.sysop.running import weekend
from axefang.text import plain


def test_a_setting_changes_and_the_rest_of_the_file_stays(game, shell):
    game.settings.write_bytes("# café\r\nexp_rate = 99  # mine\r\n".encode("utf-16"))
    assert "line 2" in shell("settings", "--check", status=1)
    shell("settings", "Exp-Rate", "1.5")
    shell("settings", "rent=1995")
    shell("settings", "bulletins", r"C:\new")
    lines = ["# café", "exp_rate = 1.5  # mine", 'rent = "1995"', r'bulletins = "C:\\new"']
    assert game.settings.read_text("utf-8").splitlines() == lines
    assert shell("settings", "exp_rate", "--json")["value"] == 1.5
    assert "from 0.1 to 10" in shell("settings", "exp_rate")


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        *(("exp_rate", each, "from 0.1 to 10") for each in ("-1", "nan", "two", "", "1\nrent=2")),
        ("rent", "weekly", "one of"),
        ("exprate", "2", "exp_rate"),
        ("boards", "nocolon", "boards"),
        ("web_proxies", "localhost", "not an address"),
    ],
)
def test_a_bad_setting_changes_nothing(game, shell, name, value, why):
    before = game.settings.read_bytes()
    assert why in shell("settings", name, value, status=1)
    assert game.settings.read_bytes() == before


def test_what_is_no_length_of_time_closes_nothing(game, shell):
    for typed in ("10", "0m", "1h soon"):
        assert "not a length of time" in shell("close", typed, status=1)
    assert read_closure(game) is None


def test_the_weekend_is_the_coming_one_or_this_one():
    wednesday, saturday = datetime(2027, 1, 6, 9), datetime(2027, 1, 9, 9)
    for now, starts in ((wednesday, datetime(2027, 1, 8, 18)), (saturday, saturday)):
        assert weekend(now.timestamp()) == (starts.timestamp(), datetime(2027, 1, 11).timestamp())


def kill_goat(town, ann, gift=0):
    goat = town.mob("goat").body
    goat.gold, goat.hp, ann.body.exp, ann.body.gold = 5 + gift, 1, 1, 0
    id, shown = goat.id, ann.do("kill goat")
    while town.world.find(id):
        town.rounds(1)
    assert "You gain" in shown + ann.heard()
    return ann.body.exp - 1, ann.body.gold - gift


def test_a_boost_starts_and_ends_by_itself_and_multiplies_the_settings(build_town):
    town = build_town(gold_rate=2)
    ann = town.player("Ann")
    exp, gold = kill_goat(town, ann)
    set_boost(Boost(2, 3, town.now + 40, town.now + 400))
    assert "double experience and triple gold from" in ann.heard()
    town.wait(75)
    assert "From now" in ann.heard()
    assert (gold, kill_goat(town, ann, gift=100)) == (10, (2 * exp, 30))
    town.wait(400)
    assert "usual rates" in ann.heard()
    assert kill_goat(town, ann) == (exp, gold)


def test_players_hear_of_a_boost_after_a_rebuild_and_of_announcements(game, shell, play):
    assert "Double experience" in shell("boost", "a", "weekend")
    (game.data / "WORLD.SAV").unlink()
    with opened(game) as hub:
        play(hub)
        shell("boost", "3h", "--gold", "2")
        assert shell("announce", "Tea\x1b", "{at}", "four") == "Told 1 player.\n"
        hub.mailbox.collect()
        heard = " ".join(plain(each.text) for each in hub.mailbox.take())
    assert "double gold until" in heard
    assert "Tea {at} four" in heard
    assert shell("boost", "off", "--json") is None


def test_a_closure_ends_by_itself(game, shell, monkeypatch):
    said = shell("close", "for", "ten", "minutes", "--reason", "new disk")
    assert "In 1 minute, the game closes: new disk. It reopens 10 minutes later." in said
    ends = read_closure(game).ends
    monkeypatch.setattr("time.time", lambda: ends)
    assert read_closure(game) is None


def test_web_pages_are_public_hold_words_as_text_and_keep_up(game, shell, play, tmp_path):
    web = tmp_path / "www" / "axe"
    said = shell("scores", "--web", web)
    assert all(path.name in said for path in web.iterdir())
    assert read_settings(game).web_folder == str(web)
    assert "Hilda" in (web / "SCORES.HTML").read_text()
    with opened(game) as hub:
        with hub.transaction():
            news.record("<script>Zoë</script>")
        play(hub)
    assert "&lt;script&gt;Zoë" in (web / "NEWS.HTML").read_text("utf-8")
    assert {path.name for path in web.iterdir()} == {"NEWS.HTML", "RIVALS.HTML", "SCORES.HTML"}
    bulletins = (game.root / "BULLETINS").iterdir()
    assert all(path.stat().st_mode & 0o004 for path in (web, *web.iterdir(), *bulletins))


def test_scores_needs_no_write_access(game, shell, monkeypatch):
    def files():
        return {path: path.stat().st_mtime_ns for path in game.data.rglob("*")}

    before = files()
    monkeypatch.setattr("os.access", lambda path, mode: not (mode & 2 and game.root == path))
    assert "Hilda" in shell("scores")
    assert files() == before


def test_the_unit_names_this_install(game, shell):
    folder = game.root.rename(game.root.with_name("my 100% game"))
    unit = shell("service", "--telnet", "0.0.0.0:23", "--user", "bbs", folder=folder)
    assert '100%% game" --telnet 0.0.0.0:23\n' in unit
    assert all(each in unit for each in ("User=bbs", "CAP_NET_BIND", sys.executable[-6:]))
    unit = shell("service", "--web", "2380", "--ssh", "[::]:2222", folder=folder)
    assert "--web 2380" in unit and "[::]:2222" in unit
    assert "--telnet" not in unit and "CAP_NET_BIND" not in unit


def test_the_manual(shell):
    assert "running       Running a board" in shell("manual", folder=None)
    assert "Setting up your BBS (manual hosts)" in shell("manual", "RUN", folder=None)
    assert "running" in shell("manual", "runing", folder=None, status=1)


def test_ending_a_boost_says_whether_there_was_one(shell):
    shell("boost", "2d")
    assert "has ended" in shell("boost", "off")
    assert "no boost" in shell("boost", "off")


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("stauts", "Did you mean: axefang status"),
        ("player list", "Did you mean: axefang players"),
        ("--dir game status", "axefang status --dir DIR"),
        ("--dir=game status", "axefang status --dir DIR"),
    ],
)
def test_a_mistyped_command_is_put_right(shell, line, advice):
    assert advice in shell(*line.split(), folder=None, status=2)


def test_init_does_not_call_a_game_ready_that_cannot_start(game, shell):
    game.world_toml.unlink()
    assert "world.toml: is missing" in shell("init", game.root, folder=None, status=1)
