"""A call loads nothing that is slow and that it does not need. tests/bench has the times."""

import subprocess
import sys
import tomllib

import pytest

from axefang.files.game_dir import stock_data
from axefang.files.validation import checked
from axefang.game.duels.rivals import Rival
from axefang.game.parsing.socials import Social
from axefang.game.tales.parts import Parts

_FRESH_NODE = """
import sys
from pathlib import Path

opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))

import axefang.cli.play, axefang.game.rules, axefang.node.play
from axefang.decoding import decoded
from axefang.files.game_dir import stock_data
from axefang.node.dialogs import dialog_named

for name in ("mail reply", "parcel", "post", "fame", "finger", "company invite", "seat"):
    dialog_named(name)
for name in ("ladder", "duel watch", "tale watch", "wander"):
    dialog_named(name)
for folder in ("art", "text", "wanderer"):
    for path in (stock_data() / folder).iterdir():
        decoded(path.read_bytes())
        print(path.name, any(each.endswith("models.bin") for each in opened))
decoded(b"\\x1b[1m" + b"A plain message of the day.\\r\\n" * 9)
print("coloured", any(each.endswith("models.bin") for each in opened))
print(*sys.modules)
decoded("Café".encode())
print(any(each.endswith("models.bin") for each in opened))
"""


def test_a_mortal_in_the_stock_game_loads_no_editor_and_no_language_model():
    output = subprocess.check_output([sys.executable, "-c", _FRESH_NODE], text=True)
    *files, modules, after_an_accent = output.splitlines()
    assert after_an_accent == "True"
    assert [each for each in files if not each.endswith(" False")] == []
    unwanted = ("axefang.node.editors", "axefang.node.gods", "axefang.files.bulletins", "construct")
    assert [each for each in modules.split() if each.startswith(unwanted)] == []


@pytest.mark.parametrize(
    ("name", "kind"),
    [("socials", dict[str, Social]), ("rivals", dict[str, list[Rival]]), ("tales", Parts)],
)
def test_the_packaged_tables_pass_the_checks_that_a_call_skips(name, kind):
    assert checked(tomllib.loads((stock_data() / f"{name}.toml").read_text("utf-8")), kind)
