"""The caller's saved choices about the screen."""

import re
from collections.abc import Mapping

from axefang.call.size import LEAST_ROWS, MOST_COLS, MOST_ROWS, Size
from axefang.game.core.messages import Refusal
from axefang.game.model.views import TableView
from axefang.node.dialogs import dialog
from axefang.node.screens.views import lay_out
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say, Wait
from axefang.text import Role, Span, styled

NARROWEST = 40
SHORTEST = 2 * LEAST_ROWS
_READER_VIEW = {"view": "reader"}

_SWITCH = ("on", "off")
_OPTIONS = {
    "view": ("full", "classic", "plain", "reader"),
    "arrows": _SWITCH,
    "map": _SWITCH,
    "brief": _SWITCH,
    "numbers": _SWITCH,
    "warning": ("usual", "long"),
    "charset": ("cp437", "utf-8", "ascii", "auto"),
    "size": ("COLSxROWS", "auto"),
}
_SPELLINGS = {"utf8": "utf-8", "yes": "on", "no": "off"}


def apply_choices(visit: Visit, choices: Mapping[str, str]) -> None:
    """Whatever is not among the choices goes back to what the host reported."""
    display, caller = visit.call.display, visit.caller
    view = _view(visit, choices)
    display.reader = view == "reader"
    display.brief = choices.get("brief") == "on"
    usual_map = "off" if display.has_mapper else "on"
    display.automap = choices.get("map", usual_map) != "off" and not display.reader
    if display.page:  # The rest describes a terminal, which this character may use on other days.
        display.arrows = choices.get("arrows") == "on"
        return
    display.ansi = caller.ansi and view in ("full", "classic")
    display.framed = view == "full"
    display.arrows = choices.get("arrows", "on" if display.framed else "off") == "on"
    usual = None if display.ansi or caller.reader or "view" not in choices else "ascii"
    charset = choices.get("charset")
    visit.call.choose_encoding(charset if charset in ("cp437", "utf-8", "ascii") else usual)
    visit.call.choose_size(_size(choices.get("size", "")))


def _view(visit: Visit, choices: Mapping[str, str]) -> str:
    view = choices.get("view", "full")
    return view if visit.caller.ansi or view == "reader" else "plain"


def _size(words: str) -> Size | None:
    if match := re.fullmatch(r"([0-9]{1,3})x([0-9]{1,3})", words):
        cols, rows = int(match[1]), int(match[2])
        if NARROWEST <= cols <= MOST_COLS and SHORTEST <= rows <= MOST_ROWS:
            return cols, rows
    return None


@dialog("display")
def choose_display(visit: Visit, argument: str) -> Dialog[None]:
    if not (words := argument.casefold().split()):
        with visit.hub.reading():
            choices = dict(_choices(visit))
        display = visit.call.display
        yield from lay_out(_table(_in_force(visit, choices), display.reader), display)
        return
    name, value = _understood(words)
    if value in ("full", "classic") and not visit.caller.ansi:
        raise Refusal("That view needs ANSI. Turn it on at the BBS, and call again.")
    if visit.call.display.page and (name in ("charset", "size") or value in ("classic", "plain")):
        raise Refusal("That is for terminals. This page follows your browser's size and zoom.")
    if value == "full" and visit.call.display.line_mode:
        raise Refusal("Your client edits its own line, so it cannot show the full view.")
    with visit.hub.transaction():
        _choices(visit)[name] = value
        choices = dict(_choices(visit))
    yield Wait(0)  # Flush pending output before the character set changes.
    apply_choices(visit, choices)
    if (name, value) == ("size", "auto"):
        visit.call.ask_size()
    yield Say(styled(f"Display {name}: ", Span(value, Role.VALUE), "."))


def _choices(visit: Visit) -> dict[str, str]:
    player = visit.actor.player
    assert player
    return player.display


def _understood(words: list[str]) -> tuple[str, str]:
    if words[0] in _OPTIONS["view"]:
        words = ["view", *words]
    name, value = words[0], "".join(words[1:])
    value = _SPELLINGS.get(value, value)
    if name not in _OPTIONS:
        raise Refusal("That is not one of the choices. To see them, type: display")
    if name == "size" and value != "auto" and not _size(value):
        raise Refusal(
            f"Give a size from {NARROWEST}x{SHORTEST} to {MOST_COLS}x{MOST_ROWS}, or auto,"
            " as in: display size 80x24"
        )
    if name != "size" and value not in _OPTIONS[name]:
        *others, last = _OPTIONS[name]
        raise Refusal(f"After display {name}, give {', '.join(others)} or {last}.")
    return name, value


def _in_force(visit: Visit, choices: Mapping[str, str]) -> dict[str, str]:
    display, view = visit.call.display, _view(visit, choices)
    switches = {"arrows": display.arrows, "map": display.automap, "brief": display.brief}
    return {name: "on" if is_on else "off" for name, is_on in switches.items()} | {
        "view": "classic" if view == "full" and display.line_mode else view,
        "numbers": choices.get("numbers", "off"),
        "warning": choices.get("warning", "long" if view == "reader" else "usual"),
        "charset": display.encoding,
        "size": f"{display.cols}x{display.height}",
    }


def _table(now: Mapping[str, str], is_spoken: bool) -> TableView:
    rows = [
        [
            styled(name, role=Role.COMMAND),
            styled("now " * is_spoken, now[name], role=Role.VALUE),
            styled("choices: " * is_spoken, ", ".join(options), role=Role.DIM),
        ]
        for name, options in _OPTIONS.items()
    ]
    return TableView(
        "Display", rows, footer=styled("For example: display brief on", role=Role.HINT)
    )
