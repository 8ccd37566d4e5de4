import time

import pytest

from axefang.cli.admin._screens import SCREENS
from axefang.files.players import PlayerFiles
from axefang.game.commands.building import Draft, drafts_of
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import create_item
from axefang.game.gods.bans import BANS, require_welcome, require_welcome_as_newcomer
from axefang.game.items.capacity import owns
from axefang.game.model.item import Item
from axefang.game.model.restraints import Decree, is_under
from axefang.game.model.room import realm
from axefang.game.model.terms import Class, Race
from axefang.game.moderation.reports import file_report
from axefang.game.parsing.interpreter import perform
from axefang.game.players.identity import note_call
from axefang.game.players.login import enter, leave
from axefang.game.post import boards, mail, news
from axefang.share.errors import ShareError
from axefang.share.lifecycle import opened
from axefang.sysop._addresses import networks_in
from axefang.sysop.players import add_player

DAY = 86_400


def on_file(hub, name):
    return hub.roster.load(hub.roster.find(name)).saved


def called_from(game, address):
    with opened(game) as hub, hub.transaction():
        saved = on_file(hub, "hilda")
        note_call(saved.character, address)
        hub.roster.store(saved)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (" 203.0.113.7\r", "203.0.113.7"),
        ("203.0.113.7:2323", "203.0.113.7"),
        ("203.0.113.7/32", "203.0.113.7"),
        ("::ffff:203.0.113.7", "203.0.113.7"),
        ("203.0.113.7/24", "203.0.113.0/24"),
        ("203.0.113.0/255.255.255.0", "203.0.113.0/24"),
        ("203.0.*.*", "203.0.0.0/16"),
        ("203.0.113.4 - 203.0.113.8", "203.0.113.4/30 203.0.113.8"),
        ("203.0.113.4-7", "203.0.113.4/30"),
        ("[2001:DB8::1]:23", "2001:db8::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        ("2001:db8:1:2::/48", "2001:db8:1::/48"),
    ],
)
def test_addresses_are_read_as_people_write_them(typed, stored):
    assert networks_in(typed) == stored.split()


