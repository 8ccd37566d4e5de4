"""Fish, the pub's game of dice."""

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, hint, onlookers, tell
from axefang.game.model.character import Character
from axefang.game.model.extras import Extra
from axefang.game.model.level_stats import purse
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Shop
from axefang.game.model.world import between
from axefang.game.parsing.args import Args
from axefang.game.parsing.counting import count_in
from axefang.game.parsing.interpreter import command
from axefang.game.quests.rewards import RICHEST
from axefang.text import Role, Span, capitalized, counted

_RULER = 12  # inches
_MOST_PURSES = 20  # the largest stake
_HINT_LEVEL = 4

_FISH = (
    *("a rumour of a minnow", "a minnow", "a stickleback", "a loach", "a gudgeon", "a ruffe"),
    *("a dace", "a roach", "a perch", "a chub", "a trout", "a pike, of a sort"),
)


class _Hand(Struct, frozen=True):
    """Saved with the character, so that hanging up neither loses a stake nor takes it back."""

    stake: int = 0
    inches: int = 0


_HAND = Extra("dice", _Hand)


@command("dice", short="dic", speech=False, hints="gamble bet wager")
def dice(actor: Character, args: Args) -> None:
    """dice [stake, more or stop]: at any pub, play Fish against the house.

    Two dice give the length of your fish. Add a die with: dice more. Have it measured with: dice
    stop. The ruler is 12 inches long, and a longer fish is a lie, and loses. The house then throws
    until its own fish is as long as yours. If that is longer it wins, and if it is equal you have
    your stake back. If it is off the ruler you win even money, or 3 to 2 for a full foot.

    Against the best play, the house keeps 6 coins in 100. The largest stake grows with your level.
    """
    if not is_modern():
        raise Refusal("No pub keeps dice under the old rules.")
    if (keeper := _publican_near(actor)) is None:
        raise Refusal("The dice are kept behind the bar. Try at a pub.")
    hand = _HAND.get(actor)
    if not hand.stake:
        _start(actor, keeper, _stake(actor, args))
    elif args.skip("more", "m", "again", "hit", "roll"):
        throw = between(1, 6)
        tell(actor, f"You move your hands {_inches(throw)} farther apart.")
        _go_on(actor, keeper, _Hand(hand.stake, hand.inches + throw))
    elif args.skip("stop", "s", "stand", "stick", "measure"):
        _measure(actor, keeper, hand)
    else:
        tell(actor, f"You have {hand.stake:,} gold on the table already.")
        _go_on(actor, keeper, hand)


@hooks.arrived.listen
def _mention_dice(patron: Character) -> None:
    if not patron.player or patron.level < _HINT_LEVEL or "dice" in patron.player.hints_seen:
        return
    if _publican_near(patron) and is_modern():
        hint(patron, "dice", "They play Fish here, for money. Type: dice")


def _publican_near(actor: Character) -> Character | None:
    return next((each for each in actor.room.people if each.proto.shop is Shop.PUB), None)


def _inches(count: int) -> str:
    return "1 inch" if count == 1 else f"{count} inches"


def _stake(actor: Character, args: Args) -> int:
    most = _MOST_PURSES * purse(actor.level)
    stake = min(most, actor.gold) if args.skip("all", "max") else args.number()
    if stake is None:
        stake = count_in(args.peek())
    if stake is None:
        raise Refusal(
            f"The game is Fish: the longest that fits a {_RULER}-inch ruler wins. Stake 1 to"
            f" {most:,} gold, as in: dice {purse(actor.level)}. For the odds: help dice"
        )
    if not 1 <= stake <= min(most, actor.gold):
        has = f"You have {counted(actor.gold, 'gold coin')}"
        raise Refusal(f"{has}, and the house takes from 1 to {most:,} at your level.")
    return stake


def _start(player: Character, keeper: Character, stake: int) -> None:
    player.gold -= stake
    first, second = between(1, 6), between(1, 6)
    tell(player, f"You put down {stake:,} gold, and throw {first} and {second}.")
    _go_on(player, keeper, _Hand(stake, first + second))


def _go_on(player: Character, keeper: Character, hand: _Hand) -> None:
    if hand.inches > _RULER:
        template = "{length}? {actor} {lay} down the ruler, and the whole room looks at you."
        act(template, actor=keeper, length=_inches(hand.inches), to=[player])
        _settle(player, hand, 0)
        return
    claim = f"You claim {_FISH[hand.inches - 1]}: {_inches(hand.inches)}."
    if hand.inches == _RULER:
        tell(player, claim, " A full foot!")
        _measure(player, keeper, hand)
        return
    _HAND.set(player, hand)
    more, stop = Span("dice more", Role.COMMAND), Span("dice stop", Role.COMMAND)
    tell(player, claim, " Type ", more, " or ", stop, ".")


def _measure(player: Character, keeper: Character, hand: _Hand) -> None:
    lengths = [between(1, 6)]
    while lengths[-1] < hand.inches:
        lengths.append(lengths[-1] + between(1, 6))
    if lengths[-1] > _RULER:
        verdict = "Nobody believes it."
        returned = hand.stake + (3 * hand.stake // 2 if hand.inches == _RULER else hand.stake)
    elif lengths[-1] == hand.inches:
        verdict, returned = "It is agreed to be the same fish.", hand.stake
    else:
        verdict, returned = "There are witnesses.", 0
    story = f"{''.join(f'{each}, no, ' for each in lengths[:-1])}{_inches(lengths[-1])}"
    tell(player, f"{capitalized(keeper.name)} once caught one of {story}. {verdict}")
    _settle(player, hand, returned)


def _settle(player: Character, hand: _Hand, returned: int) -> None:
    _HAND.clear(player)
    player.gold += max(0, min(returned, RICHEST - player.gold))
    if not (won := returned - hand.stake):
        tell(player, "You have your stake back.")
        return
    outcome = f"You {'win' if won > 0 else 'lose'} {abs(won):,} gold, and have {player.gold:,}."
    tell(player, outcome, role=Role.GOLD if won > 0 else Role.WARNING)
    seen = "{actor} {are} believed about a fish." if won > 0 else "{actor} {pay} for a fish story."
    act(seen, actor=player, to=onlookers(player))
