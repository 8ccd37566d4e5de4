"""Counting what players do, and awarding the deeds that follow."""

from msgspec import Struct
from msgspec.structs import replace

from axefang.game.careers.deed_table import DEEDS, Deed
from axefang.game.characters.experience import yields_exp
from axefang.game.characters.tallies import add_tally
from axefang.game.community import profiles
from axefang.game.core import hooks
from axefang.game.core.calendar import is_night
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import tell
from axefang.game.duels.tickets import Ticket, on_settled
from axefang.game.fighting.credit import credited
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.prototypes import Answer
from axefang.game.model.world import world
from axefang.game.parsing.interpreter import Command, performed
from axefang.game.post.parcels import playing
from axefang.text import Role, Span

_UPSET_LEVELS = 4
_PETTY_LEVELS = 10
_NARROW_HP = 3
_BY_KEY = {each.key: each for each in DEEDS}
_COUNTED = {each.measure for each in DEEDS}


class _Record(Struct, frozen=True):
    done: tuple[str, ...] = ()  # keys, the earliest first
    called: int = 0  # the last day that was counted


_RECORD = Extra("deeds", _Record)


def deeds_of(character: Character) -> list[Deed]:
    """The latest comes first."""
    return [_BY_KEY[key] for key in reversed(_RECORD.get(character).done) if key in _BY_KEY]


def _can_earn(character: Character) -> bool:
    return bool(world().settings.deeds and character.player) and not character.is_god


def _award(character: Character) -> list[Deed]:
    if not _can_earn(character):
        return []
    record = _RECORD.get(character)
    left = (each for each in DEEDS if each.key not in record.done)
    if new := [each for each in left if each.progress(character) >= each.goal]:
        _RECORD.set(character, replace(record, done=(*record.done, *(each.key for each in new))))
    return new


def review(character: Character) -> None:
    """Award what has been earned, and say so."""
    new = _award(character)
    if len(new) > 2:  # as for a veteran, when the sysop first turns deeds on
        lines = [f"The register credits you with {len(new)} deeds."]
    else:
        lines = [f"A deed: {it.title}. {it.remark or f'({it.task}.)'}" for it in new]
    for line in lines:
        tell(character, Span(line, Role.GOOD), " See: ", Span("deeds", Role.COMMAND))


def _count(character: Character, tallies: dict[str, object]) -> None:
    """Each whose value is true."""
    names = [name for name, holds in tallies.items() if holds]
    if names and _can_earn(character):
        for name in names:
            add_tally(character, name)
        review(character)


@performed.listen
def _count_command(actor: Character, entry: Command, _: str) -> None:
    if _can_earn(actor):
        tallies: dict[str, object] = {
            f"did {entry.name}": f"did {entry.name}" in _COUNTED,
            "night howls": entry.name == "howl" and is_night(),
            "battle songs": entry.name == "sing" and actor.foe,
        }
        _count(actor, tallies)


@hooks.slain.listen
def _count_death(victim: Character, killer: Character) -> None:
    if not world().settings.deeds:
        return
    if victim.player:  # reviewed at the next hour, by when it is awake to read of it
        if killer is victim:
            add_tally(victim, "mishaps")
        elif not killer.player and killer.level <= victim.level - _UPSET_LEVELS:
            add_tally(victim, "upsets")
    elif yields_exp(victim):
        for each in (winners := credited(victim, killer)):
            assert each.player
            tallies: dict[str, object] = {
                "giants": len(winners) == 1 and victim.level >= each.level + _UPSET_LEVELS,
                "petty kills": victim.level <= each.level - _PETTY_LEVELS,
                "shared kills": len(winners) > 1,
                "narrow wins": 0 < each.hp <= _NARROW_HP,
                "drunken wins": each.player.drunk,
                "bare wins": not each.worn_ids,
            }
            _count(each, tallies)


@hooks.answered.listen
def _count_answer(player: Character, mob: Character, _: Answer, is_right: bool) -> None:
    _count(player, {"right answers": is_right, "wrong answers": not is_right})


def _count_duel(ticket: Ticket, won: bool) -> None:
    if not ticket.is_friendly and (challenger := playing(ticket.attacker)):
        _count(challenger, {"duels won": won, "duels lost": not won})


@hooks.entered.listen
def _count_call(player: Character) -> None:
    """Without a word: a login has enough to say."""
    if _can_earn(player) and is_new_day((record := _RECORD.get(player)).called):
        _RECORD.set(player, replace(record, called=today()))
        add_tally(player, "days called")
    if player.player and not player.player.last_played:  # for the level that a sysop gave it
        _award(player)


def _finger_row(character: Character) -> profiles.Row:
    done = deeds_of(character) if world().settings.deeds else []
    return "Deeds", profiles.first_few([each.title for each in done])


hooks.hour.listen(review)
hooks.levelled.listen(review)
on_settled.append(_count_duel)
profiles.deed_rows.append(_finger_row)
