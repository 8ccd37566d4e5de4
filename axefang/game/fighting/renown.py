"""A weapon's record of kills and owners, from which it earns a name and more damage."""

import re
from collections import Counter

from msgspec.structs import replace

from axefang.game.characters.experience import yields_exp
from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.items.refitting import RENOWN_STEPS, refit
from axefang.game.model.character import Character
from axefang.game.model.gear import gear_of, record
from axefang.game.model.ruleset import is_modern, is_named
from axefang.game.model.terms import ItemType, Slot
from axefang.game.model.world import world
from axefang.text import Role, capitalized

_NAMED_RENOWN = 10  # any other kill gives 1
_LEVELS_BELOW = 4  # a foe further below the wielder gives none
_MOST_OWNERS = 5
_MOST_VICTIMS = 6

_TITLES = ("{}'s Regret", "{}'s Correction", "{}'s Bad News", "{}'s Comeuppance", "{}'s Receipt")
_AFTER_NOUN = re.compile(r",| (?:of|in|on|with|from|who|that|the) ")


@hooks.slain.listen
def _credit_weapon(mob: Character, killer: Character) -> None:
    weapon = killer.worn(Slot.WIELDED) if killer.player and is_modern() else None
    if not weapon or weapon.type is not ItemType.WEAPON or not yields_exp(mob):
        return
    old = gear_of(weapon)
    gear = replace(old, kills=old.kills + 1, owners=_with_owner(old.owners, killer.name))
    if mob.exp > 0 and mob.level >= killer.level - _LEVELS_BELOW:
        earned = _NAMED_RENOWN if is_named(mob.proto) else 1
        victims = _with_victim(old.victims, mob.proto.name, earned)
        gear = replace(gear, renown=old.renown + earned, victims=victims)
    if not any(old.renown < step <= gear.renown for step in RENOWN_STEPS):
        record(weapon, gear)
        return
    title, before = gear.title or _title(gear.victims), weapon.name
    refit(weapon, replace(gear, title=title))
    template = (
        "{title} has grown in the telling, and hits harder."
        if old.title
        else "Word has got round about {before}. It is now called {title}, and hits harder."
    )
    act(template, actor=killer, before=before, title=title, role=Role.GOOD)


def _with_owner(owners: tuple[str, ...], name: str) -> tuple[str, ...]:
    """The first owner is never forgotten."""
    if name in owners:
        return owners
    return (*owners[:1], *owners[1:][2 - _MOST_OWNERS :], name)


def _with_victim(victims: dict[str, int], name: str, earned: int) -> dict[str, int]:
    others = Counter({each: total for each, total in victims.items() if each != name})
    return dict(others.most_common(_MOST_VICTIMS - 1)) | {name: victims.get(name, 0) + earned}


def _title(victims: dict[str, int]) -> str:
    chief = max(sorted(victims), key=victims.__getitem__)
    words = _AFTER_NOUN.split(chief)[0].split() or ["nobody"]
    return world().dice.choice(_TITLES).format(capitalized(words[-1][:14]))
