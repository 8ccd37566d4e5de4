"""How the monster shows in town: at the pub, after a victory or a defeat, and as a call opens."""

from msgspec import Struct

from axefang.game.boast.boasting import has_boast, is_pub
from axefang.game.boast.traits import DEFEATS
from axefang.game.boast.views import plaque, state_of
from axefang.game.boast.week import (
    Trophy,
    Week,
    has_sortie,
    is_open,
    length,
    store_new_week,
    this_week,
)
from axefang.game.characters.experience import level_span
from axefang.game.core import hooks
from axefang.game.core.clock import today
from axefang.game.core.messages import hint, tell
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.world import world
from axefang.game.post.suggestions import Suggestion, suggests
from axefang.text import Role, capitalized

_MENTIONED_FROM_LEVEL = 3
_FEAST_DAYS = 7
_FEAST_SHARE = 10  # the pie's rested bonus is this fraction of a level
_FULL = 100  # hours of food


class _Feast(Struct, frozen=True):
    day: int = 0  # of the last victory whose pie was eaten


_FEAST = Extra("boast feast", _Feast)


def _celebrated(week: Week) -> Trophy | None:
    return next((it for it in week.trophies[-1:] if 0 <= today() - it.day < _FEAST_DAYS), None)


@hooks.furnishing.listen
def _show_monster(viewer: Character, fixtures: list[hooks.Fixture]) -> None:
    at_pub = is_pub(viewer.room)
    if not ((at_pub or viewer.room_key == world().library.landmarks.start) and is_open()):
        return
    week = this_week()
    if at_pub and not week.slain_day and (viewer.level >= _MENTIONED_FROM_LEVEL or week.wounds):
        presence = "The week's monster is leaning on the back door."
        about = f"It is {week.name}. {state_of(week)} See: monster"
        fixtures.append(hooks.Fixture("monster", presence, about))
    if at_pub and week.trophies:
        presence = f"A trophy over the fire holds what is left of {week.trophies[-1].monster}."
        fixtures.append(hooks.Fixture("trophy", presence, plaque(week.trophies[-1])))
    if not at_pub and (trophy := _celebrated(week)):
        presence = f"Bunting is out, cut from {trophy.monster}. There is pie at the pub."
        fixtures.append(hooks.Fixture("bunting", presence, plaque(trophy)))
    if not at_pub and week.unbeaten:
        word, presence, about = DEFEATS[week.number % len(DEFEATS)]
        fixtures.append(
            hooks.Fixture(
                f"{word} monster", presence, capitalized(about.format(name=week.unbeaten))
            )
        )


@hooks.arrived.listen
def _welcome_to_pub(patron: Character) -> None:
    if not patron.player or patron.is_god or not (is_pub(patron.room) and is_open()):
        return
    if patron.level >= _MENTIONED_FROM_LEVEL:
        hint(patron, "monster", "What is boasted here comes true on Monday. Type: monster")
    if (trophy := _celebrated(this_week())) and _FEAST.get(patron).day != trophy.day:
        _FEAST.set(patron, _Feast(trophy.day))
        patron.player.food = max(patron.player.food, _FULL)
        patron.player.rested_exp += level_span(patron) // _FEAST_SHARE
        words = f"You are given a slice of {trophy.monster}, in pastry. You feel well rested."
        tell(patron, words, role=Role.GOOD)


@hooks.entered.listen
def _turn_the_week(player: Character) -> None:
    if is_open():
        store_new_week()
        _welcome_to_pub(player)


@suggests
def _suggest_monster(character: Character) -> Suggestion | None:
    if character.level < _MENTIONED_FROM_LEVEL or not is_open():
        return None
    week = this_week()
    if has_sortie(week, character):
        words = f"At the pub, fight {week.name} ({length(week.left)})."
        return Suggestion("monster", words, 2 if week.wounds and week.weekday >= 5 else 1)
    if has_boast(week, character):
        return Suggestion("monster next", "Boast at the pub, and shape next week's monster.")
    return None
