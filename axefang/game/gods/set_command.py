"""Changing one stat of a live character or item."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from axefang.game.characters.experience import EXPERIENCE
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.core.placement import refresh_boosts
from axefang.game.fighting.combat import get_up
from axefang.game.gods.lookup import items_at_hand, pick, subject
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.room import realm
from axefang.game.model.terms import GOD_LEVEL, Attack, Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command
from axefang.text import capitalized

_AMOUNT, _WEALTH, _VALUE = 65_535, 2_000_000_000, 32_767
_ABILITIES = ("strength", "dexterity", "intelligence", "wisdom", "constitution")
_VALUE_RANGES = {
    "hours": (-1, _VALUE),  # a light with -1 never burns out
    "armor": (-100, 100),
    "attack": (0, len(Attack) - 1),
    "dice": (0, 100),
    "level": (0, GOD_LEVEL),
    "poisoned": (0, 1),
}


class Field(NamedTuple):
    part: str  # where it is kept: "body", "player", "abilities", "proto" or "values"
    attribute: str
    low: int
    high: int


def _body_fields(body: Character) -> dict[str, Field]:
    fields = {
        "hp": Field("body", "hp", 1, body.max_hp),
        "mana": Field("body", "mana", 0, body.max_mana),
        "moves": Field("body", "moves", 0, body.max_moves),
        "maxhp": Field("body", "base_hp", 1, _AMOUNT),
        "maxmana": Field("body", "base_mana", 0, _AMOUNT),
        "maxmoves": Field("body", "base_moves", 1, _AMOUNT),
        "gold": Field("body", "gold", 0, _WEALTH),
        "alignment": Field("body", "alignment", -1000, 1000),
        **{name: Field("abilities", name, 3, 25) for name in _ABILITIES},
    }
    if not body.player:
        return fields | {
            "level": Field("body", "level", 1, GOD_LEVEL),
            "exp": Field("body", "exp", 0, _WEALTH),
        }
    # A player's level changes only through `advance`, so experience stays within it.
    most_exp = _WEALTH if body.is_god else EXPERIENCE[body.level + 1] - 1
    return fields | {
        "exp": Field("body", "exp", EXPERIENCE[body.level], most_exp),
        "bank": Field("player", "bank", 0, _WEALTH),
        "practices": Field("player", "practices", 0, 1000),
        **{name: Field("player", name, 0, 100) for name in ("food", "drink", "drunk")},
    }


def _item_fields(item: Item) -> dict[str, Field]:
    values = filter(None, VALUE_NAMES.get(item.type, ()))
    return {
        "weight": Field("proto", "weight", 0, _AMOUNT),
        "cost": Field("proto", "cost", 0, _WEALTH),
        "rent": Field("proto", "rent", 0, _WEALTH),
        **{name: Field("values", name, *_VALUE_RANGES.get(name, (0, _VALUE))) for name in values},
    }


@command("set", position=Position.DEAD, rank=Rank.SYSOP, speech=False)
def set_figure(actor: Character, args: Args) -> None:
    """set <who | item> [<field> <number>]: change a figure of one player, mob or item.

    Without a field, it lists the fields and their ranges. The prototype is not changed.
    """
    thing = _thing(actor, args)
    fields = _item_fields(thing) if isinstance(thing, Item) else _body_fields(thing)
    if not args:
        rows = [(name, f"{_read(thing, each):,}", _range(each)) for name, each in fields.items()]
        send(actor, table(capitalized(thing.name), rows, ["Field", "Now", "Range"]))
        return
    word = args.word().casefold()
    fitting = [word] if word in fields else [name for name in fields if name.startswith(word)]
    if len(fitting) != 1:
        raise Refusal(f"Choose one of these fields: {', '.join(fitting or fields)}.")
    name, field = fitting[0], fields[fitting[0]]
    typed = args.rest().replace(",", "")
    if not re.fullmatch(r"-?[0-9]{1,12}", typed) or not field.low <= int(typed) <= field.high:
        raise Refusal(f"For {name}, give a number from {_range(field)}.")
    was, number = _read(thing, field), int(typed)
    if isinstance(thing, Item):
        _write_item(thing, field, number)
    else:
        _write_body(thing, field, number)
    tell(actor, f"{capitalized(thing.name)}: {name} was {was:,}, and is now {number:,}.")


def _thing(god: Character, args: Args) -> Character | Item:
    word = args.peek()
    is_someone = word == "me" or realm().player(word) or pick(Args(god, word), god.room.people)
    if not is_someone and (item := pick(Args(god, word), items_at_hand(god))):
        args.word()
        return item
    return subject(god, args)


def _range(field: Field) -> str:
    return f"{field.low:,} to {field.high:,}"


def _read(thing: Character | Item, field: Field) -> int:
    if isinstance(thing, Item) and field.part == "values":
        return thing.value(field.attribute)
    return int(getattr(getattr(thing, field.part, thing), field.attribute))


def _write_item(item: Item, field: Field, number: int) -> None:
    if field.part == "values":
        item.set_value(field.attribute, number)
    else:
        item.alter(**{field.attribute: number})
    if isinstance(wearer := item.holder, Character):
        refresh_boosts(wearer)


def _write_body(body: Character, field: Field, number: int) -> None:
    if field.part == "abilities":
        body.abilities = replace(body.abilities, **{field.attribute: number})
    else:
        setattr(body.player if field.part == "player" else body, field.attribute, number)
    body.hp, body.mana = min(body.hp, body.max_hp), min(body.mana, body.max_mana)
    body.moves = min(body.moves, body.max_moves)
    if field.attribute == "hp" and body.position.below(Position.SLEEPING):
        get_up(body)
