from types import SimpleNamespace

import pyte
import pytest

from axefang.files.game_dir import GameDir
from axefang.game.characters.experience import award, make_god
from axefang.game.core.placement import place
from axefang.game.fighting.death import die
from axefang.game.model.events import Open
from axefang.game.model.views import MapView, Mark, Plot, TableView
from axefang.game.parsing.interpreter import perform
from axefang.game.players.login import leave
from axefang.node.screens.art import LARGEST_SCREEN, show_screen, show_title
from axefang.node.screens.views import lay_out
from axefang.term import art, layout
from axefang.term.dialog import Display, Draw, Page
from axefang.text import styled

SIZES = [(80, 24), (132, 37), (40, 24)]
HALL = """
[rooms.hall]
name = "Hall"
description = "A long hall with a door at the east end and a stair at the west, swept daily."
lit = true
exits.west = "landing"
exits.south = "inn"
exits.east = { to = "closet", flags = ["isdoor", "closed"] }
exits.north = { to = "vault", flags = ["isdoor", "closed"], hidden = true }

[rooms.landing]
name = "Landing"
lit = true
exits = { east = "hall", down = "cellar" }

[rooms.cellar]
name = "Cellar"
flags = ["dark"]
exits.up = "landing"

[rooms.closet]
name = "Closet"
lit = true
exits.west = { to = "hall", flags = ["isdoor", "closed"] }

[rooms.vault]
name = "Vault"
lit = true
exits.south = { to = "hall", flags = ["isdoor", "closed"] }
"""


def screen_of(steps, display):
    """What a terminal shows, which must not have scrolled or had its last column written."""
    rows = []
    for step in steps:
        if isinstance(step, Draw):
            rows += art.rows(step.art, display)
            continue
        for words in step.lines if isinstance(step, Page) else [step.words]:
            rows += [layout.painted(row, display) for row in layout.rows(words, display)]
    assert len(rows) <= display.rows - 2
    screen = pyte.Screen(display.cols, display.rows)
    pyte.Stream(screen).feed("\r\n".join(rows).encode(display.encoding).decode(display.encoding))
    assert all(line.endswith(" ") for line in screen.display)
    return "\n".join(line.rstrip() for line in screen.display).rstrip()


def events_of(player, deed):
    player.heard()
    deed(player.body)
    player.town.commit()
    return player.town.events.pop(player.node, [])


def seen(player, line, size=(80, 24), **choices):
    display = Display(*size, **choices)
    events = events_of(player, lambda body: perform(body, line))
    return screen_of((step for event in events for step in lay_out(event, display)), display)


@pytest.fixture
def ann(build_town):
    """In the hall, having seen the inn and the landing."""
    town = build_town(HALL)
    ann = town.player("Ann", at="inn")
    ann.do("look")
    place(ann.body, town.room("landing"))
    ann.do("look")
    ann.do("east")
    return ann


@pytest.fixture
def shown(tmp_path):
    def shown(name, size=(80, 24), **choices):
        display = Display(*size, **choices)
        call, hub = SimpleNamespace(display=display), SimpleNamespace(game=GameDir(tmp_path))
        visit = SimpleNamespace(call=call, hub=hub, board="")
        return screen_of(show_screen(visit, name) if name else show_title(visit), display)

    return shown


