from axefang.game.commands.sight import show_equipment
from axefang.game.core.messages import Refusal, act, phrase, tell
from axefang.game.fighting.comparing import kind_of, merit, rival
from axefang.game.fighting.dressing import dress_in_best
from axefang.game.fighting.equipment import objection_to_wearing, put_on, take_off
from axefang.game.items.appraisal import shortfall
from axefang.game.items.curses import is_stuck, objection_to_removing
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.items.lights import is_spent
from axefang.game.items.slots import PLACES, slots_for
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Affect, Position, Slot
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command, perform
from axefang.game.parsing.phrases import chosen, named, why_not_carried
from axefang.game.services.shop_labels import label
from axefang.text import Role, capitalized, plain


@command("wear", short="wea", speech=False, mobs=True, orders=True, hints="don dress")
def wear(actor: Character, args: Args) -> None:
    """wear <item>: put something on, in place of what was there.

    `wear all` fills empty places, and replaces whatever you carry something plainly better than.
    """
    if args.peek().partition(".")[0] in ("all", "everything"):
        items = chosen(actor, args.words, actor.inventory, "You have nothing to put on.")
        if not dress_in_best(actor, items):
            raise Refusal("You have nothing more to put on.")
    else:
        _use(actor, args, "wear", *Slot)


@command("wield", short="wi", speech=False, mobs=True, orders=True)
def wield(actor: Character, args: Args) -> None:
    """wield <weapon>: take a weapon in hand. The heavier it is, the more strength it needs."""
    _use(actor, args, "wield", Slot.WIELDED)


@command("hold", "grab", "light", short="ho gra lig", speech=False, mobs=True, orders=True)
def hold(actor: Character, args: Args) -> None:
    """hold <item>: hold up a light, or take a wand, a bow or the like in your other hand.

    A light burns down only where it is dark.
    """
    _use(actor, args, "hold", Slot.LIGHT, Slot.HELD)


@command(
    "remove",
    short="rem",
    speech=False,
    mobs=True,
    orders=True,
    hints="unequip unwield unwear doff undress",
)
def remove(actor: Character, args: Args) -> None:
    """remove <item>: stop wearing, wielding or holding something."""
    worn = list(actor.equipment.values())
    for item in chosen(actor, args.rest().split(), worn, "You are using nothing like that."):
        if objection := objection_to_removing(item):
            tell(actor, objection, role=Role.WARNING)
            continue
        # The paralysed cannot drop things to make room, so they may exceed the carrying limit.
        if not actor.has(Affect.PARALYSIS) and (objection := objection_to_carrying(actor, item)):
            words = plain(phrase(objection, actor, actor=actor, item=item))
            raise Refusal(f"{words} First try: drop")
        take_off(actor, item)


@command("equipment", position=Position.SLEEPING, short="eq", speech=False, motionless=True)
def equipment(actor: Character, args: Args) -> None:
    """equipment: list what you wear, wield and hold. `equip <item>` puts something on."""
    if args:
        perform(actor, f"wear {args.rest()}")
    else:
        show_equipment(actor, actor, "You are using")


@command("compare", short="comp", speech=False, motionless=True)
def compare(actor: Character, args: Args) -> None:
    """compare <item> [another]: weigh up weapons or armour, by default against what you use.

    In a shop, it works on the goods too.
    """
    goods = [item for each in actor.room.people if each.proto.shop for item in each.inventory]
    things = [*actor.inventory, *goods, *actor.equipment.values()]
    item = args.item(things)
    if not kind_of(item):
        raise Refusal("Only weapons and armour can be compared.")
    args.skip("and")
    other = args.item(each for each in things if each is not item) if args else rival(actor, item)
    if other is None:
        raise Refusal(f"You are using nothing else like {item.name}. Name a second thing.")
    if kind_of(other) != kind_of(item):
        raise Refusal("Those are not two of a kind.")
    lead = merit(item, actor) - merit(other, actor)
    verdict = "better than" if lead > 0 else "worse than" if lead < 0 else "as good as"
    template = "{item} looks {verdict} {other}."
    act(template, actor=actor, item=item, verdict=verdict, other=other, to=[actor])
    for each in (item, other) if is_modern() else ():
        tell(actor, f"{capitalized(each.name)}: {label(each)}.", role=Role.DIM)
        if warning := shortfall(actor, each):
            tell(actor, warning, role=Role.WARNING)


def _use(actor: Character, args: Args, verb: str, *allowed: Slot) -> None:
    def suits(item: Item) -> bool:
        return any(slot in allowed for slot in slots_for(item.proto))

    worn = named(actor, args.words, list(actor.equipment.values()))
    missing = "You are already using that." if worn else why_not_carried(actor, args.words)
    # Of several matches, prefer one that fits the slot, and a light that still has fuel.
    carried = sorted(actor.inventory, key=lambda item: (not suits(item), is_spent(item)))
    items = chosen(actor, args.rest().split(), carried, missing, loosely=True)
    used: list[Slot] = []
    for item in items:
        _use_one(actor, item, verb, allowed, used)


def _use_one(
    actor: Character, item: Item, verb: str, allowed: tuple[Slot, ...], used: list[Slot]
) -> None:
    """`used` collects the slots filled by this command, so that `wear 3 rings` stops at two."""
    slots = [slot for slot in slots_for(item.proto) if slot in allowed]
    if not slots:
        advice = " Try: wear" if slots_for(item.proto) else ""
        raise Refusal(f"You can't {verb} {item.name}.{advice}")
    # A ring may take any free finger, but a new weapon replaces the wielded one.
    alike = [slot for slot in slots if PLACES[slot].needs is PLACES[slots[0]].needs]
    if not (alike := [slot for slot in alike if slot not in used]):
        raise Refusal(f"You have nowhere left to {verb} {item.name}.")
    slot = min(alike, key=lambda slot: 1 + is_stuck(old) if (old := actor.worn(slot)) else 0)
    if objection := objection_to_wearing(actor, item, slot):
        raise Refusal(objection)
    put_on(actor, item, slot)
    used.append(slot)
