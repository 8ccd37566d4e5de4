"""Getting to a room, a mob or an object, and fetching the keys and boats that it takes."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cached_property

from axefang.game.core.senses import sees
from axefang.game.items.capacity import containers_near
from axefang.game.items.locks import Latch, is_shut, key_for, latch_of
from axefang.game.mobs.act_flags import OVERAWED_BY
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Load
from axefang.game.model.room import Area, Room
from axefang.game.model.terms import Act, Affect
from axefang.game.quests.rewards import carried
from axefang.game.rooms.doors import Door
from axefang.game.rooms.terrain import floats, step_cost
from axefang.game.services.shops import asking_price
from axefang.playtest._atlas import BOAT, Need, Way
from axefang.playtest._bot import Setback
from axefang.playtest._looter import Looter
from axefang.playtest._trigger_steps import Outcome

DETOUR = 25  # steps that are worth walking to avoid a lock or a dangerous mob
PATIENCE = 30  # tries at anything


def _holds(thing: Item, keys: Collection[str]) -> bool:
    return any(each.key in keys for each in thing.with_contents())


class Walker(Looter):
    daring = 0.75  # the greatest risk that it takes for a quest

    @cached_property
    def _sought(self) -> set[Need | Outcome]:
        return set()

    def check_time(self) -> None:
        """Called between steps, where a call might end."""

    def bring_about(self, outcome: Outcome) -> bool:
        """Set off a trigger that does this. Returns whether there was one to try."""
        return False

    def cross_over(self, rooms: Collection[str]) -> bool:
        """Take a way that only a trigger makes, toward these rooms. Returns whether it did."""
        return False

    def _need(self, way: Way) -> Need | Outcome | None:
        door = Door(Room.at(way.room), way.direction)
        if way.exit.flags and door.barred and (door.sealed or not key_for(self.me, door.lock)):
            opening = "door", way.room, way.direction
            # On the way to the trigger that opens it, only the key will do.
            has_trigger = opening in self.atlas.causes and opening not in self._sought
            return opening if door.sealed or has_trigger else door.lock
        return BOAT if way.launches and not floats(self.me) else None

    def _can_meet(self, need: Need | Outcome) -> bool:
        known = self.atlas.causes.get(need) if isinstance(need, tuple) else self.atlas.means[need]
        return bool(known) and need not in self._sought

    def perils(self) -> set[str]:
        """The rooms of this area whose aggressive mobs would be too much."""
        me = self.me
        risks: dict[str, float] = {}
        for mob in Area.named(me.live.area).people:
            if mob.acts(Act.AGGRESSIVE) and me.level < mob.level + OVERAWED_BY:
                risks[mob.room_key] = risks.get(mob.room_key, 0) + self.risk(mob.proto)
        return {room for room, risk in risks.items() if risk > self.daring}

    def explore(self, fetching: bool = True) -> Iterator[tuple[int, str, tuple[Way, ...]]]:
        perils = self.perils()

        def cost_of(way: Way) -> int | None:
            need = self._need(way) if way.launches or way.exit.flags else None
            if need is None:
                return DETOUR if way.exit.to in perils else 1
            return 4 * DETOUR if fetching and self._can_meet(need) else None

        return self.atlas.explore(self.me.room_key, cost_of)

    def path_to(self, rooms: Collection[str]) -> tuple[Way, ...] | None:
        return next((path for _, room, path in self.explore() if room in rooms), None)

    def go(self, rooms: Collection[str]) -> None:
        """Walk to the nearest of these rooms."""
        for _ in range(PATIENCE):
            if (path := self.path_to(rooms)) is None:
                if not self.cross_over(rooms):
                    raise Setback(f"no way to {min(rooms, default='such a place')}")
            elif needs := [need for way in path if (need := self._need(way)) is not None]:
                self.meet(needs[0])
            elif self.follow(path):
                return
        raise Setback(f"never got to {min(rooms)}")

    def follow(self, path: tuple[Way, ...]) -> bool:
        """Returns whether it got there without being driven off the path."""
        me = self.me
        for room, way, _, _ in path:
            self.check_time()
            self.get_ready()
            if self.defend():
                self.loot()
                self.prepare(0.2)
            if me.room_key != room or way not in me.room.exits:
                return False
            door = Door(me.room, way)
            if me.moves < step_cost(me, me.room.beyond(way)):
                self.recover()
            self.get_up()
            if door.concealed:
                self.do("search")
            if door.barred:
                self.do(f"open {way} {door.noun}")
            for _ in range(PATIENCE):
                if me.has(Affect.HOLD) or me.has(Affect.PARALYSIS):
                    self.wait_a_round()
            if me.room_key != room or not self.do(way):
                return False
        return True

    def meet(self, need: Need | Outcome) -> None:
        if isinstance(need, tuple):
            self.bring_about(need)
            return
        with self._seeking(need):
            self.obtain(self.atlas.means[need])

    @contextmanager
    def _seeking(self, need: Need | Outcome) -> Iterator[None]:
        if need in self._sought:
            raise Setback(f"what opens the way lies beyond it, from {self.me.room_key}")
        self._sought.add(need)
        try:
            yield
        finally:
            self._sought.remove(need)

    def find(self, key: str, fits: Callable[[Character], bool] = lambda mob: True) -> Character:
        """Go to such a mob, waiting for one if all are dead. It may die in a fight on the way."""
        me, homes = self.me, self.atlas.homes[key]
        mobs: list[Character] = []
        areas = {self.source.rooms[room].area for room in homes}
        for _ in range(PATIENCE):
            if self.defend():
                self.loot()
            if fallen := [mob for mob in mobs if not mob.exists]:
                return fallen[0]
            people = (
                each for area in sorted(areas or {me.live.area}) for each in Area.named(area).people
            )
            mobs = [
                each for each in people if each.key == key and not each.live.bond and fits(each)
            ]
            if here := [mob for mob in mobs if mob.room is me.room]:
                return here[0]
            if not (mobs or homes):
                if not self.bring_about(("thing", key)):
                    raise Setback(f"{key} never loads")
                continue
            self.go({mob.room_key for mob in mobs} or set(homes))
            if not mobs:
                self.idle()
        raise Setback(f"never found {key}")

    def idle(self) -> None:
        self.check_time()
        for _ in range(10):
            self.wait_a_round()
            self.defend()

    def slay(self, key: str, fits: Callable[[Character], bool] = lambda mob: True) -> None:
        if not (proto := self.source.mob(key)):
            raise Setback(f"there is no {key}")
        risk = self.risk(proto)
        if risk > self.daring:
            raise Setback(f"{key} is too strong")
        self.snack()
        self.prepare(risk)
        slain = self.kills
        mob = self.find(key, fits)
        self.get_ready()
        if mob.exists and mob.is_protected:
            raise Setback(f"{key} cannot be killed")
        if mob.exists and mob.room is self.me.room:
            if not sees(self.me, mob) and mob.acts(Act.AGGRESSIVE):
                self.idle()
            else:
                self.attack(mob)
        if self.kills > slain:
            self.loot()

    def count(self, keys: Collection[str]) -> int:
        return sum(item.key in keys for item in carried(self.me))

    def obtain(self, keys: Collection[str]) -> None:
        """Get one more of any of these objects, from wherever is nearest."""
        had = self.count(keys)
        tried: set[Load] = set()
        loads = [load for key in keys for load in self.atlas.sources[key]]
        for _ in range(PATIENCE):
            if self.count(keys) > had:
                return
            if not loads:
                if not any(self.bring_about(("thing", key)) for key in keys):
                    raise Setback(f"{min(keys, default='the key')} never loads")
                self._take_here(keys)
                continue
            if not (fresh := [load for load in loads if load not in tried]):
                tried.clear()
                self.idle()
                continue
            rooms = {load.room for load in fresh}
            room = next((room for _, room, _ in self.explore() if room in rooms), min(rooms))
            load = next(load for load in fresh if load.room == room)
            tried.add(load)
            self.make_room()
            self._take_from(load, keys)
        raise Setback(f"cannot get {min(keys)}")

    def _take_from(self, load: Load, keys: Collection[str]) -> None:
        def has_it(thing: Item) -> bool:
            return _holds(thing, keys)

        if load.mob and self.source.mobs[load.mob].shop:
            keeper = self.find(load.mob)
            if not any(self.buy(item) for item in keeper.inventory if has_it(item)):
                raise Setback(f"cannot buy {min(keys)}")
            return
        if load.mob:
            self.slay(load.mob, lambda mob: any(map(has_it, mob.belongings)))
            return
        self.go({load.room})
        self.wait_a_round()  # an area that has slept catches up
        self.defend()
        self._take_here(keys)

    def _take_here(self, keys: Collection[str]) -> None:
        me, room = self.me, self.me.room_key
        for item in [each for each in me.room.items if _holds(each, keys)]:
            if item.key in keys:
                self.act_on("get", item, lambda: me.room.items)
                return
            if Latch.LOCKED in latch_of(item) and not key_for(me, item.value("lock")):
                self.meet(item.value("lock"))
                self.go({room})
                self.defend()
            if is_shut(item):
                self.act_on("open", item, lambda: containers_near(me))
            for _ in range(3):  # a trap may spoil a try
                if _holds(item, keys):
                    self.act_on("get all from", item, lambda: containers_near(me))

    def buy(self, item: Item) -> bool:
        """Returns whether it did."""
        me = self.me
        if asking_price(item) > me.gold:
            return False
        held = len(me.item_ids)
        self.do(f"buy {item.name}")
        return len(me.item_ids) > held