WHOLE_SCREENS = {
    ("look", (80, 24)): """
Hall                                                             v───@─+─?
A long hall with a door at the east end and a stair at the           │
west, swept daily.                                                   $
Exits: (east) south west
""",
    ("look", (132, 37)): """
Hall                                                                                 v───@─+─?
A long hall with a door at the east end and a stair at the west, swept daily.            │
Exits: (east) south west                                                                 $
""",
    ("look", (40, 24)): """
Hall
A long hall with a door at the east end
and a stair at the west, swept daily.
Exits: (east) south west
""",
    ("map", (80, 24)): """
── The Proving Ground ─────────────────────────────────────────────────────────
  v───@─+─?    $ Inn            south
      │        ? Somewhere new  east
      $        ? Somewhere new  west, down
               ? Somewhere new  south, 2 north
  @ you  ? unexplored  $ shop  v down  + closed door
""",
    ("map", (132, 37)): """
── The Proving Ground ─────────────────────────────────────────────────────────
  v───@─+─?    $ Inn            south
      │        ? Somewhere new  east
      $        ? Somewhere new  west, down
               ? Somewhere new  south, 2 north
  @ you  ? unexplored  $ shop  v down  + closed door
""",
    ("map", (40, 24)): """
── The Proving Ground ─────────────────
  v───@─+─?
      │
      $
  @ you  ? unexplored  $ shop  v down
  + closed door
""",
    ("score", (80, 24)): """
── Ann, level 1 human warrior ─────────────────────────────────────────────────
   Hit points       28/28   STR                 13   Armour class       100
   Mana             50/50   DEX                 13   To hit              +0
   Moves          119/120   INT                 13   To damage           +0
   Experience           1   WIS                 13   Alignment    neutral 0
   Next level         999   CON                 13   Carrying         0/140
   Practices            3   Sex             female   State         standing
   Gold               100   Age                 17   Food          well fed
   In bank              0   Hours played       0.0   Drink         quenched
""",
    ("score", (132, 37)): """
── Ann, level 1 human warrior ─────────────────────────────────────────────────
   Hit points       28/28   STR                 13   Armour class       100
   Mana             50/50   DEX                 13   To hit              +0
   Moves          119/120   INT                 13   To damage           +0
   Experience           1   WIS                 13   Alignment    neutral 0
   Next level         999   CON                 13   Carrying         0/140
   Practices            3   Sex             female   State         standing
   Gold               100   Age                 17   Food          well fed
   In bank              0   Hours played       0.0   Drink         quenched
""",
    ("score", (40, 24)): """
── Ann, level 1 human warrior ─────────
 Hit points    28/28  STR            13
 Mana          50/50  DEX            13
 Moves       119/120  INT            13
 Experience        1  WIS            13
 Next level      999  CON            13
 Practices         3  Sex        female
 Gold            100  Age            17
 In bank           0  Hours played  0.0
 Armour class    100
 To hit           +0
 To damage        +0
 Alignment neutral 0
 Carrying      0/140
 State      standing
 Food       well fed
 Drink      quenched
""",
}


@pytest.mark.parametrize(("line", "size"), WHOLE_SCREENS)
def test_the_main_screens_at_each_size(ann, line, size):
    assert seen(ann, line, size) == WHOLE_SCREENS[line, size].strip("\n")


def test_the_automap_gives_way_to_a_narrow_screen_a_reader_or_a_choice(ann):
    assert "@" in seen(ann, "look", (60, 24))
    assert "@" not in seen(ann, "look", (59, 24))
    assert "@" not in seen(ann, "look", automap=False)
    assert seen(ann, "look", reader=True).endswith("\nExits: east (closed) south west")


def test_the_automap_has_an_ascii_form(ann):
    assert "v---@-+-?" in seen(ann, "look", encoding="ascii", ansi=False)


def test_a_dark_room_is_neither_mapped_nor_remembered(ann):
    ann.do("west")
    assert "@" not in seen(ann, "down")
    assert ann.do("map") == "It is too dark to see."
    ann.do("up")
    assert "Somewhere new, unexplored: down." in seen(ann, "map", reader=True)


def test_a_secret_way_is_mapped_only_for_whoever_found_it(ann):
    bob = ann.town.player("Bob", at="hall")
    bob.do("west")
    while "north" not in ann.do("exits"):
        ann.do("search")
    ann.do("look")
    ann.do("west")
    assert "unexplored: east, north." in seen(ann, "map", reader=True)
    assert "east, north" not in seen(bob, "map", reader=True)


def test_what_was_explored_outlasts_the_call(ann):
    before = seen(ann, "map")
    leave(ann.body)
    ann.town.commit()
    assert seen(ann.town.log_in(ann.town.saved["Ann"]), "map") == before


