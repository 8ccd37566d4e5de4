"""Which areas belong to gods without the sysop's trust. Saved in POST.DB."""

from msgspec import Struct

from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.world import world


class Ownership(Struct, kw_only=True):
    number: int  # with `created`, the builder's character under any name
    created: int
    name: str
    opened: bool = False  # for good, since mortals may hold its objects from then on
    asked: bool = False  # the builder wants it opened

    @classmethod
    def by(cls, god: Character) -> "Ownership":
        assert god.player
        return cls(number=god.player.number, created=god.player.created, name=god.name)

    @property
    def builder(self) -> tuple[int, int]:
        return self.number, self.created


OWNERSHIPS = ArchiveTable("area owners", Ownership)


def has_limits() -> bool:
    return world().settings.god_powers == "own_areas"


def is_limited(character: Character) -> bool:
    player = character.player
    return player is not None and character.is_god and not player.sysop and has_limits()


def workshop_owner(area_key: str) -> Ownership | None:
    """A workshop is a god's own area that has never been open to mortals."""
    area = world().library.area(area_key) if has_limits() else None
    owner = OWNERSHIPS.get(area_key) if area and area.closed else None
    return owner if owner and not owner.opened else None


def is_workshop_of(owner: Ownership, area_key: str) -> bool:
    found = workshop_owner(area_key)
    return found is not None and found.builder == owner.builder


def is_visiting(character: Character) -> bool:
    """Whether it is a limited god outside its workshops."""
    if not is_limited(character):
        return False
    return not is_workshop_of(Ownership.by(character), character.room.proto.area)
