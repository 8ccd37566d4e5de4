"""Fights to the death, in a mob's own room and with nobody else about."""

from contextlib import suppress
from typing import NamedTuple

from axefang.game.autoplay import ATTENTIVE, Style
from axefang.game.core.placement import destroy, extract, place
from axefang.game.core.senses import notices
from axefang.game.fighting.combat import engage
from axefang.game.mobs.toughness import toughen
from axefang.game.model.prototypes import MobProto
from axefang.game.model.room import Room
from axefang.game.model.terms import GOD_LEVEL, Class
from axefang.game.rooms.respawn import create_mob
from axefang.game.services.hirelings import MOST_HIRELINGS, enlist
from axefang.game.talents.choosing import choose
from axefang.game.talents.table import Talent
from axefang.playtest._bot import Land, Setback
from axefang.playtest._fighter import Fighter
from axefang.playtest._outfit import outfit

_LONGEST = 600  # seconds of one fight
_WALK_SECONDS = 6  # between two
_DEATH_SECONDS = 120  # to come back from the morgue


class Bout(NamedTuple):
    won: bool
    seconds: float
    cost: float  # the share of its hit points that the player lost, healed or not
    screen: str


class _ArenaBot(Fighter):
    flees, keeps_level = False, True

    def enter(self, foe: MobProto) -> None:
        """Go to the foe's room, in an area cleared of other mobs."""
        self.ring = Room.at(next(iter(self.atlas.homes[foe.key]), self.source.landmarks.start))
        for mob in [each for each in self.ring.area.people if not each.player]:
            extract(mob)
        outfit(self.me)
        place(self.me, self.ring)

    def face(self, foe: MobProto) -> bool:
        """Returns whether it won."""
        me, began, deaths, area = self.me, self.played, len(self.deaths), self.ring.area
        mob = create_mob(foe, self.ring)
        toughen(mob)
        if not notices(me, mob):
            engage(mob, me)
        with suppress(Setback):
            while mob.exists and self.played - began < _LONGEST:
                area.respawn_due = self.world.now + 60 * area.proto.respawn_minutes
                if mob.room is not me.room:  # it fled, or wandered off
                    place(mob, me.room)
                self.get_ready()
                if mob.room is me.room:
                    self.attack(mob)
        if not mob.exists:
            return len(self.deaths) == deaths
        extract(mob)
        return False


def bout(
    land: Land,
    foe: MobProto,
    class_: Class,
    style: Style,
    seed: int,
    level: int | None = None,
    hirelings: bool = False,
) -> Bout:
    """One fight from full health, at the foe's level unless another is given."""
    bot = _ArenaBot(land, class_, seed, min(level or foe.level, GOD_LEVEL - 1), style)
    with bot.world.bound():
        me = bot.me
        bot.enter(foe)
        for_hire = [each for each in land.source.mobs.values() if each.wage and hirelings]
        for proto in bot.dice.sample(for_hire, min(len(for_hire), MOST_HIRELINGS)):
            enlist(proto, me)
        if style.answer_seconds is not None:
            with suppress(Setback):
                bot.ward()
        me.mana, began, most = me.max_mana, bot.played, me.max_hp
        won = bot.face(foe)
        return Bout(won, bot.played - began, bot.hurt / most, bot.screen)


def seconds_to_beat(
    land: Land, foes: list[MobProto], class_: Class, level: int, talent: Talent, seed: int
) -> float:
    """All of these in turn, with the walking, resting and dying that it takes."""
    bot = _ArenaBot(land, class_, seed, level, ATTENTIVE)
    with bot.world.bound():
        me = bot.me
        bot.enter(foes[0])
        choose(me, talent)
        for foe in foes:
            with suppress(Setback):
                bot.wait(_WALK_SECONDS)
                bot.prepare(bot.risk(foe))
            if not bot.face(foe):
                bot.played += _DEATH_SECONDS
                outfit(me)
                place(me, bot.ring)
            bot.raise_servant()
            for item in [*me.inventory, *bot.ring.items]:
                destroy(item)
    return bot.played
