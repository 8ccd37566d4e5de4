"""Characters, from the shell."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from axefang.files.errors import FileError
from axefang.files.passwords import hash_password
from axefang.files.players import PlayerFiles
from axefang.files.validation import suggest
from axefang.game.characters.experience import EXPERIENCE, make_god
from axefang.game.core.messages import Refusal, tell
from axefang.game.core.placement import create_item, place
from axefang.game.gods.bans import ban_on
from axefang.game.model.character import Character, Player
from axefang.game.model.item import Item
from axefang.game.model.prototypes import ObjProto
from axefang.game.model.restraints import MUTE, Decree, is_under
from axefang.game.model.room import Room, realm
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import GOD_LEVEL, Class, Race, Sex
from axefang.game.model.traits import RACES
from axefang.game.model.world import world
from axefang.game.moderation.renaming import require_never_used
from axefang.game.parsing.durations import moment, until_words
from axefang.game.players.creation import (
    Choices,
    new_character,
    objection_to_mortal_name,
    objection_to_name,
    objection_to_password,
    proper,
    roll_abilities,
)
from axefang.game.players.identity import LAST_CALL, on_delete
from axefang.game.rooms.looking import show_room
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.share.roster import Entry
from axefang.sysop.world_checks import is_for_gods
from axefang.text import Role

log = logging.getLogger(__name__)


def add_player(hub: Hub, name: str, race: Race, class_: Class, level: int, password: str) -> str:
    """Returns the name as the game writes it."""
    if problem := objection_to_name(name) or objection_to_password(password):
        raise ShareError(problem)
    if level < GOD_LEVEL and (problem := objection_to_mortal_name(proper(name))):
        raise ShareError(f"{problem} Choose another name, or make a god with --level {GOD_LEVEL}.")
    if class_ not in RACES[race].classes:
        allowed = ", ".join(each.label for each in RACES[race].classes)
        raise ShareError(f"No {race.label} can be a {class_.label}. Choose from: {allowed}.")
    choices = Choices(
        proper(name), race, class_, Sex.NEUTER, roll_abilities(race, class_, hub.dice)
    )
    password_hash = hash_password(password)
    with hub.transaction():
        if entry := hub.roster.find(name):
            raise ShareError(f"There is already a character called {entry.name}.")
        try:
            require_never_used(choices.name)
        except Refusal as refusal:
            raise ShareError(str(refusal)) from None
        number = hub.roster.next_number()
        hub.roster.store(new_character(choices, number, password_hash, level=level))
    return choices.name


def describe_player(hub: Hub, name: str) -> dict[str, Any]:
    with hub.transaction():
        saved = hub.roster.load(entry_for(hub, name)).saved
        character, player = saved.character, saved.character.player
        assert player
        playing, mute = realm().player(name), MUTE.get(character)
        return {
            "name": character.name,
            "race": player.race.label,
            "class": player.class_.label,
            "level": character.level,
            "exp": character.exp,
            "gold": character.gold,
            "hp": character.hp,
            "room": character.room_key,
            "node": playing.live.node if playing else None,
            "user": player.owner or None,
            "last_call": _last_call(entry_for(hub, name)),
            "address": LAST_CALL.get(character).address or None,
            "banned": _terms(ban.until, ban.reason) if (ban := ban_on(character.name)) else None,
            "muted": _terms(mute.until, mute.reason) if is_under(character, Decree.MUTED) else None,
            "items": [_described(item) for item in saved.items],
        }


def list_players(hub: Hub) -> list[dict[str, Any]]:
    with hub.reading():
        return [_listed(entry) for entry in hub.roster.entries()]


def set_password(hub: Hub, name: str, password: str) -> str:
    if problem := objection_to_password(password):
        raise ShareError(problem)
    password_hash = hash_password(password)
    with _changing(hub, name, "a new password") as (character, _):
        assert character.player
        character.player.password = password_hash
        character.player.owner_key = ""  # so that the BBS vouches for nobody who lacks it
        hub.roster.note_guess(entry_for(hub, name), right=True)
        tell(character, "The sysop has given you a new password.", role=Role.WARNING)
    return character.name


def promote(hub: Hub, name: str, sysop: bool = False) -> str:
    with _changing(hub, name, "a sysop's powers" if sysop else "godhood") as (character, _):
        assert character.player
        if character.is_god and (character.player.sysop or not sysop):
            more = "" if character.player.sysop else " For all a god's powers, add --sysop."
            raise ShareError(f"{character.name} is a god already.{more}")
        character.player.sysop = sysop
        if not character.is_god:
            make_god(character)
        if sysop:
            tell(character, "The sysop has granted you all of a god's powers.", role=Role.GOOD)
    return character.name


def demote(hub: Hub, name: str, level: int) -> str:
    """Its hit points, mana and moves become those of a mortal who has earned that level."""
    with _changing(hub, name, f"a demotion to level {level}") as (character, _):
        player = character.player
        assert player
        if level >= character.level:
            raise ShareError(
                f"{character.name} is level {character.level}. Name a lower one with --level."
            )
        if character.is_god and (problem := objection_to_mortal_name(character.name)):
            raise ShareError(f"{problem} To be rid of this god, use: axefang players delete")
        choices = Choices("", player.race, player.class_, character.sex, character.abilities)
        mortal = new_character(choices, player.number, "", level=level).character
        character.level, character.exp, player.sysop = level, EXPERIENCE[level], False
        character.base_hp = min(character.base_hp, mortal.base_hp)
        character.base_mana, character.base_moves = mortal.base_mana, mortal.base_moves
        character.hp = min(character.hp, character.max_hp)
        character.mana = min(character.mana, character.max_mana)
        character.moves = min(character.moves, character.max_moves)
        tell(character, f"The sysop has made you a mortal of level {level}.", role=Role.WARNING)
        _leave_the_gods_rooms(character)
    return character.name


def give_item(hub: Hub, name: str, wanted: str) -> tuple[str, str]:
    """`wanted` is an object's number or key. Returns the names of character and item."""
    proto = _object(hub, wanted)
    with _changing(hub, name, proto.key) as (character, items):
        if items is None:
            create_item(proto.key, character)
        else:
            items.append(SavedItem(proto.key))
        tell(character, f"The sysop has given you {proto.name}.", role=Role.GOOD)
    return character.name, proto.name