def test_brief_describes_a_room_on_a_first_visit_and_on_a_look(ann):
    ann.do("west")
    assert "long hall" not in seen(ann, "east", brief=True)
    assert "long hall" in seen(ann, "look", brief=True)
    assert "long hall" in seen(ann.town.player("Bob", at="landing"), "east", brief=True)


@pytest.mark.parametrize("size", SIZES)
def test_a_map_too_big_for_the_screen_is_cut_around_the_viewer(size):
    cells = [(x, y) for x in range(-5, 90) for y in range(-40, 3)]
    plots = [Plot(x, y, Mark.ROOM if x or y else Mark.YOU, {}) for x, y in cells]
    display = Display(*size)
    assert screen_of(lay_out(MapView("Plain", plots, []), display), display).count("@") == 2


def test_a_table_aligns_figures_and_wraps_words_within_their_column():
    rows = [
        ("1", "5", "a pair of very long leather boots", "armour 2"),
        ("2", "1,200", "a hat", ""),
    ]
    cells = [[styled(cell) for cell in row] for row in rows]
    view = TableView("Wares", cells, ["#", "Price", "Item", "Notes"])
    narrow, reader = Display(40), Display(reader=True)
    assert screen_of(lay_out(view, narrow), narrow).split("\n")[1:] == [
        " #  Price  Item                Notes",
        " 1      5  a pair of very      armour 2",
        "           long leather boots",
        " 2  1,200  a hat",
    ]
    assert screen_of(lay_out(view, reader), reader).split("\n") == [
        "Wares",
        "1, Price 5, a pair of very long leather boots, armour 2",
        "2, Price 1,200, a hat",
    ]


def test_death_levels_and_godhood_each_ask_for_their_art(ann):
    def art_for(deed):
        return [each.argument for each in events_of(ann, deed) if isinstance(each, Open)]

    assert art_for(lambda body: [award(body, 500) for _ in range(2)]) == ["level 2"]
    kinds = [type(each).__name__ for each in events_of(ann, lambda body: die(body, body))]
    assert kinds.index("Open") < kinds.index("RoomView")
    assert art_for(lambda body: die(body, body)) == ["death"]
    assert art_for(make_god) == ["god"]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("name", "words"),
    [("title", "A X E"), ("death", "D E A D"), ("level 24", "L E V E L  24"), ("god", "G O D")],
)
def test_our_art_fits_every_screen_and_has_an_ascii_form(shown, name, words, size):
    assert "█" in shown(name, size)
    assert words in shown(name, size, ansi=False, encoding="ascii")
    assert shown(name, size, reader=True) == ""


def test_a_reader_hears_the_title_in_words(shown):
    assert shown("", reader=True).startswith("Axe & Fang\nGive your")


def test_the_sysops_screens_replace_ours_in_any_letter_case(shown, tmp_path):
    assert shown("GOODBYE") == ""
    folder = tmp_path / "Screens"
    folder.mkdir()
    (folder / "Death.ANS").write_bytes(b"\x1b[31m\xdb Alas\r\n\x1a" + b"SAUCE00".ljust(128))
    (folder / "DEATH.ASC").write_bytes(b"Alas, plainly\r\n")
    (folder / "goodbye.asc").write_bytes(b"Call again\r\n")
    assert shown("death") == "█ Alas"
    assert shown("death", ansi=False) == "Alas, plainly"
    assert shown("GOODBYE") == "Call again"


def test_a_huge_or_unreadable_screen_gives_way_to_ours(shown, tmp_path):
    ours = shown("death"), shown("god")
    (tmp_path / "SCREENS" / "GOD.ANS").mkdir(parents=True)
    (tmp_path / "SCREENS" / "DEATH.ANS").write_bytes(b"x" * (LARGEST_SCREEN + 1))
    assert (shown("death"), shown("god")) == ours


@pytest.mark.parametrize("name", ["score", "inventory", "shop", "who", "practice"])
def test_a_list_asks_first_for_the_sysops_header(town, name):
    ann = town.player("Ann", at="inn")
    town.item("dagger", ann.body.room.people[0])
    events = events_of(ann, lambda body: perform(body, "list" if name == "shop" else name))
    assert events[0] == Open("screen", name)
