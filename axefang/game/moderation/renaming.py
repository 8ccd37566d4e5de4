"""Giving a character a new name. Each feature moves its own records, through `on_rename`."""

from collections.abc import Iterator

from msgspec.structs import replace

from axefang.game.core.messages import Refusal
from axefang.game.core.placement import left_elsewhere
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.gear import gear_of, record
from axefang.game.model.item import Item
from axefang.game.model.names import FORMER_NAMES, FormerNames
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedItem
from axefang.game.players.identity import on_delete, on_rename, respelt

_NOW_CALLED = ArchiveTable("renamed", str)  # each former name, and the present one, both folded


def require_never_used(name: str, by_other_than: str = "") -> None:
    """Old records may still hold a former name, so it must not come to mean someone else."""
    if _NOW_CALLED.get(name.casefold()) not in (None, by_other_than.casefold()):
        raise Refusal(f"The name {name} has been changed by the sysop, and is no longer in use.")


def rename(character: Character, name: str, items: list[SavedItem] | None) -> None:
    """`items` are those of a character on file, and None for one in play."""
    old, character.name = character.name, name
    former = {*FORMER_NAMES.get(character).folded, old.casefold()} - {name.casefold()}
    FORMER_NAMES.set(character, FormerNames(tuple(sorted(former))))
    _NOW_CALLED.remove(name.casefold())
    for each in former:
        _NOW_CALLED.put(each, name.casefold())
    if items is None:
        _rename_in_world(character, old)
        things = [*character.belongings, *left_elsewhere(character)]
        for item in (each for thing in things for each in thing.with_contents()):
            _relabel(item, old, name)
    for saved in _with_contents(items or []):
        _relabel(Item(id=0, key=saved.key, changes=saved.changes), old, name)
    for player in realm().players:
        follow_renames(player)
        if player.live.reply_to == old:
            player.live.reply_to = name
    on_rename(character, old)


def follow_renames(character: Character) -> None:
    """Update whom it ignores. One on file is updated as it is read, so no rename reads them all."""
    if (player := character.player) and player.ignoring and (names := _NOW_CALLED.all()):
        player.ignoring = {names.get(each, each) for each in player.ignoring}


def _rename_in_world(player: Character, old: str) -> None:
    present = realm().present
    present[player.name.casefold()] = present.pop(old.casefold())
    for mob in player.room.area.people:
        if old.casefold() in mob.live.grudges:
            mob.live.grudges = mob.live.grudges - {old.casefold()} | {player.name.casefold()}


def _with_contents(items: list[SavedItem]) -> Iterator[SavedItem]:
    for item in items:
        yield item
        yield from _with_contents(item.contents)


def _relabel(item: Item, old: str, new: str) -> None:
    if item.proto.owner.casefold() == old.casefold():
        texts = {field: text for field, text in item.changes.items() if isinstance(text, str)}
        item.alter(**{field: respelt(text, old, new) for field, text in texts.items()})
        item.alter(owner=new)
    if old in (gear := gear_of(item)).owners:
        record(item, replace(gear, owners=tuple(new if it == old else it for it in gear.owners)))


@on_delete.listen
def _free_former_names(character: Character) -> None:
    for former, present in _NOW_CALLED.all().items():
        if present == character.name.casefold():
            _NOW_CALLED.remove(former)
