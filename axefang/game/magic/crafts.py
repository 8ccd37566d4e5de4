"""Spells that make and change things. Nothing that they do adds to a price."""

from axefang.game.core.messages import Refusal
from axefang.game.core.placement import create_item, move, refresh_boosts
from axefang.game.core.senses import is_outdoors
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.model.terms import Apply, ItemFlag, ItemType, Wear
from axefang.game.rooms.weather import Sky, sky, will_sky

WATER = 0  # its index in the list of liquids


def create_food(cast: Cast) -> None:
    """Makes a filling loaf, which no shop will pay for."""
    caster = cast.caster
    loaf = create_item(
        "",
        caster.room,
        name="a plausible loaf",
        keywords="bread food",
        description="It has a crust, a smell and no baker.",
        type=ItemType.FOOD,
        wear=[Wear.TAKE],
        values=[24, 0, 0, 0],
        weight=1,
    )
    if not objection_to_carrying(caster, loaf):
        move(loaf, caster)
    cast.show("{actor} {describe} {item} until it is there.", item=loaf)


def create_water(cast: Cast) -> None:
    """Fills a drink container that is empty or holds water."""
    vessel = cast.item
    if vessel.type is not ItemType.LIQUID_CONTAINER:
        raise Refusal("That will not hold water.")
    if vessel.value("drinks") <= 0:
        vessel.set_value("poisoned", 0)
    elif vessel.value("liquid") != WATER:
        raise Refusal("There is something else in it. Try: pour")
    vessel.set_value("liquid", WATER)
    vessel.set_value("drinks", max(0, vessel.value("capacity")))
    cast.show("{target} fills with water.")


def enchant_weapon(cast: Cast) -> None:
    """Gives a weapon without magic +1 to hit and to damage for good, or +2 from level 18.
    Its price does not change."""
    weapon = cast.item
    if weapon.type not in (ItemType.WEAPON, ItemType.FIRE_WEAPON):
        raise Refusal("That is no weapon.")
    if ItemFlag.MAGIC in weapon.flags:
        raise Refusal("It has all the magic that it can hold.")
    applies, edge = weapon.proto.applies, 2 if cast.level >= 18 else 1
    keener = {each: max(edge, applies.get(each, 0)) for each in (Apply.HITROLL, Apply.DAMROLL)}
    weapon.alter(applies=applies | keener, flags=weapon.flags | {ItemFlag.MAGIC})
    refresh_boosts(cast.caster)
    cast.show("A blue line runs down {target}, and stays.")


def control_weather(cast: Cast) -> None:
    """Clears the sky or brings on a storm, from outdoors: cast control weather better, or
    cast control weather worse."""
    wish = cast.words.casefold() or ("better" if sky() >= Sky.RAINING else "worse")
    if not (better := "better".startswith(wish)) and not "worse".startswith(wish):
        raise Refusal("The weather can get better or worse.")
    if not is_outdoors(cast.caster.room):
        raise Refusal("The sky cannot hear you from in here.")
    will_sky(Sky.CLEAR if better else Sky.STORMY)
    cast.show("{actor} {forecast} {what}, and {are} right.", what="calm" if better else "a storm")


SPELLS = (
    Spell(11, "control weather", 25, Aim.WORDS, control_weather, mage=10, cleric=13),
    Spell(12, "create food", 5, Aim.SELF, create_food, cleric=3),
    Spell(13, "create water", 5, Aim.ITEM, create_water, cleric=2),
    Spell(24, "enchant weapon", 100, Aim.ITEM, enchant_weapon, mage=12),
)
