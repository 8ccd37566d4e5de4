"""Translates DG scripts and MOBprograms into triggers, each whole or not at all."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from axefang.files.diku._context import Context, LeftOut
from axefang.files.diku._dg_commands import TIMER, Steps
from axefang.files.diku._dg_conditions import Condition, joined, negated
from axefang.files.diku._dg_doors import letters_of
from axefang.files.diku._dg_paths import Paths, flattened
from axefang.files.diku._dg_program import Untranslatable, compiled
from axefang.files.diku._dg_scope import ANY_OTHER, Scope, Setting, symbol
from axefang.files.diku._mobprogs import as_dg
from axefang.files.diku._names import is_circle
from axefang.files.diku._records import Attachment, Kind, Obj, Record, Script, kind_of
from axefang.game.core.hooks import load_rules
from axefang.game.model.prototypes import Trigger
from axefang.game.model.terms import Direction
from axefang.game.model.trigger_tables import EVENTS
from axefang.game.parsing.interpreter import command_for
from axefang.game.triggers.engine import may_decide


def _pairs(text: str) -> dict[str, str]:
    return {name: event for name, _, event in (each.partition("=") for each in text.split())}


_DG_EVENTS = {
    Kind.MOB: _pairs(
        "b=random c=command d=speech f=death g=enter h=enter i=moved j=given k=round l=health"
        " m=paid n=load q=leave t=hour"
    ),
    Kind.OBJECT: _pairs(
        "b=random c=command f=timer g=get h=drop i=give j=wear l=remove n=load q=leave s=consume"
        " t=hour"
    ),
    Kind.ROOM: _pairs("b=random c=command d=speech f=reset g=enter h=drop q=leave t=hour"),
}
_MOB_PROGRAMS = _pairs(
    "rand=random random=random speech=speech death=death greet=enter all_greet=enter grall=enter"
    " give=given fight=round hitprcnt=health hpcnt=health bribe=paid time=hour hour=hour"
    " exit=leave exall=leave kill=fight entry=moved"
)
_PROGRAMS = {
    Kind.MOB: _MOB_PROGRAMS,
    Kind.OBJECT: _pairs("rand=random get=get drop=drop wear=wear remove=remove speech=speech"),
    Kind.ROOM: _pairs("rand=random speech=speech entry=enter enter=enter leave=leave time=hour"),
}
_EVENT_VARIABLES = {
    "speech": "speech",
    "enter": "direction",
    "leave": "direction",
    "given": "object",
    "drop": "object",
    "paid": "amount",
}
_SHOWS_THE_WAY = re.compile(r"^[ \t]*(?!if|else|switch|\*)\S.*%direction%", re.MULTILINE)
_WALKS = re.compile(r"^[ \t]*(m?fol|flee|(north|east|south|west|up|down|[neswud])\b)", re.MULTILINE)
_ALLOW = [{"allow": True}]
_NO_EVENT = "no trigger has its event"


def triggers_for(script: Script, owner: Record, context: Context) -> list[Trigger] | LeftOut:
    """The triggers are tables as a builder writes them in TOML, with full keys."""
    load_rules()  # a script's words are looked up among the commands
    translate = _from_dg if is_circle(context.dialect) else _from_program
    try:
        return translate(script, owner, context) or LeftOut("it does nothing to a player")
    except Untranslatable as why:
        return LeftOut(str(why))


def _from_dg(script: Script, owner: Record, context: Context) -> list[Trigger]:
    events = _DG_EVENTS[kind_of(owner)]
    letters = letters_of(script.event).replace("a", "")  # which only has it run in empty zones
    if not set(letters) <= set(events):
        raise Untranslatable(_NO_EVENT)
    triggers = []
    for event in dict.fromkeys(events[each] for each in letters):
        if event == "moved" and len(letters) > 1 and _stays_put(owner, context):
            continue
        ours = {"health": "round", "timer": "hour"}.get(event, event)
        setting = Setting(
            owner, context, ours, script.body, _shared(script, owner, context), script.vnum
        )
        if event == "command":
            triggers += _commands(setting, script)
        elif event == "timer":
            triggers += _countdown(setting)
        else:
            words = _dg_phrases(script) if event == "speech" else []
            triggers += _triggers(setting, _options(event, script.number, words))
    if re.search(rf"detach +{script.vnum}\b", script.body):
        attached = negated({"flag": f"detached-{script.vnum}", "of": "owner"})
        triggers = [
            each | {"if": joined("all", attached, each.get("if", True))} for each in triggers
        ]
    return triggers


def _all_bodies(owner: Record, context: Context) -> str:
    scripts = (
        context.script(it.vnum) if isinstance(it, Attachment) else it for it in owner.scripts
    )
    return "\n".join(each.body.lower() for each in scripts if each)


def _shared(script: Script, owner: Record, context: Context) -> set[str]:
    text = f"{script.body.lower()}\n{_all_bodies(owner, context)}"
    return set(re.findall(r"^[ \t]*global +(\S+)", text, re.M))


def _stays_put(mob: Record, context: Context) -> bool:
    return "sentinel" in mob.flags and not _WALKS.search(_all_bodies(mob, context))


def _countdown(setting: Setting) -> list[Trigger]:
    """An object's timer loses an hour at a time, and runs the script when it reaches 0."""
    assert isinstance(setting.owner, Obj)
    flag, zero = {"flag": TIMER, "of": "owner"}, -setting.owner.timer
    scope = _scope(setting)
    del scope.variables["actor"]
    if not (steps := Paths(compiled(setting.body)).steps(scope)):
        return []
    tick = [{"add": TIMER, "by": -1, "of": "owner"}, {"if": flag | {"is": zero}, "then": steps}]
    return [{"on": "hour", "if": flag | {"least": zero + 1}, "do": tick}]


