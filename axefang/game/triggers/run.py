"""One firing of a trigger: whose it is, who and what set it off, and the steps that are left."""

from typing import Any

from msgspec import Struct, field

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.trigger_tables import Who
from axefang.game.model.triggers import Table
from axefang.game.model.world import world

Thing = Room | Character | Item


class Fault(Exception):
    """The trigger asks for what cannot be done. It ends, and the gods are told why."""


class Stop(Exception):
    """The trigger ends here, as its builder meant."""


def room_of(thing: Thing) -> Room | None:
    place = thing.outermost if isinstance(thing, Item) else thing
    return place.room if isinstance(place, Character) else place


class Run(Struct, eq=False):
    label: str  # such as "mob mill:ghost, trigger 2"
    area: str  # the owner's own, wherever the owner is
    event: str
    owner: Thing | None  # None if it was gone before a wait
    last_room: Room
    actor: Character | None = None
    item: Item | None = None
    victim: Character | None = None  # of a blow
    way: str = ""
    text: str = ""
    names: dict[str, str] = {}  # for placeholders whose things are gone
    steps: list[Table] = []
    actor_room: str = ""  # where the trigger last saw or put the actor
    paid: set[str] = field(default_factory=set)  # the players for whom this is the run that pays

    @property
    def room(self) -> Room:
        if self.owner and self.owner.exists:
            self.last_room = room_of(self.owner) or self.last_room
        return self.last_room

    @property
    def mob(self) -> Character | None:
        """The owner, if that is a mob and alive."""
        return self.owner if isinstance(self.owner, Character) and self.owner.exists else None

    @property
    def bearer(self) -> Character | None:
        """The mob that is the owner, or whoever has the object that is."""
        if isinstance(self.owner, Item) and self.owner.exists:
            return holder if isinstance(holder := self.owner.outermost, Character) else None
        return self.mob

    @property
    def actor_anywhere(self) -> Character | None:
        """For what is owed to the actor, who need not have stayed for it."""
        return self.actor if self.actor and self.actor.exists else None

    @property
    def actor_here(self) -> Character | None:
        actor = self.actor_anywhere
        if actor is None or actor.live.paused_at is not None:
            return None
        return actor if actor.room_key in (self.room.key, self.actor_room) else None

    @property
    def foe(self) -> Character | None:
        if self.victim:
            return self.victim if self.victim.exists and self.victim.room is self.room else None
        fighter = self.mob or self.actor_here
        return fighter.foe if fighter else None

    def room_in(self, table: Table) -> Room:
        """The one that a step or a condition names, or else the owner's."""
        return room_at(table["room"]) if "room" in table else self.room

    def people(self, who: Any) -> list[Character]:
        """A key means those mobs in the room, or failing that the first in the area."""
        players = [each for each in self.room.people if each.player]
        match who:
            case Who.PLAYERS:
                return players
            case Who.ANYONE:
                return [world().dice.choice(players)] if players else []
            case Who.ACTOR:
                found = self.actor_here
            case Who.OWNER:
                found = self.bearer
            case Who.FOE:
                found = self.foe
            case _:
                near = mobs_among(self.room.people, who)
                return near or mobs_among(self.room.area.people, who)[:1]
        return [found] if found else []


def mobs_among(people: list[Character], key: str) -> list[Character]:
    """A player's servant is no trigger's to command."""
    return [each for each in people if each.key == key and not each.live.bond]


def room_at(key: str) -> Room:
    if world().library.room(key) is None:
        raise Fault(f"there is no room {key}")
    return Room.at(key)
