"""The mob editor, `buildmob`."""

from collections.abc import Iterator

from msgspec.structs import replace

from axefang.game.mobs.behaviours import BEHAVIOURS
from axefang.game.model.level_stats import Build, mob_figures
from axefang.game.model.prototypes import MobProto
from axefang.game.model.terms import (
    GOD_LEVEL,
    Act,
    Affect,
    Attack,
    Class,
    DamageKind,
    Position,
    Sex,
    Shop,
)
from axefang.node.dialogs import dialog
from axefang.node.editors import fields, triggers
from axefang.node.editors.kinds import MOBS
from axefang.node.editors.menu import (
    Editor,
    EditSession,
    Field,
    glimpse,
    number_shown,
    row,
    run,
    yes_no,
)
from axefang.node.editors.opening import choose_record
from axefang.node.editors.prompts import (
    AMOUNT,
    MODIFIER,
    WEALTH,
    Choices,
    agree,
    answer,
    ask_choice,
    ask_flags,
    ask_number,
    listing,
    names_of,
    several,
    shouted,
    terms,
)
from axefang.node.editors.specials import NAMED, edit_specials
from axefang.node.visit import Visit
from axefang.term.dialog import Dialog, Page, Say
from axefang.text import Role, Span, Words

_ABILITIES = {
    "STR": "strength",
    "INT": "intelligence",
    "WIS": "wisdom",
    "CON": "constitution",
    "DEX": "dexterity",
}
_POSITIONS = (Position.SLEEPING, Position.RESTING, Position.SITTING, Position.STANDING)
_SPEC_CLASSES: Choices[tuple[Shop | None, Class | None]] = {
    0: ("None", (None, None)),
    **{10 + shop.number: (f"Shop {shop.label.title()}", (shop, None)) for shop in Shop},
    **{20 + guild.number: (f"Guild {guild.label.title()}", (None, guild)) for guild in Class},
}
_TALK = (
    "The first entry is the greeting. The mob says each of the others when asked about a keyword."
)


def _usual(mob: MobProto) -> MobProto:
    return replace(mob, **mob_figures(mob.level))


def _advice(mob: MobProto) -> Say:
    it = _usual(mob)
    figures = f"hit pts {it.hp}, hitroll {it.thac0}, AC {it.ac}, damage {it.damage}, exp {it.exp}"
    return Say(Span(f"Level {mob.level} suggests {figures}, gold {it.gold}.", Role.HINT))


def _advised(field: Field) -> Field:
    def edit(session: EditSession[MobProto]) -> Dialog[None]:
        yield _advice(session.record)
        yield from field.edit(session)

    return field._replace(edit=edit)


def _suggest(session: EditSession[MobProto]) -> Dialog[None]:
    if (yield from agree("Take these figures", default=True)):
        session.set(**mob_figures(session.record.level))


def _abilities(session: EditSession[MobProto]) -> Dialog[None]:
    for label, name in _ABILITIES.items():
        scores = session.record.abilities
        score = yield from ask_number(label, getattr(scores, name), 4, 25)
        session.set(abilities=replace(scores, **{name: score}))


def _acts(session: EditSession[MobProto]) -> Dialog[None]:
    acts = yield from ask_flags(session.record.acts, terms(Act), session.cols)
    if Act.ISNPC in session.record.acts - acts:
        yield Say(Span("ISNPC stays on: without it a mob never acts. 6 sets that.", Role.HINT))
        acts |= {Act.ISNPC}
    session.set(acts=acts)


def _inert(session: EditSession[MobProto]) -> Dialog[None]:
    acts = session.record.acts
    inert = yield from agree("Does it never act by itself", Act.ISNPC not in acts)
    session.set(acts=acts - {Act.ISNPC} if inert else acts | {Act.ISNPC})


def _damage(session: EditSession[MobProto]) -> Dialog[None]:
    steps = {
        "sides": ("Size of dice", 255),
        "count": ("Number of dice", 255),
        "plus": ("+Dam", AMOUNT[1]),
    }
    for name, (label, most) in steps.items():
        dice = session.record.damage
        figure = yield from ask_number(label, getattr(dice, name), 0, most)
        session.set(damage=replace(dice, **{name: figure}))


def _spec_class(session: EditSession[MobProto]) -> Dialog[None]:
    now = session.record.shop, session.record.guild
    shop, guild = yield from ask_choice("Spec Class", now, _SPEC_CLASSES, session.cols)
    session.set(shop=shop, guild=guild)


def _behaviour(session: EditSession[MobProto]) -> Dialog[None]:
    def parse(line: str) -> tuple[str, ...] | None:
        return None if line == "?" else tuple(dict.fromkeys(filter(None, several(choices, line))))

    mob, names = session.record, sorted(BEHAVIOURS)
    choices = {place: (name or "none", name) for place, name in enumerate(["", *names])}
    yield listing(choices, session.cols)
    prompt = f"Behaviours, one or several [{', '.join(mob.behaviours) or 'none'}] (? explains them)"
    kept: tuple[str, ...] | None = mob.behaviours
    while (picked := (yield from answer(prompt, parse, kept))) is None:
        yield Page([f"{name}: {' '.join(BEHAVIOURS[name].help.split())}" for name in names])
    if picked != mob.behaviours:
        acts = mob.acts | {Act.SPEC} if picked else mob.acts - {Act.SPEC}
        session.set(behaviour=picked if len(picked) > 1 else "".join(picked), acts=acts)


