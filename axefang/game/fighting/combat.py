"""Attacks, damage, combat rounds and fleeing."""

from collections.abc import Callable, Container

from axefang.game.characters.effects import cure
from axefang.game.characters.experience import award_for_damage, forfeit
from axefang.game.characters.parties import party_here
from axefang.game.core import hooks
from axefang.game.core.clock import after, next_beat, seconds_busy
from axefang.game.core.messages import act, hint, tell
from axefang.game.core.placement import disengage
from axefang.game.core.senses import sees
from axefang.game.fighting import reports
from axefang.game.fighting.credit import note_harm
from axefang.game.fighting.death import die
from axefang.game.fighting.hostility import may_harm, note_hostility
from axefang.game.fighting.weaknesses import ATTACK_KINDS
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Dice
from axefang.game.model.room import Area
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import (
    GOD_LEVEL,
    Act,
    Affect,
    Apply,
    Attack,
    Class,
    ItemType,
    Position,
    Slot,
)
from axefang.game.model.traits import CLASSES, gifts_of
from axefang.game.model.world import between, chance, roll, world
from axefang.game.rooms.movement import may_pass, open_ways, relocate
from axefang.text import Role

BARE_HANDS = Dice(1, 2)
FLEEING_MOVES = 10
HOLDING_BLOWS = "holding its blows"  # the mark of one that winds up a special move, or reels
SAVES = tuple(each for each in Apply if each.startswith("saving"))

_PLAYERS_EDGE = 3  # to hit: a caller's minutes are too few to spend on missing
_STUNNED_TO, _INCAPACITATED_TO = -2, -5  # hit points; below that is death
_WIMPY_HEALTH = 25

# Bonuses to hit and to damage, from the strength that earns them.
_STRENGTH = ((25, 7, 14), (22, 4, 9), (19, 3, 6), (18, 1, 3), (17, 1, 2), (15, 0, 1), (6, 0, 0))
_HANDICAPS = {Affect.CURSE: (-2, -1), Affect.FEAR: (-2, -2)}  # likewise
_WOUNDS = (
    (70, " with a force that will be talked about!"),
    (40, " with terrible force!"),
    (22, " extremely hard."),
    (13, " very hard."),
    (7, " hard."),
    (3, "."),
)

# What a d20 must beat at level 1, in the order of SAVES. It falls by one every second level.
_MOB_SAVES = (16, 16, 16, 16, 16)
_CLASS_SAVES = {
    Class.NECROMANCER: (13, 12, 11, 16, 13),
    Class.MAGIC_USER: (14, 11, 13, 15, 12),
    Class.CLERIC: (10, 14, 13, 16, 15),
    Class.THIEF: (13, 14, 12, 14, 15),
    Class.ASSASSIN: (12, 14, 13, 15, 15),
    Class.MONK: (12, 14, 12, 13, 14),
    Class.WARRIOR: (14, 16, 15, 15, 17),
    Class.KNIGHT: (13, 15, 12, 15, 15),
    Class.BARBARIAN: (12, 17, 13, 15, 18),
}


def strength_bonus(character: Character) -> tuple[int, int]:
    strength = character.ability(Apply.STR)
    return next(((hit, harm) for least, hit, harm in _STRENGTH if strength >= least), (-1, -1))


def _modifiers(character: Character) -> list[tuple[int, int]]:
    handicaps = (each for affect, each in _HANDICAPS.items() if character.has(affect))
    return [strength_bonus(character), *handicaps]


def hit_bonus(character: Character) -> int:
    return sum(hit for hit, _ in _modifiers(character)) + character.bonus(Apply.HITROLL)


def damage_bonus(character: Character) -> int:
    damroll = character.bonus(Apply.DAMROLL) + character.proto.damroll
    return sum(harm for _, harm in _modifiers(character)) + damroll


def thac0(character: Character) -> int:
    if not character.player:
        return character.proto.thac0 + character.level - character.power
    span = 20 - CLASSES[character.player.class_].best_thac0
    return 20 - span * (character.power - 1) // (GOD_LEVEL - 1)


