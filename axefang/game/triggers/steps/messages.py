"""Steps that show text."""

from collections.abc import Iterable
from string import Formatter

from axefang.game.core.clock import seconds_left
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Part, act, phrase, pronoun, tell
from axefang.game.model.character import Character
from axefang.game.model.restraints import Decree, is_under
from axefang.game.model.room import Room
from axefang.game.model.trigger_tables import PLACEHOLDERS, Who
from axefang.game.model.triggers import Table
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import SOCIALS
from axefang.game.triggers.faults import report
from axefang.game.triggers.run import Fault, Run
from axefang.game.triggers.steps.table import step
from axefang.text import Role, capitalized

_OF_A_THING = {"he": "it", "him": "it", "his": "its", "self": "itself"}
_READING = "trigger text"  # a cooldown
_LETTERS_A_SECOND = 500
_BURST_SECONDS = 20
_LINE = 40  # letters that a line counts for, besides its own


def _meant(run: Run, name: str) -> Character | str | None:
    """What a placeholder stands for. None for an actor or a foe who is not there."""
    if name in ("actor", "foe"):
        return run.actor_here if name == "actor" else run.foe
    if name == "words":
        return run.text
    return (run.mob if name == "owner" else None) or run.names.get(name, "something")


def _spelt(meant: Character | str, form: str) -> str:
    if form not in _OF_A_THING:
        return (meant if isinstance(meant, str) else meant.name) + form.removeprefix("name")
    return _OF_A_THING[form] if isinstance(meant, str) else pronoun(meant, form)


def _filled(run: Run, text: str, by_name: bool = False) -> tuple[str, dict[str, Part]] | None:
    """A template for `act` and its parts, or None if the text names someone who is not there.

    Unless people go `by_name`, each reader is "you".
    """
    by_name |= ":name}" in text
    template = ""
    parts: dict[str, Part] = {}
    for literal, name, form, _ in Formatter().parse(text):
        template += literal.replace("{", "{{").replace("}", "}}")
        if name not in PLACEHOLDERS:
            template += f"{{{name}}}" if name else ""
        elif (meant := _meant(run, name)) is None:
            return None
        elif isinstance(meant, Character) and not by_name:
            template += f"{{{name}:{form}}}"
            parts[name] = meant
        else:
            template += f"{{{(part := f'part{len(parts)}')}}}"
            parts[part] = _spelt(meant, form or "")
    return template, parts


def _hearers(run: Run, text: str, among: Iterable[Character]) -> list[Character]:
    """A player's own words go no further than that player could now send them."""
    actor = run.actor_anywhere
    hearers = [each for each in among if each.player and (each.awake or each is actor)]
    if repeats := sum(name == "words" for _, name, _, _ in Formatter().parse(text)):
        if actor is None or is_under(actor.master, Decree.MUTED):
            return []
        hearers = [each for each in hearers if heeds(each, actor)]
    size = len(text) + repeats * len(run.text) + _LINE * (1 + text.count("\n"))
    return [each for each in hearers if _admits(run, each, size)]


def _admits(run: Run, reader: Character, size: int) -> bool:
    """Counts text against the reader's allowance, which all triggers share and time refills."""
    backlog = seconds_left(reader, _READING, _BURST_SECONDS) + size / _LETTERS_A_SECOND
    if backlog > _BURST_SECONDS:
        report(run.label, "it shows more text than a player can read")
        return False
    reader.cooldowns[_READING] = world().now + backlog
    return True


def _show(run: Run, text: str, among: Iterable[Character], **more: Part) -> None:
    if filled := _filled(run, text):
        template, parts = filled
        for viewer in _hearers(run, text, among):
            tell(viewer, phrase(template, viewer, Role.PLAIN, **parts, **more))


@step("echo")
def _echo(run: Run, text: str, options: Table) -> None:
    _show(run, text, run.room_in(options).people)


@step("tell")
def _tell(run: Run, text: str, _: Table) -> None:
    _show(run, text, run.people(Who.ACTOR))


@step("others")
def _others(run: Run, text: str, options: Table) -> None:
    _show(run, text, [each for each in run.room_in(options).people if each is not run.actor])


@step("nearby")
def _nearby(run: Run, text: str, _: Table) -> None:
    rooms = dict.fromkeys(map(run.room.beyond, run.room.exits))
    _show(run, text, [each for room in rooms if room is not run.room for each in room.people])


@step("announce")
def _announce(run: Run, text: str, _: Table) -> None:
    _show(run, text, run.room.area.people)


def _voices(run: Run, who: str) -> list[Character | str]:
    """An owner that is no living mob still has a name to speak under."""
    if who != Who.OWNER:
        return [*run.people(who)[:1]]
    return [run.mob or run.names["owner"]]


def _in_earshot(run: Run, room: Room) -> list[Character]:
    """Those in the room, and an actor who stands at its door or has killed from next door."""
    actor = run.actor_here
    if actor and run.event in ("enter", "death") and actor.room is not room:
        is_near = room in map(actor.room.beyond, actor.room.exits)
        return [*room.people, actor] if is_near else room.people
    return room.people


@step("say")
def _say(run: Run, text: str, options: Table) -> None:
    if (filled := _filled(run, text, by_name=True)) is None:
        return
    words = filled[0].format_map(filled[1])
    words = capitalized(words) if text.startswith("{") else words
    for voice in _voices(run, options["who"]):
        room = voice.room if isinstance(voice, Character) else run.room
        hearers = _hearers(run, text, _in_earshot(run, room))
        if isinstance(voice, Character):
            act("{actor} {say}, '{words}'", actor=voice, words=words, to=hearers, role=Role.SPEECH)
        else:
            for hearer in hearers:
                tell(hearer, f"{capitalized(voice)} says, '{words}'", role=Role.SPEECH)


@step("emote")
def _emote(run: Run, text: str, options: Table) -> None:
    gap = "" if text.startswith("'s ") else " "
    for voice in _voices(run, options["who"]):
        room = voice.room if isinstance(voice, Character) else run.room
        # By name even to a player who is made to emote, since the verb is in the third person.
        doer = voice.name if isinstance(voice, Character) and voice.player else voice
        _show(run, "{_doer}" + gap + text, _in_earshot(run, room), _doer=doer)


@step("social")
def _social(run: Run, name: str, options: Table) -> None:
    if name not in SOCIALS:
        raise Fault(f"there is no social {name}")
    targets = run.people(options["at"]) if "at" in options else []
    for doer in run.people(options["who"]):
        near = [each for each in targets if each.room is doer.room]
        if near or "at" not in options:
            SOCIALS[name].action(doer, Args(doer, near[0].name if near else ""))
