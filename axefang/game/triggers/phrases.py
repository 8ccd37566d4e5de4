"""Whether what a player typed or said is one of a trigger's phrases.

In a phrase, `pull/push` is either word.
"""

import re
from functools import lru_cache

from axefang.game.parsing._spelling import folded
from axefang.game.parsing.interpreter import command_for

_SHORTEST = 3  # letters of an abbreviation
_WORD = re.compile(r"\w+")


@lru_cache(maxsize=64)
def _words(text: str) -> list[str]:
    return _WORD.findall(folded(text).replace("'", "").replace("\u2019", ""))


@lru_cache(maxsize=1024)
def _choices(phrase: str) -> list[list[str]]:
    """For each word of the phrase, the words that will do."""
    places = []
    for part in phrase.split():
        choices = [_words(each) for each in part.split("/")]
        if len(choices) == 1:  # "twenty-one" is two words
            places += [[word] for word in choices[0]]
        else:
            places.append([word for each in choices for word in each[-1:]])
    return places


def _is_same(typed: str, word: str) -> bool:
    return typed == word or word + "s" == typed or typed + "s" == word


def is_said(phrases: list[str], speech: str) -> bool:
    """Whether a phrase stands in the speech, in whole words."""
    said = _words(speech)
    return any(
        all(any(_is_same(said[start + n], word) for word in each) for n, each in enumerate(places))
        for places in map(_choices, phrases)
        for start in range(len(said) - len(places) + 1)
    )


def is_typed(phrases: list[str], line: str) -> bool:
    """The verb comes first. The other words may come in any order, cut short and among more."""
    verb, *rest = _words(line) or [""]
    return any(
        _is_verb(verb, verbs) and all(any(_names(rest, word) for word in each) for each in nouns)
        for verbs, *nouns in map(_choices, phrases)
    )


def has_verb(phrases: list[str], line: str) -> bool:
    verb, *_ = _words(line) or [""]
    return any(_is_verb(verb, _choices(phrase)[0]) for phrase in phrases)


def _is_verb(typed: str, verbs: list[str]) -> bool:
    """A command's synonyms and abbreviations stand for it, and are never taken for a new verb."""
    if entry := command_for(typed):
        return typed in verbs or (entry.is_catchable and not set(verbs).isdisjoint(entry.names))
    return any(_names([typed], verb) for verb in verbs)


def _names(typed: list[str], word: str) -> bool:
    return any(
        _is_same(each, word) or (len(each) >= _SHORTEST and word.startswith(each) and each != "the")
        for each in typed
    )
