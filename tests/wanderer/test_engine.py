"""Boards are drawn on one line: `|` ends a row, `.` is empty, `L` is `\\`, and the rest is rock."""

import inspect
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from axefang.wanderer.engine import Event, Game, Outcome, Scoring, replay
from axefang.wanderer.screen import Screen


def screen_of(picture, limit=None):
    rows = picture.replace(".", " ").replace("L", "\\").split("|")
    rows += [""] * (16 - len(rows))
    return Screen("test", tuple(row.ljust(40, "#") for row in rows), "", limit)


def played(picture, moves, limit=None):
    game = Game(screen_of(picture, limit))
    for move in moves:
        game.play(move)
    return game


def drawn(game):
    rows = "|".join(row.rstrip("#") for row in game.board).rstrip("|")
    return rows.replace(" ", ".").replace("\\", "L")


# name: (board, moves, board afterwards, score)
RULES = {
    "earth, a diamond and a capsule pay": ("@:*C", "lll", "...@", 16),
    "unknown characters are rock": ("@q", "l", "@q", 0),
    "arrivals and fillers are empty": ("@A-", "", "@..", 0),
    "the last player by columns counts": (".@.|@..", "l", "..@|@..", 0),
    "nothing falls unwoken": ("@.O|...", " ", "@.O|...", 0),
    "a boulder follows the player out": ("O|@.|.", "l", ".|.@|O", 0),
    "a boulder rolls west first": (".O.|.@.|.O.", "l", "...|..@|OO.", 0),
    "a boulder rolls east if it must": (".O.|.@.|=O.", "h", "...|@..|=OO", 0),
    "a back slope sends a boulder east": (".O.|.@.|.L.", "h", "...|@..|.LO", 0),
    "a forward slope sends it west": (".O.|.@.|./.", "l", "...|..@|O/.", 0),
    "a slope needs room above its side": (".O.|.@.|.L.", "l", "...|.O@|.L.", 0),
    "a west arrow climbs a back slope": ("....|.L@<|....", "j", "<...|.L..|..@.", 0),
    "an east arrow climbs a forward slope": ("....|>@/.|....", "j", "...>|../.|.@..", 0),
    "an arrow pops a balloon": (">@^.|#.", "j", "...>|#@", 0),
    "a balloon rises": (".|@.|^", "l", "^|.@|.", 0),
    "a balloon slips round a slope": (".L.|.@.|.^.", "l", "^L.|..@|...", 0),
    "a balloon does no harm": (".|@|^", "k", "@|^|.", 0),
    "a boulder is pushed and drops": ("@O.|##.", "l", ".@.|##O", 0),
    "a boulder is not pushed down": ("@|O|.", "j", "@|O|.", 0),
    "two boulders are too heavy": ("@OO.", "l", "@OO.", 0),
    "a balloon is pushed and rises": ("##.|@^.", "l", "##^|.@.", 0),
    "an arrow is pushed and flies": ("@|>|...", "j", ".|@|..>", 0),
    "an arrow is not pushed along": ("@>.", "l", "@>.", 0),
    "a thingy is pushed any way": ("@~.|#~|#.", "lj", "..~|#@|#~", 0),
    "a boulder drives a thingy": ("O|~|@.|.", "l", ".|.|O@|~", 0),
    "an arrow drives a thingy": (">~@.|##.", "j", "..>~|##@", 0),
    "a balloon lifts a thingy": ("@.|~|^", "l", "~@|^|.", 0),
    "a pushed boulder kills the monster": ("@OM", "l", ".@O", 100),
    "a pushed balloon does not": ("@^M", "l", "@^M", 0),
    "a falling boulder kills the monster": ("O|@.|.|M", "l", ".|.@|.|O", 100),
    "killing an idle monster stops the live one": ("@OM#..M", "l ", ".@O#..M", 100),
    "the monster closes the wider gap": ("@=...|=...M", " ", "@=...|=..M.", 0),
    "on a tie the monster goes vertically": ("@=.|=..|..M", " ", "@=.|=.M|...", 0),
    "a level monster may move away": ("@=M|##.", " ", "@=.|##M", 0),
    "a teleport is used up": ("@T#A", "l", "..#@", 50),
    "a teleport wakes its own cell": ("#O|@T#A", "l", "#.|.O#@", 50),
    "a teleport to nowhere vanishes": ("@T", "l", "@.", 0),
    "a baby keeps its left hand on the wall": ("S.#@|..", "   ", "..#@|S.", 0),
    "a baby leaves earth as it was": ("S:.#@", "  ", ".:S#@", 0),
    "a caged baby is a diamond": ("S+#@", " ", ".*#@", 50),
    "a baby wakes what it passes": ("O|S.#@", " ", ".|OS#@", 0),
    "a filler to the east is a baby's first wall": (".|S-#@|.", " ", ".|.S#@|.", 0),
    "a shut-in baby backs off the board": ("S#@", " ", ".#@", 0),
    "and comes back": ("S#@", "  ", "S#@", 0),
    "a shut-in baby backs into rock and restores it": ("=S#@", "  ", "=S#@", 0),
    "a blast spares only hard rock": ("#O|#@.|#.|=.*|#B=", "l", "#.|#.@|#.|...|#..", 0),
    "one bomb sets off the next": ("O|@.|.|BBB=:", "l", ".|.@|.|....:", 0),
    "a boulder at rest does not set off a bomb": ("@O.|##B", "l", ".@O|##B", 0),
    "an east arrow sets off a bomb": (">@.B=|#.", "j", ".....|#@", 0),
}


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule):
    picture, moves, expected, score = RULES[rule]
    game = played(picture, moves)
    assert (drawn(game), game.score, game.cause) == (expected, score, None)


