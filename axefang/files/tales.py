"""The parts of the daily tale, and the file that holds one run."""

from functools import cache
from pathlib import Path

from msgspec import json, toml

from axefang.decoding import decoded
from axefang.files.disk import read_bytes, size_of, write_file
from axefang.files.errors import BAD_JSON, FileError
from axefang.files.game_dir import stock_data
from axefang.game.tales.parts import Parts
from axefang.game.tales.runs import RunFile

_LARGEST_RUN = 256 * 1024  # bytes: the most commands, re-indented, are under it


@cache
def tale_parts() -> Parts:
    """From the package and never from the game, so that every board has the same."""
    return toml.decode((stock_data() / "tales.toml").read_bytes(), type=Parts)


def write_run(path: Path, run: RunFile) -> None:
    write_file(path, json.encode(run) + b"\n")


def read_run(path: Path) -> RunFile:
    if size_of(path) > _LARGEST_RUN:
        raise FileError(f"{path}: is over {_LARGEST_RUN // 1024} KB, so it is not a tale's run.")
    text = decoded(read_bytes(path, most=_LARGEST_RUN)).removeprefix("\ufeff")
    try:
        return json.decode(text, type=RunFile)
    except BAD_JSON as error:
        raise FileError(f"{path}: is not a tale's run. {str(error)[:200]}") from None
