import pytest

from axefang.game.core.placement import place
from axefang.game.model.item import Item
from axefang.game.model.saved import SavedItem
from axefang.game.parsing.interpreter import COMMANDS
from axefang.game.players.login import snapshot


def test_one_template_serves_giver_receiver_and_bystander(town):
    bob, cy = town.player("Bob"), town.player("Cy")
    ann = town.player("Ann", carrying="dagger")
    bob.heard(), cy.heard()
    assert ann.do("give the dagger to bob") == "You give a dagger to Bob."
    assert bob.heard() == "Ann gives a dagger to you."
    assert cy.heard() == "Ann gives a dagger to Bob."
    assert (ann.inventory, bob.inventory) == ([], ["a dagger"])


def test_a_cursed_blade_cannot_be_given_away(town):
    ann, bob = town.player("Ann", carrying="blade"), town.player("Bob")
    assert ann.do("give blade bob") == "You can't let go of a cursed blade."
    assert bob.inventory == []


def test_what_a_player_says_is_never_a_template(town):
    assert (
        town.player("Ann").do("say {actor.__class__} %s {") == "You say, '{actor.__class__} %s {'"
    )


def test_say_stays_in_the_room_while_tell_and_shout_carry(town):
    ann, bob = town.player("Ann"), town.player("Bob", at="pen")
    for line in ("'near", "tell bob psst", "shout oi"):
        ann.do(line)
    assert bob.heard() == "Ann tells you, 'psst'\nAnn shouts, 'oi'"


def test_a_whole_name_beats_a_longer_one(town):
    ann, alice, al = (town.player(name) for name in ("Ann", "Alice", "Al"))
    alice.heard()
    ann.do("tell al hello")
    assert (alice.heard(), al.heard()) == ("", "Ann tells you, 'hello'")


def test_walking_is_seen_from_both_rooms(town):
    ann, bob, cy = town.player("Ann"), town.player("Bob"), town.player("Cy", at="yard")
    bob.heard()
    assert ann.do("e").startswith("Yard\n")
    assert (bob.heard(), cy.heard()) == ("Ann leaves east.", "Ann arrives from the west.")


def test_a_grave_command_is_not_run_by_abbreviation(town):
    ann = town.player("Ann")
    assert ann.do("qui") == "If you mean it, type it in full: quit"


def test_a_character_comes_back_wearing_what_it_wore(town):
    ann = town.player("Ann", carrying=["cap", "dagger"], at="yard")
    ann.do("wear cap")
    max_hp = ann.body.max_hp
    ann.do("quit")
    assert ann.body is None
    again = town.log_in(town.saved["Ann"])
    assert (again.inventory, again.body.max_hp, again.body.room.name) == (
        ["a dagger"],
        max_hp,
        "Yard",
    )


def test_an_item_without_a_prototype_is_kept(town):
    saved = snapshot(town.player("Ann").body)
    saved.character.name = "Bea"
    saved.items.append(SavedItem("gone:relic"))
    bea = town.log_in(saved)
    assert bea.inventory == ["a forgotten thing"]
    assert snapshot(bea.body).items == [SavedItem("gone:relic")]


def test_a_slain_mob_pays_leaves_a_corpse_and_respawns(town):
    ann = town.player("Ann", at="pen")
    gold = ann.body.gold
    ann.do("kill goat")
    while ann.body.foe:
        town.rounds(1)
    assert (ann.body.exp, ann.body.gold) == (1 + 8 + 100, gold + 5)
    assert "dagger" in ann.do("get all corpse")
    town.wait(5 * 60 + 30)
    assert [each.name for each in ann.body.room.area.people].count("a goat") == 1
    assert [item.name for item in ann.body.room.items] == ["a leather cap"]


def test_a_mob_wanders_but_keeps_to_its_zone(town):
    goat = town.mob("goat", at="pen")
    town.player("Ann")
    visited = set()
    for _ in range(200):
        town.rounds(3)
        visited.add(goat.body.room.name)
    assert visited == {"Pen", "Yard"}


def test_coming_back_does_not_reset_an_area(town):
    ann = town.player("Ann", at="pen")
    town.rounds(1)
    ann.do("get cap")
    ann.do("quit")
    town.log_in(town.saved["Ann"])
    town.rounds(3)
    assert town.room("pen").items == []


def test_what_is_left_on_the_floor_is_gone_in_a_day(town):
    ann = town.player("Ann", carrying="dagger")
    dagger = ann.body.item_ids[0]
    ann.do("drop dagger")
    town.now += 24 * 3600
    town.rounds(1)
    assert Item.find(dagger) is None


def test_a_clock_set_back_does_not_stop_the_world(town):
    ann, _ = town.player("Ann", level=20), town.mob("guard")
    ann.do("kill guard")
    town.rounds(1)
    town.now -= 3600
    ann.heard()
    town.rounds(1)
    assert "Town Guard" in ann.heard()


def test_a_figure_of_the_wrong_type_is_never_stored(town):
    town.player("Ann").body.hp = 7.5
    with pytest.raises(Exception, match="Expected `int`"):
        town.commit()


def test_leaving_a_room_ends_the_fight_for_both(town):
    ann, guard = town.player("Ann"), town.mob("guard")
    ann.do("kill guard")
    place(ann.body, town.room("yard"))
    assert (ann.body.foe, guard.body.foe) == (None, None)


def test_every_command_has_help_that_starts_with_its_name():
    assert [name for name, each in COMMANDS.items() if not each.help.startswith(name)] == []


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("go north", "Temple"),
        ("pick up the dagger", "You take a dagger."),
        ("look at sign", "KEEP OFF"),
        ("kill guard", "Town Guard"),
        ("invnetory", "Did you mean inventory?"),
    ],
)
def test_plain_english_works(town, line, reply):
    town.mob("guard")
    town.item("dagger", town.room("square"))
    assert reply in town.player("Ann").do(line)
