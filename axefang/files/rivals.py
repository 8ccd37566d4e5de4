"""The ladder's written characters, read when they are first wanted."""

from functools import cache

from msgspec import toml

from axefang.files.game_dir import stock_data
from axefang.game.duels.rivals import RIVALS, Rival


@cache
def load_rivals() -> None:
    data = (stock_data() / "rivals.toml").read_bytes()
    rivals = toml.decode(data, type=dict[str, list[Rival]])["rivals"]
    RIVALS.update({each.name.casefold(): each for each in rivals})
