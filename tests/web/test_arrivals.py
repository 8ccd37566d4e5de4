from unittest.mock import MagicMock

from axefang.sysop.serve.server import MOST_ARRIVALS
from axefang.sysop.serve.web import relay


class Connection:
    def __init__(self, address):
        self.remote_address = (address, 0)

    def connection_made(self, transport):
        self.transport = transport


def test_past_the_limit_the_busiest_household_loses_its_oldest(monkeypatch):
    monkeypatch.setattr(relay, "ServerConnection", Connection)
    counted = relay._Site(MagicMock(), is_on_loopback=False).connection_class()
    others = ["::ffff:203.0.113.7"] * 2
    pages = [*map(counted, others + [f"2001:db8::{n:x}" for n in range(MOST_ARRIVALS - 1)])]
    for page in pages:
        page.connection_made(MagicMock())
    assert [page for page in pages if page.transport.abort.called] == [pages[2]]
