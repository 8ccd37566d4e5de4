import pytest

from axefang.game.characters.effects import bestow
from axefang.game.characters.experience import EXPERIENCE
from axefang.game.characters.parties import bind, party_of
from axefang.game.fighting.combat import engage, try_to_flee, wound
from axefang.game.fighting.death import die
from axefang.game.model.character import Bond
from axefang.game.model.terms import Affect, Position
from axefang.game.players.hangup import drop_line


def band(town, *names, level=10):
    leader, *others = members = [town.player(name, level=level) for name in names]
    for each in others:
        each.do(f"follow {names[0]}")
    leader.do("party all")
    return members


def servant_of(master, bond=Bond.RAISED):
    servant = master.town.mob("guard")
    bind(servant.body, master.body, bond)
    if bond is Bond.CHARMED:
        bestow(servant.body, "charm", 1, affects=[Affect.CHARM])
    return servant


def names(member):
    return [each.name for each in party_of(member.body)]


def test_nobody_follows_in_a_circle(town):
    ann, bob, cy = (town.player(name) for name in ("Ann", "Bob", "Cy"))
    bob.do("follow ann"), cy.do("follow bob")
    assert "circles" in ann.do("follow cy")
    assert ann.body.leader is None


def test_a_party_is_made_of_followers_listed_and_unmade(town):
    ann, bob, cy = band(town, "Ann", "Bob", "Cy")
    town.player("Di")
    assert "follow Ann" in ann.do("party add di")
    assert all(name in bob.do("party") for name in ("Ann's party", "Bob", "Cy"))
    ann.do("party remove bob"), cy.do("party leave")
    assert (names(ann), ann.body.followers) == (["Ann"], [])


def test_party_talk_reaches_members_only_and_stays_text(town):
    ann, bob = band(town, "Ann", "Bob")
    cy = town.player("Cy")
    bob.heard()
    assert ann.do("gtell {actor}") == "You tell the party, '{actor}'"
    assert (bob.heard(), cy.heard()) == ("Ann tells the party, '{actor}'", "")


@pytest.mark.parametrize(
    ("amount", "golds"),
    [("100", [34, 133, 133]), *((bad, [100] * 3) for bad in ("101", "-9", "0", "2", "x", ""))],
)
def test_split_makes_and_loses_no_gold(town, amount, golds):
    members = band(town, "Ann", "Bob", "Cy")
    for each in members:
        each.body.gold = 100
    assert members[0].do(f"split {amount}")
    assert [each.body.gold for each in members] == golds


def test_a_kill_is_shared_by_level_and_its_gold_equally(town):
    ann, bob = band(town, "Ann", "Bob")
    bob.body.level, guard = 9, town.mob("guard").body
    guard.exp, guard.gold, gold = 9500, 11, bob.body.gold
    die(guard, ann.body)
    assert [each.body.exp - EXPERIENCE[10] for each in (ann, bob)] == [213, 192]
    assert (ann.body.gold, bob.body.gold) == (gold + 6, gold + 5)


def test_members_and_servants_join_in_and_strangers_must_ask(town):
    ann, bob = band(town, "Ann", "Bob")
    cy, guard, servant = town.player("Cy"), town.mob("guard"), servant_of(ann)
    ann.do("kill guard")
    town.rounds(1)
    assert [each.body.foe for each in (bob, servant, cy)] == [guard.body, guard.body, None]
    cy.do("assist ann")
    assert cy.body.foe is guard.body


def test_a_servants_damage_and_kills_are_its_masters(town):
    ann = town.player("Ann")
    wound(town.mob("goat").body, 99, servant_of(ann).body)
    assert (ann.body.exp, ann.body.player.tallies["kills"]) == (1 + 8 + 100, 1)


@pytest.mark.parametrize("bond", Bond)
def test_a_bound_mob_yields_nothing(town, bond):
    ann, bob = town.player("Ann"), town.player("Bob")
    servant = servant_of(ann, bond)
    assert "same side" in ann.do("kill guard")
    wound(servant.body, 9999, bob.body)
    assert (servant.body, bob.body.exp, ann.body.live.follower_ids) == (None, 1, [])


def test_only_a_master_gives_orders_and_only_some(town):
    ann, bob = band(town, "Ann", "Bob")
    servant = servant_of(ann)
    for who, line in ((bob, "order guard sit"), (ann, "order bob sit"), (ann, "order guard quit")):
        assert "order" in who.do(line)
    assert servant.body.position is bob.body.position is Position.STANDING
    assert "Town Guard says, 'yes'" in ann.do("order guard say yes")


def test_servants_run_with_a_fleeing_master(town):
    ann, goat = town.player("Ann"), town.mob("goat")
    servant = servant_of(ann)
    engage(ann.body, goat.body), engage(servant.body, goat.body)
    assert any(try_to_flee(ann.body) for _ in range(20))
    assert servant.body.room is ann.body.room is not goat.body.room


@pytest.mark.parametrize("bond", Bond)
def test_servants_go_with_a_leaving_master_and_hand_back_what_was_lent(town, bond):
    ann = town.player("Ann")
    servant = servant_of(ann, bond)
    town.item("blade", servant.body)
    drop_line(ann.body)
    town.commit()
    if bond is Bond.CHARMED:
        assert (servant.body.leader, servant.body.has(Affect.CHARM)) == (None, False)
    else:
        assert servant.body is None
        assert "test:blade" in [item.key for item in town.saved["Ann"].items]


@pytest.mark.parametrize("bond", Bond)
def test_only_hirelings_stay_with_a_master_who_dies(town, bond):
    ann = town.player("Ann")
    servant_of(ann, bond)
    die(ann.body, ann.body)
    assert [each.room for each in ann.body.followers] == [ann.body.room] * (bond is Bond.HIRED)


@pytest.mark.parametrize("end", [drop_line, lambda body: die(body, body)])
def test_a_party_outlasts_its_leader(town, end):
    ann, _, cy = band(town, "Ann", "Bob", "Cy")
    end(ann.body)
    assert names(cy) == ["Bob", "Cy"]


def test_a_mob_is_free_when_its_charm_ends(town):
    ann = town.player("Ann")
    servant = servant_of(ann, Bond.CHARMED)
    town.rounds(3)
    assert servant.body.master is ann.body
    town.rounds(12)
    assert (servant.body.leader, servant.body.live.yields_exp) == (None, False)
