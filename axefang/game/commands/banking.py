from axefang.game.core.messages import Refusal, tell
from axefang.game.model.character import Character, Player
from axefang.game.parsing.args import Args
from axefang.game.parsing.counting import count_in
from axefang.game.parsing.interpreter import command
from axefang.text import Role


@command("deposit", short="de", speech=False)
def deposit(actor: Character, args: Args) -> None:
    """deposit <amount or all>: put gold in the bank, where neither thieves nor death can reach."""
    account = _account(actor)
    amount = _amount(args, actor.gold, "in your purse")
    actor.gold -= amount
    account.bank += amount
    tell(actor, f"You deposit {amount:,} gold. Your balance is {account.bank:,}.", role=Role.GOLD)


@command("withdraw", short="wit", speech=False)
def withdraw(actor: Character, args: Args) -> None:
    """withdraw <amount or all>: take gold out of the bank. Every banker keeps the same books."""
    account = _account(actor)
    amount = _amount(args, account.bank, "in the bank")
    account.bank -= amount
    actor.gold += amount
    tell(actor, f"You withdraw {amount:,} gold. Your balance is {account.bank:,}.", role=Role.GOLD)


@command("balance", short="bal", speech=False, motionless=True)
def balance(actor: Character, args: Args) -> None:
    """balance: see how much gold you have in the bank. It works anywhere."""
    banked = actor.player.bank if actor.player else 0
    words = f"You have {banked:,} gold in the bank and {actor.gold:,} in your purse."
    tell(actor, words, role=Role.GOLD)


def _account(actor: Character) -> Player:
    if not actor.player or not any(each.proto.banker for each in actor.room.people):
        raise Refusal("There is no banker here.")
    return actor.player


def _amount(args: Args, most: int, where: str) -> int:
    amount = most if args.skip("all", "everything") else args.number()
    if amount is None:
        amount = count_in(args.peek())
    if amount is None:
        raise args.misuse
    if not most or amount > most:
        raise Refusal(f"You have {f'only {most:,}' if most else 'no'} gold {where}.")
    if not amount:
        raise Refusal("The banker writes down a nought, and waits.")
    return amount
