"""What a talent does. Each writes its own half of the talent's description.

Damage and healing are counted in blows, `moves.blow_of`, so that they grow with the level.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from axefang.game.characters.effects import bestow, dispel
from axefang.game.characters.parties import party_here
from axefang.game.core import hooks
from axefang.game.fighting import combat
from axefang.game.magic.servants import conjure
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect
from axefang.game.skills.bleeding import BLEEDING, BURNING, afflict
from axefang.game.skills.brawling import enemies_of
from axefang.game.skills.moves import blow_of, heal, hours_of, knock_down
from axefang.text import counted

_LINGERS = 3  # rounds of bleeding or burning
_KEEPS = 30  # rounds for which a ward or a stored blow waits to be used
_WARD, _STORED, _HURRY = "warded", "stored blow", "hurried"


class Outcome(NamedTuple):
    words: str  # `{points}` stands for the hit points that `blows` come to
    # The hero, and the foe; one that needs no foe is given the hero twice.
    work: Callable[[Character, Character], object]
    needs_foe: bool = True
    is_useful: Callable[[Character], object] = lambda hero: True
    blows: float = 0

    def described(self, hero: Character) -> str:
        return self.words.format(points=_points(hero, self.blows))


def _points(hero: Character, blows: float) -> int:
    return max(1, round(blows * blow_of(hero)))


def strike(blows: float) -> Outcome:
    return Outcome(
        "your foe takes {points} harm",
        lambda hero, foe: combat.wound(foe, _points(hero, blows), hero),
        blows=blows,
    )


def splash(blows: float) -> Outcome:
    def work(hero: Character, foe: Character) -> None:
        for each in dict.fromkeys([foe, *enemies_of(hero)]):
            if hero.exists and each.exists and each.room is hero.room:
                combat.wound(each, _points(hero, blows), hero)

    return Outcome("all who fight your party take {points} harm", work, blows=blows)


def drain(blows: float) -> Outcome:
    def work(hero: Character, foe: Character) -> None:
        heal(hero, _points(hero, blows / 2))
        combat.wound(foe, _points(hero, blows), hero)

    return Outcome("your foe takes {points} harm, and you heal by half as much", work, blows=blows)


def bleed(blows: float) -> Outcome:
    return _lingering("bleeds", BLEEDING, blows)


def burn(blows: float) -> Outcome:
    return _lingering("burns", BURNING, blows)


def _lingering(verb: str, name: str, blows: float) -> Outcome:
    return Outcome(
        f"your foe {verb} for {{points}} harm over {_LINGERS} rounds",
        lambda hero, foe: afflict(hero, foe, name, blows, _LINGERS),
        blows=blows,
    )


def topple(turns: int) -> Outcome:
    return Outcome(
        f"your foe is knocked down for {counted(turns, 'turn')}",
        lambda hero, foe: knock_down(foe, turns),
    )


def blind(rounds: int) -> Outcome:
    def work(hero: Character, foe: Character) -> None:
        bestow(foe, "dazzled", hours_of(rounds), affects=[Affect.BLIND], fades="You can see again.")

    return Outcome(f"your foe is blind for {counted(rounds, 'round')}", work)


def mend(blows: float) -> Outcome:
    def patients(hero: Character) -> list[Character]:
        party = dict.fromkeys([hero, *party_here(hero)])
        return [each for each in party if 0 < each.hp < each.max_hp]

    def work(hero: Character, _: Character) -> None:
        for each in patients(hero):
            heal(each, _points(hero, blows))

    return Outcome("you and your party regain {points} hit points", work, False, patients, blows)


def mana(points: int) -> Outcome:
    def work(hero: Character, _: Character) -> None:
        hero.mana = min(hero.max_mana, hero.mana + points)

    return Outcome(f"you regain {points} mana", work, False, lambda hero: hero.mana < hero.max_mana)


def ward(blows: float) -> Outcome:
    return _kept("you are spared the next {points} harm", _WARD, blows)


def store(blows: float) -> Outcome:
    return _kept("your next hit does {points} more harm", _STORED, blows)


def _kept(words: str, name: str, blows: float) -> Outcome:
    """It adds to what is left of another, up to twice its own size."""

    def work(hero: Character, _: Character) -> None:
        left = earlier.power if (earlier := hero.effect(name)) else 0
        points = _points(hero, blows)
        bestow(hero, name, hours_of(_KEEPS), power=max(left, min(left + points, 2 * points)))

    return Outcome(words, work, False, blows=blows)


@hooks.harming.listen_at("talents")
def _store_and_ward(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if attacker and attacker is not victim and (stored := attacker.effect(_STORED)):
        damage.amount += stored.power
        dispel(attacker, _STORED)
    if shield := victim.effect(_WARD):
        stopped = min(shield.power, damage.amount)
        damage.amount -= stopped
        dispel(victim, _WARD)
        if (left := int(shield.power - stopped)) > 0:
            victim.effects.append(replace(shield, power=left))


def hurry(rounds: int) -> Outcome:
    def work(hero: Character, _: Character) -> None:
        bestow(hero, _HURRY, hours_of(_KEEPS))
        hero.live.marks[_HURRY] = max(rounds, hero.live.marks.get(_HURRY, 0))

    turns = f"each of your next {rounds} turns" if rounds > 1 else "your next turn"
    return Outcome(f"you swing once more in {turns}", work, False)


@hooks.fight_turn.listen_at("haste")
def _swing_in_a_hurry(hero: Character) -> None:
    turns = hero.live.marks.pop(_HURRY, 0)
    if not (turns and hero.effect(_HURRY)):
        return
    if turns > 1:
        hero.live.marks[_HURRY] = turns - 1
    else:
        dispel(hero, _HURRY)
    if foe := hero.foe:
        combat.strike(hero, foe)


def _end_delay(hero: Character, _: Character) -> None:
    hero.live.busy_until = 0


NO_DELAY = Outcome("it takes no time, and you can act again at once", _end_delay)


def renew(skill: str) -> Outcome:
    return Outcome(
        f"you need not wait to {skill} again",
        lambda hero, _: hero.cooldowns.pop(skill),
        False,
        lambda hero: skill in hero.cooldowns,
    )


def summon(name: str, description: str, rounds: int) -> Outcome:
    return Outcome(
        f"{name} fights for you for {rounds} rounds",
        lambda hero, _: conjure(hero, name, description, hero.power * 4 // 5, hours_of(rounds)),
        False,
        lambda hero: all(each.name != name for each in hero.followers),
    )
