"""Each deed is earned by play, or by the rule that play calls."""

import pytest

from axefang.files.socials import load_socials
from axefang.game.boast import sortie
from axefang.game.careers.deed_table import DEEDS
from axefang.game.careers.deeds import deeds_of
from axefang.game.characters.experience import EXPERIENCE, award
from axefang.game.core import hooks
from axefang.game.core.calendar import is_night
from axefang.game.core.clock import hour_seconds
from axefang.game.core.placement import destroy, extract, place, resume
from axefang.game.duels import tickets
from axefang.game.duels.rivals import RIVALS
from axefang.game.fighting.combat import engage
from axefang.game.fighting.death import die
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer, MobProto
from axefang.game.model.terms import Position
from axefang.game.players.login import leave
from axefang.game.rooms.respawn import create_mob
from axefang.game.tales import tries

PUB = '[mobs.publican]\nname = "the publican"\nshop = "pub"\n'
LONGEST_PLAYED = 30  # A longer count is given all but its last step.


def mob(ann, **fields):
    proto = MobProto(**{"key": "test:foe", "number": -1, "name": "a foe", "level": 12} | fields)
    return create_mob(proto, ann.body.room)


def slay(ann, **fields):
    die(mob(ann, **fields), ann.body)


def next_day(ann):
    ann.town.now += 24 * 3600
    ann.town.commit()


def rise(ann, level):
    while ann.body.exp < EXPERIENCE[level]:
        award(ann.body, EXPERIENCE[level] - ann.body.exp)


def call(ann, _):
    leave(ann.body)
    next_day(ann)
    back = ann.town.log_in(ann.town.saved["Ann"])
    ann.id, ann.node = back.id, back.node


def be_killed(ann, killer):
    die(ann.body, killer)
    ann.body.position = Position.STANDING


def answer(is_right):
    return lambda ann, _: hooks.answered(ann.body, mob(ann), Answer.BRACE, is_right)


def duel(outcome):
    def step(ann, _):
        next_day(ann)
        rival = max(RIVALS.values(), key=lambda each: each.level)
        ticket, run = tickets.take_ticket(ann.body, rival)
        run.outcome = outcome
        resume(ann.body)
        tickets.settle_duel(ticket, run)

    return step


def tale(outcome):
    def step(ann, _):
        next_day(ann)
        ticket = tries.take_ticket(ann.body)
        ticket.run.outcome = outcome
        tries.settle_try(ticket, ticket.run, 100)
        resume(ann.body)

    return step


def at_the_pub(line):
    def step(ann, number):
        if not number:
            ann.town.mob("publican")
        next_day(ann)
        ann.do(line)
        sortie.finish(ann.body)

    return step


def slay_in_company(ann, number):
    if not number:
        ann.town.player("Bob", level=12).do("follow ann")
        ann.do("party bob")
    slay(ann)


def slay_narrowly(ann, _):
    ann.body.hp = 3
    slay(ann)


def slay_drunk(ann, _):
    ann.body.player.drunk = 5
    slay(ann)


def slay_bare(ann, _):
    ann.do("remove all")
    slay(ann)


def howl(ann, _):
    while not is_night():
        ann.town.wait(hour_seconds())
    ann.do("howl")


def in_a_fight(line):
    def step(ann, _):
        engage(ann.body, foe := mob(ann, hp=9999))
        ann.do(line)
        extract(Character.get(foe.id))
        place(ann.body, ann.town.room("square"))
        ann.town.rounds(1)

    return step


def junk(ann, _):
    for each in ann.body.inventory:
        destroy(each)
    ann.town.item("", ann.body).alter(name="a rag")
    ann.do("junk rag")


def be_reborn(ann, _):
    rise(ann, 25)
    ann.do("rebirth thief confirm")


def holding(field, value):
    """For a deed that reads a record which is another feature's to keep."""
    return lambda ann, number: setattr(ann.body.player, field, value(number + 1))


# One step towards each measure. Any other is a command's count.
STEPS = {
    "kills": lambda ann, _: slay(ann),
    "named foes": lambda ann, number: slay(ann, key=f"test:foe{number}", named=True),
    "giants": lambda ann, _: slay(ann, level=16),
    "petty kills": lambda ann, _: slay(ann, level=2),
    "shared kills": slay_in_company,
    "narrow wins": slay_narrowly,
    "drunken wins": slay_drunk,
    "bare wins": slay_bare,
    "deaths": lambda ann, _: be_killed(ann, mob(ann)),
    "mishaps": lambda ann, _: be_killed(ann, ann.body),
    "upsets": lambda ann, _: be_killed(ann, mob(ann, level=8)),
    "right answers": answer(True),
    "wrong answers": answer(False),
    "duels won": duel("won"),
    "duels lost": duel("lost"),
    "tales won": tale("won"),
    "tales lost": tale("lost"),
    "sorties": at_the_pub("sortie"),
    "boasts": at_the_pub("boast 1"),
    "days called": call,
    "rebirths": be_reborn,
    "level": lambda ann, number: rise(ann, number + 1),
    "aliases": lambda ann, number: ann.do(f"alias zz{'abcdefghij'[number]} look"),
    "night howls": howl,
    "battle songs": in_a_fight("sing"),
    "did flee": in_a_fight("flee"),
    "did junk": junk,
    "quests": holding("quests_done", lambda count: {f"test:job{n}" for n in range(count)}),
    "areas": holding("explored", lambda count: {f"area{n}": "" for n in range(count)}),
    "savings": holding("bank", int),
    "debt": holding("debt", int),
    "vaults": holding("vaults", int),
}


@pytest.mark.parametrize("deed", DEEDS, ids=lambda deed: deed.key)
def test_a_deed_comes_at_its_goal_and_not_before(build_town, deed):
    load_socials()
    town = build_town(PUB, godhood="chosen", deeds=True, rules="modern")
    ann = town.player("Ann", level=1 if deed.measure == "level" else 12)
    step = STEPS.get(deed.measure, lambda ann, _: ann.do(deed.measure.removeprefix("did ")))
    first = deed.progress(ann.body) if deed.measure == "days called" else 0
    if deed.goal > LONGEST_PLAYED:
        first = ann.body.player.tallies[deed.measure] = deed.goal - 1
    for number in range(first, deed.goal):
        hooks.hour(ann.body)
        assert deed not in deeds_of(ann.body)
        step(ann, number)
    town.wait(hour_seconds())
    assert deed in deeds_of(ann.body)
    assert deed.title in ann.do("deeds all")
