"""Gods on real hubs in one process, with the login and the prompt driven step by step."""

import re
from contextlib import ExitStack
from functools import cache
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from axefang.door import Caller
from axefang.files.game_dir import GameDir
from axefang.files.passwords import hash_password
from axefang.game.model.prototypes import (
    Abilities,
    AreaProto,
    MobProto,
    ObjProto,
    RoomProto,
)
from axefang.game.model.terms import Class, ItemType, Race, Sex, Wear
from axefang.game.players.creation import Choices, new_character
from axefang.node.login import log_in
from axefang.node.play import play
from axefang.node.visit import Visit
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated
from axefang.share.users import note_key
from axefang.share.watchdog import Watchdog
from axefang.sysop.who import who_plays
from axefang.term.dialog import Ask, Display, Page, Say
from axefang.text import plain

PASSWORD = "sesame"
hashed = cache(hash_password)


class Line:
    def __init__(self, hub, seat, alias):
        self.hub = hub
        call = Mock(seconds_left=None, display=Display())
        self.visit = Visit(call, Caller(alias), seat, "", False)
        self.over = False
        self._dialog = self._call()
        self._run(None)

    def _call(self):
        if (yield from log_in(self.visit)):
            yield from play(self.visit)

    def _run(self, answer):
        shown = []
        try:
            step = self._dialog.send(answer)
            while not isinstance(step, Ask):
                if isinstance(step, Say | Page):
                    shown += step.lines if isinstance(step, Page) else [step.words]
                step = self._dialog.send(None)
        except StopIteration:
            self.over = True
        return "\n".join(map(plain, shown))

    def do(self, *lines):
        return "\n".join(map(self._run, lines))

    def heard(self):
        self.hub.mailbox.collect()
        return self._run(None)

    def sees(self):
        with self.hub.reading():
            room = self.visit.actor.room
            return [each.name for each in (*room.people, *room.items)]


@pytest.fixture
def game(tmp_path):
    return GameDir(tmp_path)


@pytest.fixture
def call(game):
    with ExitStack() as stack:

        def answer(alias):
            hub = stack.enter_context(opened(game))
            return Line(hub, stack.enter_context(seated(hub, None)), alias)

        yield answer


def make(hub, name, owner, level=1):
    choices = Choices(name, Race.HUMAN, Class.WARRIOR, Sex.NEUTER, Abilities())
    password = hashed(PASSWORD)
    with hub.transaction():
        hub.roster.store(new_character(choices, hub.roster.next_number(), password, owner, level))


@pytest.fixture
def zeus(call):
    """In an area of its own, with one room, one kind of mob and two kinds of object."""
    line = call("Sysop")
    hub = line.hub
    make(hub, "Zeus", "sysop", 25)
    make(hub, "Ann", "annie")
    with hub.transaction():
        hub.workshop.save_area(AreaProto(key="lab", name="The Lab"))
        for kind, key, fields in (
            (RoomProto, "bench", {"area": "lab", "lit": True}),
            (MobProto, "quagga", {"hp": 900}),
            (ObjProto, "zither", {"wear": frozenset({Wear.TAKE})}),
            (ObjProto, "coffer", {"type": ItemType.CONTAINER, "values": (99, 0, 0, 0)}),
        ):
            number = len(hub.library.table_of(kind))
            hub.workshop.save(kind(key=f"lab:{key}", number=number, name=f"a {key}", **fields))
    line.do("zeus", PASSWORD, "goto lab:bench")
    return line


@pytest.fixture
def ann(call, zeus):
    line = call("Annie")
    line.do("ann", PASSWORD)
    return line


def test_under_load_messages_come_in_batches_except_in_a_fight(zeus, ann, monkeypatch):
    monkeypatch.setattr(Watchdog, "is_contended", True)
    zeus.do("transfer ann", "mload quagga")

    def is_batched(command):
        ann.do(command)
        ann.visit.call.reset_mock()
        ann.visit.read_notifications()
        return ann.visit.call.ignore_rings.called

    assert is_batched("look")
    assert not is_batched("kill quagga")
    zeus.do("purge")
    assert is_batched("look")


def zone_file(line):
    line.hub.scribe.finish_writes()
    return line.hub.game.zone_file.read_bytes()


def test_a_mob_added_as_it_stands_comes_back_with_its_gear_and_has_no_twin(zeus):
    zeus.do("mload quagga", "oload zither", "force quagga get zither")
    assert "a quagga" in zeus.do("zone add quagga")
    assert zeus.sees() == ["Zeus", "a quagga"]
    assert "a zither" in zeus.do("purge", "zone reset", "stat quagga")
    assert re.search(r"1 +a quagga \[\d+\], with a zither", zeus.do("zone list"))


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("tail", [b"$ the end|notes after it", b"# no dollar"])
def test_edits_keep_the_sysops_comments_blank_lines_and_line_ends(zeus, game, end, tail):
    zeus.do("zone add object zither")
    zone_file(zeus)
    library = zeus.hub.library
    entry = b"m %d %d  my pet" % (
        library.mob("lab:quagga").number,
        library.room("lab:bench").number,
    )
    lines = [b"# mine", b"", entry, b"  # indented ", b"", *tail.split(b"|")]
    game.zone_file.write_bytes(end.join(lines))
    zeus.do("zone add object coffer", "zone add object coffer", "zone remove 1")
    assert zeus.sees() == ["Zeus", "a zither", "a coffer", "a coffer"]
    lines[2] = b"# removed: " + entry
    after = zone_file(zeus).split(end)
    assert [each for each in after if b"coffer" not in each][: len(lines)] == lines
    assert not re.search(rb"[\r\n]", b"".join(after))