def _dg_phrases(script: Script) -> list[str]:
    if script.argument.startswith("*"):
        return []
    words = re.findall(r'"[^"]+"|\S+', script.argument) if script.number else [script.argument]
    return _phrases(words)


def _phrases(words: list[str]) -> list[str]:
    phrases = [" ".join(re.findall(r"\w[\w']*", each)) for each in words]
    if not any(phrases):
        raise Untranslatable("it listens for no word")
    return list(filter(None, phrases))


def _from_program(script: Script, owner: Record, context: Context) -> list[Trigger]:
    if not (event := _PROGRAMS[kind_of(owner)].get(script.event)):
        raise Untranslatable(_NO_EVENT)
    argument, body = script.argument.strip().lower(), as_dg(script.body)
    number = int(argument) if re.fullmatch("[0-9]{1,9}", argument) else 100
    words = []
    if event == "speech":
        is_phrase = argument.startswith("p ") or script.vnum is not None
        words = _phrases([argument.removeprefix("p ")] if is_phrase else argument.split())
    options = _options(event, number, words)
    if script.event in ("exit", "exall"):  # ROM's number is a direction, and the way is barred
        if number >= len(Direction):
            raise Untranslatable(_NO_EVENT)
        options, body = {"to": Direction.numbered(number).value}, f"return 0\n{body}"
    setting = Setting(owner, context, "round" if event == "health" else event, body, set())
    if event == "given" and argument != "all":
        options = {"object": setting.key(Kind.OBJECT, _gift(setting, argument))}
    return _triggers(setting, options)


def _gift(setting: Setting, argument: str) -> str:
    """A vnum, or the keywords of one object near the owner's vnum."""
    if argument.isdecimal():
        return argument
    objects = (setting.context.record(Kind.OBJECT, n) for n in setting.neighbours)
    found = [it for it in objects if it and {*argument.split()} <= {*it.keywords.lower().split()}]
    if len(found) != 1:
        raise Untranslatable("it names a missing object")
    return str(found[0].vnum)


def _options(event: str, number: int, words: list[str]) -> dict[str, Any]:
    match event:
        case "speech":
            return {"words": words} if words else {}
        case "health":  # it fires in every round from then on
            return {"if": {"health": number + 1}} if number < 100 else {}
        case "paid":
            return {"least": max(1, number)}
        case "hour":
            return {"at": number}
        case "given" | "give" | "wear" | "remove" | "consume" if number == 0:
            return {}
    if number < 1:
        raise Untranslatable("it has no chance of running")
    return {"chance": min(number, 100)} if number < 100 or event == "random" else {}


def _scope(setting: Setting, **typed: str) -> Scope:
    names = ["self", "time", _EVENT_VARIABLES.get(setting.event, "self")]
    names += ["actor"] if EVENTS[setting.event].has_actor else []
    variables = {name: symbol(name) for name in names}
    variables |= {name: symbol(f"{name}={word}") for name, word in typed.items()}
    return Scope(setting, variables)


def _triggers(setting: Setting, options: dict[str, Any]) -> list[Trigger]:
    paths, scope = Paths(compiled(setting.body)), _scope(setting)
    if setting.heeds_mobs and "by" in EVENTS[setting.event].options:
        options = options | {"by": "anyone"}
    runs = [(options, scope)]
    if "direction" in scope.variables and _SHOWS_THE_WAY.search(setting.body):
        option = "to" if setting.event == "leave" else "from"
        runs = [(options | {option: way.value}, scope.copy()) for way in Direction]
        for heading, each in runs:
            each.variables["direction"] = heading[option]
    triggers = []
    for heading, each in runs:
        steps = paths.steps(each)
        event = "arrive" if setting.event == "enter" and not may_decide(steps) else setting.event
        triggers += [_trigger({"on": event} | heading, steps, [])] if steps else []
    return triggers


