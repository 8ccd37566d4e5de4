"""Commands that report on the surroundings: exits, scan, where, search, time and weather."""

from axefang.game.core import hooks
from axefang.game.core.calendar import DAWN, NIGHTFALL, date_in_words, is_night, time_in_words
from axefang.game.core.clock import delay
from axefang.game.core.messages import Refusal, act, send, tell
from axefang.game.core.senses import can_see, is_outdoors, notices
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect, Direction, Position, RoomFlag
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.rooms.doors import doors_of, known_ways
from axefang.game.rooms.looking import exits_seen, require_sight, tagged, tallied
from axefang.game.rooms.weather import sky_in_words
from axefang.text import Role, Text, styled

MOST_FOUND = 10


@command("exits", short="ex", speech=False, motionless=True, hints="leave enter climb move")
def exits(actor: Character, args: Args) -> None:
    """exits: list the ways out, and where they lead."""
    rows = [[styled(exit.way, role=Role.EXIT), styled(exit.leads_to)] for exit in exits_seen(actor)]
    send(actor, TableView("Exits", rows or [[styled("You see no way out.")]]))


@command("scan", short="sca", speech=False, motionless=True)
def scan(actor: Character, args: Args) -> None:
    """scan: see who is in the rooms next to this one."""
    if actor.has(Affect.BLIND):
        require_sight(actor)
    rows = [
        [styled("" if place else way, role=Role.EXIT), line]
        for way in known_ways(actor.room)
        for place, line in enumerate(sighted_toward(actor, way))
    ]
    send(actor, TableView("Nearby", rows or [[styled("You see nobody.")]]))


def sighted_toward(viewer: Character, way: Direction) -> list[Text]:
    if viewer.room.is_closed(way):
        return []
    there = viewer.room.beyond(way)
    if there.has(RoomFlag.DEATH):
        return [styled("certain death", role=Role.WARNING)]
    if not can_see(viewer, there):
        return [styled("too dark to tell", role=Role.DIM)]
    return tallied(tagged(viewer, each) for each in there.people if notices(viewer, each))


@command("where", short="whe", speech=False, motionless=True)
def where(actor: Character, args: Args) -> None:
    """where [name]: find the players in this area, or a creature in it."""
    area = actor.room.area
    people = [each for each in area.people if notices(actor, each) or each is actor]
    if args and args.peek() != "am":
        args.skip("is", "are")
        args.skip("the", "a", "an")
        people = [each for each in people if answers_to(each.keywords, args.words)][:MOST_FOUND]
    else:
        people = [each for each in people if each.player]
    if not people:
        raise Refusal("You find nobody like that in these parts.")
    rows = [[tagged(actor, each, each.name), styled(each.room.name)] for each in people]
    send(actor, TableView(area.proto.name, rows))


@command("search", position=Position.STANDING, short="sea", speech=False)
def search(actor: Character, args: Args) -> None:
    """search: go over the room for hidden ways out."""
    require_sight(actor)
    delay(actor, 1)
    secrets = [door for door in doors_of(actor.room) if door.concealed]
    for door in secrets:
        door.reveal()
        template = "{actor} {find} a way {way}, behind {door}!"
        act(template, actor=actor, way=door.way, door=door.name, role=Role.GOOD)
    if not secrets:
        act("{actor} {search} about, and {find} no hidden way.", actor=actor)
    hooks.looked(actor)


@command("time", position=Position.SLEEPING, short="ti", speech=False, motionless=True)
def time(actor: Character, args: Args) -> None:
    """time: tell the hour and the date. Out of doors you need a light at night."""
    turn = f"Dawn is at {DAWN}." if is_night() else f"Night falls at {NIGHTFALL - 12}."
    tell(actor, f"It is {time_in_words()} on {date_in_words()}. {turn}")


@command("weather", short="weat", speech=False, motionless=True)
def weather(actor: Character, args: Args) -> None:
    """weather: look at the sky."""
    if not is_outdoors(actor.room):
        raise Refusal("You can't see the sky from in here.")
    tell(actor, sky_in_words())
