"""Importing this loads every rule, each of which registers itself in its table or hook."""

from importlib import import_module
from pkgutil import walk_packages

from axefang import game

for _module in walk_packages(game.__path__, f"{game.__name__}."):
    import_module(_module.name)
