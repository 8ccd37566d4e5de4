"""A new kind of event needs a sample here, and a screen that shows it in every view."""

import pkgutil

import pytest

import axefang.node
from axefang.game import rules  # noqa: F401
from axefang.game.model.events import Departure, Event, Message, Open, Status
from axefang.game.model.views import MapView, Mark, Plot, RoomView, ScoreView, TableView
from axefang.node.screens.views import lay_out
from axefang.term.dialog import Display, Page
from axefang.text import plain, styled

WORD = "Turnip"
HERE = [Plot(0, 0, Mark.YOU, {})]
SAMPLES = [
    Message(styled(WORD)),
    RoomView(WORD, "A field.", [], [], HERE),
    MapView(WORD, HERE, []),
    TableView("Stock", [[styled(WORD)]]),
    ScoreView("Ann", [[("Crop", WORD)]], []),
]
HANDLED_BY_THE_PROMPT = {Status, Open, Departure}
VIEWS = {
    "full": Display(framed=True),
    "classic": Display(),
    "plain": Display(ansi=False, encoding="ascii"),
    "reader": Display(ansi=False, reader=True, automap=False),
}


def kinds_of(base):
    return {kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))}


def test_every_kind_of_event_has_a_sample():
    for module in pkgutil.walk_packages(axefang.node.__path__, "axefang.node."):
        pkgutil.resolve_name(module.name)
    assert kinds_of(Event) == {type(each) for each in SAMPLES} | HANDLED_BY_THE_PROMPT


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("event", SAMPLES, ids=lambda event: type(event).__name__)
def test_every_event_shows_in_every_view(event, view):
    steps = lay_out(event, VIEWS[view])
    lines = [
        line for step in steps for line in (step.lines if isinstance(step, Page) else [step.words])
    ]
    assert WORD in "\n".join(map(plain, lines))


def test_an_event_with_no_screen_is_an_error():
    with pytest.raises(NotImplementedError, match="Event has no screen"):
        list(lay_out(Event(), Display()))
