"""Hirelings. The mob in the tavern stays there, and a copy scaled by level follows the hirer."""

from collections.abc import Callable

from msgspec.structs import replace

from axefang.game.characters.parties import bind, party_here, release
from axefang.game.core import hooks
from axefang.game.core.clock import today
from axefang.game.core.messages import act
from axefang.game.core.placement import move, place
from axefang.game.fighting.combat import engage, strike
from axefang.game.fighting.death import COSTLY_FROM_LEVEL
from axefang.game.items.encumbrance import hand_back, share_load
from axefang.game.mobs.behaviours import behaviour, tactic
from axefang.game.mobs.readiness import is_able, seize_moment
from axefang.game.model.character import Bond, Character
from axefang.game.model.level_stats import purse
from axefang.game.model.prototypes import Dice, MobProto
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import GOD_LEVEL, Act, Position, RoomFlag
from axefang.game.model.world import between, world
from axefang.game.rooms.respawn import create_mob
from axefang.text import Role

MOST_HIRELINGS = 2
MENDING_MANA = 10

# Where to find a master's hireling, by its key, if no builder wrote it.
proto_sources: list[Callable[[Character, str], MobProto | None]] = []


def level_for(hirer: Character) -> int:
    level = min(hirer.level, GOD_LEVEL - 1)
    return max(1, level - 1 - level // 8)


def wage_for(proto: MobProto, hirer: Character) -> int:
    return max(1, proto.wage * purse(level_for(hirer)) // purse(proto.level))


def hirelings_of(master: Character) -> list[Character]:
    return [each for each in master.followers if each.live.bond is Bond.HIRED]


def enlist(proto: MobProto, master: Character) -> Character:
    assert master.player
    hireling = create_mob(scaled(proto, level_for(master)), master.room)
    bind(hireling, master, Bond.HIRED)
    master.player.hirelings[proto.key] = today()
    return hireling


def discharge(hireling: Character) -> None:
    _end_contract(hireling, hireling)
    release(hireling)


@hooks.leaving.listen_at("hirelings")
def collect_from_hirelings(master: Character) -> None:
    for hireling in hirelings_of(master):
        _hand_back(hireling, master)


@hooks.leaving.listen
def _note_wounds(master: Character) -> None:
    assert master.player
    master.player.hireling_pools = {each.key: (each.hp, each.mana) for each in hirelings_of(master)}


def scaled(proto: MobProto, level: int) -> MobProto:
    """Its hit points keep the builder's rate for each level; the rest is usual for the level."""
    return replace(
        proto,
        level=level,
        presence="",
        acts=frozenset({Act.ISNPC}) | (proto.acts & {Act.SPEC}),
        position=Position.STANDING,
        hp=min(30, max(1, proto.hp // proto.level)) * level + 6,
        moves=200,
        ac=100 - 6 * level,
        thac0=21 - level,
        damroll=0,
        damage=Dice(1, 2 + level, level // 3),
        exp=0,
        gold=0,
        wage=0,
        shop=None,
        guild=None,
        banker=False,
        protected=False,
    )


def _hand_back(hireling: Character, master: Character, within_limits: bool = False) -> None:
    if hireling.belongings or hireling.gold:
        template = "What {actor} carried comes back to {target}."
        act(template, actor=hireling, target=master, to=[master])
    if within_limits:
        hand_back(hireling, master)
    for item in hireling.belongings:
        move(item, master)
    master.gold += hireling.gold
    hireling.gold = 0


@hooks.slain.listen
def _end_contract(hireling: Character, killer: Character) -> None:
    master = hireling.master
    if hireling.live.bond is Bond.HIRED and master.player:
        _hand_back(hireling, master, within_limits=True)
        master.player.hirelings.pop(hireling.key, None)


@hooks.slain.listen
def _collect_before_death(master: Character, killer: Character) -> None:
    if master.level >= COSTLY_FROM_LEVEL:  # or there is no corpse to hold it all
        collect_from_hirelings(master)


@hooks.entered.listen_at("hirelings")
def muster(master: Character) -> None:
    """Respawn the hirelings who are paid for today and left at a logout or a death."""
    assert master.player
    present = {each.key for each in hirelings_of(master)}
    for key, day in list(master.player.hirelings.items()):
        pools = master.player.hireling_pools.pop(key, None)
        made_up = filter(None, (source(master, key) for source in proto_sources))
        proto = world().library.mob(key) or next(made_up, None)
        if day != today() or proto is None:
            del master.player.hirelings[key]
        elif key not in present:
            hireling = enlist(proto, master)
            if pools:
                hireling.hp, hireling.mana = max(1, min(hireling.hp, pools[0])), pools[1]
            act("{actor} {fall} in behind {target}.", actor=hireling, target=master)
            share_load(master, hireling)


@hooks.tick.listen_at("followers")
def _catch_up(master: Character, ticks: int) -> None:
    if not master.player:
        return
    muster(master)
    for hireling in hirelings_of(master):
        room = master.room
        cramped = room.has(RoomFlag.PRIVATE) or room.has(RoomFlag.TUNNEL)
        if hireling.room is not room and not hireling.foe and not cramped and is_able(hireling):
            place(hireling, room)
            act("{actor} {catch} up with {target}.", actor=hireling, target=master)


@behaviour("bodyguard")
def _bodyguard(mob: Character) -> None:
    """Draws a foe off its master, while it is the less hurt of the two."""
    master = mob.master
    if master.room is not mob.room or master.health >= min(70, mob.health):
        return
    foe = next((each for each in mob.room.people if each.foe is master), None)
    if foe and not foe.player and seize_moment(mob, 3, "bodyguard"):
        act("{actor} {step} in front of {target}!", actor=mob, target=master, role=Role.GOOD)
        engage(mob, foe)
        foe.live.foe_id = mob.id


@behaviour("medic")
def _medic(mob: Character) -> None:
    """Heals the worst hurt member of its party, while its mana lasts."""
    patient = min(party_here(mob), key=lambda each: each.health)
    if patient.health < 70 and mob.mana >= MENDING_MANA and seize_moment(mob, 3, "medic"):
        mob.mana -= MENDING_MANA
        patient.hp = min(patient.max_hp, patient.hp + between(3, 6) + 3 * mob.power // 2)
        whom = "{actor:self}" if patient is mob else "{target}"
        act("{actor} {patch} " + whom + " up.", actor=mob, target=patient, role=Role.GOOD)


@tactic("skirmisher")
def _skirmisher(mob: Character, foe: Character) -> None:
    """Every other round, gets in a double blow at a foe who is busy with someone else."""
    if foe.foe is not mob and seize_moment(mob, 2, "skirmisher"):
        if not is_modern():  # where the round's report covers it
            act("{actor} {slip} round behind {target}.", actor=mob, target=foe)
        strike(mob, foe, to_hit=2, times=2)
