"""Characters, from the shell."""

from typing import Any

from axefang.files.passwords import hash_password
from axefang.game.creation import (
    Choices,
    new_character,
    objection_to_name,
    objection_to_password,
    proper,
    roll_abilities,
)
from axefang.game.model.item import Item
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import Class, Race, Sex
from axefang.game.peoples import RACES
from axefang.share.errors import ShareError
from axefang.share.hub import Hub
from axefang.share.roster import Entry


def add_player(hub: Hub, name: str, race: Race, class_: Class, level: int, password: str) -> str:
    """Returns the name as the game writes it."""
    if problem := objection_to_name(name) or objection_to_password(password):
        raise ShareError(problem)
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
        number = hub.roster.next_number()
        hub.roster.store(new_character(choices, number, password_hash, level=level))
    return choices.name


def describe_player(hub: Hub, name: str) -> dict[str, Any]:
    with hub.transaction():
        saved = hub.roster.load(entry_for(hub, name)).saved
        character, player = saved.character, saved.character.player
        assert player
        playing = realm().player(name)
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
            "items": [_described(item) for item in saved.items],
        }


def entry_for(hub: Hub, name: str) -> Entry:
    if entry := hub.roster.find(name):
        return entry
    raise ShareError(f"There is no character called {name!r}.")


def _described(saved: SavedItem) -> dict[str, Any]:
    return {
        "name": Item(id=0, key=saved.key, changes=saved.changes).name,
        "key": saved.key,
        "slot": saved.slot,
        "contents": [_described(each) for each in saved.contents],
    }
