"""Axe & Fang: a real-time, multi-node role-playing door."""

import sys
from importlib.machinery import ModuleSpec

__version__ = "2.2.0"


class _OldPaths:
    """The last finder to be asked, so it costs nothing until a module is missing."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if not name.startswith("axefang.") or name == "axefang._moved":
            return None
        from axefang._moved import spec_for

        return spec_for(name)


sys.meta_path.append(_OldPaths())
