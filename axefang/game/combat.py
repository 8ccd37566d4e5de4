"""Blows, rounds and running away."""

from axefang.game import hooks
from axefang.game.clock import next_beat
from axefang.game.death import die
from axefang.game.experience import award
from axefang.game.messages import act, tell
from axefang.game.model.character import Character
from axefang.game.model.prototypes import Dice
from axefang.game.model.room import Area
from axefang.game.model.terms import GOD_LEVEL, Apply, Attack, ItemType, Position, Slot
from axefang.game.peoples import CLASSES
from axefang.game.travel import open_ways, relocate
from axefang.game.world import between, chance, roll, world
from axefang.text import Role

BARE_HANDS = Dice(1, 2)

# Bonuses to hit and to damage, from the strength that earns them.
_STRENGTH = ((25, 7, 14), (22, 4, 9), (19, 3, 6), (18, 1, 3), (17, 1, 2), (15, 0, 1), (6, 0, 0))
_WOUNDS = ((40, " with terrible force!"), (20, " very hard."), (9, " hard."), (3, "."))


def strength_bonus(character: Character) -> tuple[int, int]:
    strength = character.ability(Apply.STR)
    return next(((hit, harm) for least, hit, harm in _STRENGTH if strength >= least), (-1, -1))


def hit_bonus(character: Character) -> int:
    return strength_bonus(character)[0] + character.bonus(Apply.HITROLL)


def damage_bonus(character: Character) -> int:
    return strength_bonus(character)[1] + character.bonus(Apply.DAMROLL) + character.proto.damroll


def thac0(character: Character) -> int:
    if not character.player:
        return character.proto.thac0
    span = 20 - CLASSES[character.player.class_].best_thac0
    return 20 - span * (character.level - 1) // (GOD_LEVEL - 1)


def armor_class(character: Character) -> int:
    agility = 10 * max(0, min(6, character.ability(Apply.DEX) - 14))
    return max(-100, min(100, character.proto.ac + character.bonus(Apply.ARMOR) - agility))


def engage(attacker: Character, victim: Character) -> None:
    area = Area.named(attacker.live.area)
    if not area.fighter_ids:
        area.round_due = next_beat()
    for one, other in ((attacker, victim), (victim, attacker)):
        one.position = Position.STANDING
        if one.foe is None:
            one.live.foe_id = other.id
        if one.id not in area.fighter_ids:
            area.fighter_ids.append(one.id)


def strike(attacker: Character, victim: Character, to_hit: int = 0, times: float = 1) -> bool:
    """One blow with whatever is in hand. Returns whether it landed."""
    dice, attack = _weapon_of(attacker)
    blow = hooks.Blow(dice, attack, to_hit, times)
    hooks.swinging(attacker, victim, blow)
    lands = not blow.foiled and _lands(attacker, victim, blow.to_hit)
    engage(attacker, victim)
    if not lands:
        narrate(blow.foiled or "{actor} {miss} {target}.", attacker, victim, hurts=False)
        return False
    attack = blow.attack
    harm = max(1, int((roll(blow.dice) + damage_bonus(attacker)) * blow.times))
    force = next((words for least, words in _WOUNDS if harm >= least), " lightly.")
    narrate("{actor} {" + attack + "} {target}" + force, attacker, victim, hurts=True)
    wound(victim, harm, attacker)
    return True


def wound(victim: Character, harm: int, attacker: Character | None) -> None:
    """All damage comes through here. It starts a fight, if the attacker is in the room."""
    if attacker and attacker is not victim and attacker.room is victim.room:
        engage(attacker, victim)
    if victim.is_god:
        return
    if attacker and not victim.player:
        award(attacker, min(harm, victim.hp))
    victim.hp -= harm
    if victim.hp <= 0:
        die(victim, attacker or victim)
    else:
        hooks.wounded(victim, attacker, harm)


def saves(character: Character, against: Apply, modifier: int = 0) -> bool:
    """A saving throw. As with the SAVING applies, a negative modifier helps."""
    needed = 16 - character.power // 2 + character.bonus(against) + modifier
    return between(1, 20) > max(1, min(19, needed))


def fight_round(area: Area) -> None:
    for id in list(area.fighter_ids):
        if (fighter := Character.find(id)) and (foe := fighter.foe):
            strike(fighter, foe)
            hooks.fight_turn(fighter)
    area.fighter_ids = [
        id
        for id in area.fighter_ids
        if (fighter := Character.find(id)) and fighter.foe and fighter.live.area == area.key
    ]


def try_to_flee(actor: Character) -> None:
    ways = open_ways(actor)
    if not ways or chance(25):
        act("{actor} {try} to flee, but {fail} to break away!", actor=actor, role=Role.WARNING)
        return
    way = world().dice.choice(ways)
    tell(actor, f"You flee {way}!", role=Role.WARNING)
    relocate(actor, way, "{actor} {flee} {way}!")


def _weapon_of(attacker: Character) -> tuple[Dice, Attack]:
    weapon = attacker.worn(Slot.WIELDED)
    if not weapon or weapon.type is not ItemType.WEAPON:
        return (BARE_HANDS if attacker.player else attacker.proto.damage), attacker.proto.attack
    attack = Attack.numbered(weapon.value("attack") % len(Attack))
    if attacker.player:
        return Dice(weapon.value("dice"), weapon.value("sides")), attack
    return attacker.proto.damage, attack


def _lands(attacker: Character, victim: Character, to_hit: int) -> bool:
    die_roll = between(1, 20)
    needed = thac0(attacker) - hit_bonus(attacker) - to_hit - armor_class(victim) // 10
    return not victim.awake or die_roll == 20 or (die_roll > 1 and die_roll >= needed)


def narrate(template: str, attacker: Character, victim: Character, hurts: bool) -> None:
    roles = {attacker: Role.HIT, victim: Role.HURT} if hurts else {}
    for viewer in attacker.room.people:
        if viewer.awake:
            role = roles.get(viewer, Role.PLAIN)
            act(template, actor=attacker, target=victim, to=[viewer], role=role)
