"""How far a player has come with the written quests that are open."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.core.reader_words import mark
from axefang.game.fighting.credit import credited
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Goal
from axefang.game.model.quest_index import Quest, quest_at
from axefang.game.model.room import Room
from axefang.game.quests.naming import mob_name, obj_name, whereabouts
from axefang.game.quests.rewards import carried
from axefang.text import Role, Text, styled


class Step(NamedTuple):
    goal: Goal
    reached: int

    @property
    def met(self) -> bool:
        return self.reached >= self.goal.count

    def __str__(self) -> str:
        words = self.goal.text or _plain_words(self.goal)
        return f"{words} ({self.reached} of {self.goal.count})" if self.goal.count > 1 else words

    def line(self, viewer: Character) -> Text:
        """Its row in a checklist."""
        if self.met:
            return styled(f"{mark(viewer, '[x]', 'Done:')} {self}", role=Role.DIM)
        return styled(f"{mark(viewer, '[ ]', 'To do:')} {self}")


def _plain_words(goal: Goal) -> str:
    if goal.kill:
        return f"Kill {mob_name(goal.kill)}"
    if goal.bring:
        return f"Bring {obj_name(goal.bring)}"
    return f"Visit {Room.at(goal.visit).name}" if goal.visit else f"Talk to {mob_name(goal.talk)}"


def open_quests(player: Character) -> list[Quest]:
    """A missing quest is skipped but kept, as its area may only be unreadable for now."""
    keys = sorted(player.player.quests) if player.player else []
    return list(filter(None, map(quest_at, keys)))


def steps(player: Character, quest: Quest) -> list[Step]:
    return list(_steps(player, quest))


def _steps(player: Character, quest: Quest) -> Iterator[Step]:
    goals = quest.proto.goals
    stock = Counter(item.key for item in carried(player) if any(goal.bring for goal in goals))
    for goal, noted in zip(goals, _notes(player, quest), strict=True):
        if goal.bring:
            reached = min(goal.count, stock[goal.bring])
            stock[goal.bring] -= reached
            yield Step(goal, reached)
        elif goal.kill or goal.visit or goal.talk or goal.trigger:
            yield Step(goal, min(goal.count, noted))


def _notes(player: Character, quest: Quest) -> list[int]:
    """A count for each goal, even if a god has since added goals or removed some."""
    assert player.player
    size = len(quest.proto.goals)
    return [*player.player.quests[quest.key], *[0] * size][:size]


def is_finished(player: Character, quest: Quest) -> bool:
    return all(step.met for step in steps(player, quest))


def advance(player: Character, kind: str, key: str) -> bool:
    """Count a kill, a visit or a talk. Returns whether any goal was waiting for it."""
    counted = False
    for quest in open_quests(player):
        for place, goal in enumerate(quest.proto.goals):
            if getattr(goal, kind) == key and (noted := _notes(player, quest)[place]) < goal.count:
                _note(player, quest, place, noted + 1, told_where=key != quest.receiver)
                counted = True
    return counted


def count_toward(player: Character, quest: Quest, place: int) -> None:
    """Count one toward the goal in this place, if the quest is open and the goal unmet."""
    if player.player and quest.key in player.player.quests:
        noted = _notes(player, quest)[place]
        if noted < quest.proto.goals[place].count:
            _note(player, quest, place, noted + 1, told_where=True)


def _note(player: Character, quest: Quest, place: int, reached: int, told_where: bool) -> None:
    assert player.player
    notes = player.player.quests[quest.key] = _notes(player, quest)
    notes[place] = reached
    step = Step(quest.proto.goals[place], reached)
    tell(player, f"{quest.proto.name}: {step}{' - done' if step.met else ''}", role=Role.GOOD)
    if step.met and step.goal.done:
        tell(player, step.goal.done)
    if told_where and is_finished(player, quest):
        tell(player, "Now go and talk to ", f"{whereabouts(quest.receiver)}.", role=Role.HINT)


@hooks.slain.listen_at("quests")
def _count_kill(victim: Character, killer: Character) -> None:
    for each in credited(victim, killer) if victim.key else ():
        advance(each, "kill", victim.key)


@hooks.arrived.listen_at("quests")
@hooks.entered.listen_at("quests")
def _count_visit(player: Character) -> None:
    advance(player, "visit", player.room_key)


@hooks.obtained.listen
def _count_find(player: Character, item: Item) -> None:
    """Progress is what is carried. The stored count is only what the player was last told."""
    for quest in open_quests(player):
        for place, goal in enumerate(quest.proto.goals):
            if goal.bring and any(each.key == goal.bring for each in item.with_contents()):
                reached = next(step.reached for step in steps(player, quest) if step.goal is goal)
                if reached != _notes(player, quest)[place]:
                    _note(player, quest, place, reached, told_where=True)
