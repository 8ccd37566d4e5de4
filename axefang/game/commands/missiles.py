from collections.abc import Iterator

from axefang.game.characters import proficiency
from axefang.game.core import senses
from axefang.game.core.messages import Refusal, act
from axefang.game.fighting import combat, hostility
from axefang.game.fighting.missiles import Aim, force_of, launch
from axefang.game.fighting.targets import foe_named
from axefang.game.items.alignment import require_service, serves
from axefang.game.items.capacity import objection_to_littering, objection_to_parting_with
from axefang.game.items.locks import is_shut
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Apply, Direction, ItemType, Position, Slot, Wear
from axefang.game.parsing.args import Args, direction_named
from axefang.game.parsing.interpreter import command


@command("shoot", "fire", position=Position.FIGHTING, short="shoo fir", speech=False, mobs=True)
def shoot(actor: Character, args: Args) -> None:
    """shoot [direction] <target>: loose a missile from the bow or sling that you wield or hold.

    A creature shot from the next room comes for you, or takes cover if it cannot.
    Missiles can be picked up again.
    """
    bows = (item for item in _in_hand(actor) if item.type is ItemType.FIRE_WEAPON)
    if (bow := next(bows, None)) is None:
        raise Refusal("You have nothing in hand to shoot with. Try: hold bow")
    require_service(bow, actor)
    quiver = list(_ammunition(actor.belongings, bow.value("ammo")))
    if (missile := max(quiver, key=lambda each: serves(each, actor), default=None)) is None:
        raise Refusal(f"You have nothing left that fits {bow.name}.")
    aim = _aim(actor, args, missile)
    skill = proficiency.proficiency(actor, "archery")
    harm = force_of(bow) + force_of(missile) + actor.bonus(Apply.DAMROLL)
    _announce("shoot", actor, missile, aim)
    launch(actor, missile, aim, harm + harm * skill // 200, to_hit=skill // 20)


@command("throw", position=Position.FIGHTING, short="th", speech=False, repeats=True, mobs=True)
def throw(actor: Character, args: Args) -> None:
    """throw <item> [direction] <target>: hurl something made for it, here or into the next room."""
    things = [*actor.inventory, *_in_hand(actor)]
    way = _direction(args)
    item = args.item(sorted(things, key=lambda each: Wear.THROW not in each.proto.wear))
    if Wear.THROW not in item.proto.wear:
        raise Refusal(f"You can't throw {item.name} to any purpose.")
    aim = _aim(actor, args, item, way)
    _announce("throw", actor, item, aim)
    launch(actor, item, aim, force_of(item) + combat.damage_bonus(actor))


def _in_hand(actor: Character) -> list[Item]:
    return [item for slot in (Slot.WIELDED, Slot.HELD) if (item := actor.worn(slot))]


def _ammunition(items: list[Item], ammo: int) -> Iterator[Item]:
    for item in items:
        fits = item.type is ItemType.MISSILE and item.value("ammo") == ammo
        if fits and not objection_to_parting_with(item):
            yield item
        if not is_shut(item):
            yield from _ammunition(item.items, ammo)


def _direction(args: Args) -> Direction | None:
    """Take out a direction, wherever it stands. In full or as one letter: "do" may be a dog."""
    for word in args.words:
        if (way := direction_named(word)) and word.casefold() in (way, way[0]):
            args.words.remove(word)
            return way
    return None


def _aim(actor: Character, args: Args, missile: Item, way: Direction | None = None) -> Aim:
    if way := way or _direction(args):
        target = foe_named(actor, args, _in_sight(actor, way), "You see nobody like that there.")
    else:
        target = actor.foe if actor.foe and not args else foe_named(actor, args)
    require_service(missile, actor)
    if objection := objection_to_parting_with(missile):
        raise Refusal(objection)
    if objection_to_littering(target.room):
        raise Refusal("There is too much clutter for a clear shot.")
    hostility.require_fair_game(actor, target)
    return Aim(target, None if target.room is actor.room else way)


def _in_sight(actor: Character, way: Direction) -> list[Character]:
    room = actor.room
    if actor.foe:
        raise Refusal("You have trouble enough in here.")
    if way not in room.exits or room.is_closed(way):
        raise Refusal("You have no clear shot that way.")
    there = room.beyond(way)
    if not senses.can_see(actor, there):
        raise Refusal("You can see nothing that way.")
    return [each for each in there.people if senses.notices(actor, each)]


def _announce(verb: str, actor: Character, missile: Item, aim: Aim) -> None:
    template = "{actor} {" + verb + "} {item}" + (" {way}" if aim.way else "") + " at {target}."
    act(template, actor=actor, item=missile, way=aim.way or "", target=aim.target)
