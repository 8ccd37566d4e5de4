"""The dialogs that a command can ask for with `Open`."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import walk_packages

from axefang import node
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog

Opener = Callable[[Visit, str], Dialog[None]]

_DIALOGS: dict[str, Opener] = {}


def dialog(name: str) -> Callable[[Opener], Opener]:
    def decorate(opener: Opener) -> Opener:
        _DIALOGS[name] = opener
        return opener

    return decorate


def dialog_named(name: str) -> Opener:
    """Most callers never open an editor, so modules are imported only until the name is found."""
    modules = walk_packages(node.__path__, f"{node.__name__}.")
    while name not in _DIALOGS and (module := next(modules, None)):
        import_module(module.name)
    return _DIALOGS[name]
