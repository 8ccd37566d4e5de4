"""A company's chest. What is in it pays the same rent as it would on a member's back."""

from msgspec import Struct

from axefang.game.community.companies import Company, company_of, on_call, on_end
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import Refusal, act, tell
from axefang.game.core.placement import destroy
from axefang.game.items.capacity import is_corpse, objection_to_parting_with
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.saved import SavedItem
from axefang.game.model.world import world
from axefang.game.players.identity import identity, owner_id
from axefang.game.players.login import restore_item, saved_item
from axefang.game.post.goods import require_trader, shop_value, spend_allowance
from axefang.game.post.parcels import owe, playing
from axefang.game.services.rent import rent_of, unrentable
from axefang.text import Role, capitalized

MOST_ITEMS = 18
_MOST_GOLD = 10_000_000
_MOST_LOGGED = 40
_MOST_DAYS_OWED = 7


class Entry(Struct):
    at: float
    text: str


class Share(Struct):
    """What a member has put in and not taken back, at shop prices."""

    owner: str
    worth: int


class Chest(Struct):
    gold: int = 0  # negative while rent is owed
    items: list[SavedItem] = []
    billed_day: int = 0
    log: list[Entry] = []
    shares: dict[str, Share] = {}  # by identity

    @property
    def contents(self) -> list[Item]:
        """To look at and choose from. They are not in the world."""
        return [Item(id=-n, key=it.key, changes=it.changes) for n, it in enumerate(self.items, 1)]

    @property
    def rent(self) -> int:
        return sum(map(rent_of, self.contents))

    @property
    def worth(self) -> int:
        return max(0, self.gold) + sum(map(shop_value, self.contents))

    def shares_closed_to(self, member: Character) -> dict[str, int]:
        """Those of its owner's other characters."""
        return {
            who: share.worth
            for who, share in self.shares.items()
            if share.owner == owner_id(member) and who != identity(member)
        }


_CHESTS = ArchiveTable("company chest", Chest)


def chest_of(company: Company) -> Chest:
    """Rent falls due once for each day on which a member calls or opens it."""
    chest = _CHESTS.get(company.key) or Chest()
    if not world().settings.companies:
        chest.gold = max(0, chest.gold)
    elif is_new_day(chest.billed_day):
        chest.billed_day = today()
        if due := max(0, min(chest.rent, chest.gold + _MOST_DAYS_OWED * chest.rent)):
            chest.gold -= due
            _save(company, chest, f"The inn charged {due:,} gold in rent.")
        elif chest.items:
            _CHESTS.put(company.key, chest)
    return chest


def share_of(member: Character) -> int:
    """The worth of what it has put in its company's chest, and not taken back."""
    chest = _CHESTS.get(company.key) if (company := company_of(member)) else None
    share = chest.shares.get(identity(member)) if chest else None
    return share.worth if share else 0


def put_gold(company: Company, member: Character, amount: int) -> None:
    chest = chest_of(company)
    if chest.gold + amount > 0:  # anyone may pay off arrears
        require_trader(member)
    if amount > member.gold:
        raise Refusal(f"You have {member.gold:,} gold in your purse.")
    if chest.gold + amount > _MOST_GOLD:
        raise Refusal(f"The chest holds {_MOST_GOLD:,} gold at most.")
    spend_allowance(member, amount)
    member.gold -= amount
    chest.gold += amount
    _add_to_share(chest, member, amount)
    _save(company, chest, f"{member.name} put in {amount:,} gold.")
    tell(member, f"You put {amount:,} gold in the chest.", role=Role.GOLD)


def take_gold(company: Company, member: Character, amount: int) -> None:
    chest = chest_of(company)
    if amount > chest.gold:
        raise Refusal(f"The chest has {max(0, chest.gold):,} gold in it.")
    _withdraw(chest, member, amount)
    chest.gold -= amount
    member.gold += amount
    _save(company, chest, f"{member.name} took {amount:,} gold.")
    tell(member, f"You take {amount:,} gold from the chest.", role=Role.GOLD)


