"""The special moves and the named foes' phases in the farthest areas."""

import pytest

from axefang.game.core.messages import phrase
from axefang.game.core.placement import extract
from axefang.game.fighting.combat import engage
from axefang.game.model.prototypes import Answer
from axefang.game.model.ruleset import is_named
from axefang.game.specials.answers import threat_to
from axefang.game.specials.cues import answer_shown_by
from axefang.game.specials.named import PHASE
from axefang.game.specials.repertoire import specials_of
from axefang.game.specials.size import growth_of
from axefang.text import plain
from tests.support.town import town_of

AREAS = ("haft", "gums", "court", "sea", "blade", "oubliette", "isles", "fang")
# Each named foe's room, and what contradicts it.
FOES = {
    "haft:worst_case": ("heartwood", "read small print"),
    "gums:crake": ("station", "say the air is sour"),
    "court:eminence": ("confessional", "say what about the bridge?"),
    "sea:tempest": ("corner", "read ribbon"),
    "blade:agnes": ("block", "say shoo"),
    "oubliette:remembrancer": ("lectern", "say Osric Vane"),
    "isles:dragon": ("lair", "say no"),
    "fang:garth": ("office", "say Rae sent me"),
    "fang:wolf": ("curl", "say three feet"),
}


@pytest.fixture
def land(stock):
    with town_of(stock, rules="modern") as town:
        yield town


def kinds(stock):
    return [proto for key, proto in stock.mobs.items() if key.partition(":")[0] in AREAS]


def start_fight(land, key):
    """Ann is of its level, hits hard and cannot be worn down."""
    room = f"{key.partition(':')[0]}:{FOES[key][0]}"
    ann = land.player("Ann", level=min(24, land.source.mob(key).level), at=room)
    for mob in [each for each in ann.body.room.people if not each.player]:
        extract(mob)
    foe = land.mob(key, room)
    ann.body.hp = ann.body.base_hp = 20_000
    engage(ann.body, foe.body)
    return ann, foe


def play(ann, foe, until):
    """Answer each move by its cue, and measure. Yields each round's text."""
    for _ in range(200):
        if not foe.body or until(foe.body):
            return
        ann.town.rounds(1)
        yield (shown := ann.heard())
        if threat_to(ann.body):
            for special in foe.body.proto.specials:
                warning = phrase(special.warning, ann.body, actor=foe.body, target=ann.body)
                if plain(warning) in shown:
                    yield ann.do(answer_shown_by(plain(warning)).value)
        if foe.body and growth_of(foe.body) > 0:
            yield f"[grown] {ann.do('measure')}"
    pytest.fail("the fight did not end")


def test_every_foe_with_moves_has_its_own_and_they_read_rightly(stock, land):
    ann, bob = (land.player(name, at="fang:curl").body for name in ("Ann", "Bob"))
    texts = []
    for proto in filter(specials_of, kinds(stock)):
        mob = land.mob(proto.key, "fang:curl").body
        if mob.is_protected:
            continue
        assert len({each.answer for each in proto.specials}) >= 2, proto.key
        for special in proto.specials:
            texts += [special.warning, special.lands, special.fails]
            for reader in (ann, bob):
                warning, *outcomes = (
                    plain(phrase(text, reader, actor=mob, target=ann)) for text in texts[-3:]
                )
                assert answer_shown_by(warning) is special.answer, warning
                assert set(map(answer_shown_by, warning.split())) <= {special.answer, None}, warning
                assert len(warning) <= 79, warning
                assert all(each and each.isascii() and "{" not in each for each in outcomes)
    assert len(set(texts)) == len(texts) > 0


def test_each_phase_of_a_named_foe_needs_more_than_one_answer(stock):
    named = [proto for proto in kinds(stock) if is_named(proto)]
    assert {proto.key for proto in named} == set(FOES)
    for proto in named:
        phases = [{it.answer for it in proto.specials if n in it.phases} for n in (1, 2, 3)]
        assert min(map(len, phases)) >= 2 and set().union(*phases) == set(Answer), proto.key


@pytest.mark.parametrize("key", FOES)
def test_a_named_foe_grows_is_contradicted_once_and_falls(land, key):
    ann, foe = start_fight(land, key)
    for phase in (2, 3):
        shown = list(play(ann, foe, lambda mob, n=phase: mob.live.marks.get(PHASE) == n))
        assert any("[grown]" in each for each in shown) or phase == 3
    assert growth_of(foe.body) == 0
    ann.do(FOES[key][1])
    assert (size := growth_of(foe.body)) in (-20, -25)
    ann.do(FOES[key][1])
    assert growth_of(foe.body) == size
    list(play(ann, foe, lambda mob: False))
    assert foe.body is None


@pytest.mark.parametrize("key", [key for key in FOES if key != "fang:wolf"])
def test_a_foe_contradicted_early_does_not_grow(land, key):
    ann, foe = start_fight(land, key)
    land.rounds(1)
    ann.do(FOES[key][1])
    list(play(ann, foe, lambda mob: mob.live.marks.get(PHASE) == 3))
    assert growth_of(foe.body) in (-20, -25)


def test_the_wolfs_figure_is_not_heard_until_the_voices_stop(land):
    ann, wolf = start_fight(land, "fang:wolf")
    assert "when they stop" in ann.do("say three feet")
    assert growth_of(wolf.body) == 0


def test_classic_rules_have_no_phases(stock):
    with town_of(stock, rules="classic") as land:
        for key, (_, contradiction) in FOES.items():
            ann, foe = start_fight(land, key)
            foe.body.hp //= 4
            land.rounds(2)
            ann.do(contradiction)
            assert not {PHASE, "flag contradicted"} & set(foe.body.live.marks), key
            extract(foe.body)
