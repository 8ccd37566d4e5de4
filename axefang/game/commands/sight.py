from axefang.game.args import Args, answers_to, direction_named
from axefang.game.events import send
from axefang.game.interpreter import command
from axefang.game.looking import condition, exits_seen, listed, show_room
from axefang.game.messages import Refusal, act, name_for, tell
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Direction, ItemType
from axefang.game.views import TableView
from axefang.game.wearing import PLACES
from axefang.text import Role, capitalized, styled


@command("look")
def look(actor: Character, args: Args) -> None:
    """look [thing]: see the room, or look closely at someone, something or a direction.

    Whatever a description points at is worth a look.
    """
    args.skip("at", "around")
    room = actor.room
    things = [*actor.belongings, *room.items]
    if not args:
        show_room(actor)
    elif (way := direction_named(args.peek())) and args.peek() in (way, way[0]):
        _look_toward(actor, way)
    elif args.skip("me", "self", "myself"):
        _look_over(actor, actor)
    elif people := args.find(room.people):
        _look_over(actor, people[0])
    elif items := args.find(things):
        _look_into(actor, items[0])
    else:
        args.skip("the", "a", "an")
        details = [room.proto.details, *(thing.proto.details for thing in things)]
        for keywords, description in (pair for each in details for pair in each.items()):
            if answers_to(keywords, args.words):
                tell(actor, description)
                return
        raise Refusal("You see nothing like that here.")


@command("exits")
def exits(actor: Character, args: Args) -> None:
    """exits: list the ways out, and where they lead."""
    rows = [[styled(exit.way, role=Role.EXIT), styled(exit.leads_to)] for exit in exits_seen(actor)]
    send(actor, TableView("Exits", rows or [[styled("You see no way out.")]]))


def show_equipment(viewer: Character, wearer: Character, title: str) -> None:
    rows = [
        [styled(place.label, role=Role.LABEL), styled(name_for(viewer, item), role=Role.ITEM)]
        for slot, place in PLACES.items()
        if (item := wearer.worn(slot))
    ]
    send(viewer, TableView(title, rows or [[styled("Nothing.")]]))


def _look_toward(actor: Character, way: Direction) -> None:
    seen = {exit.way: exit.leads_to for exit in exits_seen(actor)}
    tell(actor, f"{capitalized(way)}: {seen[way]}." if way in seen else "There is no way there.")


def _look_over(actor: Character, other: Character) -> None:
    if player := other.player:
        who = f"a level {other.level} {player.race.label} {player.class_.label}"
        act("{actor} {are} {who}.", actor=other, who=who, to=[actor])
    elif other.proto.description:
        tell(actor, other.proto.description)
    act("{actor} {are} {state}.", actor=other, state=condition(other.health), to=[actor])
    if other.worn_ids:
        show_equipment(actor, other, f"{capitalized(other.name)} is using")


def _look_into(actor: Character, item: Item) -> None:
    tell(actor, item.proto.description or f"It is {item.name}.")
    if item.type is ItemType.CONTAINER:
        rows = [[line] for line in listed(actor, item.items)]
        send(actor, TableView("Inside", rows or [[styled("Nothing.")]]))
