import pytest
from msgspec.structs import replace

from axefang.game.community import chest, companies, weekly
from axefang.game.core.messages import Refusal
from axefang.game.model.restraints import Decree, lay
from axefang.game.players.identity import on_delete, on_rename
from axefang.game.post.news import book


@pytest.fixture
def ann(town):
    ann = town.player("Ann", level=5, carrying="harp")
    ann.body.gold = 1100
    assert "writes down The Wet Hens" in ann.do("company found the Wet Hens")
    return ann


def recruit(town, captain, name, owner=""):
    guest = town.player(name, level=5)
    guest.body.player.owner = owner
    companies.invite(captain.body, guest.body)
    assert "You sign the book" in guest.do("company join")
    return guest


@pytest.fixture
def bob(town, ann):
    return recruit(town, ann, "Bob")


def records(town):
    shelves = ("companies", "company ties", "company chest", "company channel")
    return [key for shelf in shelves for key in town.archive.read_all(shelf)]


@pytest.mark.parametrize("name", ["wet-hens", "ab", "{actor}", "|04Red", "x" * 25, ""])
def test_a_bad_or_taken_name_costs_nothing(town, ann, name):
    cy = town.player("Cy", level=5)
    assert cy.do(f"company found {name}")
    assert cy.body.gold == 100 and not companies.company_of(cy.body)


def test_an_invitation_waits_but_not_for_ever_or_for_a_namesake(town, calls, ann):
    for name in ("Cy", "Di", "Ed"):
        companies.invite(ann.body, calls.end(town.player(name)))
    assert "You sign" in calls.begin("Cy").do("clan accept wet")
    calls.skip(15)
    assert "no invitation" in calls.begin("Di").do("company join")
    companies.invite(ann.body, town.saved["Ed"].character)
    ann.do("company expel cy")
    ann.do("company leave")
    calls.skip(1)
    ann.do("company found Wet Hens")
    assert "no invitation" in calls.begin("Ed").do("company join")


def test_ignoring_and_mutes_apply(town, ann, bob):
    cy = town.player("Cy")
    cy.do("ignore ann")
    with pytest.raises(Refusal, match="speaking terms"):
        companies.invite(ann.body, cy.body)
    ann.do("csay {actor} at noon; sharp")
    assert "Ann tells the company, '{actor} at noon; sharp'" in bob.heard()
    assert "noon" not in cy.heard() and "noon" in bob.do("csay")
    bob.do("ignore ann")
    ann.do("csay or one")
    assert not bob.heard() and "Ann" not in bob.do("csay")
    lay(ann.body, Decree.MUTED)
    assert ann.do("csay hm") == ann.do("company invite cy") == "The gods have taken your voice."


def test_the_captaincy_passes(town, calls, ann, bob):
    assert bob.do("company expel ann") == "That is for the captain, Ann."
    assert "Bob is now captain" in ann.do("company captain bob")
    calls.end(bob)
    ann = calls.again(ann, days=31)
    assert "Ann, captain" in ann.do("company")
    ann.do("company leave")
    assert "Bob, captain" in ann.do("company wet hens")


def test_the_chest_moves_things_whole_and_logs_it(ann, bob):
    ann.body.level = 8  # with no allowance to keep to
    ann.body.inventory[-1].alter(name="a loud harp")
    ann.do("chest put harp")
    ann.do("chest put 1,000 gold")
    assert "a loud harp" not in ann.inventory and ann.body.gold == 0
    for line in ("take 1001 gold", "take -5 gold", "take 0", "take 2", "put 101 gold", "take gold"):
        bob.do(f"chest {line}")
        assert bob.body.gold == 100 and "a loud harp" not in bob.inventory
    bob.do("chest take harp")
    bob.do("chest take all gold")
    assert "nothing like that" in ann.do("chest take 1")
    assert "a loud harp" in bob.inventory and bob.body.gold == 1100
    assert "Bob took a loud harp." in ann.do("chest log")


