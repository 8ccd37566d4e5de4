"""The monster, the talk of the next one and the trophies, for players and for bulletins."""

from datetime import date
from typing import Any

from axefang.game.boast.traits import TRAITS
from axefang.game.boast.week import Claim, Trophy, Week, is_open, length, this_week
from axefang.game.core.messages import send, tell
from axefang.game.gods.bans import bans_in_force
from axefang.game.model.character import Character
from axefang.game.model.events import Message
from axefang.game.model.views import TableView
from axefang.text import Role, Span, capitalized, counted, styled

_PLACES = 5


def state_of(week: Week) -> str:
    if week.slain_day:
        return (
            f"It was {length(week.size)} long, and fell on {date.fromordinal(week.slain_day):%A}."
        )
    cut = f", cut down from {length(week.size)}" if week.wounds else ""
    state = f"It is {length(week.left)} long{cut}, and has until Sunday night."
    late = f" Today the pub is full, and each wound counts {week.times} times over."
    return state + late * (week.times > 1)


def tactics(week: Week) -> str:
    """What the claims come to in a fight."""
    habits = "".join(f"{capitalized(each.effect)}. " for each in week.traits if each.behaviour)
    flaws = ", ".join(each.weak for each in week.traits if each.weak)
    return f"{habits}Its weakness: {flaws}."


def show_claims(viewer: Character, claims: list[Claim], most: int | None, more: str) -> None:
    """A player's words are sent as that player's speech, so that they can be reported."""
    assert viewer.player
    hidden = viewer.player.ignoring | {ban.key for ban in bans_in_force()}
    for claim in claims[:most]:
        trait = TRAITS[claim.trait]
        heard = [it for it in claim.tellers if not (it.who and it.name.casefold() in hidden)]
        quoted = [each for each in heard if each.who and each.words]
        credit = ", ".join(each.name for each in heard) or "somebody"
        if claim.times > max(1, len(heard)):
            credit += f"; told {claim.times} times"
        if heard and not heard[0].who:
            credit += f": '{heard[0].words}'"
        tell(viewer, trait.claim, Span(f" ({credit})", Role.DIM))
        for each in quoted:
            words = styled("  ", Span(each.name, Role.PLAYER), f": '{each.words}'")
            send(viewer, Message(words, each.number))
    if most and len(claims) > most:
        tell(viewer, f"For {counted(len(claims) - most, 'more claim')}: {more}", role=Role.DIM)


def deepest_wounds(week: Week) -> str:
    best = [f"{each.likeness.name} {length(each.inches)}" for each in week.ranking[:_PLACES]]
    rest = len(week.ranking) - _PLACES
    return ", ".join(best) + (f", and {counted(rest, 'other')}" if rest > 0 else "")


def plaque(trophy: Trophy) -> str:
    day = date.fromordinal(trophy.day)
    what = f"{capitalized(trophy.monster)}, formerly {length(trophy.size)}."
    return f"{what} Taken on {day.day} {day:%b} by {', '.join(trophy.names.values())}."


def monster_views() -> list[TableView]:
    """For bulletins, which anyone may read, so with none of the players' own words."""
    if not is_open():
        return []
    week = this_week()
    lines = [f"{capitalized(week.name)}. {state_of(week)}"]
    lines.append(week.description)
    lines += [f"Taken off it: {deepest_wounds(week)}."] if week.ranking else []
    lines += map(plaque, week.trophies[-1:])
    return [TableView(f"Monster, week of {week.monday}", [[styled(each)] for each in lines])]


def monster_facts() -> dict[str, Any] | None:
    """These keys are published. Lengths are in inches."""
    if not is_open():
        return None
    week = this_week()
    return {
        "week": str(week.monday),
        "name": week.name,
        "description": week.description,
        "size": week.size,
        "left": week.left,
        "fell": str(date.fromordinal(week.slain_day)) if week.slain_day else None,
        "wounds": [{"name": each.likeness.name, "inches": each.inches} for each in week.ranking],
        "trophies": [
            {"name": each.monster, "size": each.size, "fell": str(date.fromordinal(each.day))}
            | {"by": list(each.names.values())}
            for each in reversed(week.trophies)
        ],
    }
