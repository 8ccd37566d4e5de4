import tomllib
from collections import deque

import pytest

from axefang.wanderer.engine import Game, Outcome, replay
from axefang.wanderer.screen import load_screen, screens_in, stock_folder

SCREENS = {number: load_screen(path) for number, path in screens_in(stock_folder()).items()}
SOLUTIONS = tomllib.loads((stock_folder() / "solutions.toml").read_text())
STEPS = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}


def first_step(game, goal, safe_moves):
    """Towards the nearest goal, over what can be walked on without pushing."""
    board, seen, queue = game.board, {game.player}, deque([(game.player, None)])
    while queue:
        (column, row), first = queue.popleft()
        for move in STEPS if first else safe_moves:
            x, y = column + STEPS[move][0], row + STEPS[move][1]
            if (x, y) in seen or not (0 <= x < 40 and 0 <= y < 16):
                continue
            if board[y][x] == goal:
                return first or move
            if board[y][x] in " :*C":
                seen.add((x, y))
                queue.append(((x, y), first or move))
    return None


def survives(game, move):
    trial = game.copy()
    trial.play(move)
    return trial.outcome is not Outcome.DEAD


def play_greedily(screen, patience=150):
    """Looks one move ahead for danger. With no diamond in reach it teleports, or else waits."""
    game, idle = Game(screen), 0
    while game.outcome is Outcome.PLAYING and idle < patience:
        safe = [move for move in STEPS if survives(game, move)]
        goals = "XT" if game.diamonds == game.needed else "*T"
        move = next(filter(None, (first_step(game, goal, safe) for goal in goals)), " ")
        if move == " " and safe and not survives(game, move):
            move = safe[0]
        score = game.score
        game.play(move)
        idle = 0 if game.score > score else idle + 1
    return game.outcome


def test_the_screens_are_numbered_without_a_gap_and_each_has_a_solution():
    assert len(SCREENS) >= 15
    assert list(SCREENS) == list(range(1, len(SCREENS) + 1)) == list(map(int, SOLUTIONS))


def test_each_screen_has_a_title_of_its_own():
    assert len({screen.title for screen in SCREENS.values()} - {""}) == len(SCREENS)


def test_the_screens_use_every_tile_and_nothing_else():
    used = {tile for screen in SCREENS.values() for row in screen.rows for tile in row}
    assert used == set(" @#=:*O<>\\/!TAXC+MS^B~")


@pytest.mark.parametrize("number", SCREENS)
def test_the_stored_solution_wins_on_its_last_move(number):
    moves = SOLUTIONS[str(number)]
    assert replay(SCREENS[number], moves)["outcome"] == "won"
    assert replay(SCREENS[number], moves[:-1])["outcome"] == "playing"


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_greedy_walk_wins_the_lessons(number):
    assert play_greedily(SCREENS[number]) is Outcome.WON


@pytest.mark.parametrize("number", list(SCREENS)[3:])
def test_a_greedy_walk_wins_nothing_later(number):
    assert play_greedily(SCREENS[number]) is not Outcome.WON
