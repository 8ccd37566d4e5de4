from axefang.files.passwords import hash_password
from axefang.game.characters.tallies import REBIRTHS
from axefang.game.model.prototypes import Abilities
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.players.creation import Choices, new_character
from axefang.share.lifecycle import opened
from tests.support.board import PASSWORD


def call(board):
    board.door32(1)
    terminal = board.pipes(1)
    terminal.expect("Name:")
    return terminal


def test_only_a_caller_who_will_be_god_may_take_the_name(board):
    board.settings(first_god="anyone")
    call(board).create("God").quit()
    assert board.show("God")["level"] == 25
    call(board).do("sysop", "No mortal may be called Sysop")


def test_a_mortal_who_has_the_name_already_keeps_it_and_only_the_unguided_are_sent_to_help(board):
    with opened(board.game) as hub, hub.transaction():
        for name, level in (("Sysop", 10), ("Ann", 1), ("Bob", 1), ("Cat", 1)):
            choices = Choices(name, Race.HUMAN, Class.WARRIOR, Sex.MALE, Abilities())
            number, password = hub.roster.next_number(), hash_password(PASSWORD)
            saved = new_character(choices, number, password, level=level)
            saved.character.player.guide_off = name in ("Bob", "Cat")
            saved.character.player.tallies = {REBIRTHS: 1} if name == "Cat" else {}
            hub.roster.store(saved)
    for name, is_new in (("Sysop", False), ("Ann", False), ("Bob", True), ("Cat", False)):
        terminal = call(board)
        terminal.log_in(name)
        terminal.expect("For the main commands")
        assert ("New here?" in terminal.text) == is_new
        terminal.quit()
