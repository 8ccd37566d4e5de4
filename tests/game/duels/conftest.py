import pytest

from axefang.files.rivals import load_rivals


@pytest.fixture(autouse=True)
def _rivals():
    load_rivals()
