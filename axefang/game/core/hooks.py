"""The moments that other rules can join in, so that the core need not know of them."""

import logging
from bisect import insort
from collections.abc import Callable
from functools import cache
from types import EllipsisType
from typing import Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from msgspec import Struct

from axefang._importing import import_quickly
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Answer, Dice
from axefang.game.model.room import Area, Realm
from axefang.game.model.terms import Attack, Direction
from axefang.game.model.world import Entity, world

log = logging.getLogger(__name__)

Subject = TypeVar("Subject", bound=Entity)
Rest = ParamSpec("Rest")
Listener: TypeAlias = Callable[Concatenate[Subject, Rest], None]


@cache
def load_rules() -> None:
    """Left until they are needed, because a caller is waiting for the first screen."""
    import_quickly("axefang.game.rules")


class Hook(Generic[Subject, Rest]):
    """Listeners run stage by stage. `...` is the stage of those that name none.

    Within a stage they run by name, so that seeded dice fall alike. No rule may depend on that:
    `pytest --reverse-ties` runs them the other way.
    """

    def __init__(self, *stages: str | EllipsisType) -> None:
        self._stages = stages if ... in stages else (*stages, ...)
        self._listeners: list[Listener[Subject, Rest]] = []
        self._ranks: dict[Listener[Subject, Rest], int] = {}

    def listen(self, listener: Listener[Subject, Rest]) -> Listener[Subject, Rest]:
        return self.listen_at(...)(listener)

    def listen_at(
        self, stage: str | EllipsisType
    ) -> Callable[[Listener[Subject, Rest]], Listener[Subject, Rest]]:
        if stage not in self._stages:
            raise ValueError(f"{stage!r} is not one of this hook's stages: {self._stages}")

        def add(listener: Listener[Subject, Rest]) -> Listener[Subject, Rest]:
            self._ranks[listener] = self._stages.index(stage)
            insort(self._listeners, listener, key=lambda each: (self._ranks[each], each.__name__))
            return listener

        return add

    def __call__(self, subject: Subject, /, *args: Rest.args, **kwargs: Rest.kwargs) -> None:
        load_rules()
        entities = world().entities
        for listener in self._listeners:
            if entities[subject.id] is subject:  # an earlier listener may have been the end of it
                listener(subject, *args, **kwargs)


class Threshold(Hook[Character, []]):
    """A rule that fails here is skipped, or it would shut a player in or out for good."""

    def __call__(self, player: Character, /) -> None:
        load_rules()  # recovery after a kill logs players out before the title screen
        for listener in self._listeners:
            try:
                if player.exists:
                    listener(player)
            except Exception:
                log.exception("A rule failed as %r came or went, and is skipped", player.name)


class Blow(Struct):
    """A blow on its way, which skills and spells may still change."""

    dice: Dice
    attack: Attack
    to_hit: int = 0
    times: float = 1
    foiled: str = ""  # if it is parried or dodged, the template that tells how


class Damage(Struct):
    """Harm on its way to a victim, which rules may still change."""

    amount: float
    kind: str = ""  # what did it, for weaknesses and talents; "special" for an announced move


class Deed(Struct):
    """What a character is about to do, or has done. Its name is that of a trigger's event."""

    name: str
    item: Item | None = None
    target: Character | None = None
    container: Item | None = None
    way: Direction | None = None
    amount: int = 0
    text: str = ""
    answered: bool = False  # something has reacted to it
    blocked: bool = False  # whoever sets this has told the actor why


class Fixture(Struct):
    """Something in a room that is neither an item nor part of its description."""

    keywords: str
    presence: str
    plaque: str  # what looking at it or reading it shows


def attempt(actor: Character, deed: Deed) -> Deed:
    """Call it last before the deed, and leave that undone if it comes back blocked."""
    room, item = actor.room_key, deed.item
    place = item and item.location
    attempting(actor, deed)
    others = filter(None, (item, deed.target, deed.container))
    is_as_it_was = actor.room_key == room and place == (item and item.location)
    deed.blocked |= not (is_as_it_was and actor.exists and all(each.exists for each in others))
    return deed


# The first node has opened a world whose files have changed.
woke: Hook[Realm, []] = Hook()
# A player has logged in, and been shown the first room.
entered = Threshold(
    *(..., "market", "carrier", "guide", "hirelings", "recovery"),
    *("contests", "givers", "quests", "rent"),
)
# A player is logging out, however the call ends. Followers are still followers until "party".
leaving = Threshold(..., "hirelings", "party", "contests")
# Anyone is in a new room. A room that kills does so before any quest counts the visit.
arrived: Hook[Character, []] = Hook(
    ..., "death", "guide", "mobs", "givers", "quests", "contests", "traps"
)
# A player has looked at the room on purpose, or searched it.
looked: Hook[Character, []] = Hook()
# A viewer, and the fixtures of the viewer's room, to be added to.
furnishing: Hook[Character, [list[Fixture]]] = Hook()
levelled: Hook[Character, []] = Hook("skills", "art")
# An item was picked up, looted or given. A contest may take it away again.
obtained: Hook[Character, [Item]] = Hook(..., "contests")
# With the number of ticks, which is more than one if the area was idle.
tick: Hook[Character, [int]] = Hook(
    *("waking", "effects", "guide", "followers", "behaviour", "act flags"),
    *(..., "sleep", "recovery", "skills"),
)
# Poison comes last, since it leaves as little as one hit point.
hour: Hook[Character, []] = Hook(..., "poison")
area_hour: Hook[Area, []] = Hook()
# The attacker, the victim, and the blow before it is rolled.
swinging: Hook[Character, [Character, Blow]] = Hook("defence")
# Each round, after the fighter's ordinary blow. The foe may be gone.
fight_turn: Hook[Character, []] = Hook(
    "effects", "guide", "haste", "specials", "behaviour", ..., "extra attacks"
)
# The victim and the attacker. The stages from a named foe's guard on see the final amount.
harming: Hook[Character, [Character | None, Damage]] = Hook(
    ..., "talents", "outclassed", "named", "servants", "mercy"
)
# A player, the mob whose special move has come, and whether the player's answer was right.
answered: Hook[Character, [Character, Answer, bool]] = Hook()
# A skill or spell, by name, has worked, and its mana and delay are paid.
used: Hook[Character, [str]] = Hook()
# A survivor, the attacker and the damage.
wounded: Hook[Character, [Character | None, int]] = Hook()
# The victim, still in the room, and the killer.
slain: Hook[Character, [Character]] = Hook(
    "bounties", "art", ..., "first kills", "quests", "contests"
)
# A mob's corpse, and the players for whom the kill counts.
corpse_left: Hook[Item, [list[Character]]] = Hook()
# Through `attempt`, before a deed that can be blocked.
attempting: Hook[Character, [Deed]] = Hook("triggers")
# After `arrived`, with the direction that a walker came from.
came: Hook[Character, [Direction | None]] = Hook()
# Someone who was at peace now has a foe.
engaged: Hook[Character, []] = Hook()
# A mob or an item that has triggers has been made.
loaded: Hook[Character | Item, []] = Hook()
# A line of the zone file has made a mob, and equipped it.
spawned: Hook[Character, []] = Hook()
# Before the area's loads are renewed.
area_reset: Hook[Area, []] = Hook()
# The area's `wait_due` has come.
wait_over: Hook[Area, []] = Hook()
