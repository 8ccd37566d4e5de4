from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from axefang.files.socials import load_socials
from axefang.game.characters.effects import bestow
from axefang.game.core.clock import delay
from axefang.game.core.hooks import Hook
from axefang.game.core.messages import Refusal, tell
from axefang.game.model.terms import Affect
from axefang.game.parsing import interpreter
from axefang.game.parsing.aliases import MOST_COMMANDS, Backlog, expand
from axefang.game.parsing.help_topics import explain
from axefang.game.parsing.interpreter import (
    COMMANDS,
    Busy,
    Command,
    Rank,
    command_for,
    perform,
    register,
)
from axefang.text import plain
from tests.support.town import proving_ground, town_of

MORTALS_OF_1995 = """
    north east south west up down look exits help open close commands who say shout tell stand sit
    rest sleep follow flee backstab kill hit cast get drop give wield wear score equipment inventory
    remove unlock lock pick kick rescue bash buy list sell hold quaff recite use drink eat practice
    sync rent quit sizeup steal party sneak hide
"""
GODS_OF_1995 = {"buildroom", "buildobj", "buildmob", "goto", "mload", "oload", "trans"}
ABBREVIATIONS = """
    n:north e:east s:south w:west u:up d:down l:look i:inventory k:kill c:cast g:get r:rest f:flee
    h:help t:tell o:open p:put b:backstab a:assist sc:score eq:equipment sl:sleep st:stand fl:flee
    ex:exits exa:examine sa:say sh:shout si:sit wa:wake wh:who whe:where wi:wield wea:wear gi:give
    dr:drink dro:drop rem:remove rep:reply resc:rescue cl:close co:commands cons:sizeup pr:practice
    li:list bu:buy se:sell fo:follow pa:party qua:quaff qui:quit sp:spells sk:skills ':say
"""


@pytest.fixture(autouse=True)
def socials():
    load_socials()


@pytest.fixture
def enter_command():
    names = []

    def enter(name, rank):
        register(Command(name, lambda actor, _: tell(actor, "Done."), f"{name}: do.", rank=rank))
        names.append(name)

    yield enter
    for name in names:
        del COMMANDS[name]
    interpreter._meanings.cache_clear()


def typed(player, *lines):
    """Run lines as a node does, with a transaction for each command."""
    backlog = Backlog()
    for line in lines:
        backlog.add(line)
    while backlog and player.body:
        try:
            backlog.run_next(player.body)
        except Busy as busy:
            player.town.wait(busy.seconds + 0.01)
        player.town.commit()
    return player.heard()


@pytest.mark.parametrize("name", MORTALS_OF_1995.split())
def test_every_mortal_command_of_1995_keeps_its_name(name):
    assert command_for(name).name == name


@pytest.mark.parametrize("rank", Rank)
def test_the_common_abbreviations_never_move(rank):
    wanted = dict(pair.split(":") for pair in ABBREVIATIONS.split())
    assert {short: command_for(short, rank).name for short in wanted} == wanted


def test_the_gods_commands_of_1995_keep_their_names():
    assert {command_for(name, Rank.GOD).name for name in GODS_OF_1995} == GODS_OF_1995


def test_a_servant_takes_only_orders_that_a_mob_can_carry_out():
    assert [name for name, entry in COMMANDS.items() if entry.orders and not entry.mobs] == []


@pytest.mark.parametrize("names", [("look",), ("save",), ("zzz", "look"), ("zzz", "save")])
def test_no_word_can_mean_two_commands(names):
    with pytest.raises(ValueError, match="would mean both"):
        register(replace(COMMANDS["who"], name=names[0], synonyms=names[1:]))


def test_an_unknown_command_suggests_the_nearest(town):
    assert town.player("Ann").do("scroe") == "That means nothing here. Did you mean score?"


@pytest.mark.parametrize(
    ("word", "name"),
    [(word, name) for name, entry in COMMANDS.items() for word in entry.hints.split()],
)
def test_a_newcomers_word_for_a_command_leads_to_it(town, word, name):
    assert town.player("Ann").do(word) == f"That means nothing here. Did you mean {name}?"


def test_a_spell_typed_by_itself_leads_those_who_know_it_to_cast(town):
    mage, warrior = town.player("Mia", "magic_user", level=12), town.player("Ann")
    assert mage.do("Magic missile orc").endswith("Did you mean cast magic missile?")
    assert "cast" not in warrior.do("magic missile orc")


@pytest.mark.parametrize(
    ("typed", "spell"),
    [("color spray", "colour spray"), ("colou", "colour spray"), ("armour", "armor")],
)
def test_a_spell_is_found_by_either_spelling(town, typed, spell):
    assert f"You do not know {spell}." in town.player("Ann").do(f"cast {typed}")


def test_help_knows_a_newcomers_words():
    assert explain("train", Rank.MORTAL, []) == explain("practice", Rank.MORTAL, [])


def test_a_faint_likeness_is_no_suggestion(town):
    assert town.player("Ann").do("jello") == "That means nothing here. Try help."


def test_where_am_i_names_the_room(town):
    ann = town.player("Ann")
    assert ann.body.room.name in ann.do("where am i")


def test_going_to_a_place_points_to_the_map(town):
    assert "map" in town.player("Ann").do("go to the inn")


