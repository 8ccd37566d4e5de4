import pytest

from axefang.game.players.login import leave

DAY = 24 * 3600


class Calls:
    """Hanging up, letting days pass and calling again."""

    def __init__(self, town):
        self.town = town

    def end(self, puppet):
        name = puppet.body.name
        leave(puppet.body)
        self.town.commit()
        return self.town.saved[name].character

    def skip(self, days):
        self.town.now += days * DAY
        self.town.commit()

    def begin(self, name):
        return self.town.log_in(self.town.saved[name])

    def again(self, puppet, days=0):
        name = self.end(puppet).name
        self.skip(days)
        return self.begin(name)


@pytest.fixture
def town(build_town):
    return build_town(
        '[objects.harp]\nname = "a harp"\nwear = ["take"]\nrent = 10\ncost = 90\n'
        '[objects.anvil]\nname = "an anvil"\nwear = ["take"]\nweight = 900\n'
    )


@pytest.fixture
def calls(town):
    return Calls(town)
