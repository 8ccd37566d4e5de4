"""A foe may be a slug, a turnip or a stand of nettles."""

import re
from pathlib import Path

import pytest

import axefang.game

SOURCES = "skills/*.py talents/*.py fighting/*.py magic/attacks.py magic/hexes.py magic/cantrips.py"
PARTS = "ribs|ear|neck|collar|shoulders|head|eyes|veins?|ankle|teeth|arms|legs|hair|feet|throat"


@pytest.mark.parametrize("pattern", SOURCES.split())
def test_no_attack_names_a_part_of_its_target(pattern):
    sources = [path.read_text() for path in Path(axefang.game.__file__).parent.glob(pattern)]
    lines = re.findall(r'"[^"\n]*\{target[^"\n]*"', "\n".join(sources))
    assert lines
    assert [line for line in lines if re.search(rf"\b({PARTS})\b", line)] == []