@pytest.mark.parametrize(
    "typed", ["", "*", "bob", "203.0.113", "300.1.1.1", "0.0.0.0/0", "::/0", "1.1.1.1-::1", "9-1"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ShareError):
        networks_in(typed)


def test_a_timed_ban_stops_the_character_and_newcomers_from_its_address_until_it_ends(game, shell):
    called_from(game, "2001:db8::7")
    assert "2001:db8::/64" in shell("players", "ban", "HILDA", "--for", "a week", "so", "rude")
    assert shell("players", "show", "hilda", "--json")["banned"].endswith(": so rude")
    with opened(game) as hub, hub.reading() as world:
        hilda = on_file(hub, "hilda").character
        world.now += 6.9 * DAY
        with pytest.raises(Refusal, match=r"banned from this game until .*: so rude"):
            require_welcome(hilda, "")
        with pytest.raises(Refusal, match="no new character"):
            require_welcome_as_newcomer("", "2001:db8::8")
        require_welcome_as_newcomer("", "2001:db8:0:1::8")
        require_welcome_as_newcomer("", "203.0.113.7")
        world.now += 0.2 * DAY
        require_welcome(hilda, "")
        require_welcome_as_newcomer("", "2001:db8::8")
    shell("bans", "lift", "2001:db8::9")
    [ban] = shell("bans", "--json")
    assert (ban["name"], ban["no_signups_from"]) == ("Hilda", None)


def test_a_ban_that_takes_in_an_address_covers_whoever_calls_from_it_but_a_sysop(game, shell):
    called_from(game, "203.0.113.7")
    shell("players", "ban", "hilda", "--address")
    with opened(game) as hub:
        add_player(hub, "Bob", Race.HUMAN, Class.WARRIOR, 1, "sesame")
        add_player(hub, "Zeus", Race.HUMAN, Class.WARRIOR, 25, "sesame")
        with hub.reading():
            bob, zeus = (on_file(hub, name).character for name in ("bob", "zeus"))
            for each in (bob, zeus):
                note_call(each, "203.0.113.7")
            require_welcome(zeus, "")
            with pytest.raises(Refusal, match="banned"):
                require_welcome(bob, "")
            note_call(bob, "")  # a later call, through the BBS
            require_welcome(bob, "")


def test_a_ban_stored_by_an_older_release_is_listed_and_lifted(game, shell):
    with opened(game) as hub, hub.transaction() as world:
        stored = b'{"name":"Hilda","by":"Zeus","when":1.0,"alias":"hil","reason":"spam"}'
        world.archive.write("bans", "hilda", stored)
    assert "Hilda  hil            for good  Zeus  spam" in shell("bans")
    shell("players", "unban", "hilda")
    assert shell("bans", "list", "--json") == []


def test_a_slip_bans_nobody(shell):
    assert '--for "7 days"' in shell("players", "ban", "hilda", "for", "7", "days", status=2)
    assert "no length of time" in shell("players", "ban", "hilda", "--for", "7", status=2)
    for flag, noun in (("--address", "address"), ("--user", "BBS alias")):
        refusal = shell("players", "ban", "hilda", flag, status=1)
        assert refusal == f"No {noun} is on record for Hilda. Ban the name alone.\n"
    assert shell("bans", "--json") == []


def test_part_of_a_range_cannot_be_lifted(game, shell):
    shell("bans", "--dir", game.root, "add", "203.0.113.*", folder=None)
    assert "whole of 203.0.113.0/24" in shell("bans", "lift", "203.0.113.7", status=1)
    shell("bans", "lift", "203.0.113.0/24")
    assert shell("bans", "--json") == []


def test_a_mute_runs_out(game, shell):
    shell("players", "mute", "hilda", "--for", "2h", "--reason", "{caps}")
    with opened(game) as hub, hub.reading() as world:
        hilda = enter(on_file(hub, "hilda"), 1)
        assert not perform(hilda, "say hello")
        assert "{caps}" in str(world.outbox[-1])
        world.now = time.time() + 7201
        assert perform(hilda, "say hello")
    shell("players", "unmute", "hilda")
    assert not is_under(PlayerFiles(game).read(0).saved.character, Decree.MUTED)
    assert "not muted" in shell("players", "unmute", "hilda", status=1)


@pytest.mark.parametrize("is_on", [True, False])
def test_a_new_name_takes_everything_with_it(game, shell, is_on):
    with opened(game) as hub:
        add_player(hub, "Bob", Race.HUMAN, Class.WARRIOR, 1, "sesame")
        with hub.transaction():
            hilda, bob = enter(on_file(hub, "hilda"), 1), enter(on_file(hub, "bob"), 2)
            password = hilda.player.password
            mail.deliver(hilda, bob, ["from her"])
            mail.deliver(bob, hilda, ["to her"])
            boards.pin(hilda, "general", ["for sale"])
            news.note_god(hilda, earned=True)
            create_item(hub.library.objects.key_of(1), hilda).alter(owner="Hilda")
            drafts_of(hilda).put("buildmob", Draft(key="", area="", opened=None, fields={}))
            perform(bob, "ignore hilda")
            for each in () if is_on else (hilda, bob):
                leave(each)
        assert shell("players", "rename", "hilda", "greta") == "Hilda is now Greta.\n"
        with hub.transaction():
            assert bool(realm().player("greta")) == is_on
            saved, bob = on_file(hub, "greta"), on_file(hub, "bob").character
            greta = saved.character
            assert hub.roster.find("hilda") is None
            assert greta.player.password == password
            assert bob.player.ignoring == {"greta"}
            assert [each.lines for each in mail.letters_of(greta)] == [["to her"]]
            for [note] in (mail.letters_of(bob), boards.boards().notices["general"]):
                assert (note.author, note.address) == ("Greta", hub.roster.find("greta").address)
            assert "Hilda" not in str([news.book(), hub.roster.fame(), saved.items])
            assert "Greta" in news.book().entries[-1].text
            assert list(drafts_of(greta).all()) == ["buildmob"]
            elsewhere = Item(id=0, changes={"owner": "Hilda"})
            assert (owns(greta, elsewhere), owns(bob, elsewhere)) == (True, False)
    assert not list(game.players.glob("*/HILDA*"))
    assert PlayerFiles(game).read(0).saved.character.name == "Greta"
    assert not list(PlayerFiles(game).faults())


def test_a_name_that_means_someone_else_is_refused_and_a_ban_follows_its_character(game, shell):
    with opened(game) as hub:
        add_player(hub, "Bob", Race.HUMAN, Class.WARRIOR, 1, "sesame")
    shell("players", "ban", "hilda")
    shell("players", "rename", "hilda", "greta")
    for name, why in {"GRETA": "already", "hilda": "no longer", "Sysop": "management"}.items():
        assert why in shell("players", "rename", "bob", name, status=1)
    shell("players", "rename", "greta", "hilda")
    shell("players", "rename", "hilda", "HilDa")
    with opened(game) as hub, hub.reading():
        assert {key: ban.name for key, ban in BANS.all().items()} == {"hilda": "HilDa"}
    shell("players", "delete", "hilda", "--yes")
    shell("players", "rename", "bob", "greta")


def test_notes_are_listed_and_closed_whole_or_not_at_all(game, shell):
    with opened(game) as hub, hub.transaction():
        hilda = enter(on_file(hub, "hilda"), 1)
        perform(hilda, "typo teh; kerb")
        perform(hilda, "idea boats")
    first, _ = shell("reports", "--json")
    assert (first["kind"], first["words"], first["room"]) == ("typo", "teh; kerb", hilda.room_key)
    assert "no report 9" in shell("reports", "close", 1, 9, status=1)
    assert len(shell("reports", "--json")) == 2
    shell("reports", "close", 1)
    assert [each["number"] for each in shell("reports", "--json")] == [2]
    assert "(closed)" in shell("reports", "--all")


def test_a_report_does_not_pass_to_the_next_character_of_that_name(game, shell):
    def add_ann():
        with opened(game) as hub:
            add_player(hub, "Ann", Race.HUMAN, Class.WARRIOR, 1, "sesame")

    add_ann()
    with opened(game) as hub, hub.transaction():
        by, about = (hub.roster.load(hub.roster.find(it)).saved for it in ("Hilda", "Ann"))
        file_report(by.character, about.character, "rude", [])
    [screen] = [each for each in SCREENS if each.title == "Reports"]
    assert screen.shown(shell("reports", "--json")[0])["name"] == "Ann"
    shell("players", "delete", "Ann", "--yes")
    add_ann()
    assert "reports Ann (since deleted)" in (shown := shell("reports")) and "ban" not in shown
    assert not screen.shown(shell("reports", "--json")[0])["name"]
