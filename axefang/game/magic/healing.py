"""Spells that heal and cure."""

from axefang.game.characters import effects
from axefang.game.core.messages import Refusal
from axefang.game.items.curses import cursed, lift_curse
from axefang.game.magic.spell import Aim, Cast, Spell
from axefang.game.magic.templates import Cure, Heal
from axefang.game.model.item import Item
from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.terms import Affect, ItemType

_AILMENTS = (Affect.BLIND, Affect.POISON, Affect.CURSE, Affect.FEAR, Affect.PARALYSIS)


def is_tainted(item: Item) -> bool:
    return "poisoned" in VALUE_NAMES.get(item.type, ()) and bool(item.value("poisoned"))


def refresh(cast: Cast) -> None:
    """Gives back 40 moves, and 2 more a level."""
    subject = cast.subject
    subject.moves = min(subject.max_moves, subject.moves + 40 + 2 * cast.level)
    cast.show("The miles go out of {target:'s} legs.")


def remove_poison(cast: Cast) -> None:
    """Draws the poison from a person, or from food or drink."""
    if not isinstance(cast.target, Item):
        Cure(Affect.POISON, "poison")(cast)
    elif is_tainted(cast.item) and cast.item.type is not ItemType.TRAP:
        cast.item.set_value("poisoned", 0)
        cast.show("A green steam rises from {target}.")
    else:
        raise Refusal("There is no poison to draw from that.")


def remove_curse(cast: Cast) -> None:
    """Lifts a curse, and frees things that cannot be dropped or removed: one, or all."""
    target = cast.target
    things = [target] if isinstance(target, Item) else cast.subject.belongings
    stuck = cursed(things)
    lifted = not isinstance(target, Item) and effects.cure(cast.subject, Affect.CURSE)
    if not stuck and not lifted:
        raise Refusal("You find no curse that will lift.")
    if lifted:
        cast.show("The curse lifts from {target}.")
    for item in stuck:
        lift_curse(item)
        cast.show("{item} loses its grip.", item=item)


# fmt: off
SPELLS = (
    Spell(16, "cure light", 10, Aim.FRIEND, cleric=1, knight=9, work=Heal(
        7, 1, "{target:'s} cuts close.")),
    Spell(77, "cure serious", 15, Aim.FRIEND, cleric=5, knight=17, work=Heal(
        16, 1, "{target:'s} wounds draw together.")),
    Spell(15, "cure critic", 20, Aim.FRIEND, cleric=9, work=Heal(
        22, 2, "{target:'s} bones knit.")),
    Spell(28, "heal", 40, Aim.FRIEND, cleric=14, work=Heal(
        60, 3, "Warmth floods through {target}.", (Affect.BLIND,))),
    Spell(74, "party heal", 45, Aim.PARTY, cleric=16, work=Heal(
        30, 2, "A warm wind mends {target}.")),
    Spell(85, "restoration", 60, Aim.FRIEND, cleric=24, work=Heal(
        130, 4, "It turns out that {target} {were} hardly hurt.", _AILMENTS)),
    Spell(14, "cure blind", 5, Aim.FRIEND, Cure(Affect.BLIND, "blindness"), cleric=4),
    Spell(43, "remove poison", 5, Aim.FRIEND_OR_ITEM, remove_poison, cleric=9),
    Spell(35, "remove curse", 10, Aim.FRIEND_OR_ITEM, remove_curse, cleric=12),
    Spell(64, "refresh", 10, Aim.FRIEND, refresh, cleric=3, mage=5),
)
# fmt: on
