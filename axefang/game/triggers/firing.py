"""Which of an owner's triggers an event fires, and whether before or after its deed."""

from collections.abc import Iterable
from functools import partial

from axefang.game.core.calendar import hour_of_day
from axefang.game.core.hooks import Deed
from axefang.game.core.messages import tell
from axefang.game.model.character import Bond, Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Trigger
from axefang.game.model.room import Room
from axefang.game.model.terms import Affect
from axefang.game.model.trigger_tables import EVENTS
from axefang.game.model.triggers import OWNERS, home_area, listed
from axefang.game.model.workshops import is_visiting
from axefang.game.model.world import chance, world
from axefang.game.triggers import engine
from axefang.game.triggers._reach import overreaches
from axefang.game.triggers.conditions import failing
from axefang.game.triggers.faults import trace, tracers
from axefang.game.triggers.phrases import is_said, is_typed
from axefang.game.triggers.run import Run, Thing, room_of
from axefang.game.triggers.waits import is_waiting

_USUAL_CHANCE = 10  # of a "random" trigger
BELOW = "health trigger "  # the start of a mark, which lasts for a fight
# Their steps come before the deed, as afterwards the actor or the need for them would be gone.
_AT_ONCE = ("command", "talk", "use", "enter", "leave")
# The deed itself depends on whether a trigger fires.
_AWAITED = (*_AT_ONCE, "given", "paid")

_Candidate = tuple[int, Trigger]


def fire(owners: Iterable[Thing], actor: Character | None, deed: Deed, now: bool = False) -> None:
    """`now` has the steps taken before this returns, whatever the event."""
    for owner in owners:
        if deed.blocked or not (candidates := _candidates(owner, actor, deed)):
            continue
        if (room := room_of(owner)) is None:
            continue
        may_block = any(engine.may_decide(t["do"] + t.get("else", [])) for _, t in candidates)
        if now or may_block or deed.name in _AWAITED:
            if not engine.is_running():
                world().run_deferred()  # or the second of two gifts would not see the first's flag
            _fire(owner, room, actor, deed, candidates, now or deed.name in _AT_ONCE)
        else:
            engine.later(partial(_fire, owner, room, actor, deed, candidates, True))


def _candidates(owner: Thing, actor: Character | None, deed: Deed) -> list[_Candidate]:
    triggers = [(n, t) for n, t in enumerate(owner.proto.triggers, 1) if t["on"] == deed.name]
    if not triggers or (room := room_of(owner)) is None:
        return []
    fitting, is_traced = [], deed.name not in ("round", "hour") and tracers(room)
    for number, trigger in triggers:
        if (
            why := _outside_workshop(owner, actor)
            or _unable(owner, deed)
            or _misfit(trigger, owner, actor, deed)
        ):
            if is_traced:
                trace(room, _label_of(owner, number), f"not fired: {why}")
        else:
            fitting.append((number, trigger))
    return fitting


def _outside_workshop(owner: Thing, actor: Character | None) -> str:
    """The sandbox would undo the god's own step along with the trigger's."""
    holder = owner.outermost if isinstance(owner, Item) else None
    is_away = any(isinstance(each, Character) and is_visiting(each) for each in (actor, holder))
    return "this is not your workshop" if is_away else ""


def _unable(owner: Thing, deed: Deed) -> str:
    if not isinstance(owner, Character):
        return ""
    if owner.live.bond not in (None, Bond.HIRED):
        return "it serves a player"
    is_out = owner.has(Affect.SLEEP) or owner.has(Affect.PARALYSIS) or owner.hp <= 0
    return "it is senseless" if is_out and deed.name not in ("death", "health", "reset") else ""


def _misfit(trigger: Trigger, owner: Thing, actor: Character | None, deed: Deed) -> str:
    """The first of the event's options that rules the deed out."""
    by = trigger.get("by", "players") if "by" in EVENTS[deed.name].options else "anyone"
    if by != "anyone" and (by == "players") != bool(actor and actor.player):
        return f"it is for {by}"
    for name, value in trigger.items():
        if name in EVENTS[deed.name].options and not _suits(name, value, owner, deed):
            return f"`{name}` does not fit"
    return ""


