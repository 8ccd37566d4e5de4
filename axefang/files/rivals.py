"""The ladder's written characters, read when they are first wanted."""

from functools import cache

from axefang.files.disk import read_text
from axefang.files.game_dir import stock_data
from axefang.files.validation import blaming, checked, parse_toml
from axefang.game.duels.rivals import RIVALS, Rival


@cache
def load_rivals() -> None:
    path = stock_data() / "rivals.toml"
    with blaming(path):
        rivals = checked(parse_toml(read_text(path), path), dict[str, list[Rival]])["rivals"]
    RIVALS.update({each.name.casefold(): each for each in rivals})
