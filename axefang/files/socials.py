"""The stock socials, read when they are first wanted."""

from functools import cache

from axefang.files.disk import read_text
from axefang.files.game_dir import stock_data
from axefang.files.validation import blaming, checked, parse_toml
from axefang.game.parsing.socials import Social, enter_socials


@cache
def load_socials() -> None:
    path = stock_data() / "socials.toml"
    with blaming(path):
        enter_socials(checked(parse_toml(read_text(path), path), dict[str, Social]))
