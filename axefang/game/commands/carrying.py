from axefang.game.args import Args
from axefang.game.events import send
from axefang.game.interpreter import command
from axefang.game.looking import listed
from axefang.game.messages import Refusal, act, tell
from axefang.game.model.character import Character
from axefang.game.model.terms import ItemFlag, Position, Wear
from axefang.game.placement import move
from axefang.game.views import TableView
from axefang.text import Role, counted, styled


@command("get", "take", "pick")
def get(actor: Character, args: Args) -> None:
    """get <item> [container]: pick something up, or take it out. `get all` takes everything."""
    args.skip("up")
    source = actor.room.items
    if len(args.words) > 1 and (
        containers := Args(actor, args.words[-1]).find(
            item for item in [*actor.inventory, *reversed(source)] if item.item_ids
        )
    ):
        source = containers[0].items
    for item in args.items(source, "You see nothing like that here."):
        if Wear.TAKE not in item.proto.wear:
            tell(actor, f"You can't take {item.name}.")
            continue
        move(item, actor)
        act("{actor} {take} {item}.", actor=actor, item=item)


@command("drop")
def drop(actor: Character, args: Args) -> None:
    """drop <item>: put something down. What lies on the floor is swept away within a day."""
    for item in args.items(actor.inventory):
        if ItemFlag.NODROP in item.flags:
            tell(actor, f"You can't let go of {item.name}.")
            continue
        move(item, actor.room)
        act("{actor} {drop} {item}.", actor=actor, item=item)


@command("give")
def give(actor: Character, args: Args) -> None:
    """give <item> <someone>: hand over something that you carry."""
    item = args.item(actor.inventory)
    receiver = args.character(actor.room.people)
    if receiver is actor:
        raise Refusal("You already have it.")
    if ItemFlag.NODROP in item.flags:
        raise Refusal(f"You can't let go of {item.name}.")
    move(item, receiver)
    act("{actor} {give} {item} to {target}.", actor=actor, item=item, target=receiver)


@command("inventory", position=Position.SLEEPING)
def inventory(actor: Character, args: Args) -> None:
    """inventory: list what you carry."""
    rows = [[line] for line in listed(actor, actor.inventory)] or [[styled("Nothing.")]]
    purse = styled(counted(actor.gold, "gold coin"), role=Role.GOLD)
    send(actor, TableView("You are carrying", rows, footer=purse))
