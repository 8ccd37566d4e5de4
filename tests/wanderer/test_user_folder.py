"""Where the console game keeps its scores."""

import sys

import pytest

from axefang.wanderer.scores import user_folder


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's folders")
@pytest.mark.parametrize(
    ("variable", "expected"),
    [("HOME", ".local/share/wanderer"), ("XDG_DATA_HOME", "wanderer"), ("WANDERER_DIR", "")],
)
def test_scores_stay_where_earlier_releases_kept_them(tmp_path, monkeypatch, variable, expected):
    monkeypatch.setenv("XDG_DATA_HOME", "")
    monkeypatch.setenv("WANDERER_DIR", "")
    monkeypatch.setenv(variable, str(tmp_path))
    assert user_folder() == tmp_path / expected
