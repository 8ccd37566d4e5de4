"""Which record to edit: the opening prompts, and the arguments that skip them."""

from collections.abc import Callable

from msgspec.structs import replace

from axefang.files.world.library import DiskLibrary
from axefang.game.commands.building import Draft
from axefang.game.core.messages import Refusal
from axefang.node.editors.kinds import AREAS, QUESTS, ROOMS, Kind, P, R, Records
from axefang.node.editors.prompts import (
    T,
    Unfit,
    agree,
    answer,
    chosen,
    listing,
    titled_keys,
    whole,
)
from axefang.node.editors.prompts import numbered_keys as numbered_keys  # released from here
from axefang.node.editors.saving import fields_of
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span


def choose_record(visit: Visit, kind: Records[P], argument: str) -> Dialog[Draft | None]:
    with visit.hub.reading():
        here, fresh = visit.actor.room.proto, len(visit.hub.library.table_of(kind.model))
    noun = kind.noun

    def parse(line: str) -> int:
        number = whole(line)
        if line.lower() == "new":
            return fresh
        if line.lower() == "here" and noun == ROOMS.noun and here.number >= 0:
            return here.number
        if number is None:
            return kind.named(visit.hub.library, line, here.area).number
        if not 0 <= number <= fresh:
            raise Unfit(f"Give a number from 0 to {fresh - 1}, or {fresh} for a new {noun}.")
        return number

    if not argument:
        yield Say(f"Highest {noun} in world = {fresh - 1}")
    word = noun if noun == "room" else noun.title()
    prompt = f"Edit {word} (0 - {fresh - 1}) New {word} ( {fresh} )"
    if (number := (yield from _wanted(prompt, parse, argument))) is None:
        return None
    blank = kind.blank(here.area)
    if number == fresh:
        return Draft(key="", area=here.area, opened=None, fields=fields_of(blank))
    with visit.hub.reading():
        key = visit.hub.library.table_of(kind.model).key_of(number) or ""
    if draft := _existing(visit, kind, key):
        return draft
    yield Say(Span(f"The record of {noun} {number} is empty or damaged.", Role.WARNING))
    if not (yield from agree("Build it afresh, over whatever is there")):
        return None
    fields = fields_of(replace(blank, key=key, number=number))
    return Draft(key=key, area=here.area, opened=None, fields=fields)


def choose_listed(visit: Visit, kind: Kind[R], argument: str) -> Dialog[Draft | None]:
    """Areas and quests have no numbers of their own, so they are picked from a list."""
    with visit.hub.reading():
        visit.hub.workshop.reread_texts()
        library, here = visit.hub.library, visit.actor.room.proto.area
        areas = kind.model is AREAS.model
        quests = {} if areas else QUESTS.all(library)
        names = area_names(library) if areas else {key: it.name for key, it in quests.items()}
    choices = titled_keys(names)

    def parse(line: str) -> str:
        if line.lower() == "new":
            return ""
        return here if areas and line.lower() == "here" else chosen(choices, line)

    if not argument:
        yield listing(choices, visit.call.display.cols)
    if (key := (yield from _wanted(f"Edit which {kind.noun}, or new", parse, argument))) is None:
        return None
    if not key:
        return Draft(key="", area=here, opened=None, fields=fields_of(kind.blank(here)))
    if draft := _existing(visit, kind, key):
        return draft
    raise Refusal(f"The {kind.noun} {key} cannot be read. The sysop will find why in the log.")


def area_names(library: DiskLibrary) -> dict[str, str]:
    return dict.fromkeys(library.area_keys, "unreadable") | {
        area.key: area.name for area in library.areas()
    }


def _wanted(prompt: str, parse: Callable[[str], T], argument: str) -> Dialog[T | None]:
    if not argument:
        return (yield from answer(prompt, parse, None))
    try:
        return parse(argument)
    except Unfit as unfit:
        raise Refusal(str(unfit)) from None


def _existing(visit: Visit, kind: Kind[R], key: str) -> Draft | None:
    with visit.hub.reading():
        record = kind.load(visit.hub.library, key)
    if record is None:
        return None
    fields = fields_of(record)
    area = fields.get("area", key.partition(":")[0])
    return Draft(key=key, area=area, opened=fields, fields=fields)
