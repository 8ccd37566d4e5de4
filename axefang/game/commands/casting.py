"""Casting spells, and using the things that hold them."""

import math
import re
from itertools import takewhile

from axefang.game.characters import proficiency
from axefang.game.core import hooks
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act, name_for, send, tell
from axefang.game.core.placement import destroy
from axefang.game.items.alignment import require_service
from axefang.game.items.heavy_armor import penalty_note, spell_penalty
from axefang.game.items.slots import slots_for
from axefang.game.magic.aiming import targets_named
from axefang.game.magic.book import SPELLS
from axefang.game.magic.casting import cast_spell, release, require_magic
from axefang.game.magic.devices import casts_from
from axefang.game.magic.spell import Cast, Spell
from axefang.game.magic.templates import figures
from axefang.game.model.character import Character
from axefang.game.model.gear import applies_for
from axefang.game.model.item import Item
from axefang.game.model.terms import RODS, Affect, Apply, ItemType, Position
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command, perform
from axefang.text import Role, counted, styled

_QUOTED = re.compile(r"""['"]([^'"]*)['"]?(.*)""")
_USES = {
    ItemType.POTION: "quaff",
    ItemType.SCROLL: "recite",
    ItemType.FOOD: "eat",
    ItemType.LIQUID_CONTAINER: "drink",
    ItemType.NOTE: "read",
}


@command("cast", "c", position=Position.FIGHTING, short="c", speech=False, mobs=True, guided=True)
def cast(actor: Character, args: Args) -> None:
    """cast <spell> [target]: work a spell, on your foe or yourself unless you name a target.

    Quotes are optional and words can be cut short: c mag mis rat. A spell that fails costs half
    its mana. To see what you know, try: spells
    """
    text = args.rest()
    quoted = _QUOTED.fullmatch(text)
    words = (quoted[1] if quoted else text).split()
    spell, length = _spell_meant(actor, list(map(_spelled_alike, words)))
    aimed_at = " ".join(words[length:] + (quoted[2].split() if quoted else []))
    cast_spell(actor, spell, targets_named(spell.aim, actor, aimed_at))


def _spelled_alike(word: str) -> str:
    """Normalise British and American spellings (colour, armour), abbreviated or not."""
    return re.sub(r"(?<=..o)u(?=r?$)", "", word.casefold())


def _spell_meant(actor: Character, words: list[str]) -> tuple[Spell, int]:
    """The spell that most words fit, and how many do. Ties go to the one learned first."""

    def fit(spell: Spell) -> tuple[int, bool, bool, int]:
        name = list(map(_spelled_alike, spell.name.split()))
        length = len(list(takewhile(bool, map(str.startswith, name, words))))
        exact = words[: len(name)] == name
        return length, proficiency.knows(actor, spell.name), exact, -_level_for(actor, spell)

    spell = max(SPELLS.values(), key=fit)
    if not (length := fit(spell)[0]):
        raise Refusal("There is no such spell. Try: spells")
    if not proficiency.knows(actor, spell.name):
        raise Refusal(f"You do not know {spell.name}. Try: spells")
    return spell, length


def _level_for(actor: Character, spell: Spell) -> int:
    levels = spell.levels
    own = levels.get(actor.player.class_) if actor.player else None
    return own or min(levels.values())


@command("spells", position=Position.SLEEPING, short="sp", speech=False, motionless=True)
def spells(actor: Character, args: Args) -> None:
    """spells: list the spells that you know, their mana, and how often they work."""
    ordered = sorted(SPELLS.values(), key=lambda spell: (_level_for(actor, spell), spell.name))
    class_ = actor.player.class_ if actor.player else None
    known = [spell for spell in ordered if proficiency.knows(actor, spell.name)]
    coming = [spell for spell in ordered if class_ in spell.levels and spell not in known]
    ahead = f"At level {_level_for(actor, coming[0])}: {coming[0].name}." if coming else ""
    if not known:
        raise Refusal(f"You know no spells. {ahead or 'Anyone can use a potion, scroll or wand.'}")
    penalty = spell_penalty(actor)
    ahead = f"{ahead} {penalty_note(actor)}".strip()
    rows = [
        [
            styled(spell.name, role=Role.MAGIC),
            styled(str(spell.mana)),
            styled(f"{max(0, proficiency.proficiency(actor, spell.name) - penalty)}%"),
        ]
        for spell in known
    ]
    footer = styled(f"For what one does, try: help {known[0].name}. {ahead}".strip())
    send(actor, TableView("Your spells", rows, ["Spell", "Mana", "Works"], footer))


