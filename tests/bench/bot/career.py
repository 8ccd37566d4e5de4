"""A character's life, one call a day: quests and hunting, then shops, the guild and a bed."""

from contextlib import suppress
from typing import NamedTuple

from axefang.game.characters.experience import kill_reward, largest_award
from axefang.game.core.senses import can_see, notices
from axefang.game.model.level_stats import gear_rent
from axefang.game.model.quest_index import quest_at
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemType, Shop, Slot
from axefang.game.services.rent import billable, rent_of
from axefang.game.services.shops import asking_price, offer
from tests.bench.bot.kit import is_wholesome
from tests.bench.bot.seat import TYPING_SECONDS, Died, Setback
from tests.bench.bot.walker import DETOUR, Walker

CALL_SECONDS = 20 * 60
ERRAND_SECONDS = 60  # kept for the end of a call
USUAL_RISK = 0.5
MOST_LEVELS_UP = 2  # that it looks for a fight
REST_SECONDS = 90  # from nothing to full, asleep
LONG_WALK = 10  # steps
TRIES_A_LEVEL = 2  # at one quest


class Milestone(NamedTuple):
    """Totals on reaching a level."""

    seconds: float
    deaths: int
    kills: int
    quests: int
    earned: int
    gold: int
    bill: int


class TimeUp(Exception):
    pass


