"""Listing, explaining and changing the settings in axefang.toml."""

from contextlib import suppress
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import TOMLKitError

from axefang.files.disk import read_text, write_file
from axefang.files.fields import plain
from axefang.files.game_dir import GameDir
from axefang.files.settings import read_settings
from axefang.files.validation import Mistake, checked, parse_toml, suggest
from axefang.game.model.settings import Settings
from axefang.share.errors import ShareError
from axefang.share.lifecycle import sole_change
from axefang.sysop.serve._settings import checked_rules

_SCHEMA = msgspec.json.schema(Settings)["$defs"][Settings.__name__]["properties"]
_TRUTHS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def list_settings(game: GameDir) -> list[dict[str, Any]]:
    values, defaults = (plain(each, defaults=True) for each in (read_settings(game), Settings()))
    return [
        {
            "name": name,
            "value": value,
            "default": defaults[name],
            "takes": _takes(_SCHEMA[name]),
            "explanation": _SCHEMA[name].get("description", ""),
        }
        for name, value in values.items()
    ]


def _takes(schema: dict[str, Any]) -> str:
    if choices := schema.get("enum"):
        return f"one of {', '.join(choices)}"
    nouns = {"integer": "a whole number", "number": "a number", "boolean": "true or false"}
    noun = (nouns | {"array": "a list"}).get(schema.get("type", ""), "text")
    low, high = schema.get("minimum"), schema.get("maximum")
    return noun + (f" from {low}" if low is not None else "") + (f" to {high}" if high else "")


def setting_named(typed: str) -> str:
    if (name := typed.strip().lower().replace("-", "_")) not in _SCHEMA:
        raise ShareError(f"There is no setting {typed!r}. {suggest(name, _SCHEMA)}")
    return name


def parse_setting(name: str, typed: str) -> Any:
    """The value for the file. Raises `ShareError` with the reason if it does not fit."""
    schema = _SCHEMA[name := setting_named(name)]
    try:
        if not typed.isprintable():
            raise Mistake("It has a control character.")
        value = _value(schema, typed.strip())
        checked_rules(checked({name: value}, Settings))
    except Mistake as mistake:
        why = f" {mistake}" if schema.get("type") in ("array", "string") else ""
        raise ShareError(f"{name} takes {_takes(schema)}, and not {typed!r}.{why}") from None
    return value


def _value(schema: dict[str, Any], typed: str) -> Any:
    if "enum" in schema:
        word = typed.strip("\"'").lower()
        return word if word in schema["enum"] else word.replace("-", "_")
    if schema.get("type") == "string":
        is_quoted = len(typed) > 1 and typed[0] == typed[-1] and typed[0] in "\"'"
        return typed[1:-1] if is_quoted else typed
    if schema.get("type") == "boolean":
        return _TRUTHS.get(typed.lower(), typed)
    if schema.get("type") == "array" and not typed.startswith("["):
        return [each.strip() for each in typed.split(",") if each.strip()]
    with suppress(TOMLKitError):
        return tomlkit.value(typed).unwrap()
    return typed


def change_setting(game: GameDir, name: str, typed: str) -> Any:
    """The rest of the file stays as it is, comments included. Returns the new value."""
    value = parse_setting(name := setting_named(name), typed)
    with sole_change(game):
        text = read_text(game.settings) if game.settings.exists() else ""
        try:
            document = tomlkit.parse(text)
        except TOMLKitError as error:
            parse_toml(text, game.settings)  # which explains the common slips better
            raise ShareError(f"{game.settings}: {error}. Correct that first.") from None
        document[name] = value
        write_file(game.settings, tomlkit.dumps(document).encode())
    return value
