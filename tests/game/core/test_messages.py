import pytest

from axefang.game.core.messages import act


@pytest.mark.parametrize(
    ("template", "to_ann", "to_bob"),
    [
        (
            "{actor} {sniff} {target}, and {make} no comment.",
            "You sniff Bob, and make no comment.",
            "Ann sniffs you, and makes no comment.",
        ),
        (
            "{actor} {push} {target}, and {target:he} {fall} but {get} up.",
            "You push Bob, and she falls but gets up.",
            "Ann pushes you, and you fall but get up.",
        ),
    ],
)
def test_a_verb_after_a_conjunction_has_the_last_verbs_subject(town, template, to_ann, to_bob):
    ann, bob = town.player("Ann"), town.player("Bob")
    ann.heard(), bob.heard()
    act(template, actor=ann.body, target=bob.body)
    assert (ann.heard(), bob.heard()) == (to_ann, to_bob)
