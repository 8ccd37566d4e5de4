"""Getting to a room, a mob or an object, and fetching the keys and boats that it takes."""

from contextlib import contextmanager

from axefang.game.core.senses import sees
from axefang.game.items.capacity import containers_near
from axefang.game.items.locks import Latch, is_shut, key_for, latch_of
from axefang.game.mobs.act_flags import OVERAWED_BY
from axefang.game.model.room import Area, Room
from axefang.game.model.terms import Act, Affect, Sector
from axefang.game.quests.progress import steps
from axefang.game.quests.rewards import carried
from axefang.game.rooms.doors import Door
from axefang.game.rooms.terrain import floats, step_cost
from axefang.game.services.shops import asking_price
from tests.bench.bot.atlas import BOAT, Atlas
from tests.bench.bot.kit import Kitted
from tests.bench.bot.seat import Setback

DETOUR = 25  # steps that are worth walking to avoid a lock or a dangerous mob
PATIENCE = 30  # tries at anything


class Walker(Kitted):
    daring = 0.75  # the greatest risk that it takes for a quest

    def __init__(self, source, *args, **kwargs):
        super().__init__(source, *args, **kwargs)
        self.atlas = Atlas(source)
        self._fetching = set()

    def check_time(self):
        """Called between steps, where a call might end."""

    def _need(self, room, way, exit_, deep):
        if exit_.flags and (door := Door(Room.at(room), way)).barred:
            if door.sealed:
                return "magic"
            if not key_for(self.me, door.lock):
                return door.lock
        ashore = deep and self.source.rooms[room].sector is not Sector.DEEP_WATER
        return BOAT if ashore and not floats(self.me) else None

    def perils(self):
        """The rooms of this area whose aggressive mobs would be too much."""
        me, risks = self.me, {}
        for mob in Area.named(me.live.area).people:
            if mob.acts(Act.AGGRESSIVE) and me.level < mob.level + OVERAWED_BY:
                risks[mob.room_key] = risks.get(mob.room_key, 0) + self.risk(mob.proto)
        return {room for room, risk in risks.items() if risk > self.daring}

    def explore(self, fetching=True):
        perils = self.perils()

        def toll(room, way, exit_, deep):
            need = self._need(room, way, exit_, deep) if deep or exit_.flags else None
            if need is None:
                return DETOUR if exit_.to in perils else 1
            may_fetch = fetching and need not in self._fetching and self.atlas.means.get(need)
            return 4 * DETOUR if may_fetch else None

        return self.atlas.explore(self.me.room_key, toll)

    def path_to(self, rooms):
        for _, room, path in self.explore():
            if room in rooms:
                return path
        raise Setback(f"no way to {min(rooms, default='anywhere')}")

    def go(self, rooms):
        """Walk to the nearest of these rooms."""
        for _ in range(PATIENCE):
            path = self.path_to(rooms)
            if (need := self._first_need(path)) is not None:
                self.meet(need)
            elif self.follow(path):
                return
        raise Setback(f"never got to {min(rooms)}")

    def _first_need(self, path):
        needs = (
            self._need(room, *each)
            for room, way in path
            for each in self.atlas.ways[room]
            if each[0] is way
        )
        return next((need for need in needs if need is not None), None)

    def follow(self, path):
        """Returns whether it got there without being driven off the path."""
        me = self.me
        for room, way in path:
            self.check_time()
            self.get_ready()
            if self.defend():
                self.loot()
                self.prepare(0.2)
            if me.room_key != room:
                return False
            door = Door(me.room, way)
            if me.moves < step_cost(me, me.room.beyond(way)):
                self.recover()
            self.get_up()
            if door.concealed:
                self.do("search")
            if door.barred:
                self.do(f"open {way} {door.noun}")
            while me.has(Affect.HOLD) or me.has(Affect.PARALYSIS):
                self.wait_a_round()
            if me.room_key != room or not self.do(way):
                return False
        return True

    def meet(self, need):
        with self._without(need):
            self.obtain(self.atlas.means[need])

    @contextmanager
    def _without(self, need):
        if need in self._fetching:
            raise Setback(f"what meets {need} lies behind it")
        self._fetching.add(need)
        try:
            yield
        finally:
            self._fetching.remove(need)

    def find(self, key, fits=lambda mob: True):
        """Go to such a mob, waiting for one if all are dead. It may die in a fight on the way."""
        me, homes, mobs = self.me, self.atlas.homes[key], []
        areas = {self.source.rooms[room].area for room in homes}
        for _ in range(PATIENCE):
            if self.defend():
                self.loot()
            if fallen := [mob for mob in mobs if not mob.exists]:
                return fallen[0]
            people = (each for area in sorted(areas) for each in Area.named(area).people)
            mobs = [
                each for each in people if each.key == key and not each.live.bond and fits(each)
            ]
            if here := [mob for mob in mobs if mob.room is me.room]:
                return here[0]
            self.go({mob.room_key for mob in mobs} or set(homes))
            if not mobs:
                self.idle()
        raise Setback(f"never found {key}")

    def idle(self):
        self.check_time()
        for _ in range(10):
            self.wait_a_round()
            self.defend()

    def slay(self, key, fits=lambda mob: True):
        risk = self.risk(self.source.mobs[key])
        if risk > self.daring:
            raise Setback(f"{key} is too strong")
        self.snack()
        self.prepare(risk)
        slain = self.me.player.tallies.get("kills", 0)
        mob = self.find(key, fits)
        self.get_ready()
        if mob.exists and mob.room is self.me.room:
            if not sees(self.me, mob) and mob.acts(Act.AGGRESSIVE):
                self.idle()
            else:
                self.attack(mob)
        if self.me.player.tallies.get("kills", 0) > slain:
            self.loot()

    def count(self, keys):
        return sum(item.key in keys for item in carried(self.me))

    def obtain(self, keys):
        """Get one more of any of these objects, from wherever is nearest."""
        had, tried = self.count(keys), set()
        loads = [load for key in keys for load in self.atlas.sources[key]]
        for _ in range(PATIENCE):
            if self.count(keys) > had:
                return
            if not (fresh := [load for load in loads if load not in tried]):
                tried.clear()
                self.idle()
                continue
            rooms = {load.room for load in fresh}
            room = next((room for _, room, _ in self.explore() if room in rooms), None)
            if room is None:
                break
            load = next(load for load in fresh if load.room == room)
            tried.add(load)
            self.make_room()
            self._take_from(load, keys)
        raise Setback(f"cannot get {keys}")

    def _take_from(self, load, keys):
        def has_it(thing):
            return any(each.key in keys for each in thing.with_contents())

        me = self.me
        if load.mob and self.source.mobs[load.mob].shop:
            keeper = self.find(load.mob)
            if not any(self.buy(keeper, item) for item in keeper.inventory if has_it(item)):
                raise Setback(f"cannot buy {keys}")
            return
        if load.mob:
            self.slay(load.mob, lambda mob: any(map(has_it, mob.belongings)))
            return
        self.go({load.room})
        self.wait_a_round()  # an area that has slept catches up
        self.defend()
        for item in filter(has_it, me.room.items if me.room_key == load.room else ()):
            if item.key in keys:
                self.act_on("get", item, lambda: me.room.items)
                return
            if Latch.LOCKED in latch_of(item) and not key_for(me, item.value("lock")):
                self.meet(item.value("lock"))
                self.go({load.room})
                self.defend()
            if is_shut(item):
                self.act_on("open", item, lambda: containers_near(me))
            for _ in range(3):  # a trap may spoil a try
                if has_it(item):
                    self.act_on("get all from", item, lambda: containers_near(me))

    def buy(self, keeper, item):
        """Returns whether it did."""
        me = self.me
        if asking_price(item) > me.gold:
            return False
        held = len(me.item_ids)
        self.do(f"buy {item.name}")
        return len(me.item_ids) > held

    def do_quest(self, quest):
        me, proto = self.me, quest.proto
        for _ in range(PATIENCE):
            if quest.key in me.player.quests_done:
                return
            if quest.key not in me.player.quests:
                self.act_on_mob("talk", self.find(proto.giver))
            elif goal := next((each.goal for each in steps(me, quest) if not each.met), None):
                self._pursue(goal)
            else:
                self.act_on_mob("talk", self.find(quest.receiver))
        raise Setback(f"cannot finish {quest.key}")

    def _pursue(self, goal):
        if goal.kill:
            self.slay(goal.kill)
        elif goal.bring:
            self.obtain([goal.bring])
        elif goal.visit:
            self.go({goal.visit})
        else:
            self.act_on_mob("talk", self.find(goal.talk))
