"""Spells that hinder."""

from axefang.game.characters import effects
from axefang.game.characters.proficiency import ARTS
from axefang.game.core.clock import HOUR_ROUNDS, after, hour_seconds, seconds_left
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import disengage
from axefang.game.fighting.hostility import require_fair_game
from axefang.game.magic.spell import Aim, Cast, Spell, friends_of
from axefang.game.magic.templates import Hex
from axefang.game.model.character import Effect
from axefang.game.model.terms import Affect, Apply, Position
from axefang.game.model.traits import gifts_of
from axefang.game.model.world import chance

_ILLS = {Affect.BLIND, Affect.CURSE, Affect.FEAR, Affect.HOLD, Affect.PARALYSIS, Affect.SLEEP}
_ILL_NAMES = {"weaken", "chill touch", "ice bolt", "acid blast"}


def overpowers(cast: Cast, against: Apply, reach: int, of_the_mind: bool = False) -> bool:
    """Whether a spell masters its victim, who may be `reach` levels above it. If not, a fight."""
    victim = cast.subject
    if victim.is_god or (victim is not cast.caster and victim.power > cast.level + reach):
        cast.show("{target} {are} too strong for {actor:'s} spell.")
    elif (of_the_mind and chance(gifts_of(victim).resists_charms)) or cast.is_saved(against):
        cast.show("{target} {shrug} off {actor:'s} spell.")
    else:
        return True
    cast.provoke()
    return False


def sleep(cast: Cast) -> None:
    """Sends someone up to 2 levels above you to sleep, for 3 game hours or until hurt.
    It fails in a fight, and elves resist it."""
    victim = cast.subject
    if victim.foe and victim is not cast.caster:
        raise Refusal("Nobody could sleep through this fight.")
    if overpowers(cast, Apply.SAVING_PARA, 2, of_the_mind=True):
        cast.show("{target} {droop}, and {fall} asleep.")
        disengage(victim)
        effects.bestow(victim, "sleep", 3, affects=[Affect.SLEEP], fades="You could wake now.")
        victim.position = Position.SLEEPING


def hold_person(cast: Cast) -> None:
    """Freezes someone up to 3 levels above you for about 3 rounds. It cannot take the same
    victim twice in a game hour."""
    victim = cast.subject
    if seconds_left(victim, "held", hour_seconds()):
        raise Refusal("The same trick will not work twice so soon.")
    if overpowers(cast, Apply.SAVING_PARA, 3):
        cast.provoke()
        cast.show("{target} {stop} dead, halfway through something.")
        victim.cooldowns["held"] = after(HOUR_ROUNDS)
        held = [Affect.PARALYSIS]
        effects.bestow(victim, "hold person", 3 / HOUR_ROUNDS, None, held, "You can move again.")


def dispel_magic(cast: Cast) -> None:
    """Frees you or your party from hostile spells. Anyone else loses helpful ones, and
    sanctuary even if born with it, unless they save."""
    subject = cast.subject
    friendly = subject in friends_of(cast.caster)
    if not friendly:
        require_fair_game(cast.caster, subject)
        if not overpowers(cast, Apply.SAVING_SPELL, 5):
            return
        cast.provoke()
        effects.cure(subject, Affect.SANCTUARY)
    cast.show("{actor} {pick} apart the spells on {target}.")
    for effect in list(subject.effects):
        if _is_spell(effect) and _is_ill(effect) == friendly:
            effects.dispel(subject, effect.name)


def _is_spell(effect: Effect) -> bool:
    art = ARTS.get(effect.name)
    return art is not None and art.kind == "spell" and Affect.POISON not in effect.affects


def _is_ill(effect: Effect) -> bool:
    return effect.name in _ILL_NAMES or not _ILLS.isdisjoint(effect.affects)


# fmt: off
SPELLS = (
    Spell(4, "blind", 10, Aim.FOE, mage=8, cleric=6, work=Hex(
        "Blinds", 2, "The light goes out for {target}.", "You can see again.",
        affects=(Affect.BLIND,))),
    Spell(17, "curse", 15, Aim.FOE, mage=12, work=Hex(
        "Spoils the aim and the luck", 12, "{target} {are} cursed, in some detail.",
        "Your curse runs out.", affects=(Affect.CURSE,), save=Apply.SAVING_PETRI)),
    Spell(33, "poison", 10, Aim.FOE, cleric=8, work=Hex(
        "Poisons", 8, "{target} {turn} green with poison.", "The sickness passes.",
        {Apply.STR: -2}, (Affect.POISON,))),
    Spell(59, "weaken", 8, Aim.FOE, necromancer=3, work=Hex(
        "Wastes the muscles", 6, "{target} {wither}.", "Your strength returns.",
        {Apply.STR: -3, Apply.DAMROLL: -2})),
    Spell(69, "fear", 12, Aim.FOE, necromancer=6, mage=13, work=Hex(
        "Makes blows wild and feeble", 3, "{target} {see} how this will end, and {shake}.",
        "Your nerve returns.", affects=(Affect.FEAR,), save=Apply.SAVING_PETRI)),
    Spell(38, "sleep", 15, Aim.FOE, sleep, mage=14),
    Spell(70, "hold person", 20, Aim.FOE, hold_person, cleric=11, mage=21),
    Spell(73, "dispel magic", 20, Aim.ANYONE, dispel_magic, mage=13, cleric=17),
)
# fmt: on
