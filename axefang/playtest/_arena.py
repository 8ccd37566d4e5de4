"""Single fights to the death, in a mob's own room and from full health."""

from contextlib import suppress
from typing import NamedTuple

from axefang.game.autoplay import Style
from axefang.game.core.placement import extract, place
from axefang.game.model.prototypes import MobProto
from axefang.game.model.room import Room
from axefang.game.model.terms import GOD_LEVEL, Class
from axefang.game.model.world import world
from axefang.game.rooms.respawn import create_mob
from axefang.game.services.hirelings import MOST_HIRELINGS, enlist
from axefang.playtest._fighter import Fighter
from axefang.playtest._outfit import outfit
from axefang.playtest._seat import Land, Setback


class Bout(NamedTuple):
    won: bool
    seconds: float
    cost: float  # the share of its hit points that the player lost, healed or not
    screen: str


def bout(
    land: Land,
    foe: MobProto,
    class_: Class,
    style: Style,
    seed: int,
    level: int | None = None,
    hirelings: bool = False,
) -> Bout:
    """At the foe's level, unless another is given."""
    bot = Fighter(land, class_, seed, min(level or foe.level, GOD_LEVEL - 1), style)
    bot.flees = False
    with bot.world.bound():
        me = bot.me
        outfit(me)
        room = _cleared(land, foe)
        place(me, room)
        for_hire = [each for each in land.source.mobs.values() if each.wage and hirelings]
        for proto in bot.dice.sample(for_hire, min(len(for_hire), MOST_HIRELINGS)):
            enlist(proto, me)
        with suppress(Setback):
            bot.ward()
        me.mana = me.max_mana
        mob, began, most = create_mob(foe, room), bot.played, me.max_hp
        with suppress(Setback):
            bot.attack(mob)
            while mob.exists and not bot.deaths and bot.played - began < 600:
                place(mob, me.room)  # it fled
                bot.attack(mob)
        return Bout(not mob.exists, bot.played - began, bot.hurt / most, bot.screen)


def _cleared(land: Land, foe: MobProto) -> Room:
    """The foe's room, in an area that has no other mobs and has just been reset."""
    room = Room.at(next(iter(land.atlas.homes[foe.key]), land.source.landmarks.start))
    area = room.area
    for mob in [each for each in area.people if not each.player]:
        extract(mob)
    area.respawn_due = world().now + 60 * area.proto.respawn_minutes
    return room
