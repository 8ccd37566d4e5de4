"""Automatic looting, which takes turns among those who share a kill."""

from axefang.game.commands.taking import take_one
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, hint, name_for, tell
from axefang.game.core.senses import sees
from axefang.game.fighting.comparing import is_upgrade
from axefang.game.items.curses import cursed
from axefang.game.items.encumbrance import objection_to_carrying
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import ItemType, Position
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.players.autoloot import AUTOLOOT, Autoloot
from axefang.game.quests.progress import open_quests, steps
from axefang.text import Role, Span


@command("autoloot", position=Position.DEAD, speech=False, motionless=True)
def autoloot(actor: Character, args: Args) -> None:
    """autoloot [on | off]: take what your kills leave, without being asked.

    Those who share a kill take turns, and a quest's item goes to someone who needs it. What is
    cursed, or too much to carry, stays in the corpse, and you are told.
    """
    if not is_modern():
        raise Refusal("This world plays by the classic rules. To empty a corpse, try: loot")
    if args:
        if args.peek_all() not in (["on"], ["off"]):
            raise args.misuse
        AUTOLOOT.set(actor, Autoloot(args.peek() == "on"))
    is_on = AUTOLOOT.get(actor).on
    state, other = ("on", "off") if is_on else ("off", "on")
    tell(actor, f"Automatic looting is {state}. To change that, type: autoloot {other}")


@hooks.corpse_left.listen
def _share_out(corpse: Item, earners: list[Character]) -> None:
    if not is_modern():
        return
    for item in corpse.items:
        here = [each for each in earners if each.exists and each.room is corpse.holder]
        if not any(AUTOLOOT.get(each).on for each in here):
            break
        if item.exists and item.holder is corpse:
            _offer(_next_in_turn(here, item), item, corpse, is_shared=len(here) > 1)


def _next_in_turn(players: list[Character], item: Item) -> Character:
    """Money has its own turns, so that nobody gets a button for another's sword."""
    mark = "money turn" if item.type is ItemType.MONEY else "loot turn"
    needy = [each for each in players if _needs(each, item)]
    player = min(needy or players, key=lambda each: each.live.marks.get(mark, 0))
    player.live.marks[mark] = 1 + max(each.live.marks.get(mark, 0) for each in players)
    return player


def _needs(player: Character, item: Item) -> bool:
    due = (step for quest in open_quests(player) for step in steps(player, quest) if not step.met)
    return bool(item.key) and any(step.goal.bring == item.key for step in due)


def _offer(player: Character, item: Item, corpse: Item, is_shared: bool) -> None:
    def say(template: str, role: Role) -> None:
        act(template, actor=player, item=item, to=[player], role=role)

    if not (AUTOLOOT.get(player).on and player.awake and player.hp > 0):
        if is_shared:
            words = f"It is your turn: {name_for(player, item)} is in the corpse. Try: "
            tell(player, words, Span("loot", Role.COMMAND), role=Role.HINT)
    elif not sees(player, item):
        return
    elif cursed([item]):
        say("You leave {item} in the corpse: it looks hard to be rid of.", Role.WARNING)
    elif item.type is not ItemType.MONEY and (objection := objection_to_carrying(player, item)):
        say(objection + " It stays in the corpse.", Role.WARNING)
        hint(player, "full pack", "To make room, try junk <item>, or in a shop: sell all")
    else:
        take_one(player, item, corpse)
        if item.exists and item.holder is player and is_upgrade(player, item):
            advice = Span("wear all", Role.COMMAND)
            tell(player, "It beats what you use. Try: ", advice, role=Role.GOOD)
