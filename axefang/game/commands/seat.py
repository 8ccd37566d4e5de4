from axefang.game.community import seat
from axefang.game.core.messages import Refusal, send, tell
from axefang.game.gods.authority import audit
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.players.identity import identity
from axefang.text import Role, counted


@command("seat", speech=False, hints="reeve throne mayor")
def town_seat(actor: Character, args: Args) -> None:
    """seat [challenge]: see who is Reeve, or duel for the seat, once a day from level 5.

    The Reeve draws a stipend on each day of calling, and can proclaim in the square. A term is
    seven days. After three a claimant comes forward, and the Reeve must beat them to begin another.
    """
    _require_seat()
    if args.skip("challenge", "claim", "defend", "duel", "fight", "take"):
        send(actor, Open("seat", seat.opponent_for(actor)))
        return
    if args:
        raise args.misuse
    held = seat.current_seat()
    whose = "" if held.owner else ", one of the game's own"
    tell(actor, f"The {seat.TITLE} is {held.name}, level {held.level}{whose}.")
    seat.show_proclamation(actor, held)
    days = counted(held.days_left, "day")
    if held.claimant:
        tell(actor, f"{held.claimant.name} has lodged a claim, and must be beaten within {days}.")
    elif held.owner:
        tell(actor, f"The term has {days} to run, at {held.stipend:,} gold a day.")
    if held.holder != identity(actor):
        advice = f"It brings a title, a stipend and the crier. {_way_to_seat(actor)}"
    else:
        advice = "To defend it: seat challenge" if held.claimant else "Try: proclaim <words>"
    tell(actor, advice, role=Role.HINT)


def _way_to_seat(actor: Character) -> str:
    try:
        seat.opponent_for(actor)
    except Refusal as refusal:
        return str(refusal)
    return "To duel for it: seat challenge"


@command("proclaim", in_full=True, speech=True, verbatim=True)
def proclaim(actor: Character, args: Args) -> None:
    """proclaim <words>: as Reeve, have a line cried in the square. "proclaim none" withdraws it.

    A god can withdraw it too.
    """
    _require_seat()
    words = "" if args.peek_all() == ["none"] else args.rest()
    seat.proclaim(actor, words)
    if actor.is_god:
        audit(actor, "proclaim none")
    tell(actor, "The crier will give it out in the square." if words else "The crier sits down.")


def _require_seat() -> None:
    if not seat.is_open():
        raise Refusal("There is no seat to be had on this board.")
