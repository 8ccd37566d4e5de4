"""The stock socials, read when they are first wanted."""

from functools import cache

from msgspec import toml

from axefang.files.game_dir import stock_data
from axefang.game.parsing.socials import Social, enter_socials


@cache
def load_socials() -> None:
    data = (stock_data() / "socials.toml").read_bytes()
    enter_socials(toml.decode(data, type=dict[str, Social]))
