"""Resolves the words after a spell's name to its targets."""

from axefang.game.core.messages import Refusal
from axefang.game.fighting.hostility import require_fair_game
from axefang.game.fighting.targets import foe_named, friend_named
from axefang.game.magic.servants import is_remains
from axefang.game.magic.spell import Aim, Target, enemies_of, friends_of
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.parsing.args import Args

_NO_CORPSE = "That takes a monster's corpse, lying here."
_FITS: dict[Aim, type | tuple[type, ...]] = {
    Aim.FOE: Character,
    Aim.FRIEND: Character,
    Aim.ANYONE: Character,
    Aim.FRIEND_OR_ITEM: (Character, Item),
    Aim.ITEM: Item,
    Aim.CORPSE: Item,
    Aim.WORDS: str,
}


def targets_named(aim: Aim, caster: Character, words: str) -> list[Target]:
    target = _named(aim, caster, Args(caster, words)) if words and aim in _FITS else None
    if aim is Aim.FOE and target is caster:
        raise Refusal("Aim that at someone else.")
    return targets_given(aim, caster, target)


def targets_given(aim: Aim, caster: Character, target: Target | None) -> list[Target]:
    """Checks a target, or without one picks the natural one."""
    if aim is Aim.FOES:
        if enemies := enemies_of(caster):
            return [*enemies]
        raise Refusal("There is no enemy here.")
    if aim is Aim.PARTY:
        return [*friends_of(caster)]
    if aim is Aim.SELF:
        return [target if isinstance(target, Character) else caster]
    if target is None or not isinstance(target, _FITS[aim]):
        target = _natural(aim, caster)
    _check(aim, caster, target)
    return [target]


def _named(aim: Aim, caster: Character, args: Args) -> Target:
    if aim is Aim.WORDS:
        return args.rest()
    if aim is Aim.ITEM:
        return args.item(caster.belongings)
    if aim is Aim.CORPSE:
        return args.item(filter(is_remains, caster.room.items), _NO_CORPSE)
    try:
        if aim is Aim.ANYONE:
            return args.character(caster.room.people)
        return (foe_named if aim is Aim.FOE else friend_named)(caster, args)
    except Refusal:
        if aim is Aim.FRIEND_OR_ITEM:
            return args.item(caster.belongings, "You see nobody and nothing like that.")
        raise


def _natural(aim: Aim, caster: Character) -> Target:
    if aim is Aim.FOE:
        if foe := caster.foe:
            return foe
        raise Refusal("At whom? Name your target last.")
    if aim is Aim.ITEM:
        raise Refusal("On what? Name something that you carry, last.")
    if aim is Aim.CORPSE:
        if corpses := list(filter(is_remains, caster.room.items)):
            return corpses[-1]
        raise Refusal(_NO_CORPSE)
    return "" if aim is Aim.WORDS else caster


def _check(aim: Aim, caster: Character, target: Target) -> None:
    if aim is Aim.CORPSE and not (isinstance(target, Item) and is_remains(target)):
        raise Refusal(_NO_CORPSE)
    if not isinstance(target, Character) or target is caster:
        return
    if aim is Aim.FOE:
        require_fair_game(caster, target)
    # Or a monster could be healed to be hurt again, and a shopkeeper made invisible.
    helps = aim in (Aim.FRIEND, Aim.FRIEND_OR_ITEM)
    if helps and caster.player and not caster.is_god and not target.master.player:
        raise Refusal("That spell is for players and those who serve them.")
