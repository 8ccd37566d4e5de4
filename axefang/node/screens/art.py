"""Screens that come from files: ours, or the sysop's in SCREENS."""

import logging
from pathlib import Path

from axefang.files.disk import locate, read_bytes
from axefang.files.errors import FileError
from axefang.files.game_dir import stock_data
from axefang.node.dialogs import dialog
from axefang.node.screens.banner import level_banner
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Display, Draw, Report, Say
from axefang.text import Role, Span

log = logging.getLogger(__name__)

ART_COLUMNS = 78
LARGEST_SCREEN = 64 * 1024


def show_title(visit: Visit) -> Dialog[None]:
    display = visit.call.display
    if display.reader:
        yield Say(Span("Axe & Fang", Role.TITLE))
    else:
        yield from show_screen(visit, "title")
        if not display.page:
            yield Say(Span("─" * min(display.width, ART_COLUMNS), Role.FRAME))
    if visit.board:
        yield Say(f"Welcome, caller of {visit.board}.")
    yield Say(Span("Give your character's name, or a new name to begin.", Role.HINT))


@dialog("screen")
def show_screen(visit: Visit, name: str) -> Dialog[None]:
    """Show a screen such as "death" or "level 7", if the sysop or the game has one."""
    display = visit.call.display
    if display.reader:
        return
    name, _, level = name.lower().partition(" ")
    art = _sysops(visit.hub.game.root, name, display) or _ours(name, display)
    if art:
        yield Draw(art, clear=name == "title" and display.ansi, skippable=True)
    elif level and display.page:
        yield Report("level", {"level": level})
    elif level and _has_blocks(display):
        yield from map(Say, level_banner(level, display.width))
    elif level:
        yield Say(Span(f"* * *  L E V E L  {level}  * * *", Role.TITLE))


def _has_blocks(display: Display) -> bool:
    return display.ansi and display.encoding != "ascii"


def _sysops(root: Path, name: str, display: Display) -> bytes:
    for suffix in (".ans", ".asc") if display.ansi else (".asc",):
        try:
            return read_bytes(locate(root, "SCREENS", name + suffix), most=LARGEST_SCREEN)
        except FileNotFoundError:
            continue
        except (OSError, FileError) as error:
            log.warning("A screen cannot be read: %s", error)
    return b""


def _ours(name: str, display: Display) -> bytes:
    suffix = ".ans" if display.width >= ART_COLUMNS else "-narrow.ans"
    path = stock_data() / "art" / (name + (suffix if _has_blocks(display) else ".asc"))
    return path.read_bytes() if path.is_file() else b""


def show_help_screen(path: Path, display: Display) -> Dialog[None]:
    """The stock screen has a narrow form. One that the sysop has changed is always shown."""
    stock = stock_data() / "text"
    if display.width < ART_COLUMNS and not display.reader:
        lines = (_contents(path) or b"").splitlines()
        if lines == (stock / "HELP").read_bytes().splitlines():
            path = stock / "HELP-narrow"
    yield from show_file(path)


def show_file(path: Path, without: bytes = b"") -> Dialog[None]:
    if (art := _contents(path)) is not None:
        yield Draw(art.replace(without, b""), paged=True)
        yield Say()


def _contents(path: Path) -> bytes | None:
    """The sysop may have removed it, which means that there is nothing to show."""
    try:
        return read_bytes(path, most=LARGEST_SCREEN)
    except (OSError, FileError) as error:
        log.info("Nothing to show: %s", error)
        return None
