"""Checks the settings that only the server reads: `boards` and `web_proxies`."""

from ipaddress import ip_network

from axefang.files.game_dir import GameDir
from axefang.files.settings import read_settings
from axefang.files.validation import Mistake, blaming
from axefang.game.model.settings import Settings
from axefang.sysop.serve.boards import Boards


def read_rules(game: GameDir) -> tuple[Settings, Boards]:
    settings = read_settings(game)
    with blaming(game.settings):
        return checked_rules(settings)


def checked_rules(settings: Settings) -> tuple[Settings, Boards]:
    """Raises `Mistake`."""
    for proxy in settings.web_proxies:
        try:
            ip_network(proxy, strict=False)
        except ValueError:
            problem = f'{proxy!r} is not an address, as "127.0.0.1" or "10.0.0.0/8" is.'
            raise Mistake(problem, "web_proxies") from None
    return settings, Boards(settings.boards)
