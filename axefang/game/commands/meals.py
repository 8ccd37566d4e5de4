from axefang.game.characters import effects
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, tell
from axefang.game.core.placement import destroy
from axefang.game.core.senses import sees
from axefang.game.items.alignment import require_service
from axefang.game.items.capacity import objection_to_handling, objection_to_parting_with
from axefang.game.items.liquids import decant, draw, is_dry, is_fountain, liquid_in, space_in
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemType
from axefang.game.model.traits import RACES
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command, perform
from axefang.game.parsing.phrases import chosen, why_not_carried
from axefang.text import capitalized

HOURS_A_POINT = 4  # so that one meal and one drink last about a call
FULL = 100
SATED = 90  # above this, a character is too full to eat or drink
POISON_HOURS = 6

_NO_FOOD = "You have no food. Pubs sell it: try list, then buy."
_NO_VESSEL = "You see nothing like that to hold a drink."


@command("eat", speech=False, mobs=True, orders=True)
def eat(actor: Character, args: Args) -> None:
    """eat [food]: eat something that you carry. An ogre can eat nearly anything."""
    food = [item for item in actor.inventory if item.type is ItemType.FOOD and sees(actor, item)]
    if args.peek() in ("all", "everything") or args.fits(food):
        meal = chosen(actor, args.words, food, _NO_FOOD, loosely=True)
    elif args and args.peek() not in ("food", "something"):
        meal = args.items(actor.inventory, why_not_carried(actor, args.words))
    elif not (meal := food[:1]):
        raise Refusal(_NO_FOOD)
    for item in meal:
        _swallow(actor, item)


def _swallow(actor: Character, item: Item) -> None:
    require_service(item, actor)
    is_food = item.type is ItemType.FOOD
    if not is_food:
        _require_edible(actor, item)
    if actor.player and actor.player.food > SATED:
        raise Refusal("You are too full to eat.")
    if hooks.attempt(actor, hooks.Deed("consume", item)).blocked:
        return
    act("{actor} {eat} {item}.", actor=actor, item=item)
    _nourish(actor, food=item.value("hours") if is_food else max(1, item.weight))
    if is_food and item.value("poisoned"):
        effects.poison(actor, POISON_HOURS)
    destroy(item)


@command("drink", short="dr", speech=False, repeats=True, mobs=True, orders=True)
def drink(actor: Character, args: Args) -> None:
    """drink [vessel]: take a swallow. By itself, it finds a fountain or something you carry."""
    vessels = _vessels(actor)
    wet = sorted((each for each in vessels if not is_dry(each)), key=lambda v: not is_fountain(v))
    if args:
        by_liquid = [each for each in wet if answers_to(liquid_in(each).name, args.words)]
        found = args.find(vessels) or by_liquid
        if not found and args.fits(i for i in actor.belongings if i.type is ItemType.POTION):
            perform(actor, f"quaff {args.rest()}")
            return
    else:
        found = [each for each in wet if is_fountain(each) or each.holder is actor]
    if not found:
        raise Refusal(
            "You see nothing like that to drink." if args else "You see nothing to drink."
        )
    vessel = found[0]
    require_service(vessel, actor)
    _require_wet(vessel)
    liquid = liquid_in(vessel)
    if player := actor.player:
        if liquid.drunk > 0 and player.drunk > SATED:
            raise Refusal("You raise it, and miss your mouth.")
        if liquid.drunk == 0 and liquid.drink > 0 and player.drink > SATED:
            raise Refusal("You are not thirsty.")
    if hooks.attempt(actor, hooks.Deed("consume", vessel)).blocked:
        return
    act("{actor} {drink} {liquid} from {item}.", actor=actor, liquid=liquid.name, item=vessel)
    _nourish(actor, liquid.food, liquid.drink, liquid.drunk)
    if vessel.value("poisoned"):
        effects.poison(actor, POISON_HOURS)
    draw(vessel, 1)
    if is_dry(vessel):
        tell(actor, "That was the last of it. At a fountain, try: fill")


@command("fill", short="fi", speech=False)
def fill(actor: Character, args: Args) -> None:
    """fill <vessel> [source]: fill something that you carry, from a fountain or another vessel."""
    vessels = _vessels(actor)
    filled = args.items([each for each in vessels if each.holder is actor], _NO_VESSEL)
    others = [each for each in vessels if each not in filled]
    args.skip("up")
    by_liquid = [each for each in others if answers_to(liquid_in(each).name, args.words[-1:])]
    if args and (args.fits(others) or not by_liquid):
        source: Item | None = args.item(others, _NO_VESSEL)
    else:
        source = next(filter(is_fountain, by_liquid or others), None)
    if source is None:
        raise Refusal("There is no fountain here.")
    for vessel in [each for each in filled if space_in(each)] or filled:
        _decant(actor, source, vessel)


@command("pour", short="po", speech=False)
def pour(actor: Character, args: Args) -> None:
    """pour <vessel> [another]: empty something that you carry, on the ground or into another."""
    vessels = _vessels(actor)
    args.skip("out")
    source = args.item([each for each in vessels if each.holder is actor], _NO_VESSEL)
    if args and not args.skip("out"):
        _decant(actor, source, args.item([v for v in vessels if v is not source], _NO_VESSEL))
        return
    _require_wet(source)
    liquid = liquid_in(source).name
    act("{actor} {pour} the {liquid} out of {item}.", actor=actor, liquid=liquid, item=source)
    draw(source, source.value("drinks"))


def _vessels(actor: Character) -> list[Item]:
    return [
        item
        for item in [*actor.belongings, *actor.room.items]
        if item.type is ItemType.LIQUID_CONTAINER
        and sees(actor, item)
        and not objection_to_handling(actor, item)
    ]


def _decant(actor: Character, source: Item, vessel: Item) -> None:
    _require_wet(source)
    if not is_dry(vessel) and liquid_in(vessel) != liquid_in(source):
        raise Refusal(f"There is {liquid_in(vessel).name} in {vessel.name}. First try: pour")
    if not space_in(vessel):
        raise Refusal(f"{capitalized(vessel.name)} is full.")
    decant(source, vessel)
    template = "{actor} {fill} {item} with {liquid} from {source}."
    act(template, actor=actor, item=vessel, liquid=liquid_in(vessel).name, source=source)


def _require_wet(vessel: Item) -> None:
    if is_dry(vessel):
        raise Refusal(f"{capitalized(vessel.name)} is empty. At a fountain, try: fill")


def _require_edible(actor: Character, item: Item) -> None:
    if not (actor.player and RACES[actor.player.race].eats_anything) or item.proto.owner:
        raise Refusal(f"You can't eat {item.name}.")
    if objection := objection_to_parting_with(item):
        raise Refusal(objection)
    if item.item_ids:
        raise Refusal(f"{capitalized(item.name)} has things in it. Even you have manners.")


def _nourish(actor: Character, food: int, drink: int = 0, drunk: int = 0) -> None:
    if player := actor.player:
        player.food = _topped_up(player.food, food)
        player.drink = _topped_up(player.drink, drink)
        player.drunk = _topped_up(player.drunk, drunk)


def _topped_up(hours: int, points: int) -> int:
    return max(0, min(FULL, hours + HOURS_A_POINT * points))
