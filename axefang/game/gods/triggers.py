"""A god's view of triggers: what reacts to what, firing by hand, the trace and the faults."""

from axefang.game.core.hooks import Deed
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.gods.lookup import items_at_hand, only_one, subject
from axefang.game.gods.tables import table
from axefang.game.model.character import Character
from axefang.game.model.terms import Position
from axefang.game.model.triggers import summary
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Rank, command
from axefang.game.triggers import engine
from axefang.game.triggers.events import owners_near
from axefang.game.triggers.faults import TRACING, TriggerFaults
from axefang.game.triggers.firing import new_run
from axefang.game.triggers.run import Thing
from axefang.game.triggers.state import area_flags, flags_on, replace_flags
from axefang.text import capitalized, counted


@command("triggers", position=Position.DEAD, rank=Rank.GOD, speech=False)
def _triggers(actor: Character, args: Args) -> None:
    """triggers [room | mob | item]: list what something reacts to, or everything here.

    triggers fire <number> [thing] takes one's steps, with you as the actor, whatever its `if`.

    triggers trace turns on or off a running account of why those near you fire or do not.

    triggers flags [player] shows the flags here. triggers forget [player] clears a player's, or
    your own, for this area.

    triggers faults lists those that have failed, and triggers faults clear empties the list.
    """
    verbs = {"fire": _fire, "trace": _trace, "flags": _flags, "forget": _forget, "faults": _faults}
    if args.peek() in verbs:
        verbs[args.word().casefold()](actor, args)
    else:
        _list(actor, [_thing(actor, args)] if args else owners_near(actor))


def _thing(god: Character, args: Args) -> Thing:
    if not args or args.peek_all() in (["room"], ["here"]):
        return god.room
    if found := only_one(args, god.room.people) or only_one(args, items_at_hand(god)):
        return found
    raise Refusal("There is no such mob or item here. See: help triggers")


def _list(god: Character, owners: list[Thing]) -> None:
    rows = [
        (number, capitalized(owner.name), " - ".join(filter(None, [summary(it), it.get("name")])))
        for owner in {(type(each), each.proto.key): each for each in owners}.values()
        for number, it in enumerate(owner.proto.triggers, 1)
    ]
    if not rows:
        raise Refusal("There are no triggers there. The editors have a menu for adding them.")
    footer = "To try one: triggers fire <number> [thing]"
    send(god, table("Triggers", rows, ["No.", "Of", "Reacts to"], footer))


def _fire(god: Character, args: Args) -> None:
    if (number := args.number()) is None:
        raise Refusal("Give its number, as in: triggers fire 2 ghost")
    owners = owners_near(god)
    owner = owners[0] if len(owners) == 1 and not args else _thing(god, args)
    triggers = owner.proto.triggers
    if not 1 <= number <= len(triggers):
        raise Refusal(f"{capitalized(owner.name)} has {counted(len(triggers), 'trigger')}.")
    trigger = triggers[number - 1]
    run = new_run(owner, number, god.room, god, Deed(trigger["on"]))
    run.steps = list(trigger["do"])
    tell(god, f"You fire the {run.label}.")
    engine.proceed(run)


def _trace(god: Character, args: Args) -> None:
    marks = god.live.marks
    wanted = args.peek() == "on" or (args.peek() != "off" and TRACING not in marks)
    marks.pop(TRACING, None)
    marks |= {TRACING: 1} if wanted else {}
    tell(god, "You will see why triggers near you fire or not." if wanted else "The trace is off.")


def _flags(god: Character, args: Args) -> None:
    things: list[Thing] = [subject(god, args)] if args else [god, *owners_near(god)]
    sets = [(capitalized(each.name), flags_on(each)) for each in things]
    sets.append((god.room.area_proto.name, area_flags(god.room.proto.area)))
    rows = [(name, value, whose) for whose, flags in sets for name, value in sorted(flags.items())]
    if not rows:
        raise Refusal("No flags are set there.")
    send(god, table("Flags", rows, ["Flag", "Value", "On"]))


def _forget(god: Character, args: Args) -> None:
    player, area = subject(god, args) if args else god, god.room.area
    flags = flags_on(player)
    kept = {name: value for name, value in flags.items() if not name.startswith(f"{area.key}:")}
    replace_flags(player, kept)
    cleared = counted(len(flags) - len(kept), "flag")
    tell(god, f"{area.proto.name} forgets {player.name}: {cleared} cleared.")


def _faults(god: Character, args: Args) -> None:
    faults = TriggerFaults.current()
    if args.skip("clear"):
        faults.reasons = {}
    if not faults.reasons:
        raise Refusal("No trigger is listed as failed.")
    footer = "Once they are fixed: triggers faults clear"
    send(god, table("Triggers that failed", faults.reasons.items(), footer=footer))