def _forget(hub: Hub, entry: Entry) -> None:
    """A character whose files are damaged must still be deletable."""
    try:
        character = hub.roster.load(entry).saved.character
    except FileError:
        player = Player(number=entry.number, password="", race=Race.HUMAN, class_=Class.WARRIOR)
        player.created, player.owner = entry.created, entry.owner
        character = Character(id=0, name=entry.name, player=player)
    on_delete(character)


def delete_player(hub: Hub, name: str) -> Path:
    """Returns the folder that its files are moved to. Those past `deleted_days` are removed."""
    files, days = PlayerFiles(hub.game), hub.settings.deleted_days
    with hub.scribe.files_at_rest():
        with hub.transaction():
            entry = entry_for(hub, name)
            if not hub.roster.is_at_rest(entry):
                raise ShareError(f"{entry.name} is playing. Try again when that call has ended.")
            _forget(hub, entry)
            today = date.fromtimestamp(world().now)
            day = str(today) if days else ""
            hub.roster.strike_off(entry, day)
        folder = files.retire(entry.number, day)
        log.info("The sysop deletes %r", entry.name)
        if days:
            try:
                files.purge(before=str(today - timedelta(days)))
            except OSError as error:
                log.warning("Expired files stay in PLAYER/DELETED: %s", error)
    return folder


def entry_for(hub: Hub, name: str) -> Entry:
    if entry := hub.roster.find(name):
        return entry
    names = {each.name.casefold(): each.name for each in hub.roster.entries()}
    close = get_close_matches(name.casefold(), names, 1)
    guess = f" Did you mean {names[close[0]]}?" if close else ""
    raise ShareError(f"There is no character called {name!r}.{guess}")


def _described(saved: SavedItem) -> dict[str, Any]:
    return {
        "name": Item(id=0, key=saved.key, changes=saved.changes).name,
        "key": saved.key,
        "slot": saved.slot,
        "contents": [_described(each) for each in saved.contents],
    }


@contextmanager
def _changing(hub: Hub, name: str, gift: str) -> Iterator[tuple[Character, list[SavedItem] | None]]:
    """The character, online or saved, and its items if it is saved."""
    with hub.transaction(save=True):
        entry = entry_for(hub, name)
        if playing := realm().player(name):
            yield playing, None
        else:
            saved = hub.roster.load(entry).saved
            yield saved.character, saved.items
            hub.roster.store(saved)
    log.info("The sysop gives %r %s", entry.name, gift)


def _listed(entry: Entry) -> dict[str, Any]:
    playing = realm().player(entry.name)
    return {
        "name": entry.name,
        "number": entry.number,
        "level": playing.level if playing else entry.level,
        "owner": entry.owner,
        "node": playing.live.node if playing else None,
        "last_call": _last_call(entry),
    }


def _last_call(entry: Entry) -> str | None:
    """When it was last in play or, if it never was, when it was made."""
    at = world().now if realm().player(entry.name) else entry.last_seen
    return moment(at) if at else None


def _terms(until: float | None, reason: str) -> str:
    return (until_words(until).strip() or "for good") + (f": {reason}" if reason else "")


def _leave_the_gods_rooms(character: Character) -> None:
    """Move the character out: they have no exits, and closed areas are for gods only."""
    library = world().library
    room = library.room(character.room_key)
    if room and is_for_gods(library, room):
        if character.live.node is None:
            character.room_key = library.landmarks.start
        else:
            place(character, Room.at(library.landmarks.start))
            show_room(character)


def _object(hub: Hub, wanted: str) -> ObjProto:
    with hub.reading():
        objects = hub.library.objects
        by_number = wanted.isdecimal() and len(wanted) < 10
        if proto := objects.by_number(int(wanted)) if by_number else objects.by_key(wanted.lower()):
            return proto
        cure = f"Give a number from 0 to {len(objects) - 1}, or a key."
        keys = [each.key for each in objects]
        raise ShareError(f"There is no object {wanted!r}. {suggest(wanted, keys, otherwise=cure)}")
