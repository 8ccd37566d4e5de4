from axefang.game.players.login import leave

DAY = 86_400


def call_again(player, days):
    town = player.town
    leave(player.body)
    town.now += days * DAY
    town.commit()
    return town.log_in(town.saved["Ann"])


def takes_fresh_bounties(ann):
    for each in ann.body.player.bounties:
        each.reached = each.goal.count
    return "[x]" not in ann.do("bounties")


def test_bounties_come_daily_after_a_call_with_the_clock_a_year_ahead(land):
    ann = call_again(land.player("Ann", level=5), 365)
    ann.do("bounties")
    for days in (-365, 1):
        ann = call_again(ann, days)
        assert "Fresh bounties" in ann.heard()
        assert [takes_fresh_bounties(ann), takes_fresh_bounties(ann)] == [True, False]


def test_a_step_back_over_midnight_gives_no_second_helping(land):
    ann = land.player("Ann", level=5)
    ann.do("bounties")
    for days in (-1, 1):
        ann = call_again(ann, days)
        assert not takes_fresh_bounties(ann)