def put_item(company: Company, member: Character, item: Item) -> None:
    chest = chest_of(company)
    require_trader(member)
    require_paid_up(chest)
    if objection := objection_to_parting_with(item):
        raise Refusal(objection)
    if is_corpse(item) or item.proto.owner or item in unrentable(member):
        raise Refusal(f"The inn will not have {item.name} in a chest.")
    if item.items:
        raise Refusal(f"{capitalized(item.name)} must be emptied first.")
    if len(chest.items) >= MOST_ITEMS:
        raise Refusal(f"The chest is full, at {MOST_ITEMS} things.")
    spend_allowance(member, shop_value(item))
    chest.items.append(saved_item(item))
    _add_to_share(chest, member, shop_value(item))
    _save(company, chest, f"{member.name} put in {item.name}.")
    rent = f" It rents for {rent_of(item):,} a day." if rent_of(item) else ""
    tell(member, f"You put {item.name} in the chest.{rent}")
    destroy(item)


def take_item(company: Company, member: Character, index: int) -> None:
    chest = chest_of(company)
    require_paid_up(chest)
    if objection := objection_to_carrying(member, chest.contents[index]):
        act(objection, actor=member, item=chest.contents[index].name, to=[member])
        raise Refusal
    _withdraw(chest, member, shop_value(chest.contents[index]))
    item = restore_item(chest.items.pop(index), member)
    _save(company, chest, f"{member.name} took {item.name}.")
    tell(member, f"You take {item.name} from the chest.")


def _add_to_share(chest: Chest, member: Character, worth: int) -> None:
    old = chest.shares.get(identity(member))
    chest.shares[identity(member)] = Share(owner_id(member), worth + (old.worth if old else 0))


def _withdraw(chest: Chest, member: Character, worth: int) -> None:
    free = max(0, chest.worth - sum(chest.shares_closed_to(member).values()))
    if worth > free:
        raise Refusal(
            "The chest passes nothing within one household."
            f" You may take {free:,} gold's worth of it."
        )
    _add_to_share(chest, member, -worth)


def require_paid_up(chest: Chest) -> None:
    if chest.gold < 0:
        raise Refusal(_arrears(chest))


def _surrender(company: Company) -> None:
    """The inn keeps the contents, and the debt is forgotten."""
    _CHESTS.remove(company.key)


def _arrears(chest: Chest) -> str:
    return f"The inn has locked the chest for rent. To pay: chest put {-chest.gold} gold"


def _save(company: Company, chest: Chest, text: str) -> None:
    worth = chest.worth
    for share in chest.shares.values():
        share.worth = min(share.worth, worth)
    chest.shares = {who: it for who, it in chest.shares.items() if it.worth > 0}
    chest.log = [*chest.log, Entry(world().now, text)][-_MOST_LOGGED:]
    _CHESTS.put(company.key, chest)


def _bill(company: Company, member: Character) -> None:
    chest = chest_of(company)
    if chest.gold < 0:
        tell(member, _arrears(chest), role=Role.WARNING)
    elif not world().settings.companies and (chest.gold or chest.items):
        tell(member, "Companies are closed, but yours has things in store. See: chest")


def _give_back(chest: Chest, who: str, worth: int) -> None:
    gold, items = min(worth, max(0, chest.gold)), []
    chest.gold -= gold
    worth -= gold
    while worth > 0 and chest.items:
        worth -= shop_value(chest.contents[-1])
        items.append(chest.items.pop())
    owe(who, gold, items)


def _hand_out_contents(company: Company, heir: str) -> None:
    """With no heir, it goes the way of the deleted member's own gear."""
    chest = _CHESTS.get(company.key) or Chest()
    if player := playing(heir):
        for who, worth in chest.shares_closed_to(player).items():
            _give_back(chest, who, worth)
    if heir and (chest.gold > 0 or chest.items):
        owe(heir, max(0, chest.gold), chest.items)
    _CHESTS.remove(company.key)


on_call.append(_bill)
on_end.append(_hand_out_contents)
