from axefang.game.args import Args
from axefang.game.commands.sight import show_equipment
from axefang.game.interpreter import command
from axefang.game.messages import Refusal, act
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Position, Slot
from axefang.game.placement import equip, move
from axefang.game.wearing import PLACES, slots_for


@command("wear")
def wear(actor: Character, args: Args) -> None:
    """wear <item>: put something on, in place of what was there. `wear all` fills empty places."""
    if not args.skip("all"):
        item = args.item(actor.inventory)
        _put_on(actor, item, slots_for(item.proto), "wear")
        return
    worn_before = len(actor.worn_ids)
    for item in actor.inventory:
        if free := [slot for slot in slots_for(item.proto) if slot not in actor.worn_ids]:
            _put_on(actor, item, free, "wear")
    if len(actor.worn_ids) == worn_before:
        raise Refusal("You have nothing more to put on.")


@command("wield")
def wield(actor: Character, args: Args) -> None:
    """wield <weapon>: take a weapon in hand."""
    item = args.item(actor.inventory)
    _put_on(actor, item, [slot for slot in slots_for(item.proto) if slot is Slot.WIELDED], "wield")


@command("remove")
def remove(actor: Character, args: Args) -> None:
    """remove <item>: stop wearing, wielding or holding something."""
    for item in args.items(actor.equipment.values(), "You are using nothing like that."):
        _take_off(actor, item)


@command("equipment", position=Position.SLEEPING)
def equipment(actor: Character, args: Args) -> None:
    """equipment: list what you wear, wield and hold."""
    show_equipment(actor, actor, "You are using")


def _put_on(actor: Character, item: Item, slots: list[Slot], verb: str) -> None:
    if not slots:
        raise Refusal(f"You can't {verb} {item.name}.")
    slot = next((slot for slot in slots if slot not in actor.worn_ids), slots[0])
    if displaced := actor.worn(slot):
        _take_off(actor, displaced)
    equip(actor, item, slot)
    act(PLACES[slot].message, actor=actor, item=item)


def _take_off(actor: Character, item: Item) -> None:
    move(item, actor)
    act("{actor} {stop} using {item}.", actor=actor, item=item)
