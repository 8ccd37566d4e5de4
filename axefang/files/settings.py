"""axefang.toml."""

import re
import textwrap
from contextlib import suppress

import msgspec
import tomli_w

from axefang.files.disk import read_text
from axefang.files.fields import plain
from axefang.files.game_dir import GameDir
from axefang.files.proofreader import Proofreader
from axefang.files.validation import Mistake, checked
from axefang.game.model.settings import Settings

_HEADING = "# Settings of this Axe & Fang game. One that is left out takes its default.\n"


def read_settings(game: GameDir) -> Settings:
    path = game.settings
    try:
        text = read_text(path)
    except FileNotFoundError:
        return Settings()
    with Proofreader() as reader:
        document = reader.document(text, path) or {}
        with suppress(Mistake):
            return _checked(document)
        for name, value in document.items():  # to tell of each, with its line
            try:
                _checked({name: value})
            except Mistake:
                with reader.at(f"{path}{_line_of(name, text)}"):  # only now: it compiles a pattern
                    raise
    return checked(document, Settings)


def _checked(document: dict[str, object]) -> Settings:
    settings = checked(document, Settings)
    for name in ("bulletins", "web_folder"):
        if not getattr(settings, name).isprintable():
            raise Mistake("Put a path with backslashes in single quotes.", name)
    return settings


def _line_of(field: str, text: str) -> str:
    name = re.escape(re.split(r"[.\[]", field)[0])
    found = re.search(rf"""^[ \t\["']*{name}[ \t"']*[=.\]]""", text, re.MULTILINE)
    line = found and text.count("\n", 0, found.start()) + 1
    return f", line {line}" if line else ""


def settings_text(settings: Settings) -> str:
    schema = msgspec.json.schema(Settings)["$defs"][Settings.__name__]["properties"]
    values = plain(settings, defaults=True)
    parts = [_HEADING]
    # In TOML, whatever follows a table belongs to it.
    for name in sorted(values, key=lambda name: isinstance(values[name], dict)):
        comment = textwrap.wrap(schema[name].get("description", ""), 76)
        line = f"# {name} =\n" if values[name] is None else tomli_w.dumps({name: values[name]})
        parts.append("".join(f"# {each}\n" for each in comment) + line)
    return "\n".join(parts)
