"""Runs `axefang` commands in this process. Each leaves the game before it returns."""

import gc
import json
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
from click.testing import CliRunner, Result

from axefang.files.closure import read_closure
from axefang.files.game_dir import GameDir
from axefang.share.errors import ShareError
from axefang.share.paths import DataDir


@dataclass
class Shell:
    program: click.Command
    game: GameDir
    folder: Path | None  # as the sysop gave it

    def line(self, words: list[str]) -> str:
        """The command as the sysop would type it."""
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        return join(["axefang", *self._arguments(words)])

    def run(self, words: list[str], stdin: str = "") -> str:
        return self._invoke(words, stdin).output.strip()

    def read(self, words: list[str]) -> Any:
        return json.loads(self._invoke([*words, "--json"]).stdout)

    def is_quiet(self) -> bool:
        """Whether nothing can change by itself. Reading an empty game would wake and save it."""
        return not (DataDir(self.game.data).live.exists() or read_closure(self.game))

    def _arguments(self, words: list[str]) -> list[str]:
        end = words.index("--") if "--" in words else len(words)
        return [*words[:end], *(["--dir", str(self.folder)] if self.folder else []), *words[end:]]

    def _invoke(self, words: list[str], stdin: str = "") -> Result:
        arguments = self._arguments(words)
        result = CliRunner().invoke(self.program, arguments, stdin, catch_exceptions=False)
        gc.unfreeze()  # the program freezes the heap at each command, expecting to run only one
        if result.exit_code:
            raise ShareError(result.output.split("Error: ", 1)[-1].strip())
        return result
