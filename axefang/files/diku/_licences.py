"""Whom each game's licence asks us to name, and what else it asks of the sysop."""

from typing import NamedTuple

from axefang.files.diku._records import Dialect


class Licence(NamedTuple):
    game: str
    authors: str
    terms: str

    @property
    def credit(self) -> str:
        return f"{self.game}, by {self.authors}"


_DIKU = Licence(
    "DikuMUD",
    "Sebastian Hammer, Michael Seifert, Hans Henrik Staerfeldt, Tom Madsen and Katja Nyboe",
    "make no profit, tell its authors that you run it, and pass the licence on",
)
_CIRCLE = Licence(
    "CircleMUD",
    "Jeremy Elson",
    "take no fees or donations, even for costs, and keep its credits and help entry whole",
)
_MERC = Licence(
    "Merc", "Michael Chastain, Michael Quan and Mitchell Tse", "keep its help entry unchanged"
)
_ENVY = Licence("EnvyMud", "Michael Quan and the Envy team", "keep its help entry unchanged")
_ROM = Licence(
    "ROM 2.4",
    "Russ Taylor",
    "name it on your first screen, keep its help entry, and email its author before you open",
)
_SMAUG = Licence(
    "SMAUG", "Derek Snider", "keep its help entry, and remove a disputed area when asked"
)

LICENCES = {
    Dialect.DIKU: (_DIKU,),
    Dialect.CIRCLE: (_DIKU, _CIRCLE),
    Dialect.TBA: (_DIKU, _CIRCLE),
    Dialect.MERC: (_DIKU, _MERC),
    Dialect.ENVY: (_DIKU, _MERC, _ENVY),
    Dialect.ROM: (_DIKU, _MERC, _ROM),
    Dialect.SMAUG: (_DIKU, _MERC, _SMAUG),
}
