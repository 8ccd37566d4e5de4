"""Who a character is in the archive's records, whatever it is called, and who plays it."""

import re
from ipaddress import ip_address, ip_network

from msgspec import Struct

from axefang.game.core.hooks import Hook, Rest, load_rules
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra


class LastCall(Struct, frozen=True):
    address: str = ""  # of the caller, where `axefang serve` took the call. For the sysop only
    is_latest: bool = True  # False once a later call has come with no address


LAST_CALL = Extra("last call", LastCall)


class _RecordsHook(Hook[Character, Rest]):
    """For what each feature does to its records. The character need not be in the world."""

    def __call__(self, character: Character, /, *args: Rest.args, **kwargs: Rest.kwargs) -> None:
        load_rules()
        for listener in self._listeners:
            listener(character, *args, **kwargs)


# The carrier comes last, since the other features return gold and goods through it.
on_delete: _RecordsHook[[]] = _RecordsHook(..., "carrier")
# With the name that it had.
on_rename: _RecordsHook[[str]] = _RecordsHook()


def note_call(character: Character, address: str) -> None:
    last = address or LAST_CALL.get(character).address
    LAST_CALL.set(character, LastCall(last, is_latest=last == address))


def respelt(text: str, old_name: str, new_name: str) -> str:
    return re.sub(rf"\b{re.escape(old_name)}\b", lambda _: new_name, text)


def identity(character: Character) -> str:
    """A key that outlasts a new name, and never passes to another character."""
    assert character.player
    return f"{character.player.number}.{character.player.created}"


def number_in(who: str) -> int:
    """The character's number, by which a message names its speaker."""
    return int(who.partition(".")[0])


def owner_id(character: Character) -> str:
    """The BBS user or, failing that, the address. It may limit rewards, but never play.

    With neither, a character is its own owner. It is not for showing to players.
    """
    assert character.player
    if character.player.owner:
        return f"user {character.player.owner}"
    if address := LAST_CALL.get(character).address:
        return f"address {household(address)}"
    return f"character {identity(character)}"


def household(address: str) -> str:
    """One IPv6 subscriber has a whole /64, and can call from any address in it."""
    host = ip_address(address.partition("%")[0])
    return str(host if host.version == 4 else ip_network(f"{host}/64", strict=False))
