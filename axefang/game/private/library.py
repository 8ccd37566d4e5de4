"""A private world's prototypes. They are stored with a run, so no later edit changes its replay."""

from msgspec import Struct

from axefang.game.model.prototypes import AreaProto, Landmarks, MobProto, ObjProto, Proto, RoomProto


class PrivateLibrary(Struct, omit_defaults=True):
    landmarks: Landmarks
    areas: dict[str, AreaProto] = {}
    rooms: dict[str, RoomProto] = {}
    mobs: dict[str, MobProto] = {}
    objs: dict[str, ObjProto] = {}

    def room(self, key: str) -> RoomProto | None:
        return self.rooms.get(key)

    def mob(self, key: str) -> MobProto | None:
        return self.mobs.get(key)

    def obj(self, key: str) -> ObjProto | None:
        return self.objs.get(key)

    def area(self, key: str) -> AreaProto | None:
        return self.areas.get(key)

    @property
    def area_keys(self) -> list[str]:
        return list(self.areas)

    def numbered(self, kind: type[Proto], number: int) -> Proto | None:
        protos: list[Proto] = [*self.rooms.values(), *self.mobs.values(), *self.objs.values()]
        return next((it for it in protos if isinstance(it, kind) and it.number == number), None)
