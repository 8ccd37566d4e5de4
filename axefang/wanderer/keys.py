"""What each key does."""

from enum import Enum, auto

from axefang.term.keys import Name
from axefang.wanderer.engine import WAIT

USUAL_KEYS = "kjhl"  # up, down, left, right: the engine's moves too
_ARROWS = (Name.UP, Name.DOWN, Name.LEFT, Name.RIGHT)


class Order(Enum):
    UNDO = auto()
    RESTART = auto()
    MAP = auto()
    VIEW = auto()
    CENTRE = auto()
    LOUD = auto()
    QUIET = auto()
    JUMP = auto()
    HELP = auto()
    QUIT = auto()


# Each has a second key that NEWKEYS cannot take.
_ORDERS = {
    Order.UNDO: ("u", Name.BACKSPACE),
    Order.RESTART: ("r", "ctrl-r"),
    Order.MAP: ("!", Name.TAB),
    Order.VIEW: ("#", "ctrl-v"),
    Order.CENTRE: ("@", Name.HOME),
    Order.LOUD: ("1", "ctrl-g"),
    Order.QUIET: ("0", "ctrl-f"),
    Order.JUMP: ("~", "ctrl-n"),
    Order.HELP: ("?", "ctrl-e"),
    Order.QUIT: ("q", "ctrl-x"),
}


class Keys:
    def __init__(self, moving: str = USUAL_KEYS) -> None:
        if len(moving) != 4 or len(set(moving) - {" "}) != 4 or not moving.isprintable():
            raise ValueError(
                f"NEWKEYS is {moving!a}. It takes four different keys, for up, down, left and"
                " right, as in NEWKEYS=wsad."
            )
        self.moving = moving
        orders = {key: order for order, keys in _ORDERS.items() for key in keys}
        self._meanings: dict[str, Order | str] = {
            **{key.upper(): order for key, order in orders.items()},
            **orders,
            **dict(zip(_ARROWS, USUAL_KEYS, strict=True)),
            **dict(zip(map(str.swapcase, moving), USUAL_KEYS, strict=True)),
            **dict(zip(moving, USUAL_KEYS, strict=True)),
        }

    def meaning(self, key: str) -> Order | str | None:
        """An order or a move. As in 1988, any other character lets a turn pass."""
        return self._meanings.get(key, WAIT if len(key) == 1 else None)

    def key_for(self, order: Order) -> str:
        return next(key for key in _ORDERS[order] if self._meanings[key] is order)
