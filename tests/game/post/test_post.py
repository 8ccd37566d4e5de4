import pytest

from axefang.game.characters.experience import award, make_god
from axefang.game.core.messages import Refusal
from axefang.game.core.placement import place
from axefang.game.fighting.death import die
from axefang.game.model.restraints import Decree, lay
from axefang.game.players.login import leave
from axefang.game.players.owners import Owner
from axefang.game.post import boards, mail, news, notes
from axefang.game.post.digest import digest
from axefang.game.quests.rewards import quest_done
from axefang.text import plain

DAY = 86_400
BOSS = """
[mobs.boss]
name = "the Great Gander"
presence = "The Great Gander is here."
description = "Large."
level = 1
exp = 300

[mobs.goose]
name = "a goose"
presence = "A goose is here."
description = "Small."
level = 1
exp = 140
"""


@pytest.fixture
def ann(town):
    return town.player("Ann")


@pytest.fixture
def bob(town):
    return town.player("Bob")


def headlines():
    return [entry.text for entry in news.book().entries]


def later(town, seconds):
    town.now += seconds
    town.commit()


def test_a_letter_is_announced_listed_read_and_deleted(ann, bob):
    mail.deliver(ann.body, bob.body, ["Noon; {actor}\x1b[2J", "Bring rope."])
    assert "A letter has come from Ann. To read it: mail 1" in bob.heard()
    assert "new" in bob.do("mail")
    assert "Noon; {actor}[2J" in bob.do("mail read")
    assert "new" not in bob.do("mail")
    assert "Which letter?" in bob.do("mail delete 2")
    bob.do("mail delete 1")
    assert "no letters" in bob.do("mail")


def test_the_ignored_and_the_muted_cannot_write_but_can_read(ann, bob):
    mail.deliver(bob.body, ann.body, ["Hush."])
    ann.do("post Ann was here")
    bob.body.player.ignoring.add("ann")
    with pytest.raises(Refusal, match="not taking letters"):
        mail.deliver(ann.body, bob.body, ["Hello"])
    assert "Ann" not in bob.do("board")
    lay(ann.body, Decree.MUTED)
    with pytest.raises(Refusal, match="voice"):
        mail.deliver(ann.body, ann.body, ["Hello"])
    assert "voice" in ann.do("post Hello")
    assert "Hush." in ann.do("mail 1")