def armor_class(character: Character) -> int:
    agility = 10 * max(0, min(6, character.ability(Apply.DEX) - 14))
    curse = 10 * character.has(Affect.CURSE)
    return max(-100, min(100, character.proto.ac + character.bonus(Apply.ARMOR) - agility) + curse)


def saving_number(character: Character, against: Apply) -> int:
    """What a d20 must beat."""
    table = _CLASS_SAVES[character.player.class_] if character.player else _MOB_SAVES
    needed = table[SAVES.index(against)] - character.power // 2 + character.bonus(against)
    if against is Apply.SAVING_SPELL and gifts_of(character).hardy:
        needed -= character.ability(Apply.CON) // 3
    return needed + 2 * character.has(Affect.CURSE)


def saves(character: Character, against: Apply, modifier: int = 0) -> bool:
    """A saving throw. As with the SAVING applies, a negative modifier helps."""
    return between(1, 20) > max(1, min(19, saving_number(character, against) + modifier))


def _sleeps_by_spell(character: Character) -> bool:
    """The sleep that gear gives cannot be cured, so it must not outlast an attack."""
    return character.has(Affect.SLEEP) and not any(
        Affect.SLEEP in item.proto.affects for item in character.equipment.values()
    )


def is_helpless(character: Character) -> bool:
    return not character.awake or _sleeps_by_spell(character) or character.has(Affect.PARALYSIS)


def can_fight(character: Character) -> bool:
    return not (is_helpless(character) or character.position.below(Position.FIGHTING))


def engage(attacker: Character, victim: Character) -> None:
    """Start a fight. An attack from another room starts only a grudge."""
    if attacker is victim or not (attacker.exists and victim.exists):
        return
    for affect in (Affect.INVISIBLE, Affect.HIDE, Affect.SNEAK):
        cure(attacker, affect)
    if attacker.is_protected or victim.is_protected:
        return
    note_hostility(attacker, victim)
    cure(victim, Affect.HIDE)
    # One who sits may have been knocked down, and gets up only in its turn.
    if victim.position in (Position.SLEEPING, Position.RESTING) and not _sleeps_by_spell(victim):
        victim.position = Position.SITTING if seconds_busy(victim) else Position.STANDING
    if attacker.room is not victim.room:
        victim.live.grudges.add(attacker.master.name.casefold())
        return
    for one, other in ((attacker, victim), (victim, attacker)):
        if one.foe is None:
            one.live.foe_id = other.id
            hooks.engaged(one)
        _give_turns(one)


def _give_turns(character: Character) -> None:
    area = Area.named(character.live.area)
    if not area.fighter_ids:
        area.round_due = next_beat()
    if character.id not in area.fighter_ids:
        area.fighter_ids.append(character.id)


def strike(attacker: Character, victim: Character, to_hit: int = 0, times: float = 1) -> bool:
    """One blow with whatever is in hand. Returns whether it landed."""
    if not (attacker.exists and victim.exists and can_fight(attacker)):
        return False
    blow = hooks.Blow(*_weapon_of(attacker), to_hit, times)
    hooks.swinging(attacker, victim, blow)
    if not (attacker.exists and victim.exists):
        return False
    landed = is_helpless(victim) or (not blow.foiled and lands(attacker, victim, blow.to_hit))
    exposure = 2 if is_helpless(victim) else 1 if can_fight(victim) else 1.25
    cure(victim, Affect.HOLD)
    engage(attacker, victim)
    swing = reports.record(attacker, victim, blow, landed) if is_modern() else None
    if not landed:
        if not swing:
            narrate(blow.foiled or "{actor} {miss} {target}.", attacker, victim, hurts=False)
        return False
    harm = max(1, int((roll(blow.dice) + damage_bonus(attacker)) * blow.times * exposure))
    kind = ATTACK_KINDS[blow.attack]
    if swing:
        _wound(victim, harm, attacker, kind, swing.did)
        return True
    felt = _softened(victim, harm, attacker)
    force = next((words for least, words in _WOUNDS if felt >= least), " lightly.")
    narrate("{actor} {" + blow.attack + "} {target}" + force, attacker, victim, hurts=True)
    wound(victim, harm, attacker, kind)
    return True


