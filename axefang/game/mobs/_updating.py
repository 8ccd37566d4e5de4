"""Brings those who are already in the world up to date with an edit of a mob or an object."""

from collections.abc import Iterable, Iterator

from axefang.game.core.placement import refresh_boosts
from axefang.game.mobs import exaggeration, toughness
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto, Proto, RoomProto
from axefang.game.model.room import Area, Plan, realm
from axefang.game.model.ruleset import is_exaggerated, is_named
from axefang.game.model.world import world

# What `create_mob` copies from the prototype. The rest is read from it each time.
_COPIED = ("name", "sex", "level", "exp", "gold", "alignment", "abilities", "position")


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
    if (old.mana, old.moves) != (new.mana, new.moves):
        mob.base_mana, mob.base_moves = new.mana, new.moves
        mob.mana, mob.moves = mob.max_mana, mob.max_moves
    if (old.hp, old.level, is_named(old)) != (new.hp, new.level, is_named(new)):
        share = mob.hp / mob.max_hp
        mob.base_hp = round(new.hp * (exaggeration._HP_TIMES if is_exaggerated(mob) else 1))
        toughness._toughen_again(mob)
        mob.hp = max(1, round(share * mob.max_hp))
