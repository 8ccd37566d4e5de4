import re

import pytest

from axefang.files.game_dir import stock_data
from axefang.files.help_table import parse_help_table, read_help_table
from axefang.game.characters.proficiency import ARTS
from axefang.game.model.terms import Class, Race
from axefang.game.model.traits import RACES
from axefang.game.parsing.help_topics import explain
from axefang.game.parsing.interpreter import COMMANDS, Rank, commands_for
from axefang.text import plain

TEXTS = stock_data() / "text"
STOCK = read_help_table(TEXTS / "HELP_TAB")
TABLE = "HOUSE RULES\nRULES\n\nNo café talk.\n  NONE AT ALL\n#\nLOOK\nBut do not touch.\n#\n"


def asked(question, written=STOCK, rank=Rank.MORTAL):
    return "\n".join(map(plain, explain(question, rank, written)))


def test_every_command_and_art_has_help():
    for name, entry in COMMANDS.items():
        assert asked(name, rank=Rank.SYSOP).startswith(entry.usage + "\n")
    for name, art in ARTS.items():
        assert f"{name}, a {art.kind}" in asked(name).casefold()


@pytest.mark.parametrize("class_", Class)
def test_a_class_lists_its_arts_by_level(class_):
    text = asked(class_)
    for art in ARTS.values():
        if class_ in art.levels:
            assert re.search(rf"Level +{art.levels[class_]}: .*{art.name}", text)


@pytest.mark.parametrize("race", Race)
def test_a_race_lists_its_modifiers_and_classes(race):
    text, traits = asked(race), RACES[race]
    assert all(f"{each.name} {by:+}" in text for each, by in traits.modifiers.items())
    assert {each for each in Class if each.label in text} >= set(traits.classes)
    assert ("Gifts: sees in the dark" in text) == traits.infravision


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("k", "kill <someone>"),
        ("'mag mis'", "Magic missile, a spell"),
        ("Half-Elf", "Half elf, a race"),
        ("newb", "SIZEUP it"),
        ("cure", "That could be: cure"),
        ("firebal1", "Nearest: fireball"),
        ("missile", "magic missile"),
        ("hire me", "likeness"),
        ("market sell", "market buy"),
        ("topics", "newbie"),
        ("!", "the last line again"),
        ("{0} %s", "help topics"),
        ("''", "no help on that"),
    ],
)
def test_a_question_finds_its_topic(question, answer):
    assert answer in asked(question)


def test_the_rules_help_comes_before_the_sysops():
    text = asked("look", parse_help_table(TABLE))
    assert text.startswith(COMMANDS["look"].usage) and text.endswith("But do not touch.")


@pytest.mark.parametrize(
    "data",
    [
        TABLE.replace("\n", "\r\n").encode("cp437") + b"\x1a\0\0",
        TABLE.replace("\n", " \t\r").encode("utf-8-sig"),
        TABLE.encode("utf-16"),
        TABLE.removesuffix("\n#\n").encode(),
        ("; ours\n\n" + TABLE.replace("#\n", " #\n\n#\n\n")).encode(),
        TABLE.replace("LOOK", "\x1b[1mLook\x1b[0m").encode(),
    ],
)
def test_a_help_table_reads_alike_however_it_was_saved(tmp_path, data):
    (tmp_path / "HELP_TAB").write_bytes(data)
    topics = read_help_table(tmp_path / "HELP_TAB")
    assert [(each.names, list(map(plain, each.lines))) for each in topics] == [
        (("house rules", "rules"), ["No café talk.", "  NONE AT ALL"]),
        (("look",), ["But do not touch."]),
    ]


def test_the_help_table_of_1995_is_read(samples):
    path = samples / "1995-game" / "DOCS" / "HYPER.DOC"
    topics = read_help_table(path)
    assert len(topics) == path.read_bytes().count(b"\n#")
    assert ("ac", "armor class") in [each.names for each in topics]


def test_the_stock_texts_fit_the_screen_and_name_only_what_exists():
    commands = {entry.name for entry in commands_for(Rank.MORTAL)}
    screen = re.sub(r"\x1b\[[0-9;]*m", "", (TEXTS / "HELP").read_text("cp437")).splitlines()
    prose = [plain(line) for topic in STOCK for line in topic.lines]
    prose += (TEXTS / "MOTD").read_text().splitlines()
    assert len(screen) <= 22 and max(map(len, screen + prose)) <= 79
    listed = {word for row in screen[1:11] for word in row.split()[1:]}
    shouted = {word.lower() for word in re.findall(r"\b[A-Z]{2,}\b", " ".join(prose))}
    assert (listed | shouted) - commands == {"hp", "mv", "ma", "xp", "newbie"}
    for topic in re.findall(r"(?:[:,]|  ) help (\w+)", "\n".join(screen + prose)):
        assert "no help" not in asked(topic)


def test_a_skill_that_is_also_a_command_is_explained_once():
    text = asked("kick")
    assert text.count("kick [someone]") + text.count("Kick [someone]") == 1 and "Learned by" in text


def test_the_list_of_commands_fits_one_screen(town):
    lines = town.player("Ann").do("commands").splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) <= 79


@pytest.mark.parametrize("social, use", [("measure", "grown"), ("boast", "monster")])
def test_a_social_that_the_rules_answer_has_help_on_that_too(social, use):
    assert use in asked(social)


@pytest.mark.parametrize("rules", ["modern", "classic"])
def test_the_socials_that_do_more_are_listed_where_they_do(build_town, rules):
    listed = build_town("", rules=rules).player("Ann").do("commands").split()
    assert ({"boast", "measure"} <= set(listed)) == (rules == "modern")
