"""What a web page offers to tap, and that each tap does what it says."""

from itertools import count
from unittest.mock import MagicMock

import pytest

from axefang.files.tales import tale_parts
from axefang.game.fighting.combat import engage
from axefang.game.model.events import Message
from axefang.game.model.views import TableView
from axefang.game.parsing.help_topics import Topic, explain
from axefang.game.parsing.interpreter import Rank, perform
from axefang.game.private.runner import resumed
from axefang.game.rooms.respawn import create_mob
from axefang.game.tales import tries
from axefang.game.tales.runs import scene_for
from axefang.node import private
from axefang.node.page import _here
from axefang.node.screens.views import lay_out
from axefang.term.dialog import Ask, Display, Page, Report
from axefang.term.page import PageTerminal, spans
from axefang.text import Role, plain, styled
from tests.support.board import pell


def page_display():
    return PageTerminal(Display()).screen.display


def taps_in(*parts, role=Role.HINT):
    (step,) = lay_out(Message(text := styled(*parts, role=role)), page_display())
    assert plain(step.words) == plain(text)
    return [span[2] for span in spans(step.words) if span[2:]]


def table_of(player, line):
    player.heard()
    perform(player.body, line)
    player.town.commit()
    return next(it for it in player.town.events.pop(player.node) if isinstance(it, TableView))


@pytest.mark.parametrize(
    ("advice", "taps"),
    [
        ("Hint: To get away, type: flee", ["flee"]),
        ("To pick, type: talents 1 or talents 2", ["talents 1", "talents 2"]),
        ("For 3 more: market all, or market <word>", ["market all", "market "]),
        ("Try: duel Jessop. For your own defence: tactics", ["duel Jessop", "tactics"]),
        ("At your guild: practice all or practice <name>", ["practice all", "practice "]),
        ("Stay, look or flee: nobody minds.", []),
        ("Try: look;quit", ["look"]),
    ],
)
def test_the_commands_in_advice_can_be_tapped(town, advice, taps):
    assert taps_in(advice) == taps


def test_what_a_player_or_a_builder_wrote_cannot(town):
    assert taps_in("Bob says, 'Try: drop all'", role=Role.SPEECH) == []
    assert taps_in("Try: drop all", role=Role.PLAIN) == []
    assert taps_in("Now go and talk to ", "a man. Try: drop all") == []


def test_a_lot_can_be_bought_or_taken_back(land):
    ann = land.player("Ann", level=5, at="tooth:square", carrying="tooth:dagger")
    bob = land.player("Bob", level=5, at="tooth:square")
    ann.do("market sell dagger 20")
    assert table_of(ann, "market").commands == [["market take 1", "market look 1"]]
    assert "You buy a dagger" in bob.do(table_of(bob, "market").commands[0][0])


def test_the_forge_tells_two_of_a_kind_apart(land):
    ann = land.player("Ann", level=5, at="tooth:smithy", carrying=["tooth:dagger"] * 2)
    ann.body.gold = 10_000
    view = table_of(ann, "forge")
    daggers = [it for it in view.commands if "dagger" in it[0]]
    assert len(daggers) == 2
    for _, improve, _ in daggers:
        ann.do(improve)
    assert len({*ann.inventory}) == 1 and "a dagger" not in ann.inventory


def test_a_heap_is_one_thing_and_a_fight_offers_attacks(land):
    ann = land.player("Ann", "cleric", level=10, at="tooth:stable", carrying=["tooth:dagger"] * 3)
    ann.do("drop all")
    heaps = [it["commands"] for it in _here(ann.body)["things"] if it["name"] == "a dagger"]
    assert heaps == [["get dagger", "look dagger"]]
    engage(ann.body, create_mob(pell(500), ann.body.room))
    commands = _here(ann.body)["commands"]
    flee, *attacks, cure = commands[: commands.index("look")]
    assert flee == "flee" and attacks and cure.startswith("cast cure")


def test_only_the_talents_that_are_due_can_be_tapped(land):
    ann = land.player("Ann", level=10)
    ann.do("talents 1")
    assert [*filter(None, table_of(ann, "talents all").commands)] == [["talents 3"], ["talents 4"]]


def test_a_digit_chooses_again_in_a_tale_once_a_move_is_over(land, monkeypatch):
    ann = land.player("Ann", level=5, at="tooth:square")
    run = tries.take_ticket(ann.body).run
    tale = resumed(run, scene_for(tale_parts(), run), {}, bare=True)
    visit = MagicMock(is_away=False)
    visit.call.display, visit.hub.mailbox.take = page_display(), list
    monkeypatch.setattr(private, "monotonic", count().__next__)
    dialog, line, meanings = private.play(visit, tale), None, ["1"]
    while meanings != ["1", "brace", "1"]:
        step, line = dialog.send(line), None
        if isinstance(step, Ask):
            meanings += [step.hotkeys["1"]] * (step.hotkeys["1"] != meanings[-1])
            if not tale.scene.is_fighting:
                assert step.hotkeys["1"] == "1"
                line = "3" if tale.scene.is_asking else next(iter(tale.scene.stop.exits)).value
    dialog.close()
    first, last = (each.args[0] for each in visit.call.perform.call_args_list)
    assert {"kick", "swig", "yield"} <= {*first.facts["commands"]}
    assert last == Report("stage", {"commands": None})


def test_the_last_row_of_a_list_in_columns_lines_up_with_the_rest():
    terminal = PageTerminal(Display())
    terminal.page(Page([" 0 DARK      1 DEATH", " 2 TUNNEL"]))
    assert terminal.screen.take().count(b'"fixed":true') == 2


def test_no_purchase_is_one_tap_on_a_shops_example(land):
    footer = table_of(land.player("Ann", at="tooth:smithy"), "list").footer
    assert taps_in(plain(footer)) == ["buy "]


def test_a_foe_with_nothing_to_say_is_offered_for_killing_first(town):
    ann, _ = town.player("Ann"), town.mob("goat")
    assert [it["commands"][0] for it in _here(ann.body)["things"]] == ["kill goat"]


def test_other_topics_in_a_help_page_can_be_tapped(town):
    lines = ["LOOK, help the OLD man.", "See also: help goals, help combat"]
    page = explain("odd", Rank.MORTAL, [Topic(("odd",), [*map(styled, lines)])])
    taps = [span[2] for line in page for span in spans(line) if span[2:]]
    assert taps == ["LOOK", "help goals", "help combat"]
