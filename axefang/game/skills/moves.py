"""What the fighting skills have in common."""

from axefang.game.core.clock import HOUR_ROUNDS, delay
from axefang.game.core.messages import Refusal, act
from axefang.game.fighting import combat
from axefang.game.fighting.hostility import require_fair_game
from axefang.game.fighting.targets import foe_named, friend_named
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import DamageKind, ItemType, Position, Slot
from axefang.game.model.world import between
from axefang.game.parsing.args import Args


def victim_of(actor: Character, args: Args) -> Character:
    """Whoever is named, or else the foe."""
    victim = foe_named(actor, args) if args else actor.foe
    if not victim:
        raise Refusal("You are fighting nobody. Name someone after the command.")
    require_fair_game(actor, victim)
    return victim


def friend_of(actor: Character, args: Args) -> Character:
    """Whoever is named, or else the actor."""
    return friend_named(actor, args) if args else actor


def weapon_of(character: Character) -> Item | None:
    held = character.worn(Slot.WIELDED)
    return held if held and held.type is ItemType.WEAPON else None


def require_weapon(actor: Character) -> Item:
    if weapon := weapon_of(actor):
        return weapon
    raise Refusal("That takes a weapon. Try: wield <weapon>")


def edge(actor: Character, victim: Character) -> int:
    """The percent modifier to a skill roll, from the difference in levels."""
    return max(-35, min(20, 3 * (actor.power - victim.power)))


def blow_of(actor: Character) -> float:
    """The damage of one hit with a weapon of its level: the unit of skills and talents."""
    return 3 + 0.8 * actor.power


def hurt(
    actor: Character, victim: Character, blows: float, template: str, kind: str = DamageKind.BLUNT
) -> bool:
    """Deal the damage of `blows` hits with a weapon of the actor's level.

    Returns whether the victim is still fighting.
    """
    harm = round(blows * blow_of(actor) * between(75, 125) / 100)
    combat.engage(actor, victim)
    combat.narrate(template, actor, victim, hurts=True)
    combat.wound(victim, max(1, harm), actor, kind)
    return still_fighting(actor, victim)


def still_fighting(actor: Character, victim: Character) -> bool:
    """Whether a blow has left both of them conscious, in the room and in the fight."""
    together = actor.exists and victim.exists and victim.room is actor.room
    return together and victim.hp > 0 and victim.foe is not None


def fumble(actor: Character, victim: Character, template: str) -> None:
    """An attack that fails starts the fight all the same."""
    combat.engage(actor, victim)
    act(template, actor=actor, target=victim)


def knock_down(victim: Character, rounds: int) -> None:
    if not victim.is_god:
        victim.position = Position.SITTING
        delay(victim, rounds)


def heal(character: Character, points: int) -> None:
    character.hp = max(character.hp, min(character.max_hp, character.hp + points))


def hours_of(rounds: int) -> float:
    """How long an effect must last to see that many more turns."""
    return (rounds + 0.5) / HOUR_ROUNDS
