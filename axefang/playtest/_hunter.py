"""Choosing an area and its prey, and hunting there."""

from collections.abc import Callable
from contextlib import suppress

from axefang.game.characters.experience import kill_reward, largest_award
from axefang.game.core.senses import can_see, notices
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto
from axefang.game.model.room import Room
from axefang.game.model.terms import Slot
from axefang.playtest._bot import TYPING_SECONDS, Died, Setback
from axefang.playtest._looter import is_wholesome
from axefang.playtest._quester import Quester
from axefang.playtest._walker import DETOUR

_USUAL_RISK = 0.5
_LEVELS_APART = 2  # between it and the prey that it looks for
_REST_SECONDS = 40  # from nothing to full, asleep
_NEAR = 10  # steps


class TimeUp(Exception):
    pass


def is_prey(mob: MobProto) -> bool:
    return not (mob.protected or mob.shop or mob.guild or mob.banker or mob.wage)


class Hunter(Quester):
    leaves_at: float | None = None  # in seconds played

    def check_time(self) -> None:
        if self.leaves_at and self.played > self.leaves_at:
            raise TimeUp

    def attempt(self, deed: Callable[[], object]) -> None:
        """Do it if possible. A death or a setback only ends it."""
        try:
            self.check_time()
            if any(each.id in self.me.live.corpse_ids for each in self.me.room.items):
                with self.busy_with("recovering"):
                    self.do("get all corpse")
            self.defend()
            self.get_up()
            deed()
        except Setback:
            with suppress(Died):
                self.wait_a_round()

    def _yield(self, mob: MobProto, steps: int) -> float:
        """Experience for each second of walking, fighting and resting."""
        me = self.me
        if not is_prey(mob) or mob.talk or mob.level > me.level + _LEVELS_APART:
            return 0
        risk = self.risk(mob)
        seconds = TYPING_SECONDS * (steps + 2) + self.seconds_to_kill(mob) + _REST_SECONDS * risk
        exp = mob.hp + min(largest_award(me), kill_reward(me.level, mob.level, mob.exp))
        is_fitting = risk < _USUAL_RISK and mob.level >= me.level - _LEVELS_APART
        return exp / seconds * (1 if is_fitting else 0.01 / max(1, 2 * risk))

    def choose_area(self) -> str:
        """The one with the best mobs, give or take a whim."""

        def promise(key: str) -> float:
            best = sorted(self._yield(mob, 4) for mob in self.atlas.dwellers[key])[-20:]
            return sum(best) * self.dice.uniform(0.7, 1) * (1.3 if key == self.me.live.area else 1)

        areas = [each for each in self.source.areas.values() if not each.closed]
        wilds = [each.key for each in areas if not each.town and each.levels[0] <= self.me.level]
        return max(wilds or [self.me.live.area], key=promise)

    def hunt(self, area: str) -> None:
        """Until a level is gained, or no prey is left."""
        me, level = self.me, self.me.level
        if me.live.area != area:
            self.go({self.atlas.entry(area)})
        while me.level == level and me.live.area == area:
            self.check_time()
            if self.defend():
                self.loot()
            self.snack()
            if not (mob := self._choose_prey(area)):
                self.go({self.atlas.entry(area)})
                self.idle()
                return
            self.prepare(self.risk(mob.proto))
            if mob.exists:
                self.go({mob.room_key})
                self.get_ready()
            if mob.exists and mob.room is me.room:
                self.attack(mob)
                self.loot()

    def _choose_prey(self, area: str) -> Character | None:
        me, best, most = self.me, None, 0.0
        for steps, key, _ in self.explore(fetching=False):
            if steps >= DETOUR or (
                steps > _NEAR and best and best.level >= me.level - _LEVELS_APART
            ):
                break
            if self.source.rooms[key].area != area:
                continue
            room = Room.at(key)
            for mob in room.people if room.people_ids and self._will_see(room) else ():
                if not mob.player and not mob.live.bond:
                    worth = self._yield(mob.proto, steps)
                    if worth > most and notices(me, mob) and not mob.is_protected:
                        best, most = mob, worth
        return best

    def _will_see(self, room: Room) -> bool:
        lamp = self.me.worn(Slot.LIGHT)
        return bool(lamp and is_wholesome(lamp)) or can_see(self.me, room)
