"""A character's life, one call a day: quests and hunting, then shops, the guild and a bed."""

from collections import Counter
from contextlib import suppress
from functools import cached_property

from axefang.game.model.prototypes import Goal
from axefang.game.model.quest_index import Quest, quest_at
from axefang.game.model.terms import Shop
from axefang.game.talents.choosing import levels_due, pair
from axefang.playtest._bot import Died, Setback
from axefang.playtest._hunter import TimeUp
from axefang.playtest._shopper import Shopper

CALL_SECONDS = 20 * 60
_ERRAND_SECONDS = 60  # kept for the end of a call
_TRIES_A_LEVEL = 2  # at one quest or bounty


class Career(Shopper):
    reads = True
    calls = 0
    _goal = 0

    @cached_property
    def _failures(self) -> Counter[tuple[str | Goal, int]]:
        return Counter()

    def play_to(self, level: int, most_hours: float = 100) -> None:
        self._goal = level
        with self.world.bound():
            while self.me.level < level and self.played < most_hours * 3600:
                self._call()

    def seconds_to(self, level: int) -> float:
        return sum(sum(each.seconds.values()) for at, each in self.ledgers.items() if at < level)

    def check_time(self) -> None:
        super().check_time()
        if self.leaves_at and self.me.level >= self._goal:
            raise TimeUp

    def _call(self) -> None:
        self.calls += 1
        self.leaves_at = self.calls * CALL_SECONDS - _ERRAND_SECONDS  # an overrun is made up
        with suppress(TimeUp):
            self.attempt(self._set_out)
            while True:
                self.attempt(self._adventure)
        self.leaves_at = None
        if self.me.level >= self._goal:
            return
        for errand in (self.practise, self.shop, self.forge, self.fill_skin):
            self.attempt(errand)
        while not self.world.departed:
            self.attempt(self._go_to_bed)
        self.call_tomorrow()

    def _set_out(self) -> None:
        if self.me.level > 1:
            self.do("bounties")
        self.hire()

    def _adventure(self) -> None:
        self.dress()
        for level in levels_due(self.me):
            self.do(f"talents {self.dice.choice(pair(self.player.class_, level)).name}")
        task: str | Goal = ""
        began = self.played
        try:
            if quest := self._next_quest():
                task = quest.key
                with self.busy_with("quests"):
                    self.do_quest(quest)
            elif bounty := self._next_bounty():
                task = bounty
                with self.busy_with("bounties"):
                    self._earn(bounty)
            else:
                with self.busy_with("hunting"):
                    self.hunt(self.choose_area())
        except (Setback, TimeUp) as end:
            if isinstance(end, Setback) or self.played - began > CALL_SECONDS / 2:
                self._failures[task, self.me.level] += 1
            raise

    def _next_bounty(self) -> Goal | None:
        unmet = (each.goal for each in self.player.bounties if each.reached < each.goal.count)
        fresh = (each for each in unmet if self._failures[each, self.me.level] < _TRIES_A_LEVEL)
        return next(filter(self._is_up_to, fresh), None)

    def _earn(self, goal: Goal) -> None:
        bounty = next(each for each in self.player.bounties if each.goal == goal)
        for _ in range(2 * goal.count):
            if bounty.reached < goal.count:
                self.pursue(goal)
        if bounty.reached < goal.count:
            raise Setback("the bounty is not met")

    def _next_quest(self) -> Quest | None:
        """One that the bot is up to, and has not outgrown unless others wait on it."""
        me, quests, done = self.me, self.source.quests, self.player.quests_done
        awaited = {key for each in quests.values() for key in each.after}
        fitting = [
            key
            for key, quest in quests.items()
            if key not in done
            and done.issuperset(quest.after)
            and quest.level <= me.level
            and (key in awaited or me.level - quest.level <= 3)
            and self._failures[key, me.level] < _TRIES_A_LEVEL
            and all(map(self._is_up_to, quest.goals))
        ]
        fitting.sort(key=lambda key: (not key.startswith(me.live.area), -quests[key].level))
        return quest_at(fitting[0]) if fitting else None

    def _is_up_to(self, goal: Goal) -> bool:
        keys = goal.kill, *(load.mob for load in self.atlas.sources.get(goal.bring, ()))
        mobs = filter(None, map(self.source.mob, keys))
        return all(mob.shop or self.risk(mob) < self.daring for mob in mobs)

    def _go_to_bed(self) -> None:
        try:
            self.visit(lambda mob: mob.shop is Shop.INN)
        except Died:
            raise
        except Setback:
            self.do("quit")
            return
        if self.me.live.held_ids:
            self.do("reclaim")
        self.do("rent")
        if not self.world.departed:
            self.do("quit")
