"""Which things go where on a body."""

from typing import NamedTuple

from axefang.game.model.prototypes import ObjProto
from axefang.game.model.terms import ItemType, Slot, Wear


class Place(NamedTuple):
    needs: Wear | None
    label: str
    message: str


def _worn(needs: Wear, label: str, where: str) -> Place:
    return Place(needs, label, "{actor} {wear} {item} " + where + ".")


# In the order in which `wear` tries them.
PLACES = {
    Slot.LIGHT: Place(None, "light", "{actor} {light} {item} and {hold} it up."),
    Slot.WIELDED: Place(Wear.WIELD, "wielded", "{actor} {wield} {item}."),
    Slot.SHIELD: Place(Wear.SHIELD, "shield", "{actor} {strap} on {item}."),
    Slot.HEAD: _worn(Wear.HEAD, "head", "on {actor:his} head"),
    Slot.NECK: _worn(Wear.NECK, "neck", "round {actor:his} neck"),
    Slot.THROAT: _worn(Wear.NECK, "neck", "at {actor:his} throat"),
    Slot.BODY: _worn(Wear.BODY, "body", "on {actor:his} body"),
    Slot.ABOUT: _worn(Wear.ABOUT, "about body", "about {actor:his} shoulders"),
    Slot.ARMS: _worn(Wear.ARMS, "arms", "on {actor:his} arms"),
    Slot.LEFT_WRIST: _worn(Wear.WRIST, "wrist", "on {actor:his} left wrist"),
    Slot.RIGHT_WRIST: _worn(Wear.WRIST, "wrist", "on {actor:his} right wrist"),
    Slot.HANDS: _worn(Wear.HANDS, "hands", "on {actor:his} hands"),
    Slot.LEFT_FINGER: _worn(Wear.FINGER, "finger", "on {actor:his} left hand"),
    Slot.RIGHT_FINGER: _worn(Wear.FINGER, "finger", "on {actor:his} right hand"),
    Slot.WAIST: _worn(Wear.WAIST, "waist", "round {actor:his} waist"),
    Slot.LEGS: _worn(Wear.LEGS, "legs", "on {actor:his} legs"),
    Slot.FEET: _worn(Wear.FEET, "feet", "on {actor:his} feet"),
    Slot.HELD: Place(Wear.HOLD, "held", "{actor} {hold} {item}."),
}


def slots_for(proto: ObjProto) -> list[Slot]:
    if proto.type is ItemType.LIGHT:
        return [Slot.LIGHT]
    return [slot for slot, place in PLACES.items() if place.needs in proto.wear]


def like_the_first(slots: list[Slot]) -> list[Slot]:
    """Both fingers for a ring, but not the off hand for a sword that could also be held."""
    return [slot for slot in slots if PLACES[slot].needs is PLACES[slots[0]].needs]
