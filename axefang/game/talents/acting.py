"""Sets talents off when their moments come."""

from axefang.game.characters.experience import kill_reward, yields_exp
from axefang.game.core import hooks
from axefang.game.core.messages import act
from axefang.game.fighting import combat
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer
from axefang.game.skills.offence import OPENING
from axefang.game.talents.choosing import picks
from axefang.game.talents.moments import Event
from axefang.game.talents.table import Talent
from axefang.text import Role

_WOUNDS, _LOST = "wounds since turn", "hit points lost"  # marks


@hooks.used.listen
def _on_use(hero: Character, art: str) -> None:
    _happen(hero, "use", hero.foe, art)


@hooks.answered.listen
def _on_answer(hero: Character, mob: Character, answer: Answer, was_right: bool) -> None:
    if was_right:
        _happen(hero, "answer", mob)


@hooks.slain.listen
def _on_kill(victim: Character, killer: Character) -> None:
    is_earned = killer.player and killer.room is victim.room and yields_exp(victim)
    if is_earned and kill_reward(killer.level, victim.level, victim.exp):
        _happen(killer, "kill", None)


@hooks.wounded.listen
def _count_wound(hero: Character, attacker: Character | None, harm: int) -> None:
    """The reply waits for the hero's turn, so that no attacker dies halfway through its blow."""
    if attacker and attacker is not hero and hero.foe and picks(hero):
        hero.live.marks[_WOUNDS] = hero.live.marks.get(_WOUNDS, 0) + 1
        hero.live.marks[_LOST] = hero.live.marks.get(_LOST, 0) + harm


@hooks.fight_turn.listen
def _on_turn(hero: Character) -> None:
    if not hero.player:
        return
    for _ in range(hero.live.marks.pop(_WOUNDS, 0)):
        _happen(hero, "wound", hero.foe)
    if hero.live.marks.get(_LOST, 0) >= (third := max(1, hero.max_hp // 3)):
        hero.live.marks[_LOST] -= third
        _happen(hero, "loss", hero.foe)
    if OPENING in hero.live.marks:
        _happen(hero, "evasion", hero.foe)
    if hero.foe:
        _happen(hero, "turn", hero.foe)


def _happen(hero: Character, event: Event, foe: Character | None, art: str = "") -> None:
    for level, talent in picks(hero).items():
        is_able = hero.exists and not combat.is_helpless(hero)
        if is_able and talent.moment.event == event and talent.moment.holds(hero, art):
            is_there = foe and foe.exists and foe.hp > 0 and foe.room is hero.room
            _try(hero, talent, f"talent {level}", foe if is_there else None)


def _try(hero: Character, talent: Talent, key: str, foe: Character | None) -> None:
    """One whose count is up, but which would be wasted, waits for its next moment."""
    moment, outcome, marks = talent.moment, talent.outcome, hero.live.marks
    met = f"{key} of {hero.id}"  # a mark on the foe
    if moment.once_a_foe and (not foe or met in foe.live.marks):
        return
    marks[key] = min(moment.every, marks.get(key, 0) + 1)
    target = foe if outcome.needs_foe else hero
    if marks[key] < moment.every or not target or not outcome.is_useful(hero):
        return
    if outcome.needs_foe and (target.is_god or target.is_protected):
        return
    del marks[key]
    if moment.once_a_foe and foe:
        foe.live.marks[met] = 1
    template = "{talent}: " + talent.template
    act(template, actor=hero, target=target, talent=talent.name, role=Role.GOOD)
    outcome.work(hero, target)
