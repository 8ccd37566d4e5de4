"""The caller's saved choices about the screen."""

from collections.abc import Mapping

from axefang.node.visit import Visit


def apply_choices(visit: Visit, choices: Mapping[str, str]) -> None:
    """Whatever is not among the choices goes back to what the host reported."""
    display = visit.call.display
    view = choices.get("view", "full")
    display.reader = view == "reader"
    display.ansi = visit.caller.ansi and view in ("full", "classic")
    display.automap = choices.get("map") != "off" and not display.reader
    display.brief = choices.get("brief") == "on"