@pytest.mark.parametrize("needed", [Rank.GOD, Rank.SYSOP])
@pytest.mark.parametrize("held", Rank)
def test_a_command_above_ones_rank_does_not_exist(town, enter_command, needed, held):
    enter_command("zzyzx", needed)
    ann = town.player("Ann", level=1 if held is Rank.MORTAL else 25)
    ann.body.player.sysop = held is not Rank.GOD  # a demoted sysop is a mortal
    signs = [
        ann.do("zzyzx").endswith("Done."),
        ann.do("zzy").endswith("Done."),
        "zzyzx" in ann.do("zzyxx"),
        "zzyzx" in ann.do("commands"),
        *("zzyzx" in "".join(map(plain, explain(q, held, []))) for q in ("zzy", "zzyzx", "zzyxx")),
    ]
    assert set(signs) == {held >= needed}


def test_only_a_gods_commands_are_announced_for_audit(town, enter_command, monkeypatch):
    enter_command("zzyzx", Rank.GOD)
    seen = []
    monkeypatch.setattr(interpreter, "privileged", Hook())
    interpreter.privileged.listen(
        lambda god, entry, text: seen.append((god.name, entry.name, text))
    )
    typed(town.player("Zeus", level=25), "look;zzy the moon")
    town.player("Ann").do("zzyzx")
    assert seen == [("Zeus", "zzyzx", "the moon")]


@pytest.mark.parametrize("name", sorted(COMMANDS))
def test_no_command_breaks_on_a_mob_or_takes_it_out_of_the_world(town, name):
    town.player("Ann")
    guard = town.mob("guard")
    town.item("dagger", guard.body)
    for text in ("", "dagger", "dagger ann", "ann", "all"):
        with suppress(Busy):
            assert not (perform(guard.body, f"{name} {text}") and COMMANDS[name].players_only)
        town.commit()
    assert guard.body


def test_the_paralysed_can_talk_and_look_but_not_act(town):
    ann = town.player("Ann", carrying="dagger")
    bestow(ann.body, "stunned", 5, affects=[Affect.PARALYSIS])
    for line in ("north", "drop dagger", "wield dagger", "remove all", "bow"):
        assert "paralysed" in ann.do(line)
    for line in ("say help", "look", "score", "inventory", "quit"):
        assert "paralysed" not in ann.do(line)


def test_a_paralysing_ring_can_be_taken_off(build_town):
    ring = '[objects.ring]\nname = "a ring"\nwear = ["take", "finger"]\naffects = ["paralysis"]'
    ann = build_town(ring).player("Ann", carrying="ring")
    assert "paralysed" in typed(ann, "wear ring;north")
    assert "Temple" in typed(ann, "remove ring;north")


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("n; s ;;look", ["n", "s", "look"]),
        ("n;say a;b", ["n", "say a;b"]),
        ("'a;b", ["'a;b"]),
        ("t bob a;quit", ["t bob a;quit"]),
        ("2E1n;use", ["e", "e", "n", "use"]),
        ("2wn", ["w", "w", "n"]),
        ("!;!", ["before", "before"]),
        ("passw hunter2;x", ["password"]),
        ("bs big rat;n", ["backstab big rat", "flee", "n"]),
        ("gg all", ["n", "get all"]),
        ("tb yes;no", ["tell bob yes;no"]),
        ("loop", ["loop", "loop"]),
        ("BS $*", ["backstab $*", "flee"]),
    ],
)
def test_a_line_becomes_commands(town, line, commands):
    ann = town.player("Ann")
    for alias in ("bs backstab $*;flee", "gg n;get", "tb tell bob", "loop loop;loop"):
        typed(ann, f"alias {alias}")
    assert expand(ann.body, line, ["before"]) == commands


@pytest.mark.parametrize("line", ["999n", "n;" * (MOST_COMMANDS + 1), "!;!", "big " + "x" * 200])
def test_a_line_cannot_grow_without_bound(town, line):
    ann = town.player("Ann")
    ann.do("alias big say $* $*")
    with pytest.raises(Refusal, match=r"too (much|long)"):
        expand(ann.body, line, ["n"] * MOST_COMMANDS)


def test_aliases_are_bounded_saved_and_cannot_hide_the_way_out(town):
    ann = town.player("Ann")
    for line in ("quit n", "alias n", "unalias n", "! n", "a;b n", "x " + "y" * 161, "x ;"):
        ann.do(f"alias {line}")
    assert ann.body.player.aliases == {}
    ann.do("alias pw password hunter2")
    for number in range(40):
        ann.do(f"alias a{number} look")
    ann.do("unalias a0")
    assert "a28" in ann.do("alias")
    ann.do("quit")
    kept = town.saved["Ann"].character.player.aliases
    assert (len(kept), kept["pw"]) == (29, "password")


def test_a_bang_repeats_the_last_line(town):
    assert (
        typed(town.player("Ann"), "!", "say hi", "!", "!").splitlines()[1:] == ["You say, 'hi'"] * 3
    )


def test_a_refusal_drops_the_rest_of_its_line_only(town):
    ann = town.player("Ann")
    typed(ann, "up;north", "east")
    assert ann.body.room.name == "Yard"


def test_a_held_command_runs_later_unless_flight_takes_its_place(town):
    ann = town.player("Ann")
    delay(ann.body, 2)
    assert "Pen" in typed(ann, "2e")
    assert "Yard" not in typed(ann, "west", "west", "flee")


WORDS = st.sampled_from([*sorted(COMMANDS), "all", "me", "2.", "0.x", "dagger", "bob", "9" * 20])
LINES = st.lists(WORDS | st.text(max_size=8) | st.sampled_from(";!':$*{}"), min_size=1, max_size=4)


@settings(
    max_examples=300, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
@given(LINES, st.sampled_from([" ", ""]))
def test_any_input_gets_an_answer(words, gap):
    line = gap.join(words)
    with town_of(proving_ground()) as town:
        town.player("Bob")
        assert bool(typed(town.player("Ann", carrying="dagger"), line)) == bool(line.strip())
