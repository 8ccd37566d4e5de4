"""Looting, dressing, eating and keeping the hands free."""

from collections import Counter

from axefang.game.characters.proficiency import knows
from axefang.game.fighting.comparing import _whole_merit
from axefang.game.fighting.equipment import rejects
from axefang.game.items.capacity import is_corpse
from axefang.game.items.encumbrance import item_limit, weight_carried, weight_limit, wield_limit
from axefang.game.items.heavy_armor import hindrance
from axefang.game.items.slots import slots_for
from axefang.game.model.item import Item
from axefang.game.model.terms import Affect, ItemFlag, ItemType, Slot
from axefang.game.quests.progress import open_quests
from axefang.playtest._fighter import Fighter

_BANES = {Affect.BLIND, Affect.HOLD, Affect.CURSE, Affect.POISON, Affect.PARALYSIS, Affect.SLEEP}
_BANES |= {Affect.FEAR, Affect.CHARM}
_SHUNNED = {ItemFlag.NODROP, ItemFlag.DARK, ItemFlag.EVIL, ItemFlag.GOOD}
_SUPPLIES = {ItemType.FOOD: 4, ItemType.LIQUID_CONTAINER: 1, ItemType.BOAT: 1, ItemType.LIGHT: 1}


def is_wholesome(item: Item) -> bool:
    if item.type is ItemType.LIGHT:
        return item.value("hours") != 0
    if item.type is ItemType.LIQUID_CONTAINER:
        return (
            item.value("liquid") == 0
            and item.value("capacity") >= 20
            and not item.value("poisoned")
        )
    return item.type is not ItemType.FOOD or not item.value("poisoned")


class Looter(Fighter):
    _considered: frozenset[int] = frozenset()  # what it carried when it last dressed

    def merit(self, item: Item | None, slot: Slot) -> float:
        if item is None:
            return 0
        proto, me = item.proto, self.me
        if proto.affects & _BANES or proto.flags & _SHUNNED or rejects(item, me):
            return -1
        if slot is Slot.LIGHT:
            return int(is_wholesome(item))
        if slot is Slot.WIELDED:
            is_handy = item.type is ItemType.WEAPON and item.weight <= wield_limit(me)
            return _whole_merit(item, me) if is_handy and not knows(me, "martial arts") else -1
        is_clothing = item.type in (ItemType.ARMOR, ItemType.WORN, ItemType.TREASURE)
        return _whole_merit(item, me) if is_clothing and not hindrance(item, me) else -1

    def upgrade(self, item: Item) -> tuple[float, Slot | None]:
        """What wearing it would gain, and where."""
        gains = (
            (self.merit(item, slot) - max(0, self.merit(self.me.worn(slot), slot)), slot)
            for slot in slots_for(item.proto)
        )
        return max(gains, default=(0, None))

    def dress(self) -> None:
        me = self.me
        if (weapon := me.worn(Slot.WIELDED)) and knows(me, "martial arts"):
            self.act_on("remove", weapon, me.equipment.values)
        fresh = [each for each in me.inventory if each.id not in self._considered]
        self._considered = frozenset(me.item_ids)
        for item in fresh:
            gain, slot = self.upgrade(item)
            if slot and gain > 0:
                if old := me.worn(slot):
                    self.act_on("remove", old, me.equipment.values)
                self.act_on_item("wield" if slot is Slot.WIELDED else "wear", item)

    def loot(self) -> None:
        me = self.me
        self.dress()
        if any(item.item_ids and is_corpse(item) for item in me.room.items):
            self.make_room()
            self.do("loot all")
            self.dress()
        self.raise_servant()

    def carried(self, type_: ItemType) -> list[Item]:
        return [item for item in self.me.inventory if item.type is type_ and is_wholesome(item)]

    def spare(self) -> list[Item]:
        """What is carried only to be sold, cheapest first."""
        me = self.me
        kept = [item for type_, most in _SUPPLIES.items() for item in self.carried(type_)[:most]]
        quests = [quest.proto for quest in open_quests(me)]
        wanted = Counter(key for quest in quests for key in quest.gives)
        for goal in (goal for quest in quests for goal in quest.goals if goal.bring):
            wanted[goal.bring] += goal.count
        for key, count in wanted.items():
            kept += [item for item in me.inventory if item.key == key][:count]
        keys = {item.key: item for item in me.inventory if item.type is ItemType.KEY}
        kept += list(keys.values())[-5:]
        spare = [
            item for item in me.inventory if item not in kept and ItemFlag.NODROP not in item.flags
        ]
        return sorted(spare, key=lambda item: item.proto.cost)

    def make_room(self, pounds: int = 20) -> None:
        me = self.me

        def is_laden() -> bool:
            heavy = weight_carried(me) + pounds > weight_limit(me)
            return heavy or len(me.item_ids) + 3 > item_limit(me)

        for item in self.spare() if is_laden() else ():
            if is_laden():
                self.act_on_item("drop" if item.item_ids else "junk", item)

    def snack(self) -> None:
        me = self.me
        if self.player.food < 5 and (food := self.carried(ItemType.FOOD)):
            self.act_on_item("eat", food[0])
        skins = self.carried(ItemType.LIQUID_CONTAINER) if self.player.drink < 5 else []
        if skins and skins[0].value("drinks"):
            self.act_on_item("drink", skins[0])
        if (lamp := me.worn(Slot.LIGHT)) and not is_wholesome(lamp):
            self._considered = frozenset()
            self.dress()
