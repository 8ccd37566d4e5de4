"""The area editor, `buildarea`."""

from collections.abc import Iterator

from msgspec.structs import replace

from axefang.game.commands.building import Draft
from axefang.game.core.messages import tell
from axefang.game.model.prototypes import AreaProto
from axefang.game.model.room import Room
from axefang.game.model.terms import GOD_LEVEL
from axefang.node.dialogs import dialog
from axefang.node.editors import fields
from axefang.node.editors.kinds import AREAS, ROOMS
from axefang.node.editors.menu import Editor, EditSession, Field, glimpse, row, run, yes_no
from axefang.node.editors.opening import choose_listed
from axefang.node.editors.prompts import NAME_LIMIT, Unfit, agree, ask_line, ask_number
from axefang.node.editors.references import ask_record
from axefang.node.editors.saving import Save
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Say
from axefang.text import Role, Span, Words

_WEEK_MINUTES = 7 * 24 * 60


def _levels(session: EditSession[AreaProto]) -> Dialog[None]:
    low, high = session.record.levels
    low = yield from ask_number("Lowest level", low, 1, GOD_LEVEL)
    high = yield from ask_number("Highest level", max(low, high), low, GOD_LEVEL)
    session.set(levels=(low, high))


def _games(session: EditSession[AreaProto]) -> Dialog[None]:
    prompt = "Games that it comes from, named at each login, with commas"
    line = yield from ask_line(prompt, ", ".join(session.record.credits))
    session.set(credits=tuple(filter(None, map(str.strip, line.split(",")))))


def _credits(session: EditSession[AreaProto]) -> Dialog[None]:
    area = session.record
    names = yield from ask_line("Authors, with commas between", ", ".join(area.authors), 200)
    session.set(authors=tuple(filter(None, map(str.strip, names.split(",")))))
    session.set(licence=(yield from ask_line("Licence", area.licence, 200)))
    session.set(version=(yield from ask_line("Version, such as 1.0", area.version, 40)))


def _open(session: EditSession[AreaProto]) -> Dialog[None]:
    session.set(closed=not (yield from agree("Is it open to mortals", not session.record.closed)))


def _first_room(session: EditSession[AreaProto]) -> Dialog[None]:
    draft = session.draft
    draft.first_room = yield from ask_line("Name of the room", draft.first_room, NAME_LIMIT)
    session.file()


def _entry(session: EditSession[AreaProto]) -> Dialog[None]:
    key = yield from ask_record(session, ROOMS, session.record.entry, "The room to arrive in")
    room = session.library.room(key)
    if room and room.area != session.draft.key:
        yield Say(Span("That room is in another area, so it cannot be the entry.", Role.WARNING))
    else:
        session.set(entry=key)


def _finish(save: Save, draft: Draft, key: str, area: AreaProto) -> None:
    landmarks = save.hub.library.landmarks
    home, morgue = (Room.at(it).proto.area for it in (landmarks.start, landmarks.morgue))
    if area.closed and key in (home, morgue):
        raise Unfit("Mortals begin or wake in this area, so it must stay open.")
    if draft.first_room:
        blank = replace(ROOMS.blank(key), name=draft.first_room, lit=True)
        room_key, room = ROOMS.christened(save.hub, key, blank)
        save.put(ROOMS, room_key, room)
        if not area.entry and key != home:
            save.put(AREAS, key, replace(area, entry=room_key))
        tell(save.god, f"To stand in {room.name}: goto {room.number}", role=Role.HINT)


def _window(session: EditSession[AreaProto]) -> Iterator[Words]:
    area = session.record
    yield row(("Name :", area.name), ("Key :", area.key or "(new)"))
    yield row(("Summary :", area.summary))
    yield row(("Authors :", ", ".join(area.authors)))
    yield row(("Licence :", area.licence), ("Version :", area.version))
    yield row(("Levels :", f"{area.levels[0]} to {area.levels[1]}"))
    yield row(("Respawn Minutes :", area.respawn_minutes))
    yield row(("Open to mortals :", yes_no(not area.closed)))
    yield row(("Town :", yes_no(area.town)))
    yield row(("Entry :", ROOMS.called(session.library, area.entry) or "none, so no travel"))
    yield row(("Directions :", glimpse(area.directions)))
    yield row(("Room to make on saving :", session.draft.first_room or "none"))


EDITOR = Editor(
    kind=AREAS,
    choose=choose_listed,
    window=_window,
    save_key="7",
    abort_key="8",
    finish=_finish,
    fields=(
        fields.title("1"),
        fields.line("2", "Summary", "summary"),
        Field("C", "Credits", _credits),
        Field("3", "Levels", _levels),
        fields.number("4", "Respawn Minutes", "respawn_minutes", 1, _WEEK_MINUTES),
        Field("5", "Open", _open),
        Field("6", "First Room", _first_room),
        Field("E", "Entry", _entry),
        fields.line("D", "Directions", "directions"),
        fields.switch("K", "Known", "known", "Can players travel here before they have found it"),
        Field("G", "Games", _games),
        Field("H", "Help", fields.keyworded("help", "Topic", "Each is shown by `help KEYWORD`.")),
        fields.switch("T", "Town", "town", "Is it a town"),
    ),
)


@dialog("buildarea")
def build_area(visit: Visit, argument: str) -> Dialog[None]:
    return run(EDITOR, visit, argument)