def _trigger(heading: dict[str, Any], steps: Steps, idle: Steps) -> Trigger:
    """A test around everything becomes the trigger's own, so that later triggers get their turn."""
    test: Condition = heading.pop("if", True)
    while len(steps) == 1 and "then" in (branch := steps[0]):
        if branch.get("else", []) == idle:
            test, steps = joined("all", test, branch["if"]), branch["then"]
        elif branch["then"] == idle and "else" in branch:
            test, steps = joined("all", test, negated(branch["if"])), branch["else"]
        else:
            break
    return heading | ({} if test is True else {"if": test}) | {"do": flattened(steps)}


def _commands(setting: Setting, script: Script) -> list[Trigger]:
    """Runs the script for each verb and noun that it names. Its argument is only a prefix."""
    program, prefix = compiled(script.body), script.argument.strip().lower()
    paths = Paths(program)

    def run(verb: str, noun: str) -> Steps:
        return paths.steps(_scope(setting, cmd=verb, arg=noun))

    if prefix.startswith("*") and run(ANY_OTHER, ANY_OTHER) != _ALLOW:
        raise Untranslatable("it catches every command")
    named = re.findall(r"%cmd[.\w]*% *[=/!]= *(\w+)|(\w+) *[=/]= *%cmd", script.body.lower())
    verbs = [a or b for a, b in named if prefix[:1] == "*" or (a or b).startswith(prefix)]
    triggers = []
    for verb in dict.fromkeys(verbs or [_verb_from(prefix, script)]):
        entry = command_for(verb)
        if not re.fullmatch(r"\w+", verb) or (entry and not entry.is_catchable):
            raise Untranslatable("no trigger can catch its command")
        for words, steps, test in _cases(setting, verb, partial(run, verb)):
            heading = {"on": "command", "words": words}
            where = joined("all", _within_reach(setting, script.number), test)
            triggers.append(_trigger(heading | {"if": where}, steps or [{"block": True}], _ALLOW))
    for place, has_passed in setting.passed.items():
        if not has_passed and re.search("%(arg|cmd)", program[place].test.lower()):
            raise Untranslatable("it takes text apart")
    return triggers


def _verb_from(prefix: str, script: Script) -> str:
    """The body names none, but its messages usually do: `ju` is `jump` if it says "You jump"."""
    entry = command_for(prefix)
    if entry and (prefix in entry.names or len(prefix) == 1):
        return entry.name if len(prefix) == 1 else prefix
    prose = re.sub(r"%\S*%|^\s*\w+", "", script.body, flags=re.MULTILINE)
    words = re.findall(r"\w+", f"{prose} {script.name}".lower())
    usual = entry.name if entry else prefix
    return min((each for each in words if each.startswith(prefix)), key=len, default=usual)


def _cases(
    setting: Setting, verb: str, run: Callable[[str], Steps]
) -> list[tuple[list[str], Steps, Condition]]:
    """Phrases with their steps, the most particular first. A run may turn up more nouns."""
    usual, bare = run(ANY_OTHER), run("")
    cases: list[tuple[list[str], Steps, Condition]] = []
    nouns = setting.compared.setdefault("arg", {})
    tried: set[str] = set()
    while noun := next((each for each in nouns if each and each not in tried), None):
        tried.add(noun)
        if (steps := run(noun)) != usual:
            phrase = f"{verb} {_phrases([noun])[0]}"
            if same := next((each for each in cases if each[1] == steps), None):
                same[0].append(phrase)
            else:
                cases.append(([phrase], steps, True))
    cases.sort(key=lambda case: -max(len(each.split()) for each in case[0]))
    if bare != usual:
        cases.append(([verb], bare, {"bare": True}))
    if usual != _ALLOW and (usual or not cases):
        cases.append(([verb], usual, True))
    return cases


def _within_reach(setting: Setting, places: int) -> Condition:
    """An object's number says where it must be: 1 worn, 2 carried, 4 on the floor."""
    if not isinstance(setting.owner, Obj):
        return True
    worn, had = {"wears": setting.own_key}, {"carries": setting.own_key}
    tests: dict[int, Condition] = {
        1: worn,
        2: joined("all", had, negated(worn)),
        3: joined("any", had, worn),
        4: negated(had) if "take" in setting.owner.wear else True,
        5: joined("any", worn, negated(had)),
        6: negated(worn),
        7: True,
    }
    if places & 7 not in tests:
        raise Untranslatable("it has no chance of running")
    return tests[places & 7]
