"""Finding written quests: one by its key, or those that concern a mob."""

from typing import NamedTuple
from weakref import ref

from msgspec import Struct

from axefang.game.model.prototypes import AreaProto, QuestProto
from axefang.game.model.world import World, world


class Quest(NamedTuple):
    key: str
    proto: QuestProto
    closed: bool  # to mortals, as its area is

    @property
    def receiver(self) -> str:
        return self.proto.receiver or self.proto.giver


class Catalogue(Struct):
    areas: list[AreaProto | None] = []  # what it was made from
    checked_in: ref[World] | None = None  # so that it is checked once per transaction
    by_giver: dict[str, list[Quest]] = {}  # lowest level first
    patrons: set[str] = set()  # givers and receivers

    def rebuild(self) -> None:
        quests = [
            Quest(f"{area.key}:{name}", proto, area.closed)
            for area in filter(None, self.areas)
            for name, proto in area.quests.items()
        ]
        self.by_giver = {}
        for quest in sorted(quests, key=lambda each: each.proto.level):
            self.by_giver.setdefault(quest.proto.giver, []).append(quest)
        # A closed area's quest must not make another area's mob immortal.
        self.patrons = {
            mob
            for quest in quests
            for mob in (quest.proto.giver, quest.receiver)
            if not quest.closed or mob.partition(":")[0] == quest.key.partition(":")[0]
        }


_catalogue = Catalogue()


def catalogue() -> Catalogue:
    """A library returns the same area objects until one is edited, so identity is compared."""
    if _catalogue.checked_in and _catalogue.checked_in() is world():
        return _catalogue
    _catalogue.checked_in, library = ref(world()), world().library
    areas = list(map(library.area, library.area_keys))
    changed, _catalogue.areas = areas != _catalogue.areas, areas
    if changed:
        _catalogue.rebuild()
    return _catalogue


def quest_at(key: str) -> Quest | None:
    """Reads only the quest's own area."""
    area_key, _, name = key.partition(":")
    area = world().library.area(area_key)
    return Quest(key, area.quests[name], area.closed) if area and name in area.quests else None
