"""Stealing, peeking and picking locks."""

from axefang.game.characters import proficiency
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, name_for, phrase, send, tell
from axefang.game.core.placement import move
from axefang.game.core.senses import sees
from axefang.game.fighting import combat
from axefang.game.fighting.hostility import may_harm, require_fair_game
from axefang.game.fighting.targets import foe_named
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.items.money import pocket
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.terms import Act, ItemFlag, ItemType, Position
from axefang.game.model.views import TableView
from axefang.game.model.world import between
from axefang.game.parsing.args import Args
from axefang.game.skills.moves import edge
from axefang.game.skills.table import active, levels, tries
from axefang.text import Role, capitalized, counted, plain, styled

_GOLD_WORDS = (["gold"], ["coins"], ["coin"], ["money"], ["gold", "coins"])

proficiency.teach(
    proficiency.Art(
        "pick lock",
        "skill",
        levels(thief=1),
        "pick <door or container>: undo a lock without its key. Some locks cannot be picked.",
        thievish=True,
        sideline=True,
    )
)


@active(
    "steal",
    levels(thief=1, monk=1),
    position=Position.STANDING,
    thievish=True,
    sideline=True,
    short="ste",
    speech=False,
)
def steal(actor: Character, args: Args) -> None:
    """steal <item or gold> from <someone>: pick a pocket. Most who catch you will attack.

    It is easier from a sleeper or from hiding, and harder the heavier the thing. What is worn
    cannot be stolen.
    """
    wanted, victim = _wanted_from(actor, args)
    if victim.is_protected:
        raise Refusal("Everything in those pockets has been counted.")
    require_fair_game(actor, victim)
    item = None if wanted.words in _GOLD_WORDS else _loot(actor, victim, wanted)
    if not item and not victim.gold:
        raise Refusal("There is no gold to take.")
    unseen = not victim.awake or not sees(victim, actor)
    odds = edge(actor, victim) + (25 if unseen else 0) - (min(30, item.weight) if item else 0)
    if not tries(actor, "steal", odds):
        _catch(actor, victim)
    elif item:
        act(
            "{actor} {lift} {item} from {target}.",
            actor=actor,
            target=victim,
            item=item,
            to=[actor],
        )
        _keep(actor, item)
    else:
        coins = max(1, victim.gold * between(25, 50) // (500 if victim.player else 100))
        victim.gold -= coins
        actor.gold += coins
        tell(actor, f"You lift {counted(coins, 'gold coin')}.", role=Role.GOLD)


def _wanted_from(actor: Character, args: Args) -> tuple[Args, Character]:
    """Without a `from`, the first word is the thing and the rest is its owner."""
    words = args.rest().casefold().split()
    split = words.index("from") if "from" in words else 1
    if not words[:split] or words[split:] in ([], ["from"]):
        raise args.misuse
    victim = foe_named(actor, Args(actor, " ".join(words[split:])))
    return Args(actor, " ".join(words[:split])), victim


def _loot(actor: Character, victim: Character, wanted: Args) -> Item:
    item = wanted.item(victim.inventory, "There is nothing like that loose in their pockets.")
    if ItemFlag.NODROP in item.flags or item.proto.owner:
        raise Refusal("That will not leave its owner.")
    if objection := objection_to_carrying(actor, item):
        raise Refusal(plain(phrase(objection, actor, actor=actor, item=item)))
    return item


def _keep(thief: Character, item: Item) -> None:
    if item.type is ItemType.MONEY:
        pocket(thief, item)
    else:
        move(item, thief)
        hooks.obtained(thief, item)


def _catch(thief: Character, victim: Character) -> None:
    template = "{target} {find} {actor:'s} hand in {target:his} pocket."
    act(template, actor=thief, target=victim, role=Role.WARNING)
    if not victim.player and not victim.acts(Act.NICE_THIEF) and may_harm(victim, thief):
        combat.engage(victim, thief)


@active(
    "peek",
    levels(thief=3),
    delay=1,
    position=Position.STANDING,
    thievish=True,
    sideline=True,
    short="pe",
    speech=False,
)
def peek(actor: Character, args: Args) -> None:
    """peek <someone>: see what is in their pockets, without their knowing."""
    mark = foe_named(actor, args)
    if not tries(actor, "peek", 20):
        tell(actor, "You can't get a clear look. Try again.")
        return
    rows = [[styled(item.name, role=Role.ITEM)] for item in mark.inventory if sees(actor, item)]
    purse = styled(counted(mark.gold, "gold coin"), role=Role.GOLD)
    send(actor, TableView(f"{capitalized(name_for(actor, mark))} carries", [*rows, [purse]]))
