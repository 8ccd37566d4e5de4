"""The Wanderer's Vaults: who may enter which, and what a first escape pays."""

from axefang.game.characters.experience import level_span
from axefang.game.characters.pace import MOST_TIMES_HUNTING, hunting_rate
from axefang.game.core.clock import is_new_day, today
from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.core.placement import pause, resume
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.level_stats import purse
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import GOD_LEVEL, Position
from axefang.game.model.world import world
from axefang.game.post import news
from axefang.game.quests.rewards import pay

_ESCAPES_A_LEVEL = 12
_PURSES = 5
SCREEN_MINUTES = 5
_EASIEST_SHARE = 0.2  # of what the hardest screen pays

# For each caller, the last vault whose gold any character of theirs has had.
_EMPTIED = ArchiveTable("vaults", int)
# Callers with no alias cannot be told apart, so for them each vault pays once a day.
_EMPTIED_ON = ArchiveTable("vault days", int)


def is_open(character: Character, number: int) -> bool:
    assert character.player
    return 1 <= number <= character.player.vaults + 1


def gold_in(number: int) -> int:
    return _PURSES * purse(min(number, GOD_LEVEL))


def exp_in(actor: Character, difficulty: float) -> int:
    """For a screen whose difficulty is from 0 to 1."""
    most = level_span(actor) // _ESCAPES_A_LEVEL
    if not is_modern():
        return most
    most = min(most, MOST_TIMES_HUNTING * SCREEN_MINUTES * hunting_rate(actor.level))
    return round(most * (_EASIEST_SHARE + (1 - _EASIEST_SHARE) * difficulty))


def go_in(actor: Character, wanted: int | None, count: int) -> int:
    """Pause a player, and return which of the `count` vaults is entered."""
    assert actor.player
    _require_vaults(actor)
    if actor.live.foe_id is not None or actor.position is not Position.STANDING:
        raise Refusal("You must be on your feet, and out of any fight.")
    farthest = min(actor.player.vaults + 1, count)
    number = farthest if wanted is None else wanted
    if not 1 <= number <= farthest:
        which = f"vaults 1 to {farthest} are" if farthest > 1 else "vault 1 is"
        raise Refusal(f"Only {which} open to you.")
    act("{actor} {duck} into a vault.", actor=actor, to=onlookers(actor))
    pause(actor)
    return number


def come_out(actor: Character) -> None:
    resume(actor)
    act("{actor} {climb} out of the vaults.", actor=actor)


def escape(actor: Character, number: int, title: str, difficulty: float = 1) -> None:
    """The prizes and the records of them change together, so each is paid once."""
    player = actor.player
    assert player
    if number != player.vaults + 1:
        return
    player.vaults = number
    gold = gold_in(number) if _claim_gold(actor, player.owner, number) else 0
    pay(actor, gold, (), exp_in(actor, difficulty))
    news.report_vault(actor, number, title)


def _claim_gold(actor: Character, owner: str, number: int) -> bool:
    table, key, mark = (_EMPTIED, owner, number) if owner else (_EMPTIED_ON, str(number), today())
    last = table.get(key) or 0
    if last < number if owner else is_new_day(last):
        table.put(key, mark)
        return True
    if owner:
        tell(actor, "Another of your characters has had this vault's gold.")
    else:
        tell(actor, "Somebody has had this vault's gold today.")
    return False


def _require_vaults(actor: Character) -> None:
    library = world().library
    if not (room := library.room(library.landmarks.vaults)):
        raise Refusal("This world has no vaults to wander in.")
    if actor.room_key != room.key:
        area = library.area(room.area)
        raise Refusal(f"That is done in {room.name}{f', in {area.name}' if area else ''}.")
