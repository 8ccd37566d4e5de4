import pytest
from msgspec import Struct
from msgspec.structs import replace

from axefang.files.game_dir import GameDir
from axefang.files.players import PlayerFiles
from axefang.game.model.extras import Extra
from axefang.game.model.world import world
from axefang.game.players.login import leave, snapshot
from axefang.share.lifecycle import opened
from axefang.sysop.backup import back_up, restore


class Membership(Struct, frozen=True):
    name: str = ""
    rank: int = 0
    allies: frozenset[str] = frozenset()


CLAN = Extra("test_clan", Membership)


def test_a_value_is_committed_and_a_default_takes_no_space(town):
    ann = town.player("Ann")
    CLAN.set(ann.body, Membership(allies=frozenset("ba")))
    town.commit()
    assert CLAN.get(ann.body) == Membership(allies=frozenset("ab"))
    assert ann.body.player.extras == {"test_clan": {"allies": ["a", "b"]}}
    CLAN.set(ann.body, CLAN.get(ann.body))
    assert ann.body not in world().changed()
    CLAN.set(ann.body, Membership())
    assert ann.body.player.extras == {}


@pytest.mark.parametrize(("entry", "name"), [(7, ""), ({"name": "Axe", "rank": "high"}, "Axe")])
def test_what_is_damaged_reads_as_its_default(town, entry, name):
    saved = snapshot(town.player("Ann").body)
    saved.character.name = "Bob"
    saved.character.player.extras = {"test_clan": entry, "inn_receipt": {"text": 7}}
    assert CLAN.get(town.log_in(saved).body) == Membership(name)


def test_mistakes_are_refused_at_once(town):
    class Mutable(Struct):
        rank: int = 0

    with pytest.raises(ValueError, match="already"):
        Extra("test_clan", Membership)
    with pytest.raises(TypeError, match="frozen"):
        Extra("test_mutable", Mutable)
    with pytest.raises(ValueError, match="rank"):
        CLAN.set(town.player("Ann").body, Membership(rank=1.5))


def test_what_is_unknown_survives_load_play_save_and_backup(town, tmp_path):
    game, future = GameDir(tmp_path / "game"), {"list": [1, None, {"é": 0.5}], "empty": {}}
    files, ann = PlayerFiles(game), town.player("Ann")
    ann.body.player.extras = {"future": future, "test_clan": {"name": "Axe", "motto": "Chop"}}
    leave(ann.body)
    town.commit()
    with opened(game):
        files.write(town.saved["Ann"])
    ann = town.log_in(files.read(0).saved)
    CLAN.set(ann.body, replace(CLAN.get(ann.body), rank=2))
    ann.do("look")
    with opened(game) as hub:
        files.write(snapshot(ann.body))
        archive = back_up(hub, tmp_path / "all.zip")
    restore(other := GameDir(tmp_path / "other"), archive)
    assert PlayerFiles(other).read(0).saved.character.player.extras == {
        "future": future,
        "test_clan": {"name": "Axe", "motto": "Chop", "rank": 2},
    }
