"""The three answers to a special move."""

from axefang.game.model.character import Character
from axefang.game.model.prototypes import Answer
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.specials.answers import choose_answer


@command(
    "brace", "1", speech=False, motionless=True, urgent=True, triggers=False, hints="block answers"
)
def _brace(actor: Character, args: Args) -> None:
    """brace: answer a move that is too wide to dodge. 1 does the same.

    Some foes announce a move two rounds before it lands. The right answer spares you, and gives
    you an opening. One word of the warning says which: press its number, or type it.

    1 brace: wide, whole, nowhere, everywhere, everything, all round, all sides, every side.

    2 sidestep: straight, spot, overhead, exactly, aims, lines up, in a line.

    3 interrupt: begins, starts, slowly, breath, gathers, prepares.

    A foe that has grown in the telling hits harder and is harder to hurt, until you type: measure

    Your last answer counts, and no delay holds it up. In a half-typed command a digit is only a
    digit. For more time, try: display warning long
    """
    choose_answer(actor, Answer.BRACE)


@command("sidestep", "2", speech=False, motionless=True, urgent=True, triggers=False, hints="dodge")
def _sidestep(actor: Character, args: Args) -> None:
    """sidestep: answer a move that is aimed at one spot. 2 does the same. See: help answers"""
    choose_answer(actor, Answer.SIDESTEP)


@command("interrupt", "3", speech=False, motionless=True, urgent=True, triggers=False)
def _interrupt(actor: Character, args: Args) -> None:
    """interrupt: answer a move that takes time to get ready. 3 does the same. See: help answers"""
    choose_answer(actor, Answer.INTERRUPT)
