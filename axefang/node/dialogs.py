"""The dialogs that a command can ask for with `Open`."""

from collections.abc import Callable
from importlib import import_module

from axefang import node
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog

Opener = Callable[[Visit, str], Dialog[None]]

_DIALOGS: dict[str, Opener] = {}
# Where mortals' dialogs are, by first word, so that they load no editor. Others are searched for.
_MODULES = {
    **dict.fromkeys(("mail", "parcel", "post", "fame"), "post"),
    **dict.fromkeys(("finger", "company", "seat"), "community"),
    **dict.fromkeys(("ladder", "duel"), "duels"),
    "tale": "tales",
    "wander": "vaults",
}


def dialog(name: str) -> Callable[[Opener], Opener]:
    def decorate(opener: Opener) -> Opener:
        _DIALOGS[name] = opener
        return opener

    return decorate


def dialog_named(name: str) -> Opener:
    """Most callers never open an editor, so modules are imported only until the name is found."""
    if home := _MODULES.get(name.partition(" ")[0]):
        import_module(f"{node.__name__}.{home}")
    if name not in _DIALOGS:
        from pkgutil import walk_packages

        modules = walk_packages(node.__path__, f"{node.__name__}.")
        while name not in _DIALOGS and (module := next(modules, None)):
            import_module(module.name)
    return _DIALOGS[name]
