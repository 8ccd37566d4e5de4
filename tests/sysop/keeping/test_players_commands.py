import pytest

from axefang.files.passwords import password_matches
from axefang.files.players import PlayerFiles
from axefang.game.core.placement import place
from axefang.game.model.room import Room, realm
from axefang.share.lifecycle import opened
from axefang.share.node_slot import seated

ADD = ("--race", "human", "--class", "warrior", "--password-stdin")


def on_file(game):
    return PlayerFiles(game).read(0).saved


def heard(hub):
    hub.mailbox.collect()
    return str(hub.mailbox.take())


def test_a_character_on_file_can_be_changed(game, shell):
    shell("players", "password", "hilda", "--password-stdin", input="barley\n")
    shell("players", "give-item", "hilda", "1")
    shell("players", "promote", "hilda")
    saved = on_file(game)
    assert password_matches("barley", saved.character.player.password)
    assert (saved.character.level, saved.character.player.sysop) == (25, False)
    with opened(game) as hub:
        assert saved.items[-1].key == hub.library.objects.key_of(1)
    assert "--sysop" in shell("players", "promote", "hilda", status=1)
    shell("players", "promote", "hilda", "--sysop")
    assert on_file(game).character.player.sysop
    shell("players", "demote", "hilda", "--level", "3")
    mortal = on_file(game).character
    assert (mortal.level, mortal.exp, mortal.player.sysop) == (3, 2500, False)
    assert mortal.hp == mortal.base_hp < 100
    assert [(row["name"], row["level"]) for row in shell("players", "list", "--json")] == [
        ("Hilda", 3)
    ]


def test_a_character_in_play_is_changed_told_and_saved(game, shell, play):
    with opened(game) as hub:
        play(hub)
        key = hub.library.objects.key_of(1)
        shell("players", "give-item", "Hilda", key)
        assert "The sysop has given you" in heard(hub)
        assert on_file(game).items[-1].key == key
        shell("players", "promote", "Hilda")
        assert "You are a god" in heard(hub)
        with hub.transaction():
            place(realm().player("Hilda"), Room.at(hub.library.rooms.key_of(0)))
        shell("players", "demote", "Hilda")
        assert "mortal of level 24" in heard(hub)
        assert on_file(game).character.room_key == "tooth:square"
        assert "is playing" in shell("players", "delete", "Hilda", "--yes", status=1)


def test_who_lists_the_characters_of_living_nodes(game, shell, play):
    assert shell("who") == "Nobody is playing.\n"
    with opened(game) as hub:
        with seated(hub, 1):
            play(hub)
            assert [(row["node"], row["name"]) for row in shell("who", "--json")] == [(1, "Hilda")]
            assert "Hilda" in shell("who")
        play(hub)
        assert shell("who", "--json") == []


def test_deleting_asks_keeps_the_files_and_never_reuses_the_number(game, shell):
    game.settings.write_text("")  # as a game from 2.1.0, which does not set `deleted_days`
    items = (game.players / "H/HILDA.0").read_bytes()
    shell("players", "delete", "hilda", input="n\n", status=1)
    assert "Hilda" in shell("players", "list")
    shell("players", "delete", "hilda", input="y\n")
    game.pc_file.unlink()
    assert shell("players", "list", "--json") == []
    shell("players", "add", "Hilda", *ADD, input="sesame\n")
    assert shell("players", "list", "--json")[0]["number"] == 1
    assert (game.players / "DELETED/HILDA.0").read_bytes() == items


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("promote Nobody", "no character called"),
        ("give-item Hilda 99999999999999999999", "no object"),
        ("give-item Hilda tooth:", "no object"),
        ("demote Hilda", "is level 1"),
        ("password Hilda --password-stdin", "at least 4"),
    ],
)
def test_a_mistake_gets_one_line(shell, words, answer):
    [line] = shell("players", *words.split(), input="x\n", status=1).splitlines()
    assert answer in line


def test_a_mistyped_name_is_answered_with_the_nearest(shell):
    assert "Did you mean Hilda?" in shell("players", "show", "hlida", status=1)
    assert "Did you mean" not in shell("players", "show", "Zork", status=1)