@pytest.mark.parametrize(
    ("picture", "moves", "cause"),
    [
        ("@!", "l", "an exploding landmine"),
        ("@M=M", "l", "a hungry monster"),
        ("@.M", "  ", "a hungry monster"),
        ("@S.", "l", "walking into a monster"),
        ("S@", " ", "the little monsters"),
        ("O|@|.", "j", "a falling boulder"),
        (".@<", "h", "a speeding arrow"),
        ("O|@.|B", "l", "an exploding bomb"),
        ("O|@|.M", "j", "a hungry monster"),
    ],
)
def test_a_death_names_its_last_cause(picture, moves, cause):
    game = played(picture, moves)
    assert (game.outcome, game.cause) == (Outcome.DEAD, cause)


@pytest.mark.parametrize(
    ("picture", "moves", "left"),
    [
        ("@.", "l", 4),
        ("@O.", "l", 4),
        ("@", " ?hk", 1),
        ("@", "l", 5),
        ("@TA", "l", 5),
        ("@!", "l ", 5),
        ("@X", "l ", 5),
        ("@C", "    l", 250),
    ],
)
def test_only_steps_pushes_and_waits_use_moves(picture, moves, left):
    assert played(picture, moves, limit=5).moves_left == left


def test_the_last_move_of_a_limit_is_fatal():
    assert played("@.X", "ll", limit=1).cause == "running out of time"


def test_the_exit_waits_for_every_diamond_and_cage():
    assert played("X@*", "h").outcome is Outcome.PLAYING
    assert played("X@*#+", "lhh").outcome is Outcome.PLAYING
    game = played("X@*", "lhh")
    assert (game.outcome, game.score, drawn(game)) == (Outcome.WON, 260, "X@.")


def test_release_3_2_pays_less_for_teleports_and_cages():
    assert replay(screen_of("@TA#S+"), "l", Scoring.RELEASE_3_2)["score"] == 40


def test_two_monsters_killed_in_one_turn_pay_once():
    game = played("O|O|@.|.|M|M", "l")
    assert (drawn(game), game.score, game.monster_alive) == (".|.|.@|.|O|O", 100, False)


def test_a_kill_that_a_baby_sets_off_is_paid_next_turn():
    game = played("O|S.#@|M", "")
    assert game.monster_alive
    game.play(" ")
    assert (game.score, game.monster_alive) == (0, False)
    game.play(" ")
    assert game.score == 100


def test_babies_stop_once_a_monster_has_killed_but_not_for_a_mine():
    assert drawn(played("@M#S.", " ")) == "M.#S."
    assert drawn(played("@!#S.", "l")) == "@!#.S"


def test_an_east_arrow_looks_for_a_bomb_where_a_west_arrow_would_land():
    assert drawn(played("#.|>@L|#.B", "k")) == "#@|..L|#.>"
    assert drawn(played("###B.|>@.L.|#...", "j")) == "###..|.....|#@.."


def test_a_death_beside_a_woken_thingy_is_ignored():
    game = played("##O|#~.|#@.", "l")
    assert (drawn(game), game.cause) == ("##.|#~O|#.@", None)


def test_a_turn_shows_a_fall_one_cell_a_frame():
    turn = played("O|@*|.", "").play("l")
    assert turn.events == [Event.DIAMOND]
    assert turn.frames == [
        [((0, 1), " "), ((1, 1), "@")],
        [((0, 0), " "), ((0, 1), "O")],
        [((0, 1), " "), ((0, 2), "O")],
    ]


def test_a_long_chain_needs_no_deep_stack():
    game = played("|".join([">" * 20 + "." * 20] * 15 + ["#" * 20 + "@."]), "")
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 30)
    try:
        turn = game.play("l")
    finally:
        sys.setrecursionlimit(limit)
    assert len(turn.frames) > 3000


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.randoms(use_true_random=True), st.text("hjkl ", min_size=20, max_size=60))
def test_any_game_can_be_animated_and_undone(dice, moves):
    palette = "." * 14 + "".join(dice.sample("#=:*O<>L/!TAXC+MS^B~-@q", 8))
    cells = dice.choices(palette, k=640)
    cells[dice.randrange(640)] = "@"
    game = played("|".join("".join(cells[at : at + 40]) for at in range(0, 640, 40)), "")
    shown = [list(row) for row in game.board]
    for move in moves:
        before = game.copy()
        turn = game.play(move)
        for frame in turn.frames:
            for (column, row), tile in frame:
                shown[row][column] = tile
        assert ["".join(row) for row in shown] == game.board
        assert before.play(move) == turn
        assert (before.board, before.score, before.cause) == (game.board, game.score, game.cause)
