"""Messages to players: one template serves the actor, the target and the bystanders."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from string import Formatter

from axefang.game.core.hearing import minds
from axefang.game.core.senses import is_lit, is_obvious, knows_of, sees
from axefang.game.model.character import Character
from axefang.game.model.events import Event, Message
from axefang.game.model.item import Item
from axefang.game.model.restraints import is_veiled_from
from axefang.game.model.terms import Affect, Sex
from axefang.game.model.world import world
from axefang.text import Role, Span, Text, Words, capitalized, styled

Part = Character | Item | str | int

_PRONOUNS = {
    "he": ("you", "it", "he", "she", "they"),
    "him": ("you", "it", "him", "her", "them"),
    "his": ("your", "its", "his", "her", "their"),
    "self": ("yourself", "itself", "himself", "herself", "themself"),
}
_PRONOUN_COLUMNS = {Sex.NEUTER: 1, Sex.MALE: 2, Sex.FEMALE: 3}
_HINTS_LEFT = "hints left"
_IRREGULAR = {"are": "is", "have": "has", "were": "was"}


class Refusal(Exception):
    """Why a command does nothing. The player reads it. Raise it before changing anything.

    It has no words if the player has been told already.
    """


def send(character: Character, event: Event) -> None:
    if character.live.node is not None:
        now = world()
        if now.speaker and now.speaker is not character and isinstance(event, Message):
            event = Message(event.text, now.speaker.player.number, event.cue)
        now.outbox.append((character.live.node, event))


def tell(character: Character, *words: Words, role: Role = Role.PLAIN) -> None:
    send(character, Message(styled(*words, role=role)))


def hint(character: Character, name: str, words: str) -> None:
    """Advice that a character gets once in its life. It should name a command."""
    marks = character.live.marks
    if character.player and name not in character.player.hints_seen and marks.get(_HINTS_LEFT, 1):
        if _HINTS_LEFT in marks:
            marks[_HINTS_LEFT] = 0
        character.player.hints_seen.add(name)
        tell(character, f"Hint: {words}", role=Role.HINT)


@contextmanager
def one_hint_at_most(character: Character) -> Iterator[None]:
    """The others are not used up, and come when they are next due."""
    character.live.marks[_HINTS_LEFT] = 1
    try:
        yield
    finally:
        character.live.marks.pop(_HINTS_LEFT, None)


def act(
    template: str,
    *,
    actor: Character,
    to: Iterable[Character] | None = None,
    role: Role = Role.PLAIN,
    **parts: Part,
) -> None:
    """Tell the actor, the `target` and whoever is awake in the room, or only those in `to`.

    Those in `to` are told even if they ignore the actor.

    `{actor} {give} {item} to {target}.` A field that names no part is a verb, and agrees with the
    character named before it, or after "and", "but" or "then" with the verb before it.
    `{target:'s}`, `:he`, `:him`, `:his` and `:self` inflect a name.
    What a player typed goes in a part, never in the template.
    """
    parts["actor"] = actor
    if to is None:
        target = parts.get("target")
        present = (each for each in actor.room.people if each.awake or each in (actor, target))
        to = [each for each in present if minds(each, actor, each is target)]
    viewers = [each for each in to if each.live.node is not None]
    alike = _seeing_all(viewers, actor, parts) if len(viewers) > 2 else set()
    if alike:
        message = Message(phrase(template, next(iter(alike)), role, **parts))
    for viewer in viewers:
        send(
            viewer, message if viewer in alike else Message(phrase(template, viewer, role, **parts))
        )


def _seeing_all(
    viewers: list[Character], actor: Character, parts: dict[str, Part]
) -> set[Character]:
    """Bystanders who can see everything named, so that one rendering serves them all."""
    things = [each for each in parts.values() if isinstance(each, (Character, Item))]
    if not (all(map(is_obvious, things)) and is_lit(actor.room)):
        return set()
    return {
        each
        for each in viewers
        if each.room_key == actor.room_key and each not in things and not each.has(Affect.BLIND)
    }


def onlookers(actor: Character, *excepted: Character) -> list[Character]:
    skipped = (actor, *excepted)
    awake = [each for each in actor.room.people if each.awake and each not in skipped]
    awake = [each for each in awake if minds(each, actor)]
    return (
        awake if is_obvious(actor) else [each for each in awake if not is_veiled_from(each, actor)]
    )


def phrase(template: str, viewer: Character, role: Role = Role.PLAIN, **parts: Part) -> Text:
    return (Span("".join(_words(template, viewer, parts)), role),)


def name_for(viewer: Character, thing: Character | Item) -> str:
    if sees(viewer, thing):
        return thing.name
    return "someone" if isinstance(thing, Character) else "something"


def name_from_afar(viewer: Character, other: Character) -> str:
    """The name in a tell or a list, which needs no light. A master always knows its servants."""
    return other.name if knows_of(viewer, other) or other.master is viewer else "someone"


def _words(template: str, viewer: Character, parts: dict[str, Part]) -> Iterator[str]:
    plural = False  # whether the subject takes a verb as "you" and "they" do
    last_plural = None  # the same, for the last verb
    starts_sentence = True
    for literal, field, form in _parsed(template):
        if literal:
            yield literal
            starts_sentence = literal.endswith((". ", "! ", "? "))
        if field is None:
            continue
        if field not in parts:
            if last_plural is not None and literal.endswith((" and ", " but ", " then ")):
                plural = last_plural
            word, last_plural = field if plural else third_person(field), plural
        elif isinstance(part := parts[field], Character):
            word = _declined(part, form, viewer)
            plural = word in ("you", "they") if form in ("", "he") else plural
        else:
            word = name_for(viewer, part) if isinstance(part, Item) else format(part, form)
        yield capitalized(word) if starts_sentence else word
        starts_sentence = False


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, field, form or "") for literal, field, form, _ in Formatter().parse(template)]


def pronoun(character: Character, form: str) -> str:
    """`form` is he, him, his or self."""
    sex = character.seeming_sex
    return _PRONOUNS[form][-1 if character.player and sex is Sex.NEUTER else _PRONOUN_COLUMNS[sex]]


def _declined(character: Character, form: str, viewer: Character) -> str:
    if form in _PRONOUNS:
        return _PRONOUNS[form][0] if character is viewer else pronoun(character, form)
    if character is viewer:
        return "your" if form else "you"
    return name_for(viewer, character) + form


@lru_cache(maxsize=512)
def third_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith(("s", "sh", "ch", "x", "z", "o")):
        return verb + "es"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"
