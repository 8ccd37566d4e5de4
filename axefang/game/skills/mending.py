"""Healing without magic."""

from axefang.game.characters.effects import cure
from axefang.game.core.messages import Refusal, act
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, Position
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import friend_of, heal
from axefang.game.skills.table import active, levels, tries
from axefang.text import Role


@active(
    "bandage",
    levels(warrior=2, barbarian=11),
    cooldown=20,
    position=Position.RESTING,
    short="band",
    speech=False,
)
def bandage(actor: Character, args: Args) -> None:
    """bandage [someone]: between fights, bind wounds to restore a sixth of their hit points."""
    patient = friend_of(actor, args)
    if actor.foe or patient.foe:
        raise Refusal("Bandages come after the fight.")
    if patient.hp >= patient.max_hp:
        raise Refusal("There is no wound to bind.")
    if tries(actor, "bandage", 20):
        heal(patient, max(3, patient.max_hp // 6))
        template = "{actor} {bind} " + _whose(actor, patient) + " wounds."
        act(template, actor=actor, target=patient, role=Role.GOOD)
    else:
        act("{actor} {tie} a bandage, which falls off.", actor=actor)


@active("lay on hands", levels(knight=4), delay=1, cooldown=60, short="la", speech=False)
def lay_on_hands(actor: Character, args: Args) -> None:
    """lay on hands [someone]: heal wounds and draw out poison, even in a fight."""
    for word in ("on", "hands", "on"):
        args.skip(word)
    patient = friend_of(actor, args)
    if patient.hp >= patient.max_hp and not patient.has(Affect.POISON):
        raise Refusal("There is nothing to heal.")
    if tries(actor, "lay on hands", 20):
        heal(patient, 6 + 3 * actor.power)
        template = "{actor} {lay} hands on " + _whose(actor, patient) + " wounds, and they close."
        act(template, actor=actor, target=patient, role=Role.GOOD)
        cure(patient, Affect.POISON)
    else:
        act("{actor} {hold} out {actor:his} hands, but they stay cold.", actor=actor)


@active(
    "meditate",
    levels(monk=6, magic_user=6, necromancer=7, cleric=8),
    cooldown=60,
    position=Position.RESTING,
    short="m",
    speech=False,
)
def meditate(actor: Character, args: Args) -> None:
    """meditate: between fights, regain a quarter of your mana and an eighth of your hit points."""
    if actor.foe:
        raise Refusal("Somebody keeps hitting you.")
    if actor.hp >= actor.max_hp and actor.mana >= actor.max_mana:
        raise Refusal("You are as composed as you can be.")
    if not tries(actor, "meditate", 20):
        act("{actor} {close} {actor:his} eyes, and {think} of lunch.", actor=actor)
        return
    heal(actor, max(1, actor.max_hp // 8))
    actor.mana = max(actor.mana, min(actor.max_mana, actor.mana + actor.max_mana // 4))
    act("{actor} {count} ten breaths, exactly.", actor=actor, role=Role.GOOD)


def _whose(actor: Character, patient: Character) -> str:
    return "{actor:his}" if patient is actor else "{target:'s}"
