"""The attack skills that only modern rules have, a row to each."""

from collections.abc import Callable
from typing import NamedTuple

from axefang.game.characters.effects import bestow
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, Apply, Class, DamageKind
from axefang.game.parsing.args import Args
from axefang.game.skills.bleeding import BLEEDING, afflict
from axefang.game.skills.brawling import enemies_of
from axefang.game.skills.moves import fumble, hours_of, hurt, knock_down, victim_of
from axefang.game.skills.table import active, levels, tries


class _Technique(NamedTuple):
    name: str
    taught: dict[Class, int]
    cooldown: int
    blows: float
    help: str
    hit: str
    miss: str
    doubled: Callable[[Character, Character], object] | None = None
    then: Callable[[Character, Character], None] | None = None  # to a victim who survives
    sweeps: bool = False  # it also hits all who fight the party
    kind: DamageKind = DamageKind.BLUNT


def _expose(actor: Character, victim: Character) -> None:
    bestow(victim, "exposed", hours_of(6), {Apply.ARMOR: 40}, fades="You close your guard.")


def _floor(actor: Character, victim: Character) -> None:
    knock_down(victim, 1)


def _cut(actor: Character, victim: Character) -> None:
    afflict(actor, victim, BLEEDING, 2, 4)


def _numb(actor: Character, victim: Character) -> None:
    loss = {Apply.DAMROLL: -(actor.power // 4)}
    bestow(victim, "numbed", hours_of(6), loss, fades="Your strength comes back.")


def _take_strength(actor: Character, victim: Character) -> None:
    _numb(actor, victim)
    gain = {Apply.DAMROLL: actor.power // 4}
    bestow(actor, "borrowed strength", hours_of(6), gain, fades="The strength was only on loan.")


def _is_ailing(actor: Character, victim: Character) -> bool:
    return bool(victim.effect(BLEEDING)) or victim.has(Affect.POISON)


# fmt: off
_TECHNIQUES = (
    _Technique("lunge", levels(warrior=5), 6, 1.6,
        "cover the ground in one step, for double harm to a foe with three quarters of its health",
        "{actor} {lunge} at {target}, from farther off than seemed possible.",
        "{actor} {lunge}, and {fall} a foot short of {target}.",
        doubled=lambda actor, victim: victim.health >= 75, kind=DamageKind.POINT),
    _Technique("sunder", levels(warrior=16), 8, 3,
        "split a foe's guard, so that everyone hits it more often for six rounds",
        "{actor} {open} {target:'s} guard along the seam.",
        "{actor} {look} for a seam in {target:'s} guard, and {find} none.", then=_expose),
    _Technique("finish", levels(warrior=23), 8, 3.5,
        "a heavy blow, and twice as heavy on a foe under a third of its health",
        "{actor} {draw} a line under {target}.", "{target} {are} not finished yet.",
        doubled=lambda actor, victim: victim.health < 34),
    _Technique("maul", levels(barbarian=17), 6, 3,
        "take hold and do harm, twice as much when you are under half your health",
        "{actor} {get} both hands on {target}, and {rearrange} {target:him}.",
        "{actor} {grab} at {target}, and {come} away with air.",
        doubled=lambda actor, victim: actor.health < 50),
    _Technique("trample", levels(barbarian=21), 12, 3.5,
        "run over a foe and all who fight your party, so that each loses a turn",
        "{actor} {go} over {target} like a herd.", "{actor} {thunder} past {target}.",
        then=_floor, sweeps=True),
    _Technique("feint", levels(thief=6), 6, 1.6,
        "lie with your shoulder, so that everyone hits a foe more often for six rounds",
        "{actor} {promise} {target} the left, and {deliver} the right.",
        "{target} {do} not believe {actor:'s} shoulder.", then=_expose),
    _Technique("cosh", levels(thief=14), 10, 2.5,
        "put a foe on the ground for a turn, with a sock full of small change",
        "{actor} {pay} {target} ninepence, in a sock.",
        "{actor:'s} sock whistles past {target}.", then=_floor),
    _Technique("fleece", levels(thief=22), 10, 3,
        "steal the weight from a foe's blows, and add it to yours for six rounds",
        "{actor} {bump} into {target}, and {come} away with {target:his} strength.",
        "{target} {keep} {target:his} strength buttoned up.", then=_take_strength),
    _Technique("nick", levels(assassin=6), 6, 1,
        "make a small cut, which bleeds for twice as much again over four rounds",
        "{actor} {give} {target} a cut one inch long, in the right inch.",
        "{actor} {trim} only the air round {target}.", then=_cut, kind=DamageKind.EDGE),
    _Technique("garrotte", levels(assassin=19), 10, 2.5,
        "use the cord, for double harm to a foe who is bleeding or poisoned",
        "{actor} {put} a cord round {target}, and {take} it in two inches.",
        "{target} {slip} out of {actor:'s} cord.", doubled=_is_ailing),
    _Technique("sweep", levels(monk=4), 8, 1.3,
        "take the legs from a foe and all who fight your party, so that each loses a turn",
        "{actor} {sweep} the floor, and {target} with it.",
        "{actor:'s} leg sweeps short of {target}.", then=_floor, sweeps=True),
    _Technique("deaden", levels(monk=21), 8, 3.5,
        "put a foe's arm to sleep, so that its blows are lighter for six rounds",
        "{actor} {press} on {target} in three places, and {target:he} {sag}.",
        "{actor} {find} two of the three places on {target}.", then=_numb),
)
# fmt: on


def _teach(row: _Technique) -> None:
    def use(actor: Character, args: Args) -> None:
        victim = victim_of(actor, args)
        if not tries(actor, row.name):
            fumble(actor, victim, row.miss)
            return
        room = actor.room
        for each in dict.fromkeys([victim, *(enemies_of(actor) if row.sweeps else ())]):
            if actor.exists and each.exists and actor.room is each.room is room:
                blows = row.blows * (2 if row.doubled and row.doubled(actor, each) else 1)
                if hurt(actor, each, blows, row.hit, row.kind) and row.then:
                    row.then(actor, each)

    use.__doc__ = f"{row.name} [someone]: {row.help}."
    active(row.name, row.taught, cooldown=row.cooldown, attack=True, modern=True, speech=False)(use)


for _row in _TECHNIQUES:
    _teach(_row)
