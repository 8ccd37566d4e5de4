"""Names the modules that hold the rules, without importing any."""

import os
from collections.abc import Iterator

from axefang import game


def rule_modules() -> Iterator[str]:
    """In the order of `pkgutil.walk_packages`, which takes ten times as long to list them."""
    for folder in game.__path__:
        yield from (name for name in _under(game.__name__, folder) if name != "axefang.game.rules")


def _under(package: str, folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda each: each.name):
        name = entry.name.removesuffix(".py")
        if name.isidentifier() and not name.startswith("__"):
            if entry.is_dir():
                yield from _under(f"{package}.{name}", entry.path)
            elif name != entry.name:
                yield f"{package}.{name}"
