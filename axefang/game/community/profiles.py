"""What `finger` shows of a character, who may be in play, on file or written."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from axefang.game.community import seat
from axefang.game.community.companies import company_of
from axefang.game.community.friends import is_offered
from axefang.game.core.clock import DAY_SECONDS
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Refusal
from axefang.game.core.senses import knows_of
from axefang.game.duels.ladder import standing_of
from axefang.game.duels.rivals import Rival
from axefang.game.market.relics import relic_of
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.gear import gear_of
from axefang.game.model.restraints import Decree, is_under
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.terms import Slot
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.players.identity import identity
from axefang.game.post.goods import sample
from axefang.game.post.news import book
from axefang.game.post.notes import printable
from axefang.game.quests.first_kills import foes_slain
from axefang.game.talents.choosing import talents_of
from axefang.text import Role, capitalized, counted, styled

_LONGEST_MOTTO = 70
_MOST_LISTED = 3

Row = tuple[str, str]  # a label and its words. One without words is left out


class _Motto(Struct, frozen=True):
    words: str = ""


_MOTTO = Extra("motto", _Motto)


def motto_of(character: Character) -> str:
    return _MOTTO.get(character).words


def set_motto(character: Character, words: str) -> None:
    if len(words := printable(words)) > _LONGEST_MOTTO:
        raise Refusal(f"A motto is {_LONGEST_MOTTO} letters at most. More is a speech.")
    _MOTTO.set(character, _Motto(words))


def _firsts(character: Character) -> Row:
    """An earlier character of the same name has no part in them."""
    assert character.player
    firsts = reversed(book().firsts.values())
    born = character.player.created
    return "First to", first_few(
        [f.deed for f in firsts if f.name == character.name and f.at >= born]
    )


def _named_foes(character: Character) -> Row:
    foes = filter(None, map(world().library.mob, sorted(foes_slain(character))))
    return "Has slain", first_few(
        [each.name for each in sorted(foes, key=lambda each: -each.level)]
    )


# Each gives one row of deeds. The character may be on file, so it has no room and no items.
deed_rows: list[Callable[[Character], Row]] = [_firsts, _named_foes]


def profile(viewer: Character, saved: SavedCharacter) -> TableView:
    subject, player = saved.character, saved.character.player
    assert player
    is_heard = heeds(viewer, subject) and not is_under(subject, Decree.MUTED)
    rank = "a god" if subject.is_god else f"{subject.level}"
    relic, motto = relic_of(identity(subject)), motto_of(subject)
    rows = [
        ("Level", f"{rank}, {player.race.label} {player.class_.label}"),
        ("Office", seat.TITLE if seat.is_reeve(subject) else ""),
        ("Talents", ", ".join(each.name for each in talents_of(subject))),
        ("Gear", first_few(_notable_gear(saved))),
        ("Relic", relic.name if relic else ""),
        *(row(subject) for row in deed_rows),
        *_standing(subject),
        ("Last call", _last_call(viewer, subject)),
        ("For hire", "while away" if is_offered(subject) else ""),
        ("Says", f"'{motto}'" if motto and is_heard else ""),
    ]
    is_wordless = subject.name == viewer.name and not motto
    footer = "To add a line of your own: motto <words>" if is_wordless else ""
    return _view(f"{subject.name} {player.title if is_heard else ''}".strip(), rows, footer)


def written_profile(rival: Rival) -> TableView:
    is_reeve = seat.is_open() and seat.current_seat().holder == rival.identity
    rows = [
        ("Level", f"{rival.level}, {rival.guild.label}"),
        ("Office", seat.TITLE if is_reeve else ""),
        ("Gear", rival.weapon),
        ("Known for", rival.about),
        ("Ladder", f"rated {rival.rating}"),
        ("Says", f"'{rival.tactics.cry}'" if rival.tactics.cry else ""),
    ]
    return _view(capitalized(rival.name), rows, "One of the game's own, and never away.")


def _view(title: str, rows: list[Row], footer: str) -> TableView:
    cells = [[styled(label, role=Role.LABEL), styled(words)] for label, words in rows if words]
    return TableView(title, cells, footer=styled(footer, role=Role.HINT) if footer else ())


def first_few(names: list[str]) -> str:
    more = len(names) - _MOST_LISTED
    return "; ".join(names[:_MOST_LISTED]) + (f"; and {more} more" if more > 0 else "")


def _notable_gear(saved: SavedCharacter) -> list[str]:
    """The weapon, and then whatever else is worn and rolled, the rarest first."""
    worn = {each.slot: sample(each) for each in saved.items if each.slot}
    weapon = worn.pop(Slot.WIELDED, None)
    rare = [each for each in worn.values() if gear_of(each).rarity.rank]
    rare.sort(key=lambda each: -gear_of(each).rarity.rank)
    return [each.name for each in (weapon, *rare) if each]


def _standing(subject: Character) -> Iterator[Row]:
    settings = world().settings
    if settings.duels and (at := standing_of(identity(subject))) and (at.wins or at.losses):
        yield "Ladder", f"rated {at.rating}, won {at.wins}, lost {at.losses}"
    if settings.companies and (company := company_of(subject)):
        yield "Company", company.name + ", as captain" * (company.captain == identity(subject))


def _last_call(viewer: Character, subject: Character) -> str:
    """Someone whom the viewer cannot detect seems to be away."""
    if (live := realm().player(subject.name)) and (live is viewer or knows_of(viewer, live)):
        return "on now"
    player = (live or subject).player
    assert player
    days = int(world().now - max(player.last_played, player.created)) // DAY_SECONDS
    return f"{counted(days, 'day')} ago" if days > 0 else "within a day"
