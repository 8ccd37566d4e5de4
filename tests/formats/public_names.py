"""Prints the public names of the installed release, a module at a time, with their parameters.

At a release, from outside the checkout: python public_names.py > released-names.txt
"""

import inspect
from enum import Enum
from importlib import import_module
from pkgutil import walk_packages

import axefang


def parameters_of(thing):
    """A name that needs no argument ends in `=`, and one given only by keyword starts with `.`."""
    if not (inspect.isfunction(thing) or inspect.isclass(thing)) or isinstance(thing, type(Enum)):
        return []
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # it inherits a built-in's
        return []
    named = [each for each in found if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return [
        "." * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in named
    ]


def _public(owner):
    return [(name, thing) for name, thing in vars(owner).items() if not name.startswith("_")]


def main():
    for found in walk_packages(axefang.__path__, "axefang."):
        if "._" in found.name:
            continue
        print(found.name)
        for name, thing in _public(import_module(found.name)):
            if callable(thing) and getattr(thing, "__module__", None) == found.name:
                print(" ", name, *parameters_of(thing))
                for member, value in _public(thing) if inspect.isclass(thing) else ():
                    print(" ", f"{name}.{member}", *parameters_of(value))


if __name__ == "__main__":
    main()
