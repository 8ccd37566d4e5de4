"""The help topics that areas bring with them."""

import re

from axefang.game.model.character import Character
from axefang.game.model.prototypes import AreaProto
from axefang.game.model.world import world
from axefang.game.parsing.help_topics import Topic, folded
from axefang.text import styled


def areas_open_to(reader: Character) -> list[AreaProto]:
    areas = map(world().library.area, world().library.area_keys)
    return [each for each in areas if each and (reader.is_god or not each.closed)]


def topic_names(keywords: str) -> tuple[str, ...]:
    """Quotes make several words one name."""
    return tuple(map(folded, re.findall(r"'[^']+'|\"[^\"]+\"|\S+", keywords)))


def area_topics(reader: Character) -> list[Topic]:
    topics = dict.fromkeys(each for area in areas_open_to(reader) for each in area.help.items())
    return [Topic(topic_names(words), [*map(styled, text.split("\n"))]) for words, text in topics]
