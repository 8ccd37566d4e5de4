"""The manual's examples work as a reader would paste them."""

import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest
import tomli_w

from axefang.cli import main
from axefang.cli.wanderer import replay_moves
from axefang.files.game_dir import GameDir
from axefang.files.settings import read_settings
from axefang.files.world.source import INDEX, parse_world, read_texts
from axefang.game.model.settings import Settings
from tests.support.manual import PAGES, REPO, blocks, code_spans

PLAY = """
from axefang.game.magic.book import SPELL_NAMES, SPELLS
from tests.support.town import proving_ground, town_of

assert len(SPELL_NAMES) == len(SPELLS), "The example's spell number is taken"
with town_of(proving_ground()) as town:
    ann = town.player("Ann", "magic_user", level=25, carrying="dagger")
    town.mob("goat")
    for line in ("polish dagger", "goto test:inn", "goto test:square", "cast hailstone goat"):
        print(ann.do(line))
"""


def python_in(folder, *arguments):
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def pasted(tmp_path_factory):
    """A copy of the project with every Python example in it, and the files that they went to."""
    copy, files = tmp_path_factory.mktemp("pasted"), []
    for folder in ("axefang", "data", "tests/support"):
        shutil.copytree(REPO / folder, copy / folder)
    for number, block in enumerate(blocks("python")):
        path = copy / (block.file or f"axefang/game/commands/example_{number}.py")
        old = path.read_text("utf-8") if path.exists() else ""
        if below := re.match(r'#.* below "(.+)"', block.text):
            before, line, after = old.partition(f"{below[1]}\n")
            assert line, f"{block.file} has no line {below[1]}"
            path.write_text(before + line + block.text + after, "utf-8")
        else:
            path.write_text(f"{old}\n{block.text}", "utf-8")
        files.append(path.relative_to(copy))
    return copy, files


def test_python_examples_load_and_play(pasted):
    copy, files = pasted
    imports = "".join(f"import {'.'.join(each.with_suffix('').parts)}\n" for each in files)
    shown = python_in(copy, "-c", imports + PLAY)
    assert "You polish" in shown
    assert "Your footsteps echo." in shown
    assert "Your hailstone cracks on" in shown


def test_python_examples_use_no_undefined_name(pasted):
    pytest.importorskip("ruff")
    copy, files = pasted
    assert "passed" in python_in(copy, "-m", "ruff", "check", "--select", "F821,F811", *files)


def is_world(block):
    return block.file not in (None, "axefang.toml")


@pytest.mark.parametrize("page", sorted({each.page for each in blocks("toml") if is_world(each)}))
def test_world_examples_are_read(page):
    """They are a whole world if the page has a world.toml, and else are added to the stock one."""
    examples = [each for each in blocks("toml") if each.page == page and is_world(each)]
    names = [Path(each.file).name for each in examples]
    texts = {} if INDEX in names else read_texts(REPO / "data" / "world")
    for name, example in zip(names, examples, strict=True):
        texts[name] = f"{texts.get(name, '')}\n{example.text}"
    areas = [Path(name).stem for name in names if name != INDEX]
    if INDEX not in names:
        index = tomllib.loads(texts[INDEX])
        texts[INDEX] = tomli_w.dumps(index | {"areas": [*dict.fromkeys(index["areas"] + areas)]})
    assert set(areas) <= {room.area for room in parse_world(texts).rooms.values()}


@pytest.mark.parametrize(
    "block", [each for each in blocks("toml") if not is_world(each)], ids=lambda each: each.page
)
def test_settings_examples_are_read(block, tmp_path):
    game = GameDir(tmp_path)
    game.settings.write_text(block.text, "utf-8")
    assert read_settings(game) != Settings()


def command_for(words):
    """The click command that the words after `axefang` reach, and the words left for it."""
    command, words = main, ["door", *words] if re.match(r"CONFIG|\S+\.cfg", words[0]) else words
    while isinstance(command, click.Group) and words and not words[0].startswith("-"):
        name, *words = words
        command = command.get_command(click.Context(command), name)
        assert command, f"There is no command {name}"
    return command, words


def shell_lines(program):
    run = re.compile(rf"(?:^ *|bin/|Scripts\\|[|&] ){program} +(\S.*)", re.MULTILINE)
    return [line for each in blocks("", "sh", "ini") for line in run.findall(each.text)]


@pytest.mark.parametrize("line", shell_lines("axefang"))
def test_command_lines_are_parsed(line):
    command, words = command_for(shlex.split(line.replace("\\", "/"), comments=True))
    assert not command.make_context(command.name, words).args


@pytest.mark.parametrize("line", shell_lines("wanderer"))
def test_wanderer_lines_are_parsed(line):
    assert replay_moves.make_context("wanderer", shlex.split(line)).params["path"]


@pytest.mark.parametrize("page", PAGES)
def test_commands_in_sentences_have_the_flags_that_they_are_given(page):
    """These may leave arguments out, or be a synopsis."""
    for span in code_spans(page):
        if span.startswith("axefang "):
            command, _ = command_for(span.split()[1:])
            parameters = command.get_params(click.Context(command))
            flags = {flag for each in parameters for flag in each.opts + each.secondary_opts}
            assert set(re.findall(r"--[\w-]+", span)) <= flags, span
