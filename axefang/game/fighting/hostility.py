"""Who may harm whom. It covers blows, theft and hostile spells alike."""

from axefang.game.characters.parties import party_of
from axefang.game.characters.tallies import REBIRTHS, tally_of
from axefang.game.core.clock import seconds_left
from axefang.game.core.hearing import FEUD_SECONDS
from axefang.game.core.messages import Refusal, name_from_afar
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, RoomFlag
from axefang.game.model.world import world
from axefang.text import capitalized

_SAFE_FROM_THE_REBORN_BELOW = 15


def objection_to_harming(actor: Character, victim: Character) -> str | None:
    if victim is actor:
        return "You think better of it."
    if victim.is_protected or actor.is_protected or victim.is_god:
        return "The gods stay your hand."
    if actor.has(Affect.CHARM) and not (actor.live.bond or actor.foe):
        return "You are charmed, and cannot think ill of anyone."
    if victim in party_of(actor):
        return "You are on the same side. See: party"
    if _either_in(RoomFlag.NEUTRAL, actor, victim) and not (actor.is_god and not victim.player):
        return "This is neutral ground. Nobody comes to harm here."
    if actor.master.player and victim.master.player:
        return _objection_between_players(actor, victim)
    return None


def _objection_between_players(actor: Character, victim: Character) -> str | None:
    """Either may be a mob, for which its master answers."""
    ours, theirs = actor.master.player, victim.master.player
    assert ours and theirs
    rule = world().settings.player_killing
    if rule == "never":
        return "The gods stay your hand. Players do not fight each other in this world."
    if _either_in(RoomFlag.LAWFUL, actor, victim):
        return "The law is kept here. Players must take their quarrels elsewhere."
    if tally_of(actor.master, REBIRTHS) and _is_newcomer(victim.master):
        return "The gods stay your hand. You have done all this before, and they have not."
    if rule == "always" or all(each.room.has(RoomFlag.CHAOTIC) for each in (actor, victim)):
        return None
    if not ours.fights_players:
        return "The gods stay your hand. You have not agreed to fight players. See: pk"
    if not theirs.fights_players:
        who = capitalized(name_from_afar(actor, victim.master))
        return f"The gods stay your hand. {who} has not agreed to fight players."
    return None


def _is_newcomer(player: Character) -> bool:
    """One who has started a fight with a player can be answered."""
    is_new = player.level < _SAFE_FROM_THE_REBORN_BELOW and not tally_of(player, REBIRTHS)
    return is_new and not feud_seconds(player)


def _either_in(flag: RoomFlag, actor: Character, victim: Character) -> bool:
    return actor.room.has(flag) or victim.room.has(flag)


def may_harm(actor: Character, victim: Character) -> bool:
    return objection_to_harming(actor, victim) is None


def require_fair_game(actor: Character, victim: Character) -> None:
    if objection := objection_to_harming(actor, victim):
        raise Refusal(objection)
    note_hostility(actor, victim)


def note_hostility(actor: Character, victim: Character) -> None:
    """Whoever harms a player is open to retaliation for a while, even after logging in again."""
    if actor.master.player and victim.master.player:
        actor.master.cooldowns["pk"] = world().now + FEUD_SECONDS


def feud_seconds(player: Character) -> float:
    return seconds_left(player, "pk", FEUD_SECONDS)
