from random import Random

import pytest

from axefang.term.display import Display
from axefang.wanderer import views
from axefang.wanderer.attempt import Attempt
from axefang.wanderer.engine import Scoring
from axefang.wanderer.keys import Keys, Order
from axefang.wanderer.screen import parse_screen


def attempt_on(*rows):
    text = "\n".join([*rows, *[""] * (16 - len(rows)), "Title", "900"])
    return Attempt(parse_screen(text.encode(), "test"), Scoring.MAN_PAGE)


def test_the_view_leaps_six_columns_once_the_player_is_over_three_away():
    attempt, centres = attempt_on("@"), []
    for move in "l" * 39 + "h" * 39:
        attempt.play(move)
        centres += [attempt.centre.column] * ([attempt.centre.column] != centres[-1:])
    assert centres == [0, 6, 12, 18, 24, 30, 35, 29, 23, 17, 11, 5, 4]


def test_the_view_follows_a_teleport():
    attempt = attempt_on("@T", "", " " * 30 + "A")
    attempt.play("l")
    assert attempt.centre == (30, 2)


def test_undo_retraces_a_long_game_exactly():
    attempt, dice, states = attempt_on("@" + ":" * 39, *[":" * 40] * 15), Random(1), []

    def state():
        return attempt.game.board, attempt.game.score, attempt.game.moves_left, attempt.centre

    for _ in range(120):
        states.append(state())
        attempt.play(dice.choice("hjjkll "))
    while states:
        attempt.undo()
        assert state() == states.pop()


@pytest.mark.parametrize("size", [(80, 24), (69, 22), (62, 20), (60, 24), (40, 24), (40, 12)])
@pytest.mark.parametrize("on_map", [False, True])
def test_the_player_the_figures_and_the_help_fit_the_screen(size, on_map):
    display, keys = Display(*size), Keys()
    game = attempt_on("M", *[""] * 14, " " * 39 + "@").game
    scene = views.Scene(1, game, game.board, game.player, 7, keys, on_map, "word " * 99)
    picture = views.picture(scene, display)
    for page in (picture, *views.help_pages(keys, display, views.has_tiles(display))):
        assert len(page) < display.height and max(map(len, page)) <= display.width
    text = "".join(cell.char for row in picture for cell in row)
    assert "900" in text and "monster" in text and ("<|>" in text or "@" in text)


def test_new_keys_win_over_orders_which_keep_a_second_key():
    keys = Keys("urq!")
    assert [keys.meaning(key) for key in "uRq!h"] == ["k", "j", "h", "l", " "]
    assert all(keys.meaning(keys.key_for(order)) is order for order in Order)


def test_a_screen_reader_is_told_what_is_near_and_gets_the_map_only_on_request():
    def heard(**options):
        game = attempt.game
        scene = views.Scene(1, game, game.board, attempt.centre, 0, Keys(), **options)
        rows = views.picture(scene, Display(ansi=False, reader=True))
        return " ".join("".join(cell.char for cell in row) for row in rows)

    attempt = attempt_on("@:*", "#  X")
    assert heard() == (
        "Up rock, down rock, left rock, right earth. Diamond 2 right. Row 1, column 1."
        " 0 of 1 diamonds. Moves left: 900."
    )
    assert "Press exclamation mark for the map" in heard(is_fresh=True)
    assert "@:*" in heard(on_map=True)
    attempt.play("l")
    attempt.play("l")
    assert "Exit 1 right and 1 down" in heard()
