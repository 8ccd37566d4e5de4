"""Doors: their two sides, and the secret ones."""

from msgspec import Struct

from axefang.game.core.clock import HOUR_ROUNDS, after
from axefang.game.core.messages import tell
from axefang.game.items.locks import Latch
from axefang.game.model.room import Room
from axefang.game.model.terms import Direction, ExitFlag
from axefang.game.model.world import Entity

RESET_ROUNDS = 10 * HOUR_ROUNDS

_WHITHER = {Direction.UP: "overhead", Direction.DOWN: "below"}
_STATES = {ExitFlag.OPEN, ExitFlag.CLOSED, ExitFlag.LOCKED, ExitFlag.UNLOCKED}


class Traces(Entity, kw_only=True):
    """What is remembered of a room's doors until they go back to their starting state."""

    id: str
    until: float = 0
    found: set[Direction] = set()
    held: bool = False  # by a trigger, until the area's reset

    @classmethod
    def of(cls, room: Room) -> "Traces":
        return cls.sole(f"traces:{room.key}")


class Door(Struct, frozen=True):
    """One side of an exit, which need not have anything to close."""

    room: Room
    way: Direction

    @property
    def noun(self) -> str:
        return self.room.proto.exits[self.way].door_word

    @property
    def name(self) -> str:
        return f"the {self.noun}"

    @property
    def lock(self) -> int:
        return self.room.proto.exits[self.way].lock

    @property
    def sealed(self) -> bool:
        return ExitFlag.MAGIC in self.room.door(self.way)

    @property
    def latch(self) -> Latch:
        flags, closed = self.room.door(self.way), self.room.is_closed(self.way)
        bits = {
            Latch.CLOSABLE: ExitFlag.ISDOOR in flags,
            Latch.PICKPROOF: ExitFlag.PICKPROOF in flags,
            Latch.CLOSED: closed,
            Latch.LOCKED: closed and ExitFlag.LOCKED in flags and ExitFlag.UNLOCKED not in flags,
        }
        return Latch(sum(bit for bit, is_set in bits.items() if is_set))

    @property
    def barred(self) -> bool:
        """Whether `open` alone cannot open it."""
        return self.room.is_closed(self.way) and (self.sealed or Latch.LOCKED in self.latch)

    @property
    def concealed(self) -> bool:
        """A hidden exit shows once it is found, or while its door stands open."""
        if not self.room.proto.exits[self.way].hidden:
            return False
        stands_open = self.room.door(self.way) and not self.room.is_closed(self.way)
        return not stands_open and self.way not in Traces.of(self.room).found

    @property
    def sides(self) -> list["Door"]:
        """This side, and the far one if the exit there leads back."""
        there, back = self.room.beyond(self.way), self.way.opposite
        exit = there.proto.exits.get(back)
        leads_back = exit is not None and exit.to == self.room.key
        return [self, Door(there, back)] if leads_back else [self]

    def set_latch(self, latch: Latch, by_itself: bool = False) -> None:
        closed = Latch.CLOSED in latch
        state = {ExitFlag.CLOSED if closed else ExitFlag.OPEN}
        state.add(ExitFlag.LOCKED if Latch.LOCKED in latch else ExitFlag.UNLOCKED)
        for side in self.sides:
            swings = side.room.is_closed(side.way) != closed
            side.touch(side.room.door(side.way) - _STATES | state)
            if swings and closed:
                Traces.of(side.room).found.discard(side.way)
            verb = "closes" if closed else "opens"
            if swings and by_itself:
                side._show(
                    f"The {side.noun} {_WHITHER.get(side.way, f'to the {side.way}')} {verb}."
                )
            elif swings and side is not self:
                side._show(f"Someone {verb} {side.name} from the other side.")

    def _show(self, news: str) -> None:
        for witness in self.room.people:
            if witness.awake:
                tell(witness, news)

    def reveal(self) -> None:
        if self.concealed:
            self.touch(self.room.door(self.way))
            Traces.of(self.room).found.add(self.way)

    def touch(self, flags: frozenset[ExitFlag]) -> None:
        self.room.doors[self.way] = flags
        self.room.area.used_rooms.add(self.room.key)
        Traces.of(self.room).until = after(RESET_ROUNDS)


def doors_of(room: Room) -> list[Door]:
    return [Door(room, way) for way in room.exits]


def known_ways(room: Room) -> list[Direction]:
    exits = room.exits.items()
    return [way for way, exit in exits if not (exit.hidden and Door(room, way).concealed)]
