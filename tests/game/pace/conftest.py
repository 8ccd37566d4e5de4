import pytest


@pytest.fixture
def modern(build_town):
    return build_town(rules="modern")
