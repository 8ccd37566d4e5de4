"""Interactions between a player and a mob that gives or ends written quests."""

from collections import Counter
from collections.abc import Callable

from axefang.game.core import hooks
from axefang.game.core.messages import act, hint, tell
from axefang.game.core.senses import sees
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import MobProto
from axefang.game.model.quest_index import Quest, catalogue
from axefang.game.quests.effort import exp_for
from axefang.game.quests.naming import whereabouts, word_for
from axefang.game.quests.progress import advance, is_finished, open_quests, steps
from axefang.game.quests.rewards import carried, hand_over, pay, quest_done, take_away
from axefang.text import Role, Span, Text, capitalized, styled


def speak(mob: Character, player: Character, words: str) -> None:
    act("{actor} {say}, '{words}'", actor=mob, words=words.strip(), to=[player], role=Role.SPEECH)


def greeting_of(mob: MobProto) -> str:
    return next(iter(mob.talk.values()), "").strip()


def awaits(player: Character, mob: Character) -> bool:
    """Whether a quest has sent the player to hear this mob."""
    return any(_is_sent_to(player, mob, quest) for quest in open_quests(player) if mob.key)


def _is_sent_to(player: Character, mob: Character, quest: Quest) -> bool:
    return any(goal.talk == mob.key for goal in quest.proto.goals) and any(
        step.goal.talk == mob.key and not step.met for step in steps(player, quest)
    )


def prospects(player: Character, giver_key: str) -> list[Quest]:
    """What a giver has next for a player, at whatever level. The lowest comes first."""
    assert player.player
    taken, done = player.player.quests, player.player.quests_done
    return [
        quest
        for quest in catalogue().by_giver.get(giver_key, ())
        if quest.key not in taken
        and quest.key not in done
        and done.issuperset(quest.proto.after)
        and (player.is_god or not quest.closed)
    ]


def on_offer(player: Character, giver_key: str) -> Quest | None:
    fitting = (each for each in prospects(player, giver_key) if each.proto.level <= player.level)
    return next(fitting, None)


def do_business(player: Character, mob: Character) -> bool:
    """Complete, remind of and start quests. Returns whether any of that happened."""
    busy = advance(player, "talk", mob.key)
    for quest in open_quests(player):
        if quest.receiver == mob.key and is_finished(player, quest):
            _end(player, mob, quest)
            busy = True
        elif mob.key in (quest.proto.giver, quest.receiver):
            _remind(player, mob, quest)
            busy = True
    if offered := on_offer(player, mob.key):
        _start(player, mob, offered)
    return busy or offered is not None


def checklist(player: Character, quest: Quest) -> list[Text]:
    lines = [step.line(player) for step in steps(player, quest)]
    if is_finished(player, quest):
        where = whereabouts(quest.receiver)
        lines.append(styled("Now go and talk to ", where, ".", role=Role.HINT))
    return lines


def show_checklist(player: Character, quest: Quest) -> None:
    for line in checklist(player, quest):
        tell(player, "   ", line)


def _start(player: Character, giver: Character, quest: Quest) -> None:
    speak(giver, player, quest.proto.offer)
    begin(player, quest)


def begin(player: Character, quest: Quest) -> None:
    assert player.player
    _equip(player, quest)
    here = player.room_key
    player.player.quests[quest.key] = [int(goal.visit == here) for goal in quest.proto.goals]
    tell(player, "New quest: ", Span(quest.proto.name, Role.TITLE), role=Role.GOOD)
    show_checklist(player, quest)
    hint(player, "quests", "To see at any time what is left to do, type: quests")


def _equip(player: Character, quest: Quest) -> None:
    """Give any missing quest items. They cost 0, or a player could sell them and ask again."""
    lacking = Counter(quest.proto.gives) - Counter(item.key for item in carried(player))
    for key in lacking.elements():
        hand_over(player, key, cost=0)


def _remind(player: Character, mob: Character, quest: Quest) -> None:
    act(
        "{actor} {remind} you of your quest: {name}",
        actor=mob,
        name=quest.proto.name,
        to=[player],
    )
    if mob.key == quest.proto.giver:
        _equip(player, quest)
    show_checklist(player, quest)


def _end(player: Character, receiver: Character, quest: Quest) -> None:
    assert player.player
    proto = quest.proto
    del player.player.quests[quest.key]
    player.player.quests_done.add(quest.key)
    for goal in proto.goals:
        due = [item for item in carried(player) if goal.bring and item.key == goal.bring]
        if due := due[: goal.count]:
            times = f" (x{len(due)})" if len(due) > 1 else ""
            tell(player, f"You hand over {due[0].name}{times}.")
        for item in due:
            take_away(item)
    speak(receiver, player, proto.thanks)
    tell(player, "Quest done: ", Span(proto.name, Role.TITLE), role=Role.GOOD)
    pay(player, proto.gold, proto.prizes, exp_for(quest))
    quest_done(player, proto.name)


def expects(mob: Character, player: Character, item: Item) -> bool:
    """Whether an open quest has the player take this item to this mob."""
    return any(
        mob.key in (quest.receiver, *(goal.talk for goal in quest.proto.goals))
        and item.key in (*quest.proto.gives, *(goal.bring for goal in quest.proto.goals))
        for quest in (open_quests(player) if mob.key and item.key else ())
    )


def errand(player: Character, mob: Character) -> str | None:
    """Why the player should talk to this mob now."""
    if not mob.key or mob.live.bond:
        return None
    for quest in open_quests(player):
        if quest.receiver == mob.key and is_finished(player, quest):
            return "is waiting for you"
        if _is_sent_to(player, mob, quest):
            return "has something to tell you"
    return "has work for you" if on_offer(player, mob.key) else None


# Each says whether it has just told the player to type this line.
other_advisers: list[Callable[[Character, str], bool]] = []


@hooks.arrived.listen_at("givers")
@hooks.entered.listen_at("givers")
def _point_out(player: Character) -> None:
    if not player.player or player.is_god:
        return
    pointed_out = set()
    for mob in player.room.people:
        if not mob.key or mob.key in pointed_out:
            continue
        if (why := errand(player, mob)) and sees(player, mob):
            pointed_out.add(mob.key)
            line = f"talk {word_for(player, mob)}"
            if not any(has_advised(player, line) for has_advised in other_advisers):
                command = Span(line, Role.COMMAND)
                tell(player, f"{capitalized(mob.name)} {why}: ", command, role=Role.HINT)
