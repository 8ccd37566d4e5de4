"""Errands in town: the cart, the guild, the shops, the forge and hirelings."""

from collections.abc import Callable, Collection, Iterator

from axefang.game.model.character import Character
from axefang.game.model.gear import Rarity, gear_of
from axefang.game.model.item import Item
from axefang.game.model.level_stats import gear_rent
from axefang.game.model.prototypes import MobProto
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import ItemType, Shop, Slot
from axefang.game.services.forge import forge_price, is_forgeable, reroll_price
from axefang.game.services.hirelings import MOST_HIRELINGS, hirelings_of, wage_for
from axefang.game.services.rent import billable, rent_of
from axefang.game.services.shops import asking_price, offer
from axefang.playtest._bot import Setback
from axefang.playtest._hunter import Hunter
from axefang.playtest._looter import is_wholesome

_LONG_WALK = 10  # steps
_MOST_PURCHASES = 15  # in a call
_HIRES_FROM = 6  # level
_NIGHTS_SAVED = 2  # of rent


def _in_forge_order(me: Character) -> list[Item]:
    return sorted(me.belongings, key=lambda each: not is_forgeable(each))


class Shopper(Hunter):
    _practised_at = 0  # level

    def go(self, rooms: Collection[str]) -> None:
        """Takes the cart as far as it can, if the way is long."""
        me, source = self.me, self.source
        path = self.path_to(rooms) or ()
        passed = [source.rooms[way.exit.to].area for way in path]
        stops = [
            key for key in passed if key in self.player.known_areas and source.areas[key].entry
        ]
        if len(path) > _LONG_WALK and stops and stops[-1] != me.live.area:
            area = me.room.area_proto
            at_a_stop = area.town or me.room_key == area.entry or self.do("recall")
            if at_a_stop and me.live.area != stops[-1]:
                self.do(f"travel {stops[-1]}")
        super().go(rooms)

    def visit(self, fits: Callable[[MobProto], object]) -> Character:
        self.go(self.atlas.rooms_of(fits))
        if mob := next((each for each in self.me.room.people if fits(each.proto)), None):
            return mob
        raise Setback(f"nobody is at work in {self.me.room_key}")

    def practise(self) -> None:
        if self.player.practices and self.me.level > self._practised_at:
            self.visit(lambda mob: mob.guild is self.player.class_)
            self.do("practice all")
            self._practised_at = self.me.level

    def shop(self) -> None:
        dealer = self.visit(lambda mob: mob.shop in (Shop.GENERAL, Shop.BLACK_MARKET))
        for item in self.spare():
            self.act_on_item("sell" if offer(dealer, item) else "junk", item)
        keepers = [each for each in self.me.room.area.people if each.proto.shop]
        for _ in range(_MOST_PURCHASES):
            if not (wish := max(self._wishes(keepers), key=lambda each: each[0], default=None)):
                break
            _, keeper, item = wish
            self.go({keeper.room_key})
            if self.buy(item):
                self.dress()
            else:
                keepers.remove(keeper)

    @property
    def budget(self) -> int:
        return self.me.gold - _NIGHTS_SAVED * sum(map(rent_of, billable(self.me)))

    def _wishes(self, keepers: list[Character]) -> Iterator[tuple[float, Character, Item]]:
        """Each ware worth buying, with how much it is wanted."""
        me, budget = self.me, self.budget
        lamps = [*self.carried(ItemType.LIGHT), *filter(None, [me.worn(Slot.LIGHT)])]
        lacks = {
            ItemType.FOOD: not self.carried(ItemType.FOOD),
            ItemType.LIQUID_CONTAINER: not self.carried(ItemType.LIQUID_CONTAINER),
            ItemType.LIGHT: sum(each.value("hours") % 1000 for each in lamps) < 24,
        }
        for keeper in keepers:
            for item in keeper.inventory:
                if item.type in lacks:
                    cheap = item.proto.cost <= min(budget, 60) and is_wholesome(item)
                    if lacks[item.type] and cheap:
                        yield 100 + item.proto.cost + 100 * (keeper.room is me.room), keeper, item
                elif self._can_keep(item, budget) and (gain := self.upgrade(item)[0]) >= 1:
                    yield gain / max(1, asking_price(item)), keeper, item

    def _can_keep(self, item: Item, budget: int) -> bool:
        grade = self.me.level + (4 if item.type is ItemType.WEAPON else 1)
        return item.proto.rent <= gear_rent(grade) and asking_price(item) <= budget

    def forge(self) -> None:
        """Improve what is worn, and reroll it until it is famous, the cheapest work first."""
        me = self.me
        for _ in range(_MOST_PURCHASES if is_modern() else 0):
            job = min(self._forge_jobs(), key=lambda each: each[0], default=None)
            if not job or job[0] > self.budget:
                return
            self.visit(lambda mob: mob.shop is Shop.BLACKSMITH)
            if not self.act_on(f"forge {job[1]}", job[2], lambda: _in_forge_order(me)):
                return

    def _forge_jobs(self) -> Iterator[tuple[int, str, Item]]:
        for item in self.me.equipment.values():
            if price := forge_price(item):
                yield price, "improve", item
            if gear_of(item).rarity.rank < Rarity.FAMOUS.rank and (price := reroll_price(item)):
                yield price, "reroll", item

    def hire(self) -> None:
        if self.me.level < _HIRES_FROM or len(hirelings_of(self.me)) >= MOST_HIRELINGS:
            return
        tavern = self.path_to(self.atlas.rooms_of(lambda mob: mob.wage))
        if tavern is not None and len(tavern) <= 2 * _LONG_WALK:
            self.visit(lambda mob: mob.wage)
            idlers = [
                each for each in self.me.room.people if each.proto.wage and not each.live.bond
            ]
            for place in self.dice.sample(range(len(idlers)), min(len(idlers), MOST_HIRELINGS)):
                if wage_for(idlers[place].proto, self.me) <= self.budget:
                    self.do(f"hire {place + 1}")

    def fill_skin(self) -> None:
        for skin in self.carried(ItemType.LIQUID_CONTAINER)[:1]:
            if skin.value("drinks") < 2:
                self.go(self.atlas.wells)
                self.act_on_item("fill", skin)