def test_the_chest_is_bounded_and_keeps_what_cannot_be_lifted(town, ann):
    for key in ["anvil"] + ["cap"] * chest.MOST_ITEMS:
        town.item(key, ann.body)
    ann.do("chest put anvil")
    assert "The chest is full" in ann.do("chest put all.cap")
    assert "cannot bear the weight" in ann.do("chest take anvil") and "anvil" in ann.do("chest")


def test_the_chest_pays_rent_once_for_each_day_played(calls, ann, bob):
    ann.do("chest put harp")
    ann.do("chest put 15 gold")
    calls.end(bob)
    ann = calls.again(ann, days=20)
    assert "It holds 5 gold" in calls.begin("Bob").do("chest")
    for _ in range(12):
        ann = calls.again(ann, days=1)
    assert "chest put 70 gold" in ann.do("chest take harp")
    ann.do("company expel bob")
    assert "locked" in ann.do("company leave")
    ann.do("chest put 70 gold")
    assert "You take a harp" in ann.do("chest take harp")


def test_the_last_member_can_give_up_a_chest_that_is_in_arrears(calls, ann):
    ann.do("chest put harp")
    ann = calls.again(ann, days=1)
    gold = ann.body.gold
    assert "Try: chest put 10 gold" in ann.do("chest")
    assert "company leave anyway" in ann.do("company leave")
    assert "rules a line" in ann.do("company leave anyway")
    assert ann.body.gold == gold and "a harp" not in calls.again(ann, days=1).inventory


def test_the_last_to_leave_gets_the_chest(town, ann):
    ann.do("chest put harp")
    ann.do("chest put 400 gold")
    ann.do("csay goodbye")
    ann.do("company leave")
    assert ann.inventory.count("a harp") == 1 and ann.body.gold == 1000 and not records(town)


def test_renaming_and_deleting(town, calls, ann, bob):
    ann.do("chest put harp")
    ann.do("csay hello")
    gone = replace(calls.end(ann), name="Nan")
    on_rename(gone, "Ann")
    assert "Nan, captain" in bob.do("company") and "Nan" in bob.do("csay")
    on_delete(gone)
    assert "Bob, captain" in bob.do("company") and "harp" in bob.do("chest")
    gone = calls.end(bob)
    on_delete(gone)
    assert not records(town)


def test_with_companies_off_the_chest_can_only_be_emptied(town, calls, ann):
    ann.do("chest put harp")
    town.settings = replace(town.settings, companies=False)
    ann = calls.again(ann, days=3)
    assert "things in store" in ann.heard()
    assert ann.do("company") == ann.do("chest put 5 gold") == ann.do("csay hello")
    assert "You take a harp" in ann.do("chest take 1")


def test_alts_gods_and_grinding_do_not_pad_the_table(town, ann, bob):
    ann.body.player.owner = "ann"
    alt, god = recruit(town, ann, "Alt", "ann"), recruit(town, ann, "Zeus")
    god.body.level = 25
    for each, points in ((ann, 10), (alt, 5), (god, 5), (bob, 25), (bob, 25)):
        weekly.score(each.body, points)
    assert weekly.places() == [("The Wet Hens", 2, 10 + weekly.MOST_A_DAY)]
    bob.do("company leave")
    assert weekly.places() == [("The Wet Hens", 1, 10)]


def test_a_week_ends_once_however_long_nobody_calls(calls, ann):
    weekly.score(ann.body, 10)
    ann = calls.again(calls.again(ann, days=40))
    assert weekly.places() == [("The Wet Hens", 1, weekly.CALL)]
    assert "The last week went to The Wet Hens" in ann.do("company table")
    assert sum("with 10 points" in each.text for each in book().entries) == 1


def test_a_new_character_cannot_pass_on_what_it_starts_with(ann, bob):
    bob.body.level = 1
    assert "below level" in bob.do("chest put 100 gold") and bob.body.gold == 100
    ann.do("give harp bob")
    assert "below level" in bob.do("chest put harp") and "a harp" in bob.inventory