def test_a_full_pigeonhole_loses_only_what_has_been_read(town, bob):
    senders = [town.player(name) for name in ("Cy", "Di", "Ed", "Flo")]
    for number in range(mail.MOST_KEPT):
        mail.deliver(senders[number // mail.MOST_UNREAD_FROM_ONE].body, bob.body, ["Hi"])
    with pytest.raises(Refusal, match="full"):
        mail.deliver(senders[-1].body, bob.body, ["Hi"])
    bob.do("mail 7")
    with pytest.raises(Refusal, match="yet to read"):
        mail.deliver(senders[0].body, bob.body, ["Hi"])
    mail.deliver(senders[-1].body, bob.body, ["Hi"])
    assert [each.number for each in mail.letters_of(bob.body)] == [*range(1, 7), *range(8, 20)]


def test_posting_is_rationed_by_the_hour(town, ann):
    for number in range(1, notes.MOST_AN_HOUR + 1):
        ann.do("post Again")
        assert "take down" in ann.do(f"unpost {number}")
    assert "Wait 60 minutes" in ann.do("post Again")
    later(town, notes.HOUR)
    assert "You pin" in ann.do("post Again")


def test_a_note_has_a_greatest_length(ann):
    with pytest.raises(Refusal, match="too long"):
        boards.pin(ann.body, "general", ["x"] * (notes.MOST_LINES + 1))


def test_each_board_keeps_its_own_notices_and_drops_the_oldest(town, ann):
    ann.do("post trade Dagger for sale")
    god = town.player("Odrin", level=25)
    for number in range(boards.MOST_KEPT + 1):
        god.do(f"post Decree {number}.")
    assert "Decree 0." not in ann.do("board") and "Decree 1." in ann.do("board")
    assert "Dagger" in ann.do("board trade") and "Dagger" in ann.do("board 1")


def test_one_author_cannot_fill_a_board(ann):
    for _ in range(boards.MOST_FROM_ONE):
        ann.do("post Me")
    assert "unpost 1" in ann.do("post Me")


def test_only_a_god_takes_down_anothers_notice_and_that_is_audited(town, ann, bob):
    ann.do("post Rude words")
    assert bob.do("unpost 1") == "That notice is Ann's."
    assert "unpost 1, by Ann: Rude words]" in town.player("Odrin", level=25).do("unpost 1")
    assert "nothing on it" in bob.do("board")


def test_there_are_no_boards_in_the_wild(town, ann):
    place(ann.body, town.room("wild:nowhere"))
    assert "in towns" in ann.do("board") and "in towns" in ann.do("post Hello")


def test_a_days_levels_are_one_line(town, ann):
    while ann.body.level < 5:
        award(ann.body, 10_000)
    [line] = headlines()
    assert "level 5" in line and "4 " in line
    later(town, DAY)
    while ann.body.level < 6:
        award(ann.body, 10_000)
    assert len(headlines()) == 2
    assert [each.deed for each in news.book().firsts.values()] == ["reach level 5"]


def test_the_chronicle_has_named_foes_deaths_quests_and_gods(build_town):
    town = build_town(BOSS)
    ann, bob = town.player("Ann"), town.player("Bob")
    die(town.mob("goose").body, ann.body)
    assert headlines() == []
    die(town.mob("boss").body, ann.body)
    die(town.mob("boss").body, bob.body)
    die(bob.body, town.mob("goat").body)
    quest_done(ann.body, "The {Lost} Hat")
    make_god(ann.body)
    subjects = ["Great Gander", "Great Gander", "goat", "The {Lost} Hat", "god"]
    assert all(word in line for word, line in zip(subjects, headlines(), strict=True))
    assert news.book().firsts["slay the Great Gander"].name == "Ann"


def test_the_chronicle_is_bounded(ann):
    for number in range(news.MOST_ENTRIES + 1):
        news.record(f"Item {number}.")
    assert headlines()[0] == "Item 1."
    assert len(ann.do("news").splitlines()) <= 22 and "Item 1." in ann.do("news all")


@pytest.mark.parametrize("width", [39, 79])
def test_the_digest_has_only_what_is_new_and_fits(town, ann, bob, width):
    ann.do("post Old")
    news.record("Old news.")
    later(town, 5)
    leave(bob.body)
    later(town, 5)
    away = town.saved["Bob"].character
    assert digest(away, width) is None
    ann.do("post trade New")
    news.record("Long news. " * 20)
    mail.deliver(ann.body, away, ["Hi"])
    rows = [list(map(plain, row)) for row in digest(away, width).rows]
    assert rows[:2] == [["mail", "1 letter from Ann"], ["board trade", "1 notice from Ann"]]
    assert rows[2][1].startswith("1 new item")
    assert max(len(words) for _, words in rows) <= width - len("   board trade  ")


@pytest.mark.parametrize(
    ("made_by", "caller", "vouched"),
    [
        (("Wren", "7"), ("WREN", "7"), True),
        (("Wren", "7"), ("Wren", "8"), False),
        (("Wren", "7"), ("Finch", "7"), False),
        (("Wren", None), ("Wren", None), False),
        (("", "7"), ("", "7"), False),
        (("Wren", "7", "far"), ("wren", "7", "FAR"), True),
        (("Wren", "7", "far"), ("Wren@FAR", "7"), False),
    ],
)
def test_the_bbs_vouches_by_alias_and_number_together(ann, made_by, caller, vouched):
    Owner.of(*made_by).adopt(ann.body)
    assert Owner.of(*caller).is_vouched_for(ann.body) == vouched


def test_knowing_the_password_does_not_take_a_character_from_its_owner(ann):
    Owner.of("Wren", "7").adopt(ann.body)
    Owner.of("Finch", "8").adopt(ann.body)
    assert (ann.body.player.owner, ann.body.player.owner_key) == ("wren", "7")


def test_a_letter_from_the_game_offers_and_takes_no_reply(town):
    ann = town.player("Ann")
    mail.deliver_circular(notes.address_of(ann.body), "The Scorer", ["You lost."])
    assert "mail reply" not in ann.do("mail 1")
    assert ann.do("mail reply 1 I did not") == "The Scorer takes no replies."
