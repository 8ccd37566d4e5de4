"""The words after a command, and the things that they name."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Generic, NamedTuple

from axefang.game.core.messages import Refusal, tell
from axefang.game.core.senses import Thing, sees
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Direction
from axefang.game.parsing._spelling import folded
from axefang.game.parsing.counting import count_in, singulars

_ARTICLES = {"the", "a", "an", "my", "some"}
_PREPOSITIONS = {"to", "at", "in", "into", "inside", "from", "on", "onto", "with"}
_FILLERS = _ARTICLES | _PREPOSITIONS
_ALL = ("all", "everything")
_IT = "it"  # the mark that holds the id of the last item named
_QUALIFIED = re.compile(r"(all|[0-9]{1,4})\.(.+)")
_WORD = re.compile(r"[^\W_]+")


def answers_to(keywords: str, words: Iterable[str]) -> bool:
    """Whether each word starts one of the keywords: "gu" and "town guard" both fit a guard."""
    wanted = _WORD.findall(folded(" ".join(words)))
    known = _spaced(keywords)
    return bool(wanted) and all(f" {word}" in known for word in wanted)


@lru_cache(maxsize=1024)
def _spaced(keywords: str) -> str:
    """With a space on both sides of each word."""
    words = (each for each in _WORD.findall(keywords.casefold()) if each not in _ARTICLES)
    return "".join(f" {folded(each)}" for each in words) + " "


def _is_keyword(thing: Character | Item, word: str) -> bool:
    known, parts = _spaced(thing.keywords), _WORD.findall(folded(word))
    return bool(parts) and all(f" {part} " in known for part in parts)


def direction_named(word: str) -> Direction | None:
    return next((way for way in Direction if word and way.startswith(word.casefold())), None)


class _Match(NamedTuple, Generic[Thing]):
    things: list[Thing]  # every match, with whole-word matches first
    closest: list[Thing]  # only the whole-word matches, if there are any
    length: int  # in words
    plural: bool


class _Choice(NamedTuple, Generic[Thing]):
    things: list[Thing]
    rest: list[str]
    how_many: int | None = None  # if a count was typed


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

    def peek_all(self) -> list[str]:
        return [word.casefold() for word in self.words]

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
        return self._required(others_first, missing, self.strangeness).things[0]

    def strangeness(self, other: Character) -> tuple[bool, ...]:
        """A sort key: one's own servants, then one's companions, players, and last of all self."""
        actor = self._actor
        together = other.leader is actor or actor.leader is other
        return other is actor, other.master is not actor, not together, other.player is None

    def item(self, among: Iterable[Item], missing: str = "You have nothing like that.") -> Item:
        choice = self._required(among, missing)
        if (choice.how_many or 1) > 1:
            raise Refusal("One at a time.")
        return choice.things[0]

    def items(
        self, among: Iterable[Item], missing: str = "You have nothing like that."
    ) -> list[Item]:
        """One item, or several: `all`, `all.potion`, `all my potions`, `potions`, `2 potions`."""
        if self.skip(*_ALL):
            self.skip("of")
            if self.peek() in ("", "it", "them", "please", *_PREPOSITIONS):
                if visible := [item for item in among if sees(self._actor, item)]:
                    return visible
                raise Refusal(missing)
            self.words = _unpadded(self.words)
            self.words[0] = f"all.{self.words[0]}"
        things, _, count = self._required(among, missing)
        if count and count > len(things):
            there = "is only one" if len(things) == 1 else f"are only {len(things)}"
            tell(self._actor, f"There {there}.")
        return things

    def fits(self, among: Iterable[Thing]) -> bool:
        """Whether `find` would find something. It takes no words."""
        return bool(self._choose(list(among)).things)

    def find(
        self,
        among: Iterable[Thing],
        doubt: Callable[[Thing], tuple[bool, ...]] | None = None,
        whole: bool = False,
    ) -> list[Thing]:
        """What the longest run of words fits. Nothing is taken when nothing fits.

        Of several, a bare name means the one with the least `doubt`; `2.guard` counts them in the
        order given. With `whole`, only whole keywords fit, and a bare name finds all that do.
        """
        choice = self._choose(list(among), doubt, whole)
        if choice.things:
            self._accept(choice)
        return choice.things

    def named_by_all(self, among: Iterable[Thing]) -> list[Thing]:
        """What all of the words fit, with none left over. It takes no words."""
        choice = self._choose(list(among))
        return [] if choice.rest else choice.things

    def _accept(self, choice: _Choice[Thing]) -> None:
        self.words = choice.rest
        if isinstance(choice.things[0], Item):
            self._actor.live.marks[_IT] = choice.things[0].id

    def _required(
        self,
        among: Iterable[Thing],
        missing: str,
        doubt: Callable[[Thing], tuple[bool, ...]] | None = None,
    ) -> _Choice[Thing]:
        if not self.words:
            raise self.misuse
        choice = self._choose(list(among), doubt)
        if not choice.things:
            raise Refusal("That is none at all." if choice.how_many == 0 else missing)
        self._accept(choice)
        return choice

    def _choose(
        self,
        among: list[Thing],
        doubt: Callable[[Thing], tuple[bool, ...]] | None = None,
        whole: bool = False,
    ) -> _Choice[Thing]:
        words = _unpadded(self.words)
        if words and words[0].casefold() in ("it", "them"):
            last = self._actor.live.marks.get(_IT)
            if meant := [each for each in among if each.id == last and sees(self._actor, each)]:
                return _Choice(meant, words[1:])
        if words and (qualified := _QUALIFIED.fullmatch(words[0].casefold())):
            which, words[0] = qualified.groups()
            match = _match(self._actor, among, words, whole)
            things = match.things if which == "all" else match.things[int(which) - 1 : int(which)]
            return _Choice(things, words[match.length :])
        match = _match(self._actor, among, words, whole)
        if whole:
            return _Choice(match.things, words[match.length :])
        count = count_in(words[0]) if len(words) > 1 else None
        if count is not None and (match.length < 2 or match.plural):  # not `two handed sword`
            name = _unpadded(words[2:] if words[1].casefold() == "of" else words[1:])
            if (counted := _match(self._actor, among, name)).things:
                likeliest = sorted(counted.closest, key=doubt) if doubt else counted.closest
                return _Choice(_alike(likeliest, count)[:count], name[counted.length :], count)
        likeliest = sorted(match.closest, key=doubt) if doubt else match.closest
        things = _alike(likeliest, len(likeliest)) if match.plural else likeliest[:1]
        return _Choice(things, words[match.length :])


def _match(
    viewer: Character, among: list[Thing], words: list[str], whole: bool = False
) -> _Match[Thing]:
    fitting, length, plural, first = among, 0, False, ""
    for word in words:
        if length and word.casefold() in _PREPOSITIONS:
            break
        if length and word.casefold() in _ARTICLES and words[length - 1].casefold() == "of":
            length += 1  # as in "a sword of the Retort"
            continue
        narrower, form = _narrowed(fitting, word, whole, None if length else viewer)
        if not narrower:
            break
        fitting, length, first = narrower, length + 1, first or form
        plural |= form != word
    if not length:
        return _Match([], [], 0, False)
    # A whole word beats a prefix: `tell al` means Al, not Alice.
    closest = [each for each in fitting if _is_keyword(each, first)]
    others = [each for each in fitting if not _is_keyword(each, first)]
    return _Match(closest + others, closest or others, length, plural)


def _narrowed(
    things: list[Thing], word: str, whole: bool, viewer: Character | None
) -> tuple[list[Thing], str]:
    """The matches for the word, or else for its singular, and which form matched."""
    for form in [word] if whole else [word, *singulars(word)]:
        if whole or form != word:
            fitting = [each for each in things if _is_keyword(each, form)]
        else:
            fitting = [each for each in things if answers_to(each.keywords, [form])]
        if fitting := [each for each in fitting if not viewer or sees(viewer, each)]:
            return fitting, form
    return [], word


def _alike(things: list[Thing], count: int) -> list[Thing]:
    """Those of one type, so that `sell 3 bread` is never made up with the bread knife."""
    by_type: dict[object, list[Thing]] = {}
    for each in things:
        by_type.setdefault(each.type if isinstance(each, Item) else None, []).append(each)
    return max(by_type.values(), key=lambda group: min(count, len(group)), default=[])


def _unpadded(words: list[str]) -> list[str]:
    """A copy, without the articles and prepositions before a name."""
    start = 0
    while start < len(words) - 1 and words[start].casefold() in _FILLERS:
        start += 1
    return words[start:]
