import pytest

from axefang.files.source import read_world
from axefang.files.tree import stock_data
from tests.support.town import town_of


@pytest.fixture(scope="session")
def stock():
    return read_world(stock_data() / "world")


@pytest.fixture
def land(stock):
    """The stock world, in play."""
    with town_of(stock) as town:
        yield town
