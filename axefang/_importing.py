"""Imports while a caller waits."""

import gc
from importlib import import_module
from types import ModuleType


def import_quickly(name: str) -> ModuleType:
    gc.disable()  # importing makes no garbage, and looking for it takes a tenth of the time
    try:
        return import_module(name)
    finally:
        gc.freeze()  # or the first collection would look it all over after all
        gc.enable()