def _suits(option: str, value: object, owner: Thing, deed: Deed) -> bool:
    match option, value:
        case "words", list(phrases):
            fits = is_typed if deed.name == "command" else is_said
            return any(fits(phrases, each) for each in deed.text.split("\n"))
        case "from" | "to", _:
            return deed.way in listed(value)
        case "object", _:
            return deed.item is not None and deed.item.key == value
        case "mob", _:
            return deed.target is not None and deed.target.key == value
        case "at", _:
            return hour_of_day() in listed(value)
        case "least", int(gold):
            return deed.amount >= gold
        case "every", int(rounds):
            return deed.amount % rounds == 0
        case "below", int(percent):
            return deed.target is not None and deed.target.health < percent
    return True


def _label_of(owner: Thing, number: int) -> str:
    proto = owner.proto
    return f"{OWNERS[type(proto)]} {proto.key}, trigger {number}"


def new_run(owner: Thing, number: int, room: Room, actor: Character | None, deed: Deed) -> Run:
    item = deed.item or (owner if isinstance(owner, Item) else None)
    names = {"owner": "a voice" if isinstance(owner, Room) else owner.name} | (
        {"object": item.name} if item else {}
    )
    return Run(
        *(_label_of(owner, number), home_area(owner.proto), deed.name, owner, room),
        actor=actor,
        item=item,
        victim=deed.target if deed.name == "blow" else None,
        way=deed.way or "",
        text=deed.text,
        names=names,
        actor_room=actor.room_key if actor and deed.name in (*_AT_ONCE, "death") else "",
    )


def _fire(
    owner: Thing,
    room: Room,
    actor: Character | None,
    deed: Deed,
    candidates: list[_Candidate],
    at_once: bool,
) -> None:
    event = EVENTS[deed.name]
    for number, trigger in candidates:
        if not owner.exists and deed.name not in ("death", "consume"):
            return
        run, ruling = new_run(owner, number, room, actor, deed), ""
        with engine.guarded(run):
            engine.spend()
            run.steps = _steps_for(run, trigger, deed)
            ruling = engine.verdict(run)
        if not run.steps:
            continue
        if overreaches(run, deed, ruling):
            trace(room, run.label, f"not started: outside {run.area} it may not stop this")
            continue
        if not _is_due(run, deed, ruling):
            if event.all_fire:
                continue
            return
        deed.answered = True
        deed.blocked = ruling == "block" or (event.replaces and ruling != "allow")
        if at_once or deed.blocked:
            engine.proceed(run)
        else:
            engine.later(partial(engine.proceed, run))
        if not event.all_fire:
            return


def _steps_for(run: Run, trigger: Trigger, deed: Deed) -> list[Trigger]:
    if deed.name == "health" and deed.target:
        if (mark := BELOW + run.label) in deed.target.live.marks:
            return []
        deed.target.live.marks[mark] = trigger["below"]
    percent = trigger.get("chance", _USUAL_CHANCE if deed.name == "random" else 100)
    if percent < 100 and not chance(percent):
        if deed.name != "random":
            trace(run.room, run.label, "not fired: by chance")
        return []
    if (part := failing(run, trigger.get("if", {}))) is None:
        trace(run.room, run.label, "fires")
        return list(trigger["do"])
    outcome = "takes its `else`" if "else" in trigger else "not fired"
    trace(run.room, run.label, f"{outcome}: `{part}` does not hold")
    return list(trigger.get("else", []))


def _is_due(run: Run, deed: Deed, ruling: str) -> bool:
    """One that is still waiting does not start again, but it bars the way as it did."""
    if not is_waiting(run):
        return True
    trace(run.room, run.label, "not started: it is still waiting")
    if ruling == "block" or deed.name in ("given", "paid") or EVENTS[deed.name].replaces:
        deed.answered = True
        deed.blocked = ruling != "allow"
        if run.actor and deed.blocked:
            tell(run.actor, "Give it a moment.")
    return False
