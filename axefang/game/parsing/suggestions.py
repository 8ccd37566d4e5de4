"""The likely commands for a thing, for a screen on which it can be tapped."""

from collections.abc import Sequence

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemType, Wear
from axefang.game.parsing.nouns import word_among

_USES = {
    ItemType.WEAPON: "wield",
    ItemType.FIRE_WEAPON: "wield",
    ItemType.LIGHT: "hold",
    ItemType.WAND: "hold",
    ItemType.STAFF: "hold",
    ItemType.ARMOR: "wear",
    ItemType.WORN: "wear",
    ItemType.POTION: "quaff",
    ItemType.SCROLL: "recite",
    ItemType.FOOD: "eat",
    ItemType.LIQUID_CONTAINER: "drink",
    ItemType.NOTE: "read",
}


def for_person(viewer: Character, other: Character, among: Sequence[Character]) -> list[str]:
    if other.player:
        return [f"{verb} {other.name}" for verb in ("look", "follow")] + [f"tell {other.name} "]
    proto = other.proto
    hires = proto.wage and not other.live.bond
    trades = {"list": proto.shop, "practice": proto.guild, "balance": proto.banker, "hire": hires}
    verbs = ["talk", "look"] + ["sizeup", "kill"] * (not other.is_protected)
    if not (other.is_protected or proto.talk or proto.triggers or other.live.bond):
        verbs.reverse()  # it has nothing to say
    word = word_among(viewer, other, among)
    return [verb for verb, fits in trades.items() if fits] + [f"{verb} {word}" for verb in verbs]


def for_item(viewer: Character, item: Item, among: Sequence[Item], carried: bool) -> list[str]:
    if carried:
        at_shop = any(each.key and each.proto.shop for each in viewer.room.people)
        verbs = [_USES.get(item.type), "look", at_shop and "sell", "drop"]
    else:
        verbs = [
            bool(item.item_ids) and "loot",
            Wear.TAKE in item.proto.wear and "get",
            item.type is ItemType.LIQUID_CONTAINER and "drink",
            "look",
        ]
    word = word_among(viewer, item, among)
    return [f"{verb} {word}" for verb in verbs if verb]