class Career(Walker):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.milestones = {}
        self.calls = 0
        self._leaves_at = None
        self._goal = 0
        self._practised_at = 0  # level
        self._failures = {}  # by quest and level

    def play_to(self, level, most_hours=150):
        self._goal = level
        with self.world.bound():
            while self.me.level < level and self.played < most_hours * 3600:
                self._call()
        return self.milestones

    def check_time(self):
        me = self.me
        for level in range(len(self.milestones) + 1, me.level + 1):
            self.milestones[level] = Milestone(
                self.played,
                self.deaths,
                me.player.tallies.get("kills", 0),
                len(me.player.quests_done),
                self.earned,
                me.gold,
                sum(map(rent_of, billable(me))),
            )
        if self._leaves_at and (self.played > self._leaves_at or me.level >= self._goal):
            raise TimeUp

    def _call(self):
        self.calls += 1
        self._leaves_at = self.calls * CALL_SECONDS - ERRAND_SECONDS  # an overrun is made up
        with suppress(TimeUp):
            while True:
                self._try(self._adventure)
        self._leaves_at = None
        if self.me.level >= self._goal:
            return
        self._try(self._run_errands)
        while not self.world.departed:
            self._try(self._go_to_bed)
        self.call_tomorrow()

    def _try(self, deed):
        try:
            self.check_time()
            if self.me.live.corpse_ids:
                self.do("get all corpse")
            self.defend()
            self.get_up()
            deed()
        except Died:
            self.do("get all corpse")
        except Setback:
            with suppress(Died):
                self.wait_a_round()

    def _adventure(self):
        self.dress()
        if quest := self._next_quest():
            attempt = quest.key, self.me.level
            try:
                self.do_quest(quest)
            except Setback:
                self._failures[attempt] = self._failures.get(attempt, 0) + 1
                raise
        else:
            self._hunt(self._choose_area())

    def _next_quest(self):
        """One that the bot is up to, and has not outgrown unless others wait on it."""
        me, quests = self.me, self.source.quests
        done, awaited = me.player.quests_done, {k for each in quests.values() for k in each.after}
        fitting = [
            key
            for key, quest in quests.items()
            if key not in done
            and done.issuperset(quest.after)
            and quest.level <= me.level
            and (key in awaited or me.level - quest.level <= 3)
            and self._failures.get((key, me.level), 0) < TRIES_A_LEVEL
            and self._is_up_to(quest)
        ]
        fitting.sort(key=lambda key: (not key.startswith(me.live.area), -quests[key].level))
        return quest_at(fitting[0]) if fitting else None

    def _is_up_to(self, quest):
        def is_beatable(key):
            return not key or (mob := self.source.mobs[key]).shop or self.risk(mob) < self.daring

        return all(
            is_beatable(goal.kill)
            and all(is_beatable(load.mob) for load in self.atlas.sources.get(goal.bring, ()))
            for goal in quest.goals
        )

    def _yield(self, mob, steps):
        """Experience for each second of walking, fighting and resting. `mob` is a prototype."""
        me = self.me
        peaceful = mob.protected or mob.shop or mob.guild or mob.banker or mob.wage or mob.talk
        if peaceful or mob.level > me.level + MOST_LEVELS_UP:
            return 0
        risk = self.risk(mob)
        seconds = TYPING_SECONDS * (steps + 2) + self.seconds_to_kill(mob) + REST_SECONDS * risk
        exp = mob.hp + min(largest_award(me), kill_reward(me.level, mob.level, mob.exp))
        return exp / seconds * (1 if risk < USUAL_RISK else 0.01 / risk)

    def _choose_area(self):
        """The one with the best mobs, give or take a whim."""

        def promise(key):
            best = sorted(self._yield(mob, 4) for mob in self.atlas.dwellers[key])[-20:]
            return sum(best) * self.dice.uniform(0.7, 1) * (1.3 if key == self.me.live.area else 1)

        level = self.me.level
        areas = self.source.areas.values()
        wilds = (each for each in areas if not (each.town or each.closed))
        return max((each.key for each in wilds if each.levels[0] <= level), key=promise)

    def _hunt(self, area):
        me, level = self.me, self.me.level
        if me.live.area != area:
            self.go({self.source.areas[area].entry})
        while me.level == level and me.live.area == area:
            self.check_time()
            if self.defend():
                self.loot()
            self.snack()
            if not (mob := self._choose_prey(area)):
                self.go({self.source.areas[area].entry})
                self.idle()
                return
            self.prepare(self.risk(mob.proto))
            if mob.exists:
                self.go({mob.room_key})
                self.get_ready()
            if mob.exists and mob.room is me.room:
                self.attack(mob)
                self.loot()

    def _choose_prey(self, area):
        me, best, most = self.me, None, 0
        for steps, key, _ in self.explore(fetching=False):
            if steps >= DETOUR or (best and steps > 10):
                break
            room = Room.at(key)
            if not room.people_ids or room.proto.area != area or not self._will_see(room):
                continue
            for mob in room.people:
                if not mob.player and not mob.live.bond and notices(me, mob):
                    worth = self._yield(mob.proto, steps)
                    if worth > most and not mob.is_protected:
                        best, most = mob, worth
        return best

    def _will_see(self, room):
        lamp = self.me.worn(Slot.LIGHT)
        return (lamp and is_wholesome(lamp)) or can_see(self.me, room)

    def go(self, rooms):
        """Takes the cart as far as it can, if the way is long."""
        me, source = self.me, self.source
        path = self.path_to(rooms)
        passed = [source.rooms[source.rooms[room].exits[way].to].area for room, way in path]
        stops = [key for key in passed if key in me.player.known_areas and source.areas[key].entry]
        if len(path) > LONG_WALK and stops and stops[-1] != me.live.area:
            area = me.room.area.proto
            at_a_stop = area.town or me.room_key == area.entry or self.do("recall")
            if at_a_stop and me.live.area != stops[-1]:
                self.do(f"travel {stops[-1]}")
        super().go(rooms)

    def _visit(self, fits):
        self.go(self.atlas.rooms_of(fits))
        return next(each for each in self.me.room.people if fits(each.proto))

    def _run_errands(self):
        me = self.me
        if me.player.practices and me.level > self._practised_at:
            self._visit(lambda mob: mob.guild is me.player.class_)
            self.do("practice all")
            self._practised_at = me.level
        dealer = self._visit(lambda mob: mob.shop in (Shop.GENERAL, Shop.BLACK_MARKET))
        for item in self.spare():
            self.act_on_item("sell" if offer(dealer, item) else "junk", item)
        keepers = [each for each in me.room.area.people if each.proto.shop]
        for _ in range(15):
            if not (wish := max(self._wishes(keepers), key=lambda each: each[0], default=None)):
                break
            _, keeper, item = wish
            self.go({keeper.room_key})
            if self.buy(keeper, item):
                self.dress()
            else:
                keepers.remove(keeper)
        self._fill_skin()

    def _wishes(self, keepers):
        """Each ware worth buying, with how much it is wanted."""
        me = self.me
        budget = me.gold - 3 * sum(map(rent_of, billable(me)))
        lamps = [*self.carried(ItemType.LIGHT), *filter(None, [me.worn(Slot.LIGHT)])]
        lacks = {
            ItemType.FOOD: not self.carried(ItemType.FOOD),
            ItemType.LIQUID_CONTAINER: not self.carried(ItemType.LIQUID_CONTAINER),
            ItemType.LIGHT: sum(each.value("hours") % 1000 for each in lamps) < 24,
        }
        for keeper in keepers:
            for item in keeper.inventory:
                if item.type in lacks:
                    cheap = item.proto.cost <= min(budget, 60) and is_wholesome(item)
                    if lacks[item.type] and cheap:
                        yield 100 + item.proto.cost + 100 * (keeper.room is me.room), keeper, item
                elif self._can_keep(item, budget) and (gain := self.upgrade(item)[0]) >= 1:
                    yield gain / max(1, asking_price(item)), keeper, item

    def _can_keep(self, item, budget):
        grade = self.me.level + (4 if item.type is ItemType.WEAPON else 1)
        return item.proto.rent <= gear_rent(grade) and asking_price(item) <= budget

    def _fill_skin(self):
        for skin in self.carried(ItemType.LIQUID_CONTAINER)[:1]:
            if skin.value("drinks") < 2:
                self.go(self.atlas.wells)
                self.act_on_item("fill", skin)

    def _go_to_bed(self):
        try:
            self._visit(lambda mob: mob.shop is Shop.INN)
        except Died:
            raise
        except Setback:
            self.do("quit")
            return
        if self.me.live.held_ids:
            self.do("reclaim")
        self.do("rent")
