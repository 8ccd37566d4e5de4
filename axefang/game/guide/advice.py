"""What a newcomer should do next. Nothing here counts steps, so any order of play will do."""

from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from axefang.game.characters.proficiency import worth_practising
from axefang.game.core.senses import can_see
from axefang.game.items.capacity import is_corpse, objection_to_handling
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Goal
from axefang.game.model.quest_index import Quest, quest_at
from axefang.game.model.room import Room
from axefang.game.model.terms import Class, Position
from axefang.game.model.world import world
from axefang.game.quests.naming import mob_name, obj_name, word_for
from axefang.game.quests.progress import steps
from axefang.game.rooms.pathfinding import routes_from
from axefang.game.services.fast_travel import objection_to_recall
from axefang.text import capitalized, counted

FLEE_BELOW, REST_BELOW, RESTED = 40, 55, 80  # percent of hit points
TIRED, FRESH = 8, 30  # moves
SPELL_MANA = 8  # enough for any of the first spells

ATTACKS = dict.fromkeys(Class, "kick") | {
    Class.NECROMANCER: "cast leech life",
    Class.MAGIC_USER: "cast magic missile",
    Class.CLERIC: "cast rebuke",
    Class.THIEF: "trip",
}


class Advice(NamedTuple):
    words: str
    command: str = ""
    at: str = ""  # a room, if the same words are worth saying again in another


FAREWELL = Advice(
    "That is the end of the guide. To leave the game, type quit, or rent at the inn; you keep"
    " everything either way. For more to do, try quests and bounties, or for somewhere to go",
    "areas",
)


def course() -> list[Quest]:
    """The guide's quests. Empty if the world names none, or one of them is missing."""
    quests = [quest_at(key) for key in world().library.landmarks.guided_quests]
    usable = [each for each in quests if each and not each.closed]
    return usable if len(usable) == len(quests) else []


def _guided_areas() -> set[str]:
    """The areas in which the guide's quests take place."""
    keys = [each.proto.giver for each in course()]
    keys += [g.kill or g.bring or g.visit or g.talk for q in course() for g in q.proto.goals]
    return {key.partition(":")[0] for key in keys}


def _tried(player: Character, name: str) -> bool:
    return player.player is not None and name in player.player.guide_tried


def next_advice(player: Character) -> Advice | None:
    """The next instruction, or None during a fight that needs no input."""
    if player.foe or player.position.below(Position.SLEEPING):
        return _in_a_fight(player)
    return _recovery(player) or _way_back(player) or _quest(player) or _guild(player) or FAREWELL


def _in_a_fight(player: Character) -> Advice | None:
    assert player.player
    if player.position.below(Position.SLEEPING):
        return None
    if player.health < FLEE_BELOW:
        return Advice("You are losing. To get away", "flee")
    attack = ATTACKS[player.player.class_]
    verb, _, spell = attack.partition(" ")
    # A caster wins by spells, and so is reminded in every fight.
    if player.mana < SPELL_MANA if spell else _tried(player, verb):
        return None
    return Advice("The fight goes on by itself. To add an attack of your own", attack)


def _recovery(player: Character) -> Advice | None:
    if player.position.below(Position.FIGHTING):
        if player.health < RESTED or player.moves < FRESH:
            return Advice("Stay as you are while HP and MV climb. The guide will say when.")
        return Advice("You are fit to go on. To get up", "stand")
    if player.health < REST_BELOW or player.moves < TIRED:
        return Advice("You are low on hit points (HP) or moves (MV). To get them back", "rest")
    return None


def _way_back(player: Character) -> Advice | None:
    astray = player.live.area not in _guided_areas() or not can_see(player)
    if astray and not objection_to_recall(player):
        return Advice("You have left the guided path, which is allowed. To rejoin it", "recall")
    return None