def test_removing_one_of_two_twins_takes_the_right_one_with_all_its_lines(zeus):
    zeus.do("oload coffer", "oload zither", "get zither", "put zither coffer", "zone add coffer")
    zeus.do("zone add object coffer", "zone remove 1", "zone reset")
    assert zeus.sees() == ["Zeus", "a coffer"]
    assert "zither" not in zeus.do("stat coffer", "zone list")
    assert "problem" not in zeus.do("zone reload")
    assert "See: zone list" in zeus.do("zone remove 2")


def test_a_zone_is_edited_and_reset_around_a_fight_and_the_floor_stays(zeus, ann):
    zeus.do("zone add mob quagga", "trans ann", "oload zither")
    ann.do("kill quagga")
    zeus.do("zone add object coffer", "zone reset", "zone reload", "zone remove 1")
    assert ann.sees() == ["Zeus", "a quagga", "Ann", "a zither", "a coffer"]
    with ann.hub.reading():
        assert ann.visit.actor.foe.name == "a quagga"


def test_reload_shows_problems_by_line_and_refuses_a_broken_world(zeus, game):
    zone_file(zeus)
    game.zone_file.write_text("# fine\nM 999999 10\n$\n")
    assert "line 2: There is no mob 999999" in zeus.do("zone reload")
    next(each for each in game.zones.glob("*.toml") if each != game.world_toml).write_text('a = "')
    assert re.search(r"(?s)no closing quote.*Mend\s+it", zeus.do("zone reload"))
    game.world_toml.write_text("[[[")
    assert "Nothing is changed" in zeus.do("zone reload")


def test_find_and_the_lists_give_numbers_keys_and_places(zeus):
    zeus.do("zone add mob quagga")
    room = zeus.hub.library.room("lab:bench").number
    assert re.search(rf"mob \d+ +a quagga +lab:quagga +{room}", zeus.do("find quag"))
    assert "2 objects" in zeus.do("objects")
    assert "lab:quagga" in zeus.do("goto 10", "mobs lab")
    assert "tooth:square" in zeus.do("rooms 9-10")
    assert "There is no area" in zeus.do("rooms atlantis")


def test_a_mob_is_found_in_another_area(zeus):
    zeus.do("mload quagga", "goto 10", "trans quagga")
    assert "a quagga" in zeus.sees()
    zeus.do("goto lab:bench", "goto lab:quagga")
    assert "a quagga" in zeus.sees()
    assert "Nothing in the world" in zeus.do("goto xyzzy")


def test_a_banned_player_is_saved_and_put_out_until_the_ban_is_lifted(call, zeus, ann):
    zeus.do("set ann gold 4321", "ban ann too much shouting")
    assert "banned from this game: too much shouting" in ann.heard()
    assert ann.over
    assert "too much shouting" in zeus.do("ban")
    again = call("Annie")
    assert "banned" in again.do("ann", PASSWORD)
    zeus.do("unban ann")
    assert "4,321" in again.do("ann", PASSWORD, "score")


def test_for_starts_a_term_only_before_a_time(zeus, ann):
    assert "Ann is banned until" in zeus.do("ban ann for 2 weeks shouting")
    assert "Ann is banned." in zeus.do("ban ann for shouting")
    assert "for shouting" in zeus.do("ban")


def test_who_tells_how_long_a_caller_has_been_idle(zeus, ann):
    with zeus.hub.transaction() as world:
        for name, pressed in {"ann": 300, "zeus": 60}.items():
            live = world.find("realm").player(name).live
            live.since -= 600
            note_key(zeus.hub, live.node, world.now - pressed)
    idle = {row["name"]: row["idle_seconds"] // 60 for row in who_plays(zeus.hub)}
    assert idle == {"Ann": 5, "Zeus": 1}


def test_a_ban_on_an_alias_covers_its_other_characters_and_new_ones(call, zeus):
    make(zeus.hub, "Alt", "annie")
    make(zeus.hub, "Mine", "sysop")
    assert "your own alias" in zeus.do("ban mine alias")
    assert "yourself" in zeus.do("ban zeus")
    assert "no character called" in zeus.do("ban nobody")
    zeus.do("ban ann alias")
    line = call("ANNIE")
    for keys in (["alt", PASSWORD], ["mine", PASSWORD], ["newbie"]):
        assert "banned" in line.do(*keys)
    assert "banned" not in line.do("zeus", PASSWORD)


def test_a_mortal_who_left_off_in_a_closed_area_comes_back_at_the_start(call, zeus, ann):
    zeus.do("trans ann")
    ann.do("quit")
    with zeus.hub.transaction():
        zeus.hub.workshop.save_area(replace(zeus.hub.library.area("lab"), closed=True))
    again = call("Annie")
    assert "closed the place" in again.do("ann", PASSWORD)
    with again.hub.reading():
        assert again.visit.actor.room_key == again.hub.library.landmarks.start


def test_the_audit_log_has_a_line_of_plain_text_for_each_command_and_is_bounded(
    zeus, game, monkeypatch
):
    zeus.do("look", "echo %s {0} \x1b[2J\u2028forged")
    log = game.logs / "gods.log"
    _, last = log.read_text().splitlines()
    when, what = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", re.escape(r"echo %s {0} \x1b[2J\u2028forged")
    assert re.fullmatch(rf"{when} Zeus in \d+ \(lab:bench\): {what}", last)
    monkeypatch.setattr("axefang.files.log.LARGEST_LOG", 100)
    zeus.do("stat", "invis")
    assert len(log.read_text().splitlines()) == 1
    assert last in log.with_suffix(".old").read_text()
