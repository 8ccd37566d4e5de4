"""The script that keeps a crash of Wine's server from hanging the Windows tests."""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    "AXEFANG_WINE_SCRIPTS" not in os.environ, reason="run by make test-windows"
)

SCRIPT = Path(__file__).parents[2] / ".ci" / "with-wineserver"
STRAY = "setsid sleep 600 &"  # It stands apart and holds the output open, as Wine's processes do.
CRASH = f"{{ {STRAY} wineserver --kill=9; wait; }}"


@pytest.mark.parametrize(
    ("commands", "status", "tries"),
    [
        (f"{STRAY} sleep 0.2", 0, 1),
        ("exit 5", 5, 1),
        (f"[ $(wc -l <tries) = 2 ] || {CRASH}", 0, 2),
        (CRASH, 1, 3),
    ],
)
def test_only_a_run_whose_server_died_is_tried_again(tmp_path, commands, status, tries):
    run = subprocess.run(
        [SCRIPT, "sh", "-c", f"echo >>tries; {commands}"],
        cwd=tmp_path,
        env=os.environ | {"WINEPREFIX": str(tmp_path)},
        capture_output=True,
    )
    assert run.returncode == status
    assert (tmp_path / "tries").read_text().count("\n") == tries
