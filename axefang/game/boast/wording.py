"""The monster's further lines, so that a sortie does not repeat itself."""

from msgspec.structs import replace

from axefang.game.boast.traits import MOVES
from axefang.game.model.prototypes import Special

WEAKENINGS = (
    "It has stopped touching the sides of the door. Somebody says he has seen bigger.",
    "Its skin hangs in folds, a size too large. The regulars go back to their dominoes.",
)

# By the key of a move: two more warnings, and how it fails.
_LINES = {
    "wings": (
        "Both wings go up, and the whole room is in the shade.",
        "It shakes out its feathers. They are everywhere.",
        "The wings clap round {target}, and come away bent.",
    ),
    "tail": (
        "The day before's tail arrives, swinging wide.",
        "There is a knock. It is more tail, on every side.",
        "The tail meets {target}, and ties itself in a knot.",
    ),
    "wet": (
        "It hiccups, and the whole pond tilts this way.",
        "It leans over to pour. Nowhere is above the waterline.",
        "The pond parts round {target}, and leaves by the cellar.",
    ),
    "sits": (
        "It backs in, as wide as the room and a little over.",
        "It looks for a chair, and settles on the whole floor.",
        "It sits on {target}, finds a lump, and gets up again.",
    ),
    "horn": (
        "It shakes a net off the horn, and levels it straight at {target}.",
        "The horn scratches a cross on the spot where {target} {stand}.",
        "The horn goes past {target}, and a foot into the dartboard.",
    ),
    "knees": (
        "It counts its knees, and aims the odd one.",
        "A knee cracks, exactly above {target}.",
        "The knee misses {target}, and finds the boot scraper.",
    ),
    "spits": (
        "It rolls a stone round its cheek, and picks a spot.",
        "It has moved on to peaches. It looks straight at {target}.",
        "The stone passes {target}, rings the bell, and goes home.",
    ),
    "tongue": (
        "The tongue wets its tip, and lines up with {target}.",
        "The tongue has gone round by the rafters, and is overhead.",
        "The tongue misses {target}, and gets the mustard.",
    ),
    "sneeze": (
        "It has found the pepper. Its eyes begin to water.",
        "Its whiskers slowly rise. The regulars cover their beer.",
        "{target} {say} bless you too early, and the sneeze is lost.",
    ),
    "sings": (
        "It clears its throat, and starts again from the top.",
        "It draws breath for the verse with the actions.",
        "{target} {come} in with the wrong words, and it loses its place.",
    ),
    "jaw": (
        "It tucks in a tablecloth, and prepares to dine.",
        "Its mouth begins to open. The cart is visible.",
        "{target} {stand} a stool in the hinge.",
    ),
    "eggs": (
        "It gathers the bar towels into a nest.",
        "It clucks. Something inside it starts to tick.",
        "{target} {shout} fox, and it thinks better of the egg.",
    ),
}


def worded(key: str, turn: int) -> Special:
    """The move with each of its warnings in turn, and its own failure every other time."""
    move = MOVES[key].move
    assert move
    *others, fails = _LINES[key]
    warnings = move.warning, *others
    return replace(move, warning=warnings[turn % len(warnings)], fails="" if turn % 2 else fails)
