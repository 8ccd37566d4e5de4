"""Every function and class of the last release works where it was, and nothing here uses that."""

import inspect
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

from axefang._moved import _MOVED
from tests.formats.public_names import parameters_of

REPO = Path(__file__).parents[2]


def released():
    module = None
    for line in Path(__file__).with_name("released-names.txt").read_text().splitlines():
        name, *parameters = line.split()
        if line.startswith(" "):
            yield module, name, parameters
        else:
            module = import_module(name)


def takes_all_that_it_did(old, new):
    def by_place(parameters):
        return [each.rstrip("=") for each in parameters if not each.startswith(".")]

    def names(parameters, only_required=False):
        return {each.strip(".=") for each in parameters if not (only_required and "=" in each)}

    return (
        by_place(new)[: len(by_place(old))] == by_place(old)
        and names(old) <= names(new)
        and names(new, only_required=True) <= names(old, only_required=True)
    )


def test_each_released_name_is_found_and_takes_its_arguments():
    names, changed = list(released()), []
    for module, name, old in names:
        thing = reduce(inspect.getattr_static, name.split("."), module)
        if not takes_all_that_it_did(old, parameters_of(thing)):
            changed.append(f"{module.__name__}:{name}")
    assert len(names) > 2000 and changed == []


def test_an_old_path_gives_the_very_same_module():
    from axefang.game.archive import Shelf

    from axefang.game import combat as old
    from axefang.game.fighting import combat
    from axefang.game.model.archive import ArchiveTable

    assert old is combat and Shelf is ArchiveTable


def paths_in(text):
    yield from re.findall(r"axefang\.([\w.]+)", text)
    yield from (each.replace("/", ".") for each in re.findall(r"`([\w/]+)\.py", text))
    for package, names in re.findall(r"from axefang\.([\w.]+) import (\([^)]*|.*)", text):
        yield from (package + joint + name for name in re.findall(r"\w+", names) for joint in ".:")


def test_the_project_uses_no_old_path():
    files = [*REPO.glob("axefang/**/*.py"), *REPO.glob("tests/**/*.py"), *REPO.glob("docs/*.md")]
    texts = {each: each.read_text("utf-8") for each in files if each.name != Path(__file__).name}
    uses = [(str(file), path) for file, text in texts.items() for path in paths_in(text)]
    assert [(file, path) for file, path in uses if path in _MOVED] == []
