"""Steps that pay, charge, count toward quests and set flags."""

from axefang.game.characters.experience import EXPERIENCE
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.level_stats import purse
from axefang.game.model.quest_index import Quest, quest_at
from axefang.game.model.room import Area
from axefang.game.model.terms import GOD_LEVEL
from axefang.game.model.triggers import Table
from axefang.game.quests import givers, progress
from axefang.game.quests.rewards import pay
from axefang.game.triggers.run import Fault, Run, Stop
from axefang.game.triggers.state import TriggerState, flag, set_flag
from axefang.game.triggers.steps.table import step
from axefang.text import Role, counted

_LOOSE = "gold"  # the account of what is paid to no one player


def most_gold(level: int) -> int:
    """What all of an area's triggers may pay one player in one reset."""
    return 10 * purse(level)


def most_exp(level: int) -> int:
    level = min(level, GOD_LEVEL - 1)
    return (EXPERIENCE[level + 1] - EXPERIENCE[level]) // 20 + 100


def _granted(run: Run, player: Character, what: str, asked: int) -> int:
    state = TriggerState.changing(run.area)
    if player.name not in run.paid and not state.is_first(f"{run.label} pays {player.name}"):
        return 0
    run.paid.add(player.name)
    lowest, highest = Area.named(run.area).proto.levels
    most = (most_gold if what == "gold" else most_exp)(min(highest, max(lowest, player.level)))
    account = f"{player.name} {what}"
    amount = max(0, min(asked, most - state.paid.get(account, 0)))
    state.paid[account] = state.paid.get(account, 0) + amount
    return amount


def top_level(run: Run) -> int:
    return Area.named(run.area).proto.levels[1]


def loose_gold_allowed(run: Run, gold: int) -> int:
    """As much of it as the area's triggers may still put on floors and mobs in this reset."""
    paid = TriggerState.changing(run.area).paid
    amount = max(0, min(gold, most_gold(top_level(run)) - paid.get(_LOOSE, 0)))
    paid[_LOOSE] = paid.get(_LOOSE, 0) + amount
    return amount


def pay_gold(run: Run, player: Character, gold: int) -> None:
    pay(player, _granted(run, player, "gold", gold), (), exact=True)  # it may be a refund


def _player(run: Run) -> Character | None:
    actor = run.actor_anywhere
    return actor if actor and actor.player else None


@step("gold")
def _gold(run: Run, gold: int, _: Table) -> None:
    if player := _player(run):
        pay_gold(run, player, gold)


@step("exp")
def _exp(run: Run, exp: int, _: Table) -> None:
    if player := _player(run):
        pay(player, 0, (), _granted(run, player, "exp", exp))


@step("charge")
def _charge(run: Run, gold: int, _: Table) -> None:
    if (actor := run.actor_here) is None:
        raise Stop
    if actor.gold < gold:
        tell(actor, f"That takes {counted(gold, 'gold coin')}, which you do not have.")
        raise Stop
    actor.gold -= gold
    tell(actor, f"You pay {counted(gold, 'gold coin')}.", role=Role.GOLD)


@step("steal")
def _steal(run: Run, percent: int, _: Table) -> None:
    if (mob := run.mob) and (actor := run.actor_here):
        gold = actor.gold * percent // 100
        actor.gold -= gold
        mob.gold += gold


def _quest(key: str) -> Quest:
    if (quest := quest_at(key)) is None:
        raise Fault(f"there is no quest {key}")
    return quest


@step("quest")
def _start_quest(run: Run, key: str, _: Table) -> None:
    quest, player = _quest(key), _player(run)
    is_fit = player and player.level >= quest.proto.level
    if player and is_fit and quest in givers.prospects(player, quest.proto.giver):
        givers.begin(player, quest)


@step("progress")
def _progress(run: Run, key: str, options: Table) -> None:
    """Only in the area's own quests, whose rewards are its builder's to give."""
    quest, place = _quest(key), options["goal"] - 1
    if not key.startswith(f"{run.area}:"):
        raise Fault(f"the quest {key} is not one of {run.area}")
    if place >= len(quest.proto.goals) or quest.proto.goals[place].bring:
        raise Fault(f"the quest {key} has no goal {place + 1} that can be counted")
    if player := _player(run):
        progress.count_toward(player, quest, place)


@step("set")
def _set(run: Run, name: str, options: Table) -> None:
    set_flag(run, name, options["of"], options["to"])


@step("add")
def _add(run: Run, name: str, options: Table) -> None:
    set_flag(run, name, options["of"], flag(run, name, options["of"]) + options["by"])


@step("clear")
def _clear(run: Run, name: str, options: Table) -> None:
    set_flag(run, name, options["of"], 0)
