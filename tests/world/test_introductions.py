"""Each system is introduced when it becomes useful, with one line."""

import re

import pytest

from axefang.game.characters.experience import award, exp_needed
from axefang.game.guide.whats_new import has_missed_changes, whats_new
from axefang.game.model.terms import GOD_LEVEL
from axefang.game.parsing.help_topics import explain
from axefang.game.parsing.interpreter import rank_of
from axefang.game.players.login import leave
from axefang.game.post.digest import digest
from axefang.node.screens.views import lay_out
from axefang.term.dialog import Display
from axefang.text import plain
from tests.support.town import town_of
from tests.world.test_first_call import Newcomer

ALL_ON = {"deeds": True, "godhood": "chosen"}


def hinted(screen):
    return re.findall(r"^Hint: .* (\w+)$", screen, re.M)


def call_again(town, player):
    name = player.body.name
    leave(player.body)
    town.commit()
    return town.log_in(town.saved[name])


def test_a_first_call_has_one_voice_and_names_no_later_system(land):
    ann = Newcomer(land)
    ann.follow()
    assert hinted(ann.screen) == ["quests", "practice"]
    assert not re.search(r"for you: talk beadle|can tell you about", ann.screen)
    assert not re.search(r"\b(duel|tale|market|monster|forge|talents|deeds)\b", ann.screen)
    assert "can tell you about" in land.player("Bob", level=4).do("talk beadle")


def test_a_level_brings_one_hint_at_most_and_a_login_none(land):
    ann, hints = land.player("Ann"), {}
    ann.body.gold = 5000
    while (level := ann.body.level) < 10:
        while ann.body.level == level:
            award(ann.body, exp_needed(ann.body))
        hints[level + 1] = hinted(ann.heard())
        ann = call_again(land, ann)
        assert hinted(ann.heard()) == []
    told = {level: each for level, each in hints.items() if each}
    assert told == {2: ["practice"], 3: ["duel"], 4: ["market"], 6: ["company"], 7: ["seat"]}


def test_a_first_call_at_a_given_level_has_no_digest_hint_or_deed(stock):
    with town_of(stock, **ALL_ON) as town:
        ann = town.player("Ann", level=5)
        assert digest(ann.body, 79) is None
        assert "duel" not in ann.body.player.hints_seen
        town.wait(60)
        assert "A deed" not in ann.heard()
        assert "the Measured" in ann.do("deeds")
        assert "Today" in plain(digest(call_again(town, ann).body, 79).rows[-1][1])


def test_only_a_character_that_played_an_earlier_release_has_missed_anything(land):
    ann = call_again(land, land.player("Ann")).body
    assert not has_missed_changes(ann)
    ann.player.hints_seen.clear()
    assert has_missed_changes(ann)
    ann.player.last_played = 0
    assert not has_missed_changes(ann)


def commands_in(view):
    return {plain(command) for command, _ in view.rows}


@pytest.mark.parametrize("cols", [40, 80])
def test_all_that_is_new_fits_one_screen_and_has_help(stock, cols):
    with town_of(stock, **ALL_ON) as town:
        god = town.player("Zeus", level=GOD_LEVEL).body
        view = whats_new(god, roomy=cols == 80)
        (page,) = lay_out(view, Display(cols=cols))
        assert len(page.lines) == len(view.rows) + 2 <= 21
        assert max(len(plain(line)) for line in page.lines) < cols
        for command in commands_in(view):
            first = explain(command.split()[0], rank_of(god), [], True, [])[0]
            assert plain(first).lower().startswith(command.split()[0])


@pytest.mark.parametrize(
    ("settings", "gone"),
    [
        ({"rules": "classic"}, {"brace", "talents", "autoloot", "forge", "monster", "relics"}),
        ({"tales": False, "duels": False, "monster": False}, {"tale", "duel", "monster"}),
        ({"market": False, "parcels": False, "relics": False}, {"market", "parcel", "relics"}),
        ({"companies": False, "hire_friends": False}, {"company", "hire me"}),
        ({"finger": False, "deeds": False, "godhood": "earned"}, {"finger", "deeds", "rebirth"}),
    ],
)
def test_what_is_turned_off_is_not_announced(build_town, settings, gone):
    def announced(**options):
        return commands_in(whats_new(build_town(**options).player("Ann").body, roomy=True))

    everything = ALL_ON | {"rules": "modern"}
    assert announced(**everything) - announced(**everything | settings) == gone
