from types import SimpleNamespace

import pytest

from axefang.files.game_dir import GameDir
from axefang.game.core.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Abilities, MobProto, ObjProto
from axefang.game.model.terms import Class, Race, Sex, Wear
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.login import enter
from axefang.game.quests.contests import running
from axefang.node.contests import start_quest
from axefang.node.visit import Visit
from axefang.share.lifecycle import closed_for_work, opened
from axefang.term.dialog import Ask
from axefang.text import plain

RUBBISH = ["9" * 240, "-1", "{0} %s zzqx", "²"]


def god_on(hub):
    with hub.transaction():
        mobs, objects = len(hub.library.mobs), len(hub.library.objects)
        hub.workshop.save(MobProto(key="tooth:zog", number=mobs, name="a zogling", level=3))
        hub.workshop.save(MobProto(key="tooth:zo", number=mobs + 1, name="Zogmar", protected=True))
        wear = frozenset({Wear.TAKE})
        hub.workshop.save(ObjProto(key="tooth:qua", number=objects, name="a quaich", wear=wear))
        choices = Choices("Zed", Race.HUMAN, Class.WARRIOR, Sex.MALE, Abilities())
        god = enter(new_character(choices, hub.roster.next_number(), "", level=25), 1)
    return Visit(None, None, SimpleNamespace(hub=hub, node=1), "", False, god.id)


@pytest.fixture
def visit(tmp_path):
    with opened(GameDir(tmp_path)) as hub:
        yield god_on(hub)


def answer(visit, *answers):
    """Enter answers whatever is left. Returns what was said."""
    dialog, answers, said, reply = start_quest(visit, ""), list(answers), [], None
    for _ in range(200):
        try:
            step = dialog.send(reply)
        except StopIteration:
            return "\n".join(said)
        asking = isinstance(step, Ask)
        said.append(plain(step.prompt if asking else step.words))
        reply = (answers.pop(0) if answers else "") if asking else None
    raise AssertionError(said[-2:])


def started(visit):
    with visit.hub.reading():
        return running()


@pytest.mark.parametrize(
    ("kind", "subject", "posts"),
    [("", "zogling", 1), ("2", "quaich", 1), ("search", "tooth:qua", 1), ("inv", "tooth:zog", 6)],
)
def test_enter_takes_a_default_for_all_but_the_subject(visit, kind, subject, posts):
    assert "Time left: 24 hours." in answer(visit, kind, subject)
    [contest] = started(visit)
    assert (contest.god, len(contest.posts), contest.gold > 0) == ("Zed", posts, True)


def test_every_question_is_asked_again_after_a_wrong_answer(visit):
    said = answer(
        visit,
        *(*RUBBISH, "invasion", *RUBBISH, "", "zog", "zogmar", "zogling", *RUBBISH, "31", "2"),
        *(*RUBBISH, "quaich", *RUBBISH, "1,000", *RUBBISH, "0", "31d", "2 hours", *RUBBISH, "y"),
    )
    assert "Which number?" in said and "cannot be killed" in said
    assert "Prize: a quaich and 1,000 gold coins. Time left: 2 hours." in said
    assert len(started(visit)[0].posts) == 2


def test_a_room_is_chosen_by_number_and_the_clue_stays_text(visit):
    said = answer(visit, "search", "quaich", *RUBBISH, "10", "Under {the} %s")
    assert "The clue: Under {the} %s" in said
    assert started(visit)[0].posts[0].room == "tooth:square"


def test_giving_up_or_losing_the_rank_starts_nothing(visit):
    with pytest.raises(Refusal, match="No quest"):
        answer(visit, "hunt", "zogling", "q")
    with visit.hub.transaction():
        visit.actor.level = 24
    with pytest.raises(Refusal, match="no longer a god"):
        answer(visit, "hunt", "zogling")
    assert started(visit) == []


def test_a_hunt_is_there_after_a_restart_and_after_a_rebuild(tmp_path):
    game = GameDir(tmp_path)
    with opened(game) as hub:
        answer(god_on(hub), "hunt", "zogling")
    for _ in range(2):
        with opened(game) as hub, hub.reading():
            [post] = running()[0].posts
            people = Character.get(post.id).room.people
            assert [each.name for each in people].count("a zogling") == 1
        with closed_for_work(game):
            (game.data / "WORLD.SAV").unlink(missing_ok=True)