def _weapon_of(attacker: Character) -> tuple[Dice, Attack]:
    weapon = attacker.worn(Slot.WIELDED)
    if not weapon or weapon.type is not ItemType.WEAPON:
        return (BARE_HANDS if attacker.player else attacker.proto.damage), attacker.proto.attack
    attack = Attack.numbered(weapon.value("attack") % len(Attack))
    if attacker.player:
        return Dice(max(0, weapon.value("dice")), max(0, weapon.value("sides"))), attack
    return attacker.proto.damage, attack


def lands(attacker: Character, victim: Character, to_hit: int) -> bool:
    to_hit += hit_bonus(attacker) + (_PLAYERS_EDGE if attacker.player else 0)
    if not sees(attacker, victim):
        to_hit -= 4
    die_roll = between(1, 20)
    needed = thac0(attacker) - to_hit - armor_class(victim) // 10
    return die_roll == 20 or (die_roll > 1 and die_roll >= needed)


def narrate(template: str, attacker: Character, victim: Character, hurts: bool) -> None:
    roles = {attacker: Role.HIT, victim: Role.HURT} if hurts else {}
    viewers = [each for each in attacker.room.people if each.awake or each is victim]
    for viewer, role in roles.items():
        if viewer in viewers:
            act(template, actor=attacker, target=victim, to=[viewer], role=role)
    act(template, actor=attacker, target=victim, to=[each for each in viewers if each not in roles])


def wound(victim: Character, harm: int, attacker: Character | None, kind: str = "") -> None:
    """All damage comes through here. It starts a fight, if the attacker is in the room.

    Tell of it first: the damage number goes on that line.
    """
    _wound(victim, harm, attacker, kind, reports.numberer(attacker, victim))


def _wound(
    victim: Character,
    harm: int,
    attacker: Character | None,
    kind: str,
    report: Callable[[int], None],
) -> None:
    if not victim.exists:
        return
    if attacker and not attacker.exists:
        attacker = None
    if harm > 0:
        cure(victim, Affect.SLEEP)
    if attacker:
        cure(victim, Affect.HOLD)
        engage(attacker, victim)
    if harm <= 0 or victim.is_god or victim.is_protected:
        return
    damage = hooks.Damage(_softened(victim, harm, attacker), kind)
    hooks.harming(victim, attacker, damage)
    if not victim.exists or damage.amount <= 0:
        return
    harm = max(1, round(damage.amount))
    report(harm)
    if attacker:
        note_harm(attacker, victim, harm)
        award_for_damage(attacker, victim, harm)
    was_down = victim.hp <= 0
    victim.hp -= harm
    if was_down or victim.hp < _INCAPACITATED_TO:
        die(victim, attacker or (None if victim.player else victim.foe) or victim)
        return
    if victim.hp <= 0:
        _collapse(victim)
    elif victim.health < 50 and victim.foe:
        hint(victim, "flee", "This is going badly. To get away, type: flee")
        if victim.player and not victim.player.wimpy:
            hint(victim, "wimpy", "To flee unbidden when you are badly hurt, type: wimpy")
    hooks.wounded(victim, attacker, harm)


def _softened(victim: Character, harm: int, attacker: Character | None) -> int:
    if victim.has(Affect.SANCTUARY):
        harm //= 2
    if victim.has(Affect.PROTECT_EVIL) and attacker and attacker.is_evil:
        harm = harm * 3 // 4
    return max(1, harm)


def _collapse(victim: Character) -> None:
    """The next wound kills. Without one it comes round in its second turn."""
    victim.position = Position.STUNNED if victim.hp >= _STUNNED_TO else Position.INCAPACITATED
    victim.live.busy_until = after(1.5)
    _give_turns(victim)
    state = victim.position.label
    act("{actor} {go} down, {state}.", actor=victim, state=state, role=Role.WARNING)


