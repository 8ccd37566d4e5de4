"""Every affect shows, whether a worn item gives it or a mob is built with it."""

import pytest
from msgspec.structs import replace

from axefang.game.core.placement import equip
from axefang.game.fighting.combat import hit_bonus, wound
from axefang.game.model.terms import Affect, Slot
from axefang.game.parsing.interpreter import perform
from axefang.game.rooms.respawn import create_mob
from tests.support.things import WORKSHOP, make
from tests.support.town import Puppet, proving_ground, town_of


def born_with(town, affects):
    proto = town.source.mob("test:guard")
    proto = replace(proto, name="a subject", affects=frozenset(affects), thac0=20)
    return Puppet(town, create_mob(proto, town.room("square")).id, None)


def wearing(town, affects):
    subject = town.player("Subject", level=20)
    equip(subject.body, make(subject.body, affects=affects), Slot.HELD)
    return subject


def stranger(town, affects=(), **fields):
    proto = replace(town.source.mob("test:boar"), affects=frozenset(affects), **fields)
    return create_mob(proto, town.room("square"))


def seen_by_another(town, subject):
    return town.player("Ann").do("look")


def leaving_is_seen(town, subject):
    ann = town.player("Ann")
    perform(subject.body, "east")
    return ann.heard(), subject.body.room_key


def harm_taken(town, subject):
    before = subject.body.hp
    wound(subject.body, 20, stranger(town, alignment=-1000))
    return before - subject.body.hp


def after_a_while(town, subject):
    town.player("Ann")
    town.rounds(1)
    subject.body.hp //= 2
    town.rounds(12)
    return subject.body.hp, subject.body.position


def picks_a_fight_with(*affects):
    def observe(town, subject):
        stranger(town, affects)
        perform(subject.body, "kill boar")
        return subject.body.foe is not None

    return observe


def senses_evil(town, subject):
    if subject.node:
        stranger(town, alignment=-1000)
        return subject.do("look")
    wicked = town.player("Ann")
    wicked.body.alignment = -1000
    town.rounds(60)
    return wicked.heard()


def senses_magic(town, subject):
    if subject.node:
        make(town.room("square"), flags=["magic"])
        return subject.do("look")
    ann = town.player("Ann")
    equip(ann.body, make(ann.body, flags=["magic"]), Slot.HELD)
    town.rounds(60)
    return ann.heard()


OBSERVERS = {
    Affect.BLIND: picks_a_fight_with(),
    Affect.INVISIBLE: seen_by_another,
    Affect.DETECT_EVIL: senses_evil,
    Affect.DETECT_INVISIBLE: picks_a_fight_with(Affect.INVISIBLE),
    Affect.DETECT_MAGIC: senses_magic,
    Affect.SENSE_LIFE: picks_a_fight_with(Affect.HIDE),
    Affect.HOLD: leaving_is_seen,
    Affect.SANCTUARY: harm_taken,
    Affect.CURSE: lambda town, subject: hit_bonus(subject.body),
    Affect.POISON: after_a_while,
    Affect.PROTECT_EVIL: harm_taken,
    Affect.PARALYSIS: leaving_is_seen,
    Affect.SLEEP: after_a_while,
    Affect.SNEAK: leaving_is_seen,
    Affect.HIDE: seen_by_another,
    Affect.FEAR: lambda town, subject: hit_bonus(subject.body),
    Affect.CHARM: picks_a_fight_with(),
}


@pytest.mark.parametrize("make_subject", [born_with, wearing])
@pytest.mark.parametrize("affect", Affect)
def test_every_affect_makes_a_difference(affect, make_subject):
    def observed(affects):
        with town_of(proving_ground(WORKSHOP), rules="classic") as town:
            return OBSERVERS[affect](town, make_subject(town, affects))

    assert observed([affect]) != observed([])
