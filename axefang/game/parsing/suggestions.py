"""The likely commands for a thing, for a screen on which it can be tapped."""

import re
from collections.abc import Sequence
from typing import TypeVar

from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import ItemType, Wear
from axefang.game.parsing.args import Args

_Thing = TypeVar("_Thing", Character, Item)

_EPITHET = re.compile(r",| (?:of|with|in|from) ")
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
    word = _word_for(viewer, other, proto.keywords, among)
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
    word = word_for_item(viewer, item, among)
    return [f"{verb} {word}" for verb in verbs if verb]


def word_for_item(viewer: Character, item: Item, among: Sequence[Item]) -> str:
    return _word_for(viewer, item, item.keywords, among)


def _word_for(viewer: Character, thing: _Thing, keywords: str, among: Sequence[_Thing]) -> str:
    """Only letters and digits, so that a builder's name for it cannot add a command."""
    noun_first = re.findall(r"[^\W_]+", _EPITHET.split(thing.name)[0])[::-1]
    found = noun_first + re.findall(r"[^\W_]+", keywords)
    words: list[str] = [each.casefold() for each in found] or ["it"]
    numbered: list[str] = [f"{place}.{words[0]}" for place in range(2, len(among) + 1)]
    tried = [words[0], *(each for each in words[1:] if len(each) > 3), *numbered]
    return next((it for it in tried if Args(viewer, it).named_by_all(among) == [thing]), words[0])
