"""Making a character. Nothing is reserved or written until the last answer."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import astuple

from axefang.files.passwords import hash_password
from axefang.game.core.messages import Refusal
from axefang.game.gods.bans import ban_on, require_welcome_as_newcomer
from axefang.game.model.prototypes import Abilities
from axefang.game.model.terms import GOD_LEVEL, Class, Race, Sex, Term
from axefang.game.model.traits import ABILITIES, CLASSES, RACES
from axefang.game.moderation import signups
from axefang.game.moderation.renaming import require_never_used
from axefang.game.players.creation import (
    Choices,
    new_character,
    objection_to_mortal_name,
    objection_to_password,
    roll_abilities,
)
from axefang.game.players.identity import note_call
from axefang.game.post.news import note_god
from axefang.node.character_list import owner_of
from axefang.node.visit import Visit
from axefang.term.dialog import Choice, Dialog, Say, Wait, ask, confirm
from axefang.text import Role, Span, capitalized, styled

Option = TypeVar("Option", bound=Term)

_SEXES = {"": Sex.NEUTER, "n": Sex.NEUTER, "m": Sex.MALE, "f": Sex.FEMALE}
_ROOM_FOR_SUMMARIES = 72  # columns, at which each race takes one row
_USES = "STR hits, DEX dodges, INT and WIS learn, CON lasts. Higher is better."


def create_character(visit: Visit, name: str) -> Dialog[None]:
    hub = visit.hub
    display = visit.call.display
    is_roomy = display.cols >= _ROOM_FOR_SUMMARIES or display.page or display.reader
    races = {race: it.summary if is_roomy else it.gist for race, it in RACES.items()}
    race = yield from _choose(visit, "Race", races, "a human warrior, a good first character")
    if race is None:
        race, class_ = Race.HUMAN, Class.WARRIOR
        abilities = max((roll_abilities(race, class_, hub.dice) for _ in range(5)), key=_total)
    else:
        class_ = yield from _choose_class(visit, race)
        abilities = yield from _roll_until_content(visit, race, class_)
    choices = Choices(name, race, class_, (yield from _choose_sex()), abilities)
    password_hash = yield from choose_password()
    with hub.transaction():
        if hub.roster.find(name):
            raise Refusal(f"Someone has just taken the name {name}. Please choose another.")
        _require_admissible(visit, name)  # again: there may be a god or a ban by now
        divine = _would_be_god(visit)
        level = GOD_LEVEL if divine else 1
        saved = new_character(choices, hub.roster.next_number(), password_hash, level=level)
        if not visit.is_in_doubt:
            owner_of(visit).adopt(saved.character)
        note_call(saved.character, visit.caller.address)
        signups.count_signup(visit.caller.address)
        if hub.settings.signups == "approved" and not _skips_signup_rules(visit):
            signups.hold(saved.character)
        hub.roster.store(saved)
        if divine:
            note_god(saved.character, earned=False)
    if divine:
        yield Say()
        yield Say(
            Span(
                f"This world had no god, so {name} is God: level {GOD_LEVEL}, with 99% in "
                "everything. To play as a mortal, make another character.",
                Role.GOOD,
            )
        )


def _require_admissible(visit: Visit, name: str) -> None:
    require_welcome_as_newcomer(_bannable_alias(visit), visit.caller.address)
    require_never_used(name)
    if ban := ban_on(name):  # on a character since deleted
        raise Refusal(ban.notice)
    if not _skips_signup_rules(visit):
        signups.require_open(visit.caller.address)
        signups.require_allowed_name(name)
    _require_fitting_name(visit, name)


def _bannable_alias(visit: Visit) -> str:
    return "" if visit.by_sysop and not visit.is_in_doubt else owner_of(visit).alias


def _skips_signup_rules(visit: Visit) -> bool:
    return (visit.by_sysop and not visit.is_in_doubt) or _would_be_god(visit)


def _require_fitting_name(visit: Visit, name: str) -> None:
    if (problem := objection_to_mortal_name(name)) and not _would_be_god(visit):
        raise Refusal(f"{problem} Choose another name.")


def _would_be_god(visit: Visit) -> bool:
    hub = visit.hub
    eligible = not visit.is_in_doubt and (visit.by_sysop or hub.settings.first_god == "anyone")
    return eligible and not visit.caller.served and not hub.roster.has_god


def choose_password() -> Dialog[str]:
    """Returns its hash."""
    while True:
        password = yield from ask(Span("Choose a password: ", Role.PROMPT), secret=True)
        if problem := objection_to_password(password):
            yield Say(Span(problem, Role.WARNING))
        elif password == (yield from ask(Span("Password again: ", Role.PROMPT), secret=True)):
            yield Wait(0)
            return hash_password(password)
        else:
            yield Say(Span("Those were not the same.", Role.WARNING))


def _total(abilities: Abilities) -> int:
    return sum(astuple(abilities))


def _choose_class(visit: Visit, race: Race) -> Dialog[Class]:
    allowed = RACES[race].classes
    classes = {each: CLASSES[each].summary for each in Class if each in allowed}
    usual = Class.WARRIOR if Class.WARRIOR in allowed else allowed[0]
    return (yield from _choose(visit, "Class", classes, usual.label)) or usual


def _choose(
    visit: Visit, title: str, options: Mapping[Option, str], default: str
) -> Dialog[Option | None]:
    """None stands for Enter."""
    listed = [
        Choice(str(number), capitalized(option.label), summary)
        for number, (option, summary) in enumerate(options.items(), 1)
    ]
    yield Say()
    if not visit.call.display.page:
        for line, label, summary in listed:
            key = Span(f"{line:>3} ", Role.COMMAND)
            yield Say(styled(key, Span(f"{label:<12}", Role.VALUE), summary))
        yield Say()
    yield Say(Span(f"Type a number or a name, or press Enter for {default}.", Role.HINT))
    choices = [Choice("", "The usual", f"{capitalized(default)}."), *listed]
    while answer := (yield from ask(Span(f"{title}: ", Role.PROMPT), limit=20, choices=choices)):
        typed = answer.casefold().replace("-", " ").replace("_", " ")
        for number, option in enumerate(options, 1):
            if typed == str(number) or option.label.startswith(typed):
                return option
        yield Say(Span(f"Choose from 1 to {len(options)}.", Role.WARNING))
    return None


def _roll_until_content(visit: Visit, race: Race, class_: Class) -> Dialog[Abilities]:
    yield Say()
    yield Say(Span(_USES, Role.HINT))
    while True:
        abilities = roll_abilities(race, class_, visit.hub.dice)
        scores = (
            styled(Span(f"{ability.name} ", Role.LABEL), Span(f"{score:<4}", Role.VALUE))
            for ability, score in zip(ABILITIES, astuple(abilities), strict=True)
        )
        yield Say(styled(*scores))
        if (yield from confirm(Span("Keep these? [Y/n] ", Role.PROMPT), default=True)):
            return abilities


def _choose_sex() -> Dialog[Sex]:
    prompt = Span("Male, female or neither? [m/f/N] ", Role.PROMPT)
    choices = Choice("m", "Male"), Choice("f", "Female"), Choice("n", "Neither")
    while True:
        answer = yield from ask(prompt, limit=10, choices=choices)
        if sex := _SEXES.get(answer[:1].casefold()):
            return sex
        yield Say(Span("Please answer m, f or n.", Role.HINT))
