"""A god without the sysop's trust, against the one check that holds it."""

from pathlib import Path

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from axefang.files.world.source import parse_world
from axefang.game.characters.parties import follow
from axefang.game.community import companies
from axefang.game.core.messages import send
from axefang.game.core.placement import place
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Bond
from axefang.game.model.events import Open
from axefang.game.model.workshops import OWNERSHIPS, Ownership
from axefang.game.parsing import interpreter
from axefang.game.parsing.interpreter import COMMANDS, Rank, commands_for
from tests.support import town as towns

REFUSED = "Without the sysop's trust"
MILL = """
[area]
name = "The Mill"
closed = true

[rooms.floor]
name = "The Floor"
lit = true
exits.north = "test:square"

[[rooms.floor.triggers]]
on = "command"
words = ["pull lever"]
do = [{ gold = 7 }]

[mobs.rat]
name = "a rat"

[objects.lamp]
name = "a lamp"
wear = ["take"]

[[objects.lamp.triggers]]
on = "command"
words = ["rub lamp"]
do = [{ load = "rat" }]
"""


@pytest.fixture(scope="module")
def source():
    folder = Path(towns.__file__).parent / "world"
    texts = {path.name: path.read_text() for path in folder.glob("*.toml")}
    texts["world.toml"] = texts["world.toml"].replace('["test"]', '["test", "mill"]')
    return parse_world(texts | {"mill.toml": MILL})


@pytest.fixture
def town(source):
    with towns.town_of(source, god_powers="own_areas", player_killing="always") as town:
        yield town


@pytest.fixture
def god(town):
    god = town.player("Zed", level=25, carrying=["dagger", "mill:lamp"])
    god.body.player.sysop = False
    OWNERSHIPS.put("mill", Ownership.by(god.body))
    return god


@pytest.fixture
def ann(town):
    return town.player("Ann", level=2)


def others(town, god):
    town.commit()
    own = {god.id, *(each.id for each in god.body.belongings), "counter", "realm"}
    return {id: msgpack.decode(data) for id, data in town.store.data.items() if id not in own}


@pytest.mark.parametrize(
    "line",
    [
        *("mload goat", "oload dagger", "trans ann yard", "trans guard", "give dagger ann"),
        *("give 50 gold ann", "drop dagger", "drop 10 gold", "give dagger goat", "kill goat"),
        *("kill ann", "cast armor ann", "cast fireball ann", "follow ann", "startquest"),
    ],
)
def test_nothing_in_town_can_be_changed(town, god, ann, line):
    town.mob("goat"), town.mob("guard", "yard")
    ann.heard()
    before, gold = others(town, god), god.body.gold
    assert REFUSED in god.do(line)
    assert (others(town, god), god.body.gold) == (before, gold)
    assert god.inventory == ["a dagger", "a lamp"]
    assert ann.heard() == ""


def test_no_command_at_all_changes_a_mortal(town, god, ann):
    ann.body.live.reply_to = "Zed"
    town.commit()
    before, hints = town.store.data[ann.id], set(ann.body.player.hints_seen)
    for entry in commands_for(Rank.GOD):
        for words in () if entry.name in ("quit", "rent") else ("ann", "dagger ann", "ann 10"):
            god.do(f"{entry.name} {words}")
            place(god.body, ann.body.room)
    ann.body.player.hints_seen = hints
    town.commit()
    assert town.store.data[ann.id] == before


@pytest.mark.parametrize("route", ["table", "dialog"])
def test_a_new_feature_is_refused_without_a_check_of_its_own(god, monkeypatch, route):
    lots = ArchiveTable("lots", int)

    def consign(actor, args):
        actor.gold -= 5
        lots.put("one", 5) if route == "table" else send(actor, Open("auction", ""))

    monkeypatch.setattr(
        interpreter, "command_for", lambda *_: replace(COMMANDS["score"], action=consign)
    )
    assert god.do("score").startswith(REFUSED)
    assert (lots.all(), god.body.gold) == ({}, 100)


def test_the_god_walks_talks_and_shakes_off_followers(god, ann):
    ann.do("follow zed")
    for line in ("say hello", "tell ann hello", "smile ann", "north", "goto pen", "quit"):
        assert REFUSED not in god.do(line)
    assert ann.body.room.name == "Square"
    assert "hello" in ann.heard()


def test_in_the_workshop_all_works_but_nothing_leaves(town, god, ann):
    god.do("goto mill:floor")
    for line in (
        "mload test:goat",
        "oload test:cap",
        "get cap",
        "drop dagger",
        "pull lever",
        "rub lamp",
    ):
        assert REFUSED not in god.do(line)
    assert [each.name for each in god.body.room.people] == ["Zed", "a goat", "a rat"]
    assert god.body.gold == 107
    assert REFUSED in god.do("trans rat test:square")
    assert REFUSED in god.do("trans ann")
    assert REFUSED not in god.do("kill goat")
    place(ann.body, god.body.room)
    ann.do("pull lever")
    assert "cannot reach mortals" in god.heard()
    assert ann.body.gold == 100
    ann.do("north")
    god.do("goto test:square")
    god.do("rub lamp")
    assert [each.name for each in ann.body.room.people] == ["Ann", "Zed"]


@pytest.mark.parametrize("way_out", ["north", "goto test:square"])
def test_a_servant_stays_behind(town, god, ann, way_out):
    god.do("goto mill:floor")
    rat = town.mob("mill:rat", "mill:floor")
    follow(rat.body, god.body)
    rat.body.live.bond = Bond.CHARMED
    assert REFUSED not in god.do(way_out)
    town.rounds(9)
    assert [each.name for each in ann.body.room.people] == ["Ann", "Zed"]


def test_a_refused_god_command_is_audited(god):
    assert "oload test:cap (refused)" in god.do("oload test:cap")


def test_a_sysop_and_an_older_game_keep_the_free_hand(town, god, ann):
    god.body.player.sysop = True
    assert REFUSED not in god.do("give dagger ann")
    god.body.player.sysop, town.settings = False, replace(town.settings, god_powers="free")
    assert REFUSED not in god.do("give lamp ann")
    assert ann.inventory == ["a dagger", "a lamp"]


def records(town):
    return {name: dict(table) for name, table in town.archive._tables.items() if table}


@pytest.mark.parametrize(
    "line",
    [
        *("market sell dagger 30", "market buy 1", "parcel bob 5 gold", "chest put 5 gold"),
        *("chest take 5 gold", "duel bob", "hire cy", "company leave"),
    ],
)
def test_nothing_passes_to_or_from_the_absent(town, god, line):
    bob, cy = town.player("Bob", level=8, carrying="cap"), town.player("Cy", level=8)
    bob.body.gold = god.body.gold = 90_000
    for each in ("market sell cap 30", "company found Hens", "chest put 50 gold"):
        bob.do(each)
    companies.invite(bob.body, god.body)
    companies.join(god.body, "")
    cy.do("hire me"), cy.do("quit")
    before = others(town, god), records(town)
    assert REFUSED in god.do(line)
    assert (others(town, god), records(town)) == before and god.body.gold == 90_000
