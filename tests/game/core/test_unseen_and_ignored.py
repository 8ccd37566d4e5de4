import pytest

from axefang.files.socials import load_socials
from axefang.game.characters.effects import bestow
from axefang.game.characters.parties import bind
from axefang.game.core.placement import place
from axefang.game.fighting.death import die
from axefang.game.model.character import Bond
from axefang.game.model.restraints import Decree, lay
from axefang.game.model.terms import Affect
from axefang.game.parsing.interpreter import Rank, commands_for
from axefang.game.post.news import book

LEAVING = {"quit", "rent"}


def vanish(player):
    if player.body.is_god:
        lay(player.body, Decree.UNSEEN)
    else:
        bestow(player.body, "invisibility", 10_000, affects=[Affect.INVISIBLE])


def try_everything(actor, witness, before=lambda: None):
    """Every mortal's command, aimed at the witness or not. Yields each line and what she read."""
    load_socials()
    names = [each.name for each in commands_for(Rank.MORTAL) if each.name not in LEAVING]
    for name in (*names, "smile"):
        for words in ("", "ann", "ann hello", "cap", "cap ann", "armor ann", "me"):
            before()
            place(actor.body, witness.body.room)
            actor.do("stand")
            actor.body.live.busy_until = 0
            if "a leather cap" not in actor.inventory:
                actor.town.item("cap", actor.body)
            actor.do(line := f"{name} {words}")
            yield line, witness.heard()


@pytest.mark.parametrize("level", [10, 25])
def test_no_command_names_one_who_is_unseen(town, level):
    zed, ann = town.player("Zed", "cleric", level=level), town.player("Ann", level=10)
    read = dict(try_everything(zed, ann, lambda: vanish(zed)))
    assert "Someone says" in read["say ann"]
    assert {line: text for line, text in read.items() if "Zed" in text} == {}


def test_no_command_of_the_ignored_gets_through(town):
    bob, ann = town.player("Bob", "cleric", level=10), town.player("Ann", level=10)
    ann.do("ignore bob")
    assert {line: text for line, text in try_everything(bob, ann) if text} == {}


def test_an_invisible_god_follows_unnoticed(town):
    zed, ann = town.player("Zed", level=25), town.player("Ann")
    vanish(zed)
    assert "You now follow Ann" in zed.do("follow ann")
    assert ann.heard() == ""
    assert "nobody new" in ann.do("party all")
    assert "No player" in ann.do("party remove all")
    zed.do("follow me")
    assert ann.heard() == ""


def test_a_party_does_not_name_a_member_who_has_vanished(town):
    zed, ann = town.player("Zed"), town.player("Ann")
    ann.do("follow zed")
    zed.do("party all")
    vanish(zed)
    ann.heard()
    zed.do("ptell boo")
    assert ann.heard() == "Someone tells the party, 'boo'"
    listing = ann.do("party")
    assert "Someone's party" in listing
    assert "Zed" not in listing


def test_an_invisible_follower_can_be_shed(town):
    zed, ann = town.player("Zed"), town.player("Ann")
    vanish(zed)
    zed.do("follow ann")
    assert ann.do("party remove all") == "Someone stops following you."
    assert zed.body.leader is None


def test_neither_a_servant_nor_the_news_gives_the_unseen_away(town):
    zed, ann = town.player("Zed"), town.player("Ann")
    bind(town.mob("goat").body, zed.body, Bond.RAISED)
    vanish(zed)
    ann.body.player.fights_players = True
    assert "Someone has not agreed" in ann.do("kill goat")
    die(ann.body, zed.body)
    assert "someone" in book().entries[-1].text.casefold()


@pytest.mark.parametrize(("follower", "leader"), [("Bob", "Ann"), ("Ann", "Bob")])
def test_ignoring_parts_two_players_and_keeps_them_apart(town, follower, leader):
    players = {name: town.player(name) for name in ("Ann", "Bob")}
    players[follower].do(f"follow {leader}")
    players["Ann"].do("ignore bob")
    assert players[follower].body.leader is None
    players[follower].do(f"follow {leader}")
    assert players[follower].body.leader is None
    players["Ann"].do("ignore bob")
    assert "You now follow" in players[follower].do(f"follow {leader}")


def test_the_ignored_do_not_inherit_a_place_in_line(town):
    cat, ann, bob = map(town.player, ("Cat", "Ann", "Bob"))
    for each in (ann, bob):
        each.do("follow cat")
    cat.do("party all")
    ann.do("ignore bob")
    bob.do("split 9")
    assert ann.heard() == ""
    cat.do("quit")
    assert bob.body.leader is None


def test_the_title_of_the_ignored_is_not_shown(town):
    ann, bob = town.player("Ann"), town.player("Bob")
    bob.do("title is a rude word")
    assert all("rude" in ann.do(line) for line in ("look", "look bob", "who"))
    ann.do("ignore bob")
    for shown in map(ann.do, ("look", "look bob", "who")):
        assert "Bob" in shown
        assert "rude" not in shown


def test_an_attack_by_the_ignored_is_still_shown(build_town):
    town = build_town(player_killing="always")
    ann, bob = town.player("Ann", level=10), town.player("Bob", "magic_user", level=10)
    bob.body.player.skills["magic missile"] = 100
    ann.do("ignore bob")
    bob.do("cast magic missile ann")
    assert "Bob" in ann.heard()


def test_the_ignored_cannot_send_a_gift_by_a_servant(town):
    ann, bob, goat = town.player("Ann"), town.player("Bob"), town.mob("goat")
    bind(goat.body, bob.body, Bond.RAISED)
    town.item("cap", goat.body)
    ann.do("ignore bob")
    bob.do("order goat give cap ann")
    assert (ann.inventory, goat.inventory) == ([], ["a leather cap"])
