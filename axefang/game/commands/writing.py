from axefang.game.core.messages import Refusal, act, tell
from axefang.game.core.senses import sees
from axefang.game.items.alignment import require_service, serves
from axefang.game.items.capacity import objection_to_handling
from axefang.game.model.character import Character
from axefang.game.model.terms import ItemType
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.parsing.phrases import named
from axefang.game.rooms.looking import require_sight, room_details
from axefang.text import capitalized

NOTE_LETTERS = 800
NOTE_LINES = 16


@command("read", short="rea", speech=False, motionless=True)
def read(actor: Character, args: Args) -> None:
    """read <thing>: read a note, a sign or whatever else has words on it."""
    args.skip("the", "a", "an")
    words = args.rest().split()
    require_sight(actor)
    things = [*actor.belongings, *actor.room.items]
    if found := named(actor, words, sorted(things, key=lambda item: not item.proto.writing)):
        item = found[0]
        if objection := objection_to_handling(actor, item):
            raise Refusal(objection)
        if item.proto.writing:
            tell(actor, f"{capitalized(item.name)} reads:")
            for line in item.proto.writing.splitlines():
                tell(actor, line)
        else:
            tell(actor, item.proto.description or f"Nothing is written on {item.name}.")
        return
    details = [room_details(actor), *(i.proto.details for i in things if sees(actor, i))]
    for keywords, description in (pair for each in details for pair in each.items()):
        if answers_to(keywords, words):
            tell(actor, description)
            return
    raise Refusal("You see nothing like that to read.")


@command("write", short="wr", speech=True, verbatim=True)
def write(actor: Character, args: Args) -> None:
    """write <note> <words>: add a line to a note that you carry. You need a pen."""
    args.skip("on")
    args.skip("the", "a", "my")
    name = args.word()
    line = "".join(filter(str.isprintable, args.rest()))
    notes = named(actor, [name], [item for item in actor.belongings if item.type is ItemType.NOTE])
    if not notes:
        raise Refusal("You have nothing like that to write on.")
    if not (pens := [item for item in actor.belongings if item.type is ItemType.PEN]):
        raise Refusal("You have no pen.")
    note = notes[0]
    for item in (max(pens, key=lambda pen: serves(pen, actor)), note):
        require_service(item, actor)
    lines = [*note.proto.writing.splitlines(), line]
    if len(lines) > NOTE_LINES or sum(map(len, lines)) > NOTE_LETTERS:
        raise Refusal(f"There is no room for that on {note.name}.")
    note.alter(writing="\n".join(lines))
    act("{actor} {write} on {item}.", actor=actor, item=note)
