"""Brings those who are already in the world up to date with an edit of a mob or an object."""

from collections.abc import Iterable, Iterator

from axefang.game.core.placement import refresh_boosts
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto, Proto, RoomProto
from axefang.game.model.room import Area, Plan, realm
from axefang.game.model.world import world

# What `create_mob` copies from the prototype. The rest is read from it each time.
_COPIED = ("name", "sex", "level", "exp", "gold", "alignment", "abilities", "position")
_POOLS = ("hp", "mana", "moves")


def update_the_living(replaced: Iterable[Proto]) -> None:
    """`replaced` are the earlier forms of records that the library now holds anew."""
    earlier = [each for each in replaced if not isinstance(each, RoomProto)]
    mobs = {each.key: each for each in earlier if isinstance(each, MobProto)}
    keys = {each.key for each in earlier}
    for each in dict.fromkeys(_concerned(keys) if keys else ()):
        old = None if each.live.made_up else mobs.get(each.key)
        if old or any(item.key in keys for item in each.equipment.values()):
            refresh_boosts(each)
        if old:
            _update(each, old, each.proto)


def _concerned(keys: set[str]) -> Iterator[Character]:
    """What the zone file loaded with these records, and whoever is with a player."""
    for area in world().library.area_keys:
        for line, load in Plan.of(area).loads.items():
            names_one = load.mob in keys or any(each.key in keys for each in load.objects)
            if names_one and (mob := Character.find(Area.named(area).spawned.get(line))):
                yield mob
    for player in realm().players:
        yield from (player, *player.followers, *player.room.people)


def _update(mob: Character, old: MobProto, new: MobProto) -> None:
    """What play has changed stays, and a wounded mob keeps its share of its hit points."""
    for name in _COPIED:
        if getattr(mob, name) == getattr(old, name) and not (name == "position" and mob.foe):
            setattr(mob, name, getattr(new, name))
    for pool in _POOLS:
        if (was := getattr(old, pool)) != (now := getattr(new, pool)):
            for name in (pool, f"base_{pool}"):
                setattr(mob, name, round(getattr(mob, name) * now / was) if was else now)
    mob.hp = max(1, mob.hp)
