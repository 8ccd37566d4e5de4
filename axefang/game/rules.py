"""Importing this loads every rule, each of which registers itself in its table or hook."""

from importlib import import_module

from axefang.game.core._rule_modules import rule_modules

for _name in rule_modules():
    import_module(_name)
