"""Spells that find things out."""

from collections.abc import Iterator
from itertools import islice

from axefang.game.characters import effects
from axefang.game.core.messages import Refusal, name_for, send, tell
from axefang.game.core.senses import sees
from axefang.game.magic.healing import is_tainted
from axefang.game.magic.spell import SPELL_NAMES, Aim, Cast, Spell
from axefang.game.magic.templates import figures
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import VALUE_NAMES
from axefang.game.model.room import Room, realm
from axefang.game.model.ruleset import daily_rent
from axefang.game.model.terms import Affect, Attack, Wear
from axefang.game.model.views import TableView
from axefang.game.parsing.args import answers_to
from axefang.text import Role, capitalized, styled


def detect_poison(cast: Cast) -> None:
    """Tells whether someone or something is poisoned, and for 30 game hours shows poison
    in what you look at."""
    target = cast.target
    if isinstance(target, Item):
        found, template = is_tainted(target), "{target} is {verdict}."
    else:
        found, template = cast.subject.has(Affect.POISON), "{target} {are} {verdict}."
    effects.bestow(cast.caster, "detect poison", 30, fades="Your nose for poison dulls.")
    cast.show("{actor} {sniff}. " + template, verdict="poisoned" if found else "free of poison")


def identify(cast: Cast) -> None:
    """Gives the exact figures of an object."""
    proto = cast.item.proto
    values = zip(VALUE_NAMES.get(proto.type, ()), proto.values, strict=False)
    facts = {
        "type": proto.type.label,
        **{name: _value_in_words(name, value) for name, value in values if name},
        "gives": ", ".join([*figures(proto.applies), *sorted(a.label for a in proto.affects)]),
        "flags": ", ".join(sorted(flag.label for flag in proto.flags)),
        "worn": ", ".join(sorted(proto.wear - {Wear.TAKE})),
        "weight": str(proto.weight),
        "value": f"{proto.cost:,}",
        "rent": f"{daily_rent(proto):,}",
    }
    rows = [[styled(name, role=Role.LABEL), styled(fact)] for name, fact in facts.items() if fact]
    send(cast.caster, TableView(capitalized(proto.name), rows))


def _value_in_words(name: str, value: int) -> str:
    if name.startswith("spell"):
        return SPELL_NAMES.get(value, "")
    return Attack.numbered(value % len(Attack)).label if name == "attack" else str(value)


def locate_object(cast: Cast) -> None:
    """Finds objects by name, in this area or on any player: cast locate dagger. It finds
    one for every two of your levels."""
    if not cast.words:
        raise Refusal("Name the thing to look for: cast locate dagger")
    caster = cast.caster
    rows = [
        [styled(item.name, role=Role.ITEM), styled(where)]
        for item, where in islice(_matches(caster, cast.words), max(1, cast.level // 2))
    ]
    if rows:
        send(caster, TableView("Located", rows))
    else:
        tell(caster, "Nothing of that name is in this area.", role=Role.MAGIC)


def _matches(seeker: Character, words: str) -> Iterator[tuple[Item, str]]:
    area = seeker.room.area
    hoards = [(room.items, room.name) for room in map(Room.at, sorted(area.used_rooms))]
    hoards += [
        (each.belongings, f"with {name_for(seeker, each)}")
        for each in dict.fromkeys([*area.people, *realm().players])
        if each is seeker or not each.is_god
    ]
    for items, where in hoards:
        for outer in items:
            for item in outer.with_contents():
                if answers_to(item.keywords, [words]) and sees(seeker, item):
                    yield item, where if item is outer else f"in {outer.name}, {where}"


SPELLS = (
    Spell(21, "detect poison", 5, Aim.FRIEND_OR_ITEM, detect_poison, cleric=2),
    Spell(31, "locate object", 20, Aim.WORDS, locate_object, mage=6),
    Spell(63, "identify", 12, Aim.ITEM, identify, mage=4, cleric=10, necromancer=9),
)
