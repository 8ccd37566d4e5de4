"""Importing this loads every rule, each of which registers itself in its table or hook."""

import os
from importlib import import_module

from axefang import game


def _import_all(package: str, folder: str) -> None:
    """In the order of `pkgutil.walk_packages`, which takes ten times as long to list them."""
    for entry in sorted(os.scandir(folder), key=lambda each: each.name):
        name = entry.name.removesuffix(".py")
        if name.isidentifier() and not name.startswith("__"):
            if entry.is_dir():
                _import_all(f"{package}.{name}", entry.path)
            elif name != entry.name:
                import_module(f"{package}.{name}")


for _folder in game.__path__:
    _import_all(game.__name__, _folder)
