import json

from axefang.wanderer.engine import Scoring, replay
from axefang.wanderer.screen import load_screen, screens_in

FIELDS = ("outcome", "score", "moves_left", "diamonds", "cause", "board")


def test_games_recorded_from_release_3_2_agree_in_every_field(samples):
    paths = screens_in(samples / "wanderer" / "screens")
    screens = {number: load_screen(path) for number, path in paths.items()}
    cases = json.loads((samples / "wanderer" / "cases.json").read_text())
    assert len(cases) == 69
    for case in cases:
        result = replay(screens[case["screen"]], case["moves"], Scoring.RELEASE_3_2)
        assert result == {field: case[field] for field in FIELDS}, case["id"]
