"""The words after a command, and the things that they name."""

import re
from collections.abc import Iterable
from functools import lru_cache

from axefang.game.messages import Refusal
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Direction
from axefang.game.senses import Thing, sees

_ARTICLES = {"the", "a", "an", "my", "some"}
_PREPOSITIONS = {"to", "at", "in", "into", "inside", "from", "on", "onto", "with"}
_QUALIFIED = re.compile(r"(all|[0-9]{1,4})\.(.+)")
_WORD = re.compile(r"[^\W_]+")


def answers_to(keywords: str, words: Iterable[str]) -> bool:
    """Whether each word starts one of the keywords: "gu" and "town guard" both fit a guard."""
    wanted = _WORD.findall(" ".join(words).casefold())
    known = _spaced(keywords)
    return bool(wanted) and all(f" {word}" in known for word in wanted)


@lru_cache(maxsize=1024)
def _spaced(keywords: str) -> str:
    """With a space before each word."""
    return "".join(f" {w}" for w in _WORD.findall(keywords.casefold()) if w not in _ARTICLES)


def direction_named(word: str) -> Direction | None:
    return next((way for way in Direction if word and way.startswith(word.casefold())), None)


class Args:
    """Each method takes its words off the front, or raises a Refusal that says what is wrong."""

    def __init__(self, actor: Character, text: str, usage: str = "") -> None:
        self._actor = actor
        self._usage = usage
        self.words = text.split()

    def __bool__(self) -> bool:
        return bool(self.words)

    @property
    def misuse(self) -> Refusal:
        return Refusal(f"Try it like this: {self._usage}")

    def peek(self) -> str:
        return self.words[0].casefold() if self.words else ""

    def skip(self, *words: str) -> bool:
        """Take the next word if it is one of these."""
        found = self.peek() in words
        if found:
            del self.words[0]
        return found

    def word(self) -> str:
        if not self.words:
            raise self.misuse
        return self.words.pop(0)

    def rest(self) -> str:
        if not self.words:
            raise self.misuse
        text, self.words = " ".join(self.words), []
        return text

    def number(self) -> int | None:
        """Take a whole number if one comes next."""
        if not re.fullmatch(r"[0-9][0-9,]{0,12}", self.peek()):
            return None
        return int(self.word().replace(",", ""))

    def direction(self) -> Direction:
        self.skip("to")
        if way := direction_named(self.word()):
            return way
        raise Refusal("The directions are north, east, south, west, up and down.")

    def character(
        self, among: Iterable[Character], missing: str = "You see nobody like that here."
    ) -> Character:
        if self.skip("me", "self", "myself"):
            return self._actor
        others_first = sorted(among, key=lambda each: each is self._actor)
        return self._required(others_first, missing)[0]

    def item(self, among: Iterable[Item], missing: str = "You have nothing like that.") -> Item:
        return self._required(among, missing)[0]

    def items(
        self, among: Iterable[Item], missing: str = "You have nothing like that."
    ) -> list[Item]:
        """One item, or with `all` or `all.potion` several."""
        if not self.skip("all", "everything"):
            return self._required(among, missing)
        if visible := [item for item in among if sees(self._actor, item)]:
            return visible
        raise Refusal(missing)

    def find(self, among: Iterable[Thing]) -> list[Thing]:
        """What the longest run of words fits. Nothing is taken when nothing fits."""
        words = list(self.words)
        while len(words) > 1 and words[0].casefold() in _ARTICLES | _PREPOSITIONS:
            del words[0]
        qualifier = "1"
        if words and (match := _QUALIFIED.fullmatch(words[0].casefold())):
            qualifier, words[0] = match.groups()
        fitting, length = list(among), 0
        for word in words:
            narrower = [
                thing
                for thing in fitting
                if answers_to(thing.keywords, [word]) and (length or sees(self._actor, thing))
            ]
            if not narrower or (length and word.casefold() in _PREPOSITIONS):
                break
            fitting, length = narrower, length + 1
        if not length:
            return []
        # A whole word beats a mere beginning: `tell al` means Al, not Alice.
        first = words[0].casefold()
        fitting.sort(key=lambda thing: first not in _WORD.findall(thing.keywords.casefold()))
        if qualifier != "all":
            fitting = fitting[int(qualifier) - 1 : int(qualifier)]
        if fitting:
            self.words = words[length:]
        return fitting

    def _required(self, among: Iterable[Thing], missing: str) -> list[Thing]:
        if not self.words:
            raise self.misuse
        if found := self.find(among):
            return found
        raise Refusal(missing)
