"""`boast` at a pub. It is a social everywhere, so this listens in on it instead of replacing it."""

from random import Random

from axefang.game.boast.traits import FLAWS, HABITS, MOVES, TRAITS
from axefang.game.boast.week import Teller, Week, add_rumour, is_open, this_week
from axefang.game.characters.tallies import add_tally
from axefang.game.core import hooks
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.hearing import audience
from axefang.game.core.messages import Refusal, act, tell
from axefang.game.core.speech import log_chat, speaking
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import Shop
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command_for, objection_by_decree, split_command
from axefang.game.players.identity import identity, owner_id
from axefang.game.post.notes import printable
from axefang.game.rooms.pathfinding import is_town, routes_from
from axefang.text import Role, Span

_LONGEST_WORDS = 60


def is_pub(room: Room) -> bool:
    return any(each.proto.shop is Shop.PUB for each in room.people)


def way_to_pub(player: Character) -> str:
    """For one who is not in a pub."""
    if is_town(area := player.room.area_proto):
        for room, ways in routes_from(player.room_key, {area.key}):
            if is_pub(Room.at(room.key)):
                return f"The way to the pub: {', '.join(ways)}."
    return "There is a pub in town."


def has_boast(week: Week, player: Character) -> bool:
    days = (week.boast_days.get(key, 0) for key in (owner_id(player), identity(player)))
    return not player.is_god and all(map(is_new_day, days))


def choices(player: Character) -> list[str]:
    """Two moves, a habit and a flaw. They go round by day, whatever others say meanwhile."""
    dice = Random(owner_id(player))
    moves, habits, flaws = (dice.sample(list(it), len(it)) for it in (MOVES, HABITS, FLAWS))
    return [keys[today() % len(keys)] for keys in (moves[::2], moves[1::2], habits, flaws)]


def show_choices(player: Character) -> None:
    if not has_boast(this_week(), player):
        tell(player, "The room has had its one boast from you today. See: monster next")
        return
    tell(player, "The talk is of next week's monster. What have you heard?")
    for number, key in enumerate(choices(player), 1):
        effect = Span(f" ({TRAITS[key].effect})", Role.DIM)
        tell(player, Span(f"boast {number}", Role.COMMAND), f": {TRAITS[key].claim}", effect)
    tell(player, "Add a few words if you like: boast 1 and my aunt saw it", role=Role.HINT)


def _boast(player: Character, number: int, words: str) -> None:
    assert player.player
    week, offered = this_week(), choices(player)
    if objection := objection_by_decree(player, "boast", is_social=True):
        raise Refusal(objection)
    if not has_boast(week, player):
        raise Refusal("One boast a day. Any more and it would not get through the door.")
    if not 1 <= number <= len(offered):
        raise Refusal(f"Choose from 1 to {len(offered)}. To see them: monster next")
    if len(words) > _LONGEST_WORDS:
        raise Refusal(
            f"That is {len(words)} letters, and the room will listen to {_LONGEST_WORDS}."
        )
    key = offered[number - 1]
    teller = Teller(player.name, words, identity(player), player.player.number)
    add_rumour(week, key, teller, owner_id(player))
    said = f"{TRAITS[key].claim[:-1]}, {words}" if words else TRAITS[key].claim
    with speaking(player):
        act("{actor} {boast}, '{said}'", actor=player, said=said, to=audience(player))
    add_tally(player, "boasts")
    log_chat(player, f"boast {said}")
    tell(player, "Somebody repeats it. By Monday it will be true.", role=Role.GOOD)


def _answer(player: Character, number: int | None, words: str) -> None:
    if not player.exists or not is_pub(player.room):
        return
    try:
        show_choices(player) if number is None else _boast(player, number, words)
    except Refusal as refusal:
        tell(player, str(refusal))


@hooks.attempting.listen
def _hear_boast(actor: Character, deed: hooks.Deed) -> None:
    """It answers after the social or a trigger has, and takes only `boast <number>` from either."""
    if deed.name != "command":
        return
    word, text = split_command(deed.text.partition("\n")[0])
    if (entry.name if (entry := command_for(word)) else word.casefold()) != "boast":
        return
    if actor.is_god or actor.foe or not (actor.awake and is_open() and is_pub(actor.room)):
        return
    args = Args(actor, text)
    if (number := args.number()) is not None:
        deed.blocked = True
    elif args and args.fits(actor.room.people):
        return
    words = printable(" ".join(args.words))
    world().deferred.append(lambda: _answer(actor, number, words))