@command("affects", position=Position.SLEEPING, short="af", speech=False, motionless=True)
def affects(actor: Character, args: Args) -> None:
    """affects: list the spells on you with the time that they have left, and what gear gives."""
    lines = [
        (each.name, _gifts(each.applies, each.affects, each.name), _time_left(each.until))
        for each in actor.effects
    ]
    lines += [
        (name_for(actor, item), gifts, "while worn")
        for item in actor.equipment.values()
        if (gifts := _gifts(applies_for(actor, item), item.proto.affects))
    ]
    if not lines:
        raise Refusal("Nothing is affecting you.")
    rows = [
        [styled(name, role=Role.MAGIC), styled(gifts), styled(left)] for name, gifts, left in lines
    ]
    send(actor, TableView("Affecting you", rows, ["From", "Gives", "Lasts"]))


def _gifts(applies: dict[Apply, int], given: frozenset[Affect], name: str = "") -> str:
    return ", ".join([*figures(applies), *sorted({each.label for each in given} - {name})])


def _time_left(until: float) -> str:
    seconds = max(1, math.ceil(until - world().now))
    return counted(round(seconds / 60), "minute") if seconds >= 60 else counted(seconds, "second")


@command(
    "quaff",
    position=Position.SITTING,
    short="qua",
    speech=False,
    repeats=True,
    mobs=True,
    orders=True,
)
def quaff(actor: Character, args: Args) -> None:
    """quaff <potion>: drink a potion, whose spells all fall on you."""
    potion = _device(actor, args, ItemType.POTION, "That is no potion. Try: drink")
    if hooks.attempt(actor, hooks.Deed("consume", potion)).blocked:
        return
    act("{actor} {quaff} {item}.", actor=actor, item=potion)
    try:
        _set_off(actor, casts_from(potion, actor))
    finally:  # it is swallowed even if it does nothing
        if potion.exists:
            destroy(potion)


@command("recite", position=Position.FIGHTING, short="rec", speech=False, repeats=True, mobs=True)
def recite(actor: Character, args: Args) -> None:
    """recite <scroll> [target]: read out a scroll's spells, which uses it up."""
    if actor.has(Affect.BLIND):
        raise Refusal("You cannot see to read.")
    scroll = _device(actor, args, ItemType.SCROLL, "That is no scroll. Try: read")
    casts = casts_from(scroll, actor, " ".join(args.words))
    if hooks.attempt(actor, hooks.Deed("consume", scroll)).blocked:
        return
    act("{actor} {recite} {item}.", actor=actor, item=scroll)
    _set_off(actor, casts)
    if scroll.exists:
        destroy(scroll)


@command(
    "use",
    "zap",
    "brandish",
    position=Position.FIGHTING,
    short="us z br",
    speech=False,
    repeats=True,
    mobs=True,
)
def use(actor: Character, args: Args) -> None:
    """use <wand or staff> [target]: spend a charge of one that you hold or carry.

    A wand works on one target. A staff works on the room: harm falls on every enemy, and help on
    all your party. Any other thing is put to its usual use: a potion is quaffed, a cap worn.
    """
    named = " ".join(args.words)
    rod = args.item(sorted(actor.belongings, key=lambda each: each.type not in RODS))
    if rod.type not in RODS:
        if not (verb := _USES.get(rod.type, "wear" if slots_for(rod.proto) else "")):
            raise Refusal(f"You can think of no use for {rod.name}. Try: examine")
        perform(actor, f"{verb} {named}")
        return
    require_magic(actor)
    require_service(rod, actor)
    if (charges := rod.value("charges")) <= 0:
        raise Refusal("It has no charges left.")
    casts = casts_from(rod, actor, " ".join(args.words))
    verb = "{point}" if rod.type is ItemType.WAND else "{brandish}"
    act("{actor} " + verb + " {item}.", actor=actor, item=rod)
    _set_off(actor, casts)
    rod.set_value("charges", charges - 1)
    if charges == 1:
        tell(actor, "That was its last charge.")


def _device(actor: Character, args: Args, kind: ItemType, otherwise: str) -> Item:
    require_magic(actor)
    item = args.item(sorted(actor.belongings, key=lambda each: each.type is not kind))
    if item.type is not kind:
        raise Refusal(otherwise)
    require_service(item, actor)
    return item


def _set_off(actor: Character, casts: list[Cast]) -> None:
    release(casts)
    delay(actor, 1)
