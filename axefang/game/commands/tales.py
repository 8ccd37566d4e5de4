from datetime import date

from axefang.game.core.clock import today
from axefang.game.core.messages import Refusal, send
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.tales.tables import day_view, week_view
from axefang.game.tales.tries import owner_of, require_ready, require_tales, tries_on, try_today


@command("tale", "tales", speech=False, triggers=False, hints="daily story swig embellish")
def _tale(actor: Character, args: Args) -> None:
    """tale [table | week | watch [name]]: in a town, play today's tall tale.

    It is the same small dungeon and the same lent hero for everyone, and takes five to eight
    minutes. Your first try of the day counts, and pays a little gold. Later ones are practice.
    Nothing of yours is at risk, and hanging up keeps your place, once.

    Walk on, and press 1, 2 or 3 in each room. An embellished foe is worth more, and hits harder.
    In a fight, kick, lunge and answer its moves: see help answers. Wounds last, so swig to heal.

    tale table and tale week show the scores. After your try, tale watch shows the best run, or
    anyone's by name. Add yesterday or a date to table or watch, for an earlier tale.
    """
    require_tales()
    words = args.rest().casefold().split() if args else []
    day = _day_named(words[-1]) if words else None
    words, day = (words[:-1], day) if day else (words, today())
    match words:
        case [] if day == today():
            require_ready(actor)
            send(actor, Open("tale"))
        case [] | ["table" | "scores"]:
            send(actor, day_view(day, owner_of(actor)))
        case ["week"] | ["table", "week"]:
            send(actor, week_view(owner_of(actor)))
        case ["watch", *names] if len(names) <= 1:
            _watch(actor, day, "".join(names))
        case _:
            raise args.misuse


def _day_named(word: str) -> int | None:
    if word in ("today", "yesterday"):
        return today() - (word == "yesterday")
    try:
        return date.fromisoformat(word).toordinal()
    except ValueError:
        return None


def _watch(actor: Character, day: int, name: str) -> None:
    mine = try_today(actor)
    if day >= today() and not (mine and mine.is_over):
        raise Refusal("That would spoil it. Have your own try first: tale")
    if name in ("me", "self"):
        name = actor.name
    finished = (each.name for each in tries_on(day).values() if each.is_over)
    send(actor, Open("tale watch", f"{day} {name or next(finished, '')}"))
