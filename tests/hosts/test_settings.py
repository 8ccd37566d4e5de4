"""`axefang init --host`, and the page that lists its hosts."""

import subprocess
from pathlib import PurePosixPath

import pytest
from click.testing import CliRunner

from axefang.cli.setup import init
from axefang.sysop.hosts import HOSTS, host_named, quoted, settings_for
from tests.support.manual import PAGES, table

PAGE = "docs/hosts.md"


@pytest.fixture
def run_init(monkeypatch):
    monkeypatch.setattr("axefang.cli.common.log_to", lambda game: None)
    return lambda *arguments: CliRunner().invoke(init, list(map(str, arguments)))


def test_each_host_is_printed_with_real_paths_and_the_game_is_left_alone(board, run_init):
    def files():
        return {path: path.stat().st_mtime_ns for path in board.game.root.rglob("*")}

    assert run_init(board.game.root).output.endswith("--host NAME\n")
    before = files()
    for host in HOSTS:
        output = run_init("--host", host.name, board.game.root).output
        assert output.endswith(settings_for(host, board.game.root / "axe.sh") + "\n")
        assert str(board.game.root / "axe.sh") in output
    assert files() == before


def test_without_a_folder_the_usual_one_is_made(tmp_path, monkeypatch, run_init):
    monkeypatch.chdir(tmp_path)
    assert f"{tmp_path}/game/axe.sh %# --drop %f" in run_init("--host", "sbbs").output
    assert (tmp_path / "game" / "axe.sh").exists()


def test_an_unknown_host_gets_the_list_and_no_game(tmp_path, run_init):
    done = run_init("--host", "wildcat", tmp_path / "game")
    assert done.exit_code == 2 and "Synchronet, Mystic" in done.output
    assert not (tmp_path / "game").exists()


def test_names_are_taken_in_any_spelling():
    spellings = ("enigma", "ENiGMA 1/2", "ENiGMA½", "enigma-bbs")
    assert {host_named(each).name for each in spellings} == {"ENiGMA 1/2"}
    assert host_named("Null-Modem").name == "modem"


@pytest.mark.parametrize("path", ["/a b/c", "/it's", '/"$HOME"/`id`/\\x', "/a;b&c"])
def test_a_shell_reads_a_quoted_path_back(path):
    line = f"printf %s {quoted(PurePosixPath(path))}"
    assert subprocess.check_output(line, shell=True, text=True) == path


def test_a_path_that_looks_like_a_code_gets_a_warning():
    assert "Rename" in settings_for(HOSTS[0], PurePosixPath("/100%free/axe.sh"))


def test_the_manual_lists_every_host_and_shows_one_as_it_is_printed():
    rows = table(PAGE, "Hosts")
    listed = [host_named(name.strip("` ")) for names, *_ in rows for name in names.split(",")]
    assert set(listed) == set(HOSTS)
    script = PurePosixPath("/bbs/doors/axe/axe.sh")
    assert settings_for(host_named("synchronet"), script) in PAGES[PAGE]
