"""Finishing quests, and setting off the triggers that they or the way depend on."""

from collections.abc import Collection

from axefang.game.model.item import Item
from axefang.game.model.prototypes import Goal, MobProto, ObjProto, RoomProto
from axefang.game.model.quest_index import Quest, quest_at
from axefang.game.model.terms import Wear
from axefang.game.model.triggers import Table, home_area, listed
from axefang.game.quests.progress import steps
from axefang.game.quests.rewards import carried
from axefang.playtest._bot import Died, Setback
from axefang.playtest._trigger_steps import Outcome, TriggerStep
from axefang.playtest._walker import PATIENCE, Walker

_FIGHT_EVENTS = ("fight", "round", "blow", "health", "death")
_ITEM_VERBS = {"get": "get", "drop": "drop", "wear": "wear", "use": "use", "remove": "remove"}
_CONSUMING = ("eat", "quaff", "drink", "recite")


class Quester(Walker):
    def do_quest(self, quest: Quest) -> None:
        goals = quest.proto.goals
        for _ in range(PATIENCE + sum(goal.count for goal in goals)):
            if quest.key in self.player.quests_done:
                return
            if quest.key not in self.player.quests:
                self.act_on_mob("talk", self.find(quest.proto.giver))
            elif unmet := [each.goal for each in steps(self.me, quest) if not each.met]:
                if not unmet[0].trigger:
                    self.pursue(unmet[0])
                elif not self.bring_about(("progress", quest.key, goals.index(unmet[0]) + 1)):
                    raise Setback(f"no trigger meets goal {goals.index(unmet[0]) + 1}")
            else:
                self.act_on_mob("talk", self.find(quest.receiver))
        if quest.key not in self.player.quests:
            raise Setback(f"{quest.proto.giver} does not offer it")
        unmet = [each.goal for each in steps(self.me, quest) if not each.met]
        raise Setback(
            f"goal {goals.index(unmet[0]) + 1} is never met" if unmet else "it never ends"
        )

    def pursue(self, goal: Goal) -> None:
        if goal.kill:
            self.slay(goal.kill)
        elif goal.bring:
            self.obtain([goal.bring])
        elif goal.visit:
            self.go({goal.visit})
        else:
            self.act_on_mob("talk", self.find(goal.talk))

    def bring_about(self, outcome: Outcome) -> bool:
        if not (causes := self.atlas.causes.get(outcome)):
            return False
        with self._seeking(outcome):
            *others, last = self.dice.sample(causes, len(causes))
            if not any(map(self._try_firing, others)):
                self._fire(last)
        return True

    def cross_over(self, rooms: Collection[str]) -> bool:
        for place, cause in enumerate(self.atlas.causes.get(("way",), ())):
            step, attempt = cause.step, ("way", place)
            beyond = self.atlas.explore(step.get("to") or step["move"], lambda way: 1)
            if attempt not in self._sought and any(room in rooms for _, room, _ in beyond):
                with self._seeking(attempt):
                    if not self._try_firing(cause):
                        continue
                    if "link" in step:
                        self.go({step.get("room", self.me.room_key)})
                        self.do(step["link"])
                return True
        return False

    def _try_firing(self, cause: TriggerStep) -> bool:
        try:
            self._fire(cause)
        except Died:
            raise
        except Setback:
            return False
        return True

    def _fire(self, cause: TriggerStep) -> None:
        for condition in cause.conditions:
            self._satisfy(condition, home_area(cause.owner))
        owner, trigger = cause.owner, cause.trigger
        event, words = trigger["on"], _phrase(trigger)
        thing = trigger.get("object") or next(
            (each["object"] for each in cause.conditions if "object" in each), ""
        )
        gift = self._have(thing) if thing and event != "get" else None
        name = self._approach(cause)
        if event in ("command", "speech"):
            self.do(words if event == "command" else f"say {words or 'hello'}")
        elif event == "talk":
            self.do(f"talk {name}")
        elif event in ("given", "paid"):
            gift = gift or next(iter(self.me.inventory), None)
            what = f"{trigger.get('least', 1)} gold"
            what = self.word_for(gift, self.me.inventory) if gift and event == "given" else what
            self.do(
                f"give {what} to {name}" if isinstance(owner, MobProto) else f"put {what} in {name}"
            )
        elif event in _FIGHT_EVENTS and (foe := trigger.get("mob") or _key_of_mob(owner)):
            self.slay(foe)
        elif event == "consume":
            any(self.do(f"{verb} {name}") for verb in _CONSUMING)
        elif event in _ITEM_VERBS:
            proto = self.source.obj(thing)
            self.do(f"{event} {proto.name if proto else name}")
        elif event == "leave":
            self.do(listed(trigger.get("to") or [*self.me.room.exits, "look"])[0])
        elif event not in ("arrive", "enter"):
            self.idle()
        self.wait(cause.seconds)
        self.wait_a_round()
        self.defend()

    def _approach(self, cause: TriggerStep) -> str:
        """Go to a trigger's owner, or fetch it. Returns the word for it."""
        owner, me = cause.owner, self.me
        places = {each["at"] for each in cause.conditions if "at" in each}
        if isinstance(owner, RoomProto):
            if cause.trigger["on"] in ("arrive", "enter") and me.room_key == owner.key:
                self.follow(tuple(self.atlas.ways[owner.key][:1]))
            self.go({owner.key})
            return ""
        if isinstance(owner, MobProto):
            mob = self.find(owner.key)
            return self.word_for(mob, me.room.people) if mob.exists else ""
        if Wear.TAKE in owner.wear and cause.trigger["on"] != "get":
            self._have(owner.key)
        else:
            places = places or {load.room for load in self.atlas.sources[owner.key]}
        if places:
            self.go(places)
        return owner.name

    def _have(self, key: str, count: int = 1) -> Item:
        while self.count([key]) < count:
            self.obtain([key])
        return next(each for each in carried(self.me) if each.key == key)

    def _satisfy(self, condition: Table, area: str) -> None:
        """Those conditions that a player can work toward."""
        for each in [*condition.get("all", ()), *condition.get("any", ())[:1]]:
            self._satisfy(each, area)
        if "carries" in condition:
            self._have(condition["carries"], condition.get("count", 1))
        if "wears" in condition and (item := self._have(condition["wears"])) in self.me.inventory:
            any(self.act_on_item(verb, item) for verb in ("wear", "wield", "hold"))
        flag = "flag", area, condition.get("flag")
        if flag not in self._sought:
            for _ in range(min(PATIENCE, condition.get("least") or condition.get("is", 1))):
                self.bring_about(flag)
        quest = quest_at(condition.get("quest", ""))
        if quest and condition.get("state") == "done":
            with self._seeking(("quest", quest.key)):
                self.do_quest(quest)


def _key_of_mob(owner: RoomProto | MobProto | ObjProto) -> str:
    return owner.key if isinstance(owner, MobProto) else ""


def _phrase(trigger: Table) -> str:
    """The first of its phrases, with the first of each choice of words."""
    phrase = next(iter(listed(trigger.get("words", []))), "")
    return " ".join(word.partition("/")[0] for word in phrase.split())