def _towards(player: Character, what: str, count: Callable[[Room], int]) -> Advice | None:
    """Of the nearest rooms that have any, the one with most, which is where a quest points."""
    routes = routes_from(player.room_key, {player.live.area, *_guided_areas()})
    for distance, equally_near in groupby(routes, lambda route: len(route.ways)):
        found = [(count(Room.at(room.key)), ways) for room, ways in equally_near]
        most, ways = max(found, key=itemgetter(0))
        if distance and most:
            words = f"{capitalized(what)} is {counted(distance, 'step')} away. To walk there"
            return Advice(words, ways[0], player.room_key)
    return None


def _seek(
    player: Character,
    what: str,
    fits: Callable[[Character], bool],
    on_meeting: Callable[[str], Advice],
) -> Advice | None:
    """`on_meeting` is given the word that picks the mob out."""
    if met := next(filter(fits, player.room.people), None):
        return on_meeting(word_for(player, met))
    return _towards(player, what, lambda room: sum(map(fits, room.people)))


def _talk(player: Character, key: str, why: str) -> Advice | None:
    name = mob_name(key)
    words = f"{capitalized(name)} {why}"
    return _seek(player, name, lambda mob: mob.key == key, lambda to: Advice(words, f"talk {to}"))


def _quest(player: Character) -> Advice | None:
    assert player.player
    quest = next((each for each in course() if each.key not in player.player.quests_done), None)
    if quest is None:
        return None
    if quest.key not in player.player.quests:
        advice = _talk(player, quest.proto.giver, "has your next job. To hear it")
    elif unmet := [step.goal for step in steps(player, quest) if not step.met]:
        advice = _pursue(player, unmet[0])
    else:
        advice = _tip(player) or _talk(player, quest.receiver, "owes you a reward. To collect")
    return advice or Advice("What you need is not about just now. Look round, and then", "guide")


def _tip(player: Character) -> Advice | None:
    """Optional tips after the first quest's goal. They are skipped once the player is in town."""
    assert player.player
    if player.player.quests_done or player.room.area_proto.town:
        return None
    if not _tried(player, "rest"):
        return Advice("Resting heals you between fights. To try it", "rest")
    if not _tried(player, "quests"):
        return Advice("The job is done. To see what is left of any quest", "quests")
    return None


def _pursue(player: Character, goal: Goal) -> Advice | None:
    if goal.talk:
        return _talk(player, goal.talk, "is expecting you. To speak")
    if goal.visit:
        return _towards(player, Room.at(goal.visit).name, lambda room: room.key == goal.visit)
    if goal.kill:
        return _hunt(player, mob_name(goal.kill), lambda mob: mob.key == goal.kill)
    return _fetch(player, goal.bring) if goal.bring else Advice(goal.text)


def _hunt(player: Character, what: str, fits: Callable[[Character], bool]) -> Advice | None:
    assert player.player
    is_past_sizeup = _tried(player, "sizeup") or player.player.tallies.get("kills")

    def attack(word: str) -> Advice:
        if is_past_sizeup:
            return Advice("Here is what you came for. To attack", f"kill {word}", player.room_key)
        return Advice("To judge a foe before you fight it", f"sizeup {word}")

    def is_free(mob: Character) -> bool:
        return fits(mob) and not (mob.player or mob.foe or mob.live.bond or mob.is_protected)

    return _seek(player, what, is_free, attack)


def _fetch(player: Character, key: str) -> Advice | None:
    def yields(item: Item) -> bool:
        lootable = is_corpse(item) and not objection_to_handling(player, item)
        return item.key == key or (lootable and any(each.key == key for each in item.items))

    name = obj_name(key)
    if found := next(filter(yields, player.room.items), None):
        if is_corpse(found):
            return Advice("To take what a corpse holds", "loot")
        return Advice(f"To pick up {name}", f"get {name.split()[-1]}")
    return _hunt(
        player, name, lambda mob: any(each.key == key for each in mob.belongings)
    ) or _towards(player, name, lambda room: any(map(yields, room.items)))


def _guild(player: Character) -> Advice | None:
    assert player.player
    if _tried(player, "practice") or not worth_practising(player):
        return None
    class_ = player.player.class_
    lesson = Advice("Each level earns you lessons here. To take them", "practice all")
    what = "your guild, where you have lessons to take,"
    return _seek(player, what, lambda mob: mob.proto.guild is class_, lambda _: lesson)
