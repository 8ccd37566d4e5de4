"""A plot as the rules see it: its rooms, its foes at each size, and the lent hero."""

from typing import NamedTuple

from msgspec.structs import replace

from axefang.game.model.character import Character
from axefang.game.model.level_stats import dice_averaging, mob_figures
from axefang.game.model.prototypes import (
    Abilities,
    AreaProto,
    Exit,
    Landmarks,
    MobProto,
    RoomProto,
    Special,
)
from axefang.game.model.room import Room
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import Act, Attack, Class, ItemType, Race, Sex, Slot
from axefang.game.players.autoloot import AUTOLOOT
from axefang.game.players.creation import Choices, new_character
from axefang.game.private.copies import admit, copy_of
from axefang.game.private.library import PrivateLibrary
from axefang.game.private.runner import HERO_NODE
from axefang.game.specials.repertoire import specials_of
from axefang.game.tales.parts import Foe
from axefang.game.tales.plot import Kind, Plot

HERO_HP = 100

# The hero's and every foe's. Rules raise floats to the power of a difference in level, which
# platforms may round differently unless it is 0.
_LEVEL = 5
_FOE_HP, _FOE_BLOW = 190, 4.5
_LAIR_HP, _LAIR_BLOW = 500, 4.5
_AREA = "tale"
# Hints about commands that a tale does not take.
_HINTS = frozenset(("flee", "wimpy", "loot", "warning", "weakness", "moves"))


class Size(NamedTuple):
    label: str
    hp: int  # per cent
    harm: int  # per cent
    points: int
    lair_points: int

    @property
    def price(self) -> str:
        return f", {self.harm - 100}% more harm" if self.harm > 100 else ""


SIZES = (
    Size("Fight it as it is", 100, 100, 100, 300),
    Size("Embellish it", 130, 140, 200, 500),
    Size("Embellish it outrageously", 160, 200, 350, 800),
)


def room_key(number: int) -> str:
    return f"{_AREA}:{number}"


def library_for(plot: Plot) -> PrivateLibrary:
    rooms = [
        RoomProto(
            key=room_key(number),
            number=number,
            name=stop.spot.room,
            area=_AREA,
            description=stop.spot.description,
            lit=True,
            exits={way: Exit(to=room_key(to)) for way, to in stop.exits.items()},
        )
        for number, stop in enumerate(plot.stops)
    ]
    return PrivateLibrary(
        Landmarks(start=room_key(0), morgue=room_key(0)),
        areas={_AREA: AreaProto(key=_AREA, name=plot.place.title)},
        rooms={room.key: room for room in rooms},
    )


def foe_proto(plot: Plot, number: int, size: Size) -> MobProto:
    foe, is_last = plot.stops[number].spot, plot.stops[number].kind is Kind.LAIR
    assert isinstance(foe, Foe)
    hp, blow = (_LAIR_HP, _LAIR_BLOW) if is_last else (_FOE_HP, _FOE_BLOW)
    usual = mob_figures(_LEVEL)
    proto = MobProto(
        key=room_key(number),
        number=number,
        name=foe.name,
        sex=foe.sex,
        level=_LEVEL,
        acts=frozenset((Act.ISNPC, Act.SENTINEL)),
        hp=hp * size.hp * plot.twist.foe_hp // 10_000,
        ac=usual["ac"],
        thac0=usual["thac0"],
        damage=dice_averaging(blow),
        attack=foe.attack,
        exp=0,
        named=True,  # which gives it a stock move for each answer
    )
    own = Special(answer=foe.answer, warning=foe.warning)
    moves = tuple(own if each.answer is own.answer else each for each in specials_of(proto))
    return replace(proto, named=is_last, specials=moves)


def lend_hero(long_warning: bool) -> Character:
    choices = Choices("Cousin", Race.HUMAN, Class.WARRIOR, Sex.NEUTER, Abilities())
    saved = copy_of(new_character(choices, 0, "", level=_LEVEL))
    hero = saved.character
    assert hero.player
    hero.base_hp, hero.player.skills, hero.player.practices = HERO_HP, {"kick": 85, "lunge": 85}, 0
    hero.player.hints_seen |= _HINTS
    hero.player.display["warning"] = "long" if long_warning else "usual"
    AUTOLOOT.clear(hero)
    axe = {"name": "a borrowed hatchet", "type": ItemType.WEAPON, "wear": ["take", "wield"]}
    saved.items = [SavedItem("", Slot.WIELDED, axe | {"values": (0, 2, 5, Attack.SLASH.number)})]
    return admit(saved, HERO_NODE, Room.at(room_key(0)))
