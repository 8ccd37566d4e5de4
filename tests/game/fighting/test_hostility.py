import pytest

from axefang.game.characters.parties import bind
from axefang.game.fighting.hostility import FEUD_SECONDS, may_harm, require_fair_game
from axefang.game.model.character import Bond
from axefang.game.players.hangup import drop_line

ROOMS = "\n".join(
    f'[rooms.{flag}]\nname = "A Room"\nlit = true\nflags = ["{flag}"]'
    for flag in ("lawful", "neutral", "chaotic")
)


@pytest.mark.parametrize(
    ("rule", "room", "willing", "allowed"),
    [
        *(("opt_in", "square", willing, willing == "AB") for willing in ("", "A", "B", "AB")),
        ("opt_in", "chaotic", "", True),
        ("always", "square", "", True),
        ("always", "lawful", "AB", False),
        ("always", "neutral", "AB", False),
        ("never", "chaotic", "AB", False),
    ],
)
def test_players_and_their_servants_fight_only_as_the_rules_allow(
    build_town, rule, room, willing, allowed
):
    town = build_town(ROOMS, player_killing=rule)
    sides = []
    for name in ("Ann", "Bob"):
        player, servant = town.player(name, at=room), town.mob("goat", at=room)
        player.body.player.fights_players = name[0] in willing
        bind(servant.body, player.body, Bond.RAISED)
        sides.append((player, servant))
    verdicts = {may_harm(one.body, other.body) for one in sides[0] for other in sides[1]}
    assert verdicts == {allowed}
    sides[0][0].do("kill bob")
    assert (sides[1][0].body.foe is not None) == allowed


@pytest.mark.parametrize(("room", "allowed"), [("lawful", True), ("neutral", False)])
def test_only_neutral_ground_stops_fights_with_mobs(build_town, room, allowed):
    town = build_town(ROOMS)
    ann, goat, afar = town.player("Ann", at=room), town.mob("goat", at=room), town.mob("goat")
    pairs = ((ann, goat), (goat, ann), (ann, afar), (afar, ann))
    assert {may_harm(one.body, other.body) for one, other in pairs} == {allowed}


def test_a_hostile_act_keeps_pk_on_for_some_minutes_even_over_a_new_call(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    ann.do("pk on"), bob.do("pk on")
    require_fair_game(ann.body, bob.body)
    drop_line(ann.body)
    town.commit()
    ann = town.log_in(town.saved["Ann"])
    assert "5 minutes" in ann.do("pk off")
    assert ann.body.player.fights_players
    town.wait(FEUD_SECONDS)
    ann.do("pk off")
    assert not ann.body.player.fights_players
