"""Relics, of which a board has one each.

A relic is one archive record that names its holder, and never an item. So no shop, corpse, rebuild
or restored player file can lose it or make a second.
"""

from typing import NamedTuple

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.clock import DAY_SECONDS
from axefang.game.core.messages import tell
from axefang.game.fighting.credit import credited
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.prototypes import MobProto
from axefang.game.model.ruleset import is_modern
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename, owner_id
from axefang.game.post.news import record
from axefang.game.post.parcels import playing, report
from axefang.game.post.suggestions import Suggestion, suggests
from axefang.text import Role, capitalized

_LAPSE_DAYS = 14  # without a call
_SAFE_DAYS = 7  # before another's kill can take it
_LEVELS_ABOVE = 5  # how far above its foe a slayer may be

_MARK = "relic"  # on a holder in play: 1 + its row, so that no blow reads the archive


class Relic(NamedTuple):
    key: str
    name: str
    foe_key: str
    story: str
    deals: int = 0  # percent more damage to mobs
    spares: int = 0  # percent less from them

    @property
    def foe(self) -> MobProto | None:
        return world().library.mob(self.foe_key)

    @property
    def power(self) -> str:
        parts = {"+{}% damage": self.deals, "-{}% damage taken": self.spares}
        return ", ".join(words.format(by) for words, by in parts.items() if by)


RELICS = (
    Relic(
        "inch",
        "the Standard Inch",
        "drool:southpaw",
        "Every other inch in Tooth is a copy. Things held against it come out smaller.",
        spares=8,
    ),
    Relic(
        "wedge",
        "Agnes's Other Wedge",
        "moor:tup",
        "It was in the log at the time, and is in none of the songs. It has kept its edge.",
        deals=8,
    ),
    Relic(
        "retraction",
        "the Only Retraction",
        "battle:other_fellow",
        "Four lines, signed by a veteran, to the effect that there may have been fewer of them.",
        spares=10,
    ),
    Relic(
        "source",
        "the Original Source",
        "court:eminence",
        "A slip of paper with the cousin's name on it. Few rumours can look at it for long.",
        deals=10,
    ),
    Relic(
        "tuesday",
        "the Rest of Tuesday",
        "oubliette:remembrancer",
        "A stoppered jar with five hours in it. Agnes had meant to finish the kindling.",
        deals=6,
        spares=6,
    ),
)


class Holding(Struct, kw_only=True):
    holder: str  # an identity
    name: str
    owner: str
    since: float
    seen: float


_HOLDINGS = ArchiveTable("relics", Holding)


def relics() -> list[Relic]:
    """Those in play. One whose foe is not in this world keeps its record, and waits."""
    return [each for each in RELICS if each.foe] if world().settings.relics and is_modern() else []


def holding_of(relic: Relic) -> Holding | None:
    """None while it is with its foe."""
    held = _HOLDINGS.get(relic.key)
    return held if held and abs(world().now - held.seen) < _LAPSE_DAYS * DAY_SECONDS else None


def relic_of(who: str) -> Relic | None:
    return next((each for each in _recorded_to(who) if holding_of(each)), None)


def _recorded_to(who: str) -> list[Relic]:
    """Lapsed or not. Most characters have none, and then no foe's record is read."""
    keys = [key for key, held in _HOLDINGS.all().items() if held.holder == who]
    return [each for each in relics() if each.key in keys] if keys else []


def is_open_to_slayers(relic: Relic) -> bool:
    held = holding_of(relic)
    return held is None or abs(world().now - held.since) >= _SAFE_DAYS * DAY_SECONDS


def win_relic(winner: Character, loser: str) -> None:
    """The winner of a duel takes the relic of the identity that it challenged."""
    if (relic := relic_of(loser)) and _may_hold(winner):
        _award(relic, winner, "in a duel")


def _may_hold(character: Character) -> bool:
    """One to an owner, so nobody collects them or passes one to an alt."""
    return not character.is_god and not any(
        held.owner == owner_id(character) or held.holder == identity(character)
        for held in filter(None, map(holding_of, relics()))
    )


def _award(relic: Relic, winner: Character, how: str) -> None:
    old, now, who = holding_of(relic), world().now, identity(winner)
    held = Holding(holder=who, name=winner.name, owner=owner_id(winner), since=now, seen=now)
    _HOLDINGS.put(relic.key, held)
    if old:
        report(old.holder, "relics", f"{winner.name} took {relic.name} from you {how}.")
        if loser := playing(old.holder):
            loser.live.marks.pop(_MARK, None)
    winner.live.marks[_MARK] = RELICS.index(relic) + 1
    words = f"You now hold {relic.name}: {relic.power}. {relic.story} See: relics"
    tell(winner, words, role=Role.GOOD)
    record(f"{winner.name} took {relic.name}{f' from {old.name}' if old else ''} {how}.")


def _borne_by(character: Character) -> Relic | None:
    row = character.live.marks.get(_MARK)
    return RELICS[row - 1] if row and world().settings.relics else None


@hooks.slain.listen
def _award_to_slayer(mob: Character, killer: Character) -> None:
    relic = next((each for each in RELICS if each.foe_key == mob.key), None)
    if relic and relic in relics() and is_open_to_slayers(relic):
        slayers = (
            each for each in credited(mob, killer) if each.level <= mob.level + _LEVELS_ABOVE
        )
        if winner := next(filter(_may_hold, slayers), None):
            _award(relic, winner, f"by slaying {mob.name}")


@hooks.harming.listen
def _apply_relics(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    if attacker is None or (attacker.player and victim.player):
        return
    if relic := _borne_by(attacker):
        damage.amount *= 1 + relic.deals / 100
    if relic := _borne_by(victim):
        damage.amount *= 1 - relic.spares / 100


@hooks.entered.listen
def _renew_holding(player: Character) -> None:
    for relic in _recorded_to(identity(player)):
        if (held := holding_of(relic)) and not player.is_god:
            held.seen, held.owner = world().now, owner_id(player)
            _HOLDINGS.put(relic.key, held)
            player.live.marks[_MARK] = RELICS.index(relic) + 1
        else:
            _HOLDINGS.remove(relic.key)
            tell(player, f"{capitalized(relic.name)} has gone back into the world.", role=Role.TELL)


@suggests
def _suggest_relic(character: Character) -> Suggestion | None:
    for relic in relics():
        foe = relic.foe
        is_in_reach = foe and foe.level <= character.level <= foe.level + _LEVELS_ABOVE
        if foe and is_in_reach and is_open_to_slayers(relic) and _may_hold(character):
            return Suggestion("relics", f"Slay {foe.name}, and {relic.name} is yours.")
    return None


@on_delete.listen
def _forget(character: Character) -> None:
    for key, held in _HOLDINGS.all().items():
        if held.holder == identity(character):
            _HOLDINGS.remove(key)


@on_rename.listen
def _rename(character: Character, _: str) -> None:
    for key, held in _HOLDINGS.all().items():
        if held.holder == identity(character):
            held.name = character.name
            _HOLDINGS.put(key, held)
