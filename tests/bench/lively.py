"""The crowd under the modern rules: it also answers moves, sets off triggers, duels and trades."""

import re
from collections import Counter

import click
from msgspec.structs import replace

from axefang.files.world.trigger_reader import read_triggers
from axefang.game.model.prototypes import Answer, Special
from axefang.game.rooms.respawn import create_mob
from tests.bench.crowd import Crowd, name_of
from tests.support.board import pell

_WARNING = "winds up"
_MOVE = Special(answer=Answer.BRACE, warning=f"{{actor}} {_WARNING}.", fails="The pell rebounds.")
_TRIGGERS = [
    {"on": "arrive", "chance": 25, "do": [{"emote": "creaks."}]},
    {
        "on": "command",
        "words": ["pull rope"],
        "do": [{"echo": "A rope is pulled."}, {"wait": 2}, {"echo": "A bell answers."}],
    },
]
_RIVALS = ("Hob Ivory", "Edith Orrow", "Doctor Pellam")
_ANYTHING = "."
# Beside an ally's blow, a miss does not name its victim.
_OWN_ROUND = (
    rb"You (?:\w+ the pell|miss|swing high|fall short|find only air|and the pell)"
    rb"|pell (?:\w+ you|winds|rebounds|can land)|or for the pell"
)
# What a caller reads when a thing has really happened.
_SIGNS = {
    "moves answered": rb"pell rebounds",
    "waits ended": rb"bell answers",
    "duels begun": rb"There is no purse",
    "lots bought": rb"You buy",
}


class LivelyCrowd(Crowd):
    """In each room one fights, one duels, two trade, and one pulls a rope."""

    own_round = re.compile(_OWN_ROUND)

    def __init__(self, board, count, per_room, in_step=False):
        board.settings(idle_minutes=0, rules="modern")
        super().__init__(board, count, per_room, in_step=in_step)
        self._seen, self._warned = Counter(), set()

    def __exit__(self, kind, *rest):
        super().__exit__(kind, *rest)
        click.echo("  read on screens: " + ", ".join(f"{self._seen[n]} {n}" for n in _SIGNS))
        assert kind or all(self._seen[name] for name in _SIGNS)

    def furnish(self, room):
        triggers = tuple(read_triggers(_TRIGGERS, "mob"))
        foe = replace(pell(65_000), level=20, named=False, specials=(_MOVE,), triggers=triggers)
        create_mob(foe, room)

    def vary(self, script, number, place):
        match place:
            case 1:
                bouts = ([f"duel {name}", "y", *["brace", "swipe"] * 20] for name in _RIVALS)
                return [(line, _ANYTHING) for bout in bouts for line in bout]
            case 2:
                return [("market sell dagger 9", _ANYTHING), ("market mine", _ANYTHING), *script]
            case 3:
                return [(f"market buy {name_of(number - 1)}", _ANYTHING), *script]
            case 4:
                return [("pull rope", _ANYTHING), *script]
        return script

    def _speak(self, node, tally, unheard):
        if node in self._warned:
            self._warned.remove(node)
            node.send("brace", re.compile(_ANYTHING.encode()))
        else:
            super()._speak(node, tally, unheard)

    def overhear(self, node, data):
        if node.fights and _WARNING.encode() in data:
            self._warned.add(node)
        self._seen.update(name for name, sign in _SIGNS.items() if sign in data)