def _build(session: EditSession[MobProto]) -> Dialog[None]:
    builds = {number: (each.value, each) for number, each in enumerate(Build, 1)}
    if build := (yield from ask_choice("Take the figures of", None, builds, session.cols)):
        session.set(**mob_figures(session.record.level, build))


def _window(session: EditSession[MobProto]) -> Iterator[Words]:
    mob, dice = session.record, session.record.damage
    scores = " ".join(f"{label} {getattr(mob.abilities, it)}" for label, it in _ABILITIES.items())
    posts = (("Shop", mob.shop), ("Guild", mob.guild))
    spec = " ".join(f"{post} {which.label.title()}" for post, which in posts if which) or "None"
    yield row(("Mob Number", number_shown(session)), ("Key :", mob.key or "(new)"))
    yield row(("Name :", mob.name), ("Keywords :", mob.keywords))
    yield row(("Abilities", scores))
    yield row(
        ("Sex :", mob.sex.title()),
        ("Alignment :", mob.alignment),
        ("Position :", shouted(mob.position)),
    )
    yield row(("ACT Flags :", names_of(mob.acts)))
    yield row(("AFFECT flags :", names_of(mob.affects)))
    yield row(("Hit Pts", mob.hp), ("Move", mob.moves), ("Mana", mob.mana))
    yield row(("AC :", mob.ac), ("Hitroll", mob.thac0), ("Damroll", mob.damroll))
    yield row(
        ("Damage dice", f"Size {dice.sides} Num {dice.count} +Dam {dice.plus}"),
        ("Attack type :", shouted(mob.attack)),
    )
    if mob.weak or mob.resists:
        yield row(("Weak :", names_of(mob.weak)), ("Resists :", names_of(mob.resists)))
    yield row(("Spec Class :", spec), ("Level", mob.level), ("Exp", mob.exp), ("Gold :", mob.gold))
    yield row(("Description :", glimpse(mob.description)))
    yield row(("Room Line :", glimpse(mob.presence)))
    yield row(
        ("Behaviour :", ", ".join(mob.behaviours) or "none"),
        ("Talk :", len(mob.talk)),
        ("Triggers :", len(mob.triggers)),
    )
    yield row(
        ("Protected :", yes_no(mob.protected)),
        ("Wage :", mob.wage),
        ("Banker :", yes_no(mob.banker)),
    )


EDITOR = Editor(
    kind=MOBS,
    choose=choose_record,
    window=_window,
    save_key="T",
    abort_key="U",
    menu_entry="({}){}",
    fields=(
        fields.title("A"),
        Field("B", "Abilities", _abilities),
        fields.choice("C", "Sex", "sex", terms(Sex)),
        fields.number("D", "Alignment", "alignment", -1000, 1000),
        Field("E", "ACT Flag", _acts),
        fields.flags("F", "AFFECT Flag", "affects", terms(Affect)),
        fields.choice("G", "Pos", "position", terms(_POSITIONS)),
        _advised(fields.number("H", "Hit Pts", "hp", 1, AMOUNT[1])),
        fields.number("I", "Move", "moves", *AMOUNT),
        fields.number("J", "Mana", "mana", *AMOUNT),
        _advised(fields.number("K", "AC", "ac", -100, 100)),
        _advised(fields.number("L", "Hitroll", "thac0", -20, 20)),
        fields.number("M", "Damroll", "damroll", *MODIFIER),
        _advised(Field("N", "Damage dice", _damage)),
        fields.choice("O", "Attack Type", "attack", terms(Attack)),
        Field("P", "Spec Class", _spec_class),
        fields.number("Q", "Level", "level", 1, GOD_LEVEL),
        _advised(fields.number("R", "Exp", "exp", *WEALTH)),
        fields.number("S", "Gold", "gold", *WEALTH),
        fields.text("V", "Description", "description"),
        _advised(Field("W", "Suggest", _suggest)),
        fields.line("X", "Room Line", "presence"),
        Field("Y", "Talk", fields.keyworded("talk", "Talk", _TALK)),
        Field("Z", "Behaviour", _behaviour),
        fields.line("1", "Keywords", "keywords"),
        fields.switch("2", "Protected", "protected", "Is it safe from attack"),
        fields.number("3", "Wage", "wage", *WEALTH),
        fields.switch("4", "Banker", "banker", "Does it keep a bank"),
        Field("5", "Build", _build),
        Field("6", "Inert", _inert),
        triggers.field("7"),
        Field("8", "Special Moves", edit_specials),
        fields.choice("9", "Named Foe", "named", NAMED),
        fields.flags("10", "Weak", "weak", terms(DamageKind)),
        fields.flags("11", "Resists", "resists", terms(DamageKind)),
    ),
)


@dialog("buildmob")
def build_mob(visit: Visit, argument: str) -> Dialog[None]:
    return run(EDITOR, visit, argument)