def get_up(character: Character) -> None:
    """Back on its feet, if it is down and nothing keeps it there."""
    if seconds_busy(character):
        return
    if character.hp <= 0 or character.position.below(Position.SLEEPING):
        character.hp, character.position = max(1, character.hp), Position.STANDING
        act("{actor} {come} round, and {stagger} up.", actor=character)
    elif character.has(Affect.PARALYSIS) or _sleeps_by_spell(character):
        return
    elif character.position.below(Position.FIGHTING):
        character.position = Position.STANDING
        act("{actor} {scramble} upright.", actor=character)


def _is_out_cold(character: Character) -> bool:
    """A builder may load a mob that stays unconscious at full hit points."""
    senseless = character.position.below(Position.SLEEPING)
    return character.hp <= 0 or (senseless and character.player is not None)


@hooks.tick.listen_at("waking")
def _come_round(character: Character, ticks: int) -> None:
    if _is_out_cold(character):
        get_up(character)


@hooks.leaving.listen
def _leave_conscious(player: Character) -> None:
    if _is_out_cold(player):
        player.hp, player.position = max(1, player.hp), Position.STANDING


def fight_round(area: Area, among: Container[int] | None = None) -> None:
    """A round for all who fight in the area, or for those of them whose ids are `among`."""

    def has_turn(id: int) -> bool:
        return among is None or id in among

    def fighters() -> list[Character]:
        found = map(Character.find, filter(has_turn, area.fighter_ids))
        return [each for each in found if each and each.live.area == area.key]

    for fighter in fighters():
        _rally(fighter)
    for fighter in fighters():
        if fighter.exists and (fighter.foe or fighter.position.below(Position.SLEEPING)):
            get_up(fighter)
        if fighter.exists and (foe := fighter.foe):
            if HOLDING_BLOWS not in fighter.live.marks:
                strike(fighter, foe)
            hooks.fight_turn(fighter)
    for fighter in fighters():
        if fighter.exists and fighter.foe and _loses_nerve(fighter):
            try_to_flee(fighter)
    going_on = {
        each.id for each in fighters() if each.foe or each.position.below(Position.SLEEPING)
    }
    area.fighter_ids = [id for id in area.fighter_ids if id in going_on or not has_turn(id)]


def _rally(fighter: Character) -> None:
    if not (foe := fighter.foe):
        return
    for ally in party_here(fighter):
        if ally.live.bond and not ally.foe and ally.awake:
            get_up(ally)
        if not ally.foe and can_fight(ally) and not _loses_nerve(ally) and may_harm(ally, foe):
            act("{actor} {join} in beside {target}.", actor=ally, target=fighter)
            engage(ally, foe)


def _loses_nerve(fighter: Character) -> bool:
    if fighter.player:
        return fighter.hp < fighter.player.wimpy
    return fighter.acts(Act.WIMPY) and fighter.health < _WIMPY_HEALTH and not fighter.live.bond


def can_flee(actor: Character) -> bool:
    has_legs = actor.player is not None or actor.moves >= FLEEING_MOVES
    return has_legs and can_fight(actor) and not actor.has(Affect.HOLD)


def try_to_flee(actor: Character) -> bool:
    """Returns whether it got away. Its bound mobs run with it."""
    if not can_flee(actor):
        return False
    room, foe = actor.room, actor.foe
    ways = open_ways(actor)
    if not ways or chance(25):
        act("{actor} {try} to flee, but {fail} to break away!", actor=actor, role=Role.WARNING)
        return False
    way = world().dice.choice(ways)
    if not may_pass(actor, way):
        return False
    actor.moves = max(0, actor.moves - FLEEING_MOVES)
    lost = forfeit(actor, 5 * foe.level) if foe and not foe.player else 0
    cost = f" It costs you {lost} experience." if lost else ""
    tell(actor, f"You flee {way}!{cost}", role=Role.WARNING)
    for each in actor.followers:
        if each.live.bond and each.room is room:
            disengage(each)
    relocate(actor, way, "{actor} {flee} {way}!")
    return True
