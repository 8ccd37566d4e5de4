"""Who gets the credit for a mob's death: those who did the damage, whoever struck last."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from axefang.game.characters.parties import party_of
from axefang.game.model.character import Character

_LEAST_SHARE = Fraction(1, 10)  # of the damage, for a kill to count toward a quest

_HARM_BY = "harm by "  # the prefix of a mark on the mob; the attacker's id follows


class Claim(NamedTuple):
    """A party's part in a kill."""

    players: list[Character]  # whoever did most comes first
    share: Fraction


def note_harm(attacker: Character, victim: Character, harm: int) -> None:
    """Call it before the damage is done. A servant's damage counts for its master."""
    if victim.player:
        return
    live, mark = victim.live, f"{_HARM_BY}{attacker.master.id}"
    if victim.hp >= victim.max_hp:  # what has healed is forgotten
        live.marks = {name: n for name, n in live.marks.items() if not name.startswith(_HARM_BY)}
    live.marks[mark] = live.marks.get(mark, 0) + max(0, min(harm, victim.hp))


def claims(mob: Character, killer: Character) -> list[Claim]:
    """The largest first. Where mobs did some of the damage, the shares come to less than one."""
    work = _work(mob, killer)
    parties: dict[Character, list[Character]] = {}
    for worker, _ in work.most_common():
        if worker.player:
            parties.setdefault(party_of(worker)[0], []).append(worker)
    found = []
    for head, workers in parties.items():
        mates = [each for each in party_of(head) if each.player and each.room is mob.room]
        share = Fraction(sum(work[each] for each in workers), work.total())
        found.append(Claim(list(dict.fromkeys(workers + mates)), share))
    return sorted(found, key=lambda each: each.share, reverse=True)


def credited(mob: Character, killer: Character) -> list[Character]:
    """The players for whom the kill counts."""
    if mob.player or mob.live.bond:
        return []
    parties = claims(mob, killer)
    least = min(_LEAST_SHARE, Fraction(1, len(_work(mob, killer)) or 1))  # in a great crowd
    return [each for claim in parties if claim.share >= least for each in claim.players]


def _work(mob: Character, killer: Character) -> Counter[Character]:
    """The damage done by each who is still in the area. A death without wounds is the killer's."""
    work: Counter[Character] = Counter()
    for name, harm in mob.live.marks.items():
        if name.startswith(_HARM_BY) and harm:
            worker = Character.find(int(name.removeprefix(_HARM_BY)))
            if worker and (worker is killer or worker.live.area == mob.live.area):
                work[worker] = harm
    return work or Counter([] if killer is mob else [killer])
