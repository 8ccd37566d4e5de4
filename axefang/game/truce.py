"""Who may harm whom. It covers blows, theft and hostile spells alike."""

from axefang.game.messages import Refusal
from axefang.game.model.character import Character


def objection_to_harming(actor: Character, victim: Character) -> str | None:
    if victim is actor or victim.is_protected or (victim.master.player and actor.master.player):
        return "The gods stay your hand."
    return None


def may_harm(actor: Character, victim: Character) -> bool:
    return objection_to_harming(actor, victim) is None


def require_fair_game(actor: Character, victim: Character) -> None:
    if objection := objection_to_harming(actor, victim):
        raise Refusal(objection)
