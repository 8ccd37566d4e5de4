"""Harm and healing in the ring, evened out so that no class wins by being what it is.

Classes differ threefold in the harm that they do, which suits fights with mobs. Here each side's
running average is drawn most of the way to one pace, so gear and skill count for less than reading.
"""

from axefang.game.core import hooks
from axefang.game.model.character import Character
from axefang.game.specials.mercy import SPARRING

DOWN = "down"  # the mark of one who has lost

_PACE = 0.022  # the share of a foe's hit points that the usual fighter takes in a round
_USUAL = 0.1  # and would take outside the ring
_EVENING = 0.9  # 0 leaves harm as it is, and 1 makes everyone's alike
_HEALING = 0.05  # the share of it that works
_PER_LEVEL = 1.05

# Marks on the one who is harmed. Fractions are in thousandths.
_ROUNDS, _RAW, _OWED, _SCALE, _HP = "ring rounds", "ring raw", "ring owed", "ring scale", "ring hp"
_HEALED = "ring healed"


def handicap(fighter: Character) -> None:
    fighter.live.marks |= {SPARRING: 1, _HP: fighter.hp}
    fighter.live.marks |= {_ROUNDS: 2, _RAW: round(_USUAL * fighter.max_hp), _OWED: 0, _HEALED: 0}


def scale_harm(fighter: Character, foe: Character, scale: float) -> None:
    """`scale` multiplies the harm that the fighter takes from blows and spells."""
    edge = _PER_LEVEL ** (foe.level - fighter.level)
    fighter.live.marks[_SCALE] = round(1000 * scale * edge)


def count_round(fighter: Character) -> None:
    fighter.live.marks[_ROUNDS] += 1


@hooks.harming.listen_at("mercy")
def _even_out(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    marks = victim.live.marks
    if _SCALE not in marks:
        return
    limit_healing(victim)
    marks[_RAW] += max(1, round(damage.amount))
    rate = marks[_RAW] / victim.max_hp / marks[_ROUNDS]
    factor = _PACE / _USUAL * (_USUAL / rate) ** _EVENING
    owed = marks[_OWED] + round(damage.amount * factor * marks[_SCALE])
    harm, marks[_OWED] = divmod(owed, 1000)
    damage.amount = _survivable(victim, harm)


def hurt(victim: Character, share: float) -> None:
    """A share of its hit points, whatever its armour and spells."""
    limit_healing(victim)
    harm, victim.live.marks[_OWED] = divmod(
        victim.live.marks[_OWED] + round(1000 * share * victim.max_hp), 1000
    )
    harm = _survivable(victim, harm)  # which may change its hit points
    victim.hp -= harm


def _survivable(victim: Character, harm: int) -> int:
    if harm >= victim.hp and not (victim.foe and DOWN in victim.foe.live.marks):
        if DOWN not in victim.live.marks:
            victim.hp = max(2, victim.hp)  # or the last blow would read as harmless
        victim.live.marks[DOWN] = 1
    harm = min(harm, victim.hp - 1)
    victim.live.marks[_HP] = victim.hp - harm
    return harm


def limit_healing(fighter: Character) -> None:
    """Take back most of what it has gained since this was last called, by whatever rule."""
    marks = fighter.live.marks
    if (gain := fighter.hp - marks[_HP]) > 0:
        kept, marks[_HEALED] = divmod(marks[_HEALED] + round(1000 * _HEALING * gain), 1000)
        fighter.hp = marks[_HP] + kept
    marks[_HP] = fighter.hp
