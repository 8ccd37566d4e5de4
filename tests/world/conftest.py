import pytest

from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from tests.support.town import town_of


@pytest.fixture(scope="session")
def stock():
    return read_world(stock_data() / "world")


@pytest.fixture
def land(stock):
    """The stock world, in play."""
    with town_of(stock) as town:
        yield town
