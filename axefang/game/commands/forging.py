"""The forge command."""

from collections import Counter

from msgspec.structs import replace

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, hint, send, tell
from axefang.game.items.appraisal import changes_in_words
from axefang.game.items.refitting import bonuses
from axefang.game.model.character import Character
from axefang.game.model.gear import gear_of
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Shop
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.parsing.nouns import word_among
from axefang.game.services import forge as rules
from axefang.game.services.shop_labels import label
from axefang.text import Role, Span, capitalized, styled

_HINTED_FROM_LEVEL = 3

_SERVICES = {
    "improve": (rules.forge_price, rules.improve, "{target} {beat} {before} a size better"),
    "reroll": (rules.reroll_price, rules.reroll, "{target} {give} {before} a different past"),
}


@command("forge", speech=False, hints="improve reroll reforge upgrade")
def forge(actor: Character, args: Args) -> None:
    """forge [improve | reroll] [item]: have a blacksmith work on a weapon or armour.

    Alone, it lists the prices, and `forge <item>` says what you would get. `forge improve <item>`
    makes it better, up to five times. `forge reroll <item>` swaps its affixes for others, or gives
    it a first one, and now and then raises its rarity. Neither adds to what a shop will pay.
    """
    if not is_modern():
        raise Refusal("This world plays by the classic rules, which have no forge.")
    if not (smith := _smith_near(actor)):
        raise Refusal("That takes a blacksmith, and there is none here.")
    if not args:
        _list_prices(actor, smith)
        return
    service = args.word().casefold() if args.peek() in _SERVICES else ""
    item = args.item(_forgeable_first(actor))
    if not rules.is_forgeable(item):
        raise Refusal(f"{capitalized(smith.name)} works only on weapons and armour.")
    if service or args.peek() in _SERVICES:
        _work(actor, smith, item, service or args.peek())
    else:
        _quote(actor, item)


def _forgeable_first(actor: Character) -> list[Item]:
    return sorted(actor.belongings, key=lambda each: not rules.is_forgeable(each))


def _command(actor: Character, verb: str, item: Item) -> str:
    return f"{verb} {word_among(actor, item, _forgeable_first(actor))}"


def _smith_near(actor: Character) -> Character | None:
    return next((each for each in actor.room.people if each.proto.shop is Shop.BLACKSMITH), None)


def _list_prices(actor: Character, smith: Character) -> None:
    items = [*filter(rules.is_forgeable, actor.belongings)]
    rows = [
        [
            styled(item.name, role=Role.ITEM),
            *(
                styled(f"{price:,}" if price else "done", role=Role.GOLD)
                for price in (rules.forge_price(item), rules.reroll_price(item))
            ),
        ]
        for item in items
    ]
    if not rows:
        raise Refusal("You have no weapon or armour to work on.")
    footer = styled(f"You have {actor.gold:,} gold. To see what you would get, try: forge <item>")
    title = f"{capitalized(smith.name)} asks"
    verbs = ("forge", "forge improve", "forge reroll")
    commands = [[_command(actor, verb, item) for verb in verbs] for item in items]
    send(actor, TableView(title, rows, ["Item", "Improve", "Reroll"], footer, commands))


def _quote(actor: Character, item: Item) -> None:
    gear = gear_of(item)
    tell(actor, f"{capitalized(item.name)}: {label(item)}.")
    if price := rules.forge_price(item):
        gains = Counter(bonuses(item, replace(gear, improved=gear.improved + 1)))
        gains.subtract(bonuses(item, gear))
        words = ", ".join(changes_in_words(gains))
        improve = Span(_command(actor, "forge improve", item), Role.COMMAND)
        tell(actor, f"For {price:,} gold, {words}: ", improve)
    what = "other affixes in place of its own" if gear.affixes else "a first affix"
    reroll = Span(_command(actor, "forge reroll", item), Role.COMMAND)
    tell(actor, f"For {rules.reroll_price(item):,} gold, {what}: ", reroll)


def _work(actor: Character, smith: Character, item: Item, service: str) -> None:
    price_of, do, template = _SERVICES[service]
    if (price := price_of(item)) is None:
        raise Refusal(f"{capitalized(item.name)} is as good as it can honestly be made.")
    if price > actor.gold:
        raise Refusal(f"That costs {price:,} gold, and you have {actor.gold:,}.")
    before = item.name
    actor.gold -= price  # not to the smith's purse, from which it could be had back
    do(actor, item)
    template += ", and {actor} {pay} {price:,} gold."
    act(template, actor=actor, target=smith, before=before, price=price)
    tell(actor, f"It is now {item.name}: {label(item)}.", role=Role.GOOD)


@hooks.arrived.listen
def _mention_forge(player: Character) -> None:
    if (
        not player.player
        or player.level < _HINTED_FROM_LEVEL
        or "forge" in player.player.hints_seen
    ):
        return
    if is_modern() and _smith_near(player):
        prices = filter(None, map(rules.forge_price, player.equipment.values()))
        if any(price <= player.gold for price in prices):
            hint(player, "forge", "A blacksmith can improve your gear. For prices, type: forge")
