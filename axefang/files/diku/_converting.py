"""Converts the areas of one or more worlds together, so that their numbers join up."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from hashlib import sha256
from pathlib import PurePath

from msgspec.structs import replace

from axefang.files.diku import _mobs as mobs
from axefang.files.diku._area import Area, Index, label
from axefang.files.diku._attaching import Attacher, script_name
from axefang.files.diku._licences import LICENCES
from axefang.files.diku._loads import Resets, Spawn, Thing
from axefang.files.diku._objects import Source, convert_object, may_be_key
from axefang.files.diku._origins import Origin, Scale
from axefang.files.diku._reach import entry_of, level_needed, unreached
from axefang.files.diku._records import Kind, Mob, Obj
from axefang.files.diku._rooms import convert_room, fold_diagonals, passage
from axefang.files.diku._text import name_of, prose
from axefang.files.world._keys import free_locks
from axefang.files.world.source import WorldSource
from axefang.game.model.level_stats import purse
from axefang.game.model.prototypes import AreaProto, Landmarks, MobProto, ObjProto
from axefang.game.model.terms import GOD_LEVEL, Act, Shop

LOOT_PURSES = 3  # the most that all of a mob's things, or a room's, may cost. Shops pay half
_SHOPS_IN_A_TOWN = 4


class Conversion:
    def __init__(
        self, origins: Mapping[str, Origin], locks: Mapping[str, int], used_locks: Container[int]
    ) -> None:
        """`locks` has the numbers that keys were given by earlier imports."""
        indexes: dict[str, Index] = defaultdict(Index)
        self.areas = {key: Area(key, each, indexes[each.world]) for key, each in origins.items()}
        self.world = WorldSource(Landmarks(start="", morgue=""))
        self.scripts = Attacher()
        self.warnings: list[tuple[Area, str]] = []
        self._locks, self._free_locks = dict(locks), free_locks(used_locks)
        self._resets = Resets()
        self._shops: dict[str, Shop] = {}
        self._behaviours: dict[str, str] = {}
        self._convert([*self.areas.values()])

    def _convert(self, areas: list[Area]) -> None:
        fold_diagonals(areas)
        for area in areas:
            self._resets.play(area)
        spawns, by_mob = self._resets.spawns, defaultdict(list)
        for spawn in spawns:
            by_mob[spawn.mob].append(spawn)
        for area in areas:
            self._read_trades(area, by_mob)
        for area in areas:
            self._convert_mobs(area, by_mob)
            self._convert_rooms(area)
        residents = defaultdict(list)
        for spawn in spawns:
            residents[self.world.rooms[spawn.room].area].append(spawn)
        for area in areas:
            self.world.areas[area.name] = self._heading(area, residents[area.name])
        self._convert_objects(areas)
        self.world.loads = [each.load() for each in spawns]
        self._note_stranded_rooms()

    def _lock(self, area: Area, vnum: int | None) -> int:
        key = area.key(Kind.OBJECT, vnum)
        if not key or vnum is None or not may_be_key(area.record(Kind.OBJECT, vnum)):
            return 0
        if key not in self._locks:
            self._locks[key] = next(self._free_locks)
        return self._locks[key]

    def _read_trades(self, area: Area, by_mob: Mapping[str, list[Spawn]]) -> None:
        for vnum, routine in area.zone.specials:
            if (key := area.key(Kind.MOB, vnum)) and routine in mobs.BEHAVIOURS:
                self._behaviours[key] = mobs.BEHAVIOURS[routine]
            else:
                area.lost("specials", f"{area.zone.file}: mob {vnum} loses {routine[:40]}.")
        for shop in area.zone.shops:
            if not (keeper := area.key(Kind.MOB, shop.keeper)):
                area.lost("shops", f"{area.zone.file}: there is no keeper {shop.keeper}.")
                continue
            goods = [key for vnum in shop.goods if (key := area.key(Kind.OBJECT, vnum))]
            for spawn in by_mob.get(keeper, ()):
                stock = {it.key: it for it in spawn.things if not it.slot}
                stock |= {key: Thing(key) for key in goods if key not in stock}
                spawn.things = [*(it for it in spawn.things if it.slot), *stock.values()]
                goods = list(stock)
            self._shops[keeper] = mobs.shop_for(
                shop.buys or [self._object(it).type for it in goods]
            )

    def _object(self, key: str) -> Obj:
        area, _, name = key.partition(":")
        return self.areas[area].zone.objects[int(name[1:])]

    def _convert_mobs(self, area: Area, by_mob: Mapping[str, list[Spawn]]) -> None:
        own = {area.key_of(mob): mob for mob in area.zone.mobs.values()}
        foes: list[tuple[Mob, int]] = [
            (mob, len(by_mob[key]))
            for key, mob in own.items()
            if by_mob.get(key) and key not in self._shops and not mobs.is_harmless(mob)
        ]
        named = mobs.named_foe(foes) if len(area.zone.shops) < _SHOPS_IN_A_TOWN else None
        states_gold = 2 * sum(mob.gold > 0 for mob in own.values()) > len(own)
        for key, mob in own.items():
            shop, behaviour = self._shops.get(key), self._behaviours.get(key, "")
            is_penniless = states_gold and mob.gold <= 0
            proto = mobs.convert_mob(area, mob, shop, behaviour, mob is named, is_penniless)
            others = self._resets.attached.get(mob, ())
            self.world.mobs[key] = self.scripts.attach(area, mob, proto, others)

    def _convert_rooms(self, area: Area) -> None:
        for room in area.zone.rooms.values():
            proto = convert_room(area, room, self._resets.doors, self._lock)
            others = self._resets.attached.get(room, ())
            self.world.rooms[proto.key] = self.scripts.attach(area, room, proto, others)

    def _heading(self, area: Area, spawns: list[Spawn]) -> AreaProto:
        zone, licences = area.zone, LICENCES[area.dialect]
        people = [(each.room, self.world.mobs[each.mob]) for each in spawns if each.mob]
        streets = sum(room.sector in ("inside", "city") for room in zone.rooms.values())
        shops = len({mob.key for _, mob in people if mob.shop})
        is_town = shops >= _SHOPS_IN_A_TOWN and 3 * streets >= 2 * len(zone.rooms)
        guarded = {room for room, mob in people if Act.AGGRESSIVE in mob.acts}
        entry = entry_of(area, self.world, guarded, is_town)
        authors = area.text(zone.authors)[:200].strip()
        authors = "" if authors.lower().strip(".") in ("none", "unknown") else authors
        topics = ((area.text(words), prose(text, area.dialect)) for words, text in zone.helps)
        mark = f"{area.name} {zone.file} {min(zone.rooms, default=0)}"
        return AreaProto(
            key=area.name,
            name=name_of(zone.name, area.dialect, PurePath(zone.file).stem.strip() or area.name),
            summary=f"By {authors}." if authors else "",
            levels=self._levels(area, entry, people),
            entry=entry,
            directions="By the carrier's cart" if entry else "",
            town=is_town,
            closed=not (area.origin.is_open and entry),
            known=bool(entry),
            authors=tuple(filter(None, map(str.strip, authors.split(",")))),
            licence=", ".join(each.game for each in licences),
            credits=tuple(each.credit for each in licences),
            id=sha256(mark.encode()).hexdigest()[:16],
            help={words: text for words, text in topics if words and text},
        )

    def _levels(
        self, area: Area, entry: str, people: list[tuple[str, MobProto]]
    ) -> tuple[int, int]:
        """Those of most of its foes, but starting no lower than an attacker who bars the way."""
        guards: dict[str, int] = {}
        for room, mob in people:
            if {Act.AGGRESSIVE, Act.SENTINEL} <= mob.acts and Act.WIMPY not in mob.acts:
                guards[room] = max(guards.get(room, 0), mob.level)
        needed = level_needed(self.world, entry, guards)
        foes = [(room, mob.level) for room, mob in people if not (mob.shop or mob.protected)]
        foes = foes or [("", area.origin.scale.ours[0])]
        low = sorted(max(level, needed.get(room, 0)) for room, level in foes)[len(foes) // 5]
        high = max(low, sorted(level for _, level in foes)[len(foes) * 4 // 5])
        scale, levels = area.origin.scale, {area.level(it.level) for it in area.zone.mobs.values()}
        if scale != Scale.usual(area.dialect) and levels >= set(scale.ours):
            low, high = scale.ours  # the sysop chose them for this area
        return min(low, GOD_LEVEL - 1), min(high, GOD_LEVEL - 1)

    def _sources(self) -> dict[str, Source]:
        sources: dict[str, Source] = {}
        on_floor = Counter[str]()
        for spawn in self._resets.spawns:
            on_floor[spawn.room] += 0 if spawn.mob else len(self._takeable(spawn))
        for spawn in self._resets.spawns:
            mob, keys = self.world.mob(spawn.mob), self._takeable(spawn)
            home = self.world.areas[self.world.rooms[spawn.room].area]
            level, count = (mob.level, len(keys)) if mob else (home.levels[0], on_floor[spawn.room])
            for key in keys:
                source = sources.setdefault(key, Source(level, LOOT_PURSES * purse(level)))
                if mob and mob.shop:
                    source.is_sold = True
                elif not (mob and mob.protected):
                    source.is_loot, source.level = True, min(source.level, level)
                    source.worth = min(source.worth, LOOT_PURSES * purse(level) / count)
        return sources

    def _takeable(self, spawn: Spawn) -> list[str]:
        keys = (key for thing in spawn.things for key in thing.all_keys())
        return [key for key in keys if spawn.mob or "take" in self._object(key).wear]

    def _convert_objects(self, areas: list[Area]) -> None:
        sources = self._sources()
        objects = [(area, obj) for area in areas for obj in area.zone.objects.values()]
        lids = {obj: self._lock(area, _key_of_lid(obj)) for area, obj in objects}
        for area, obj in objects:
            key, level = area.key_of(obj), self.world.areas[area.name].levels[0]
            is_key = obj.type == "key" or key in self._locks
            lock = self._lock(area, obj.vnum) if is_key else 0
            source = sources.get(key) or Source(level, LOOT_PURSES * purse(level))
            proto = _as_portal(area, obj, convert_object(area, obj, source, lock or lids[obj]))
            others = self._resets.attached.get(obj, ())
            self.world.objects[key] = self.scripts.attach(area, obj, proto, others)

    def _note_stranded_rooms(self) -> None:
        stranded = unreached(self.world)
        blamed = set()
        for area, record, script, named in self.scripts.lost_ways:
            beside = (each.to for key in named for each in self.world.rooms[key].exits.values())
            if (rooms := stranded & {*named, *beside}) and script.place not in blamed:
                blamed.add(script.place)
                warning = f"{label(record)}: leaving out {script_name(script)} strands {min(rooms)}"
                self.warnings.append((area, f"{warning}."))
        for area in self.areas.values():
            for room in area.zone.rooms.values():
                if area.key_of(room) in stranded:
                    area.changed("rooms that no way leads to", f"{label(room)} cannot be reached.")


def _key_of_lid(obj: Obj) -> int | None:
    vnum = obj.values[2]
    return vnum if obj.type == "container" and isinstance(vnum, int) and vnum > 0 else None


def _as_portal(area: Area, obj: Obj, proto: ObjProto) -> ObjProto:
    vnum = obj.values[3]
    to = area.key(Kind.ROOM, vnum) if obj.type == "portal" and isinstance(vnum, int) else None
    nouns = re.findall("[a-z]{2,20}", proto.keywords)[:8]
    if not (to and nouns):
        return proto
    trigger = {"on": "command", "words": [f"enter/go {'/'.join(nouns)}"], **passage(to)}
    return replace(proto, triggers=(trigger,))
