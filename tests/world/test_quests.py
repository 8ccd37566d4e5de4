from axefang.files.game_dir import stock_data
from axefang.files.world.source import read_world
from axefang.game.core.placement import create_item, equip
from axefang.game.model.quest_index import quest_at
from axefang.game.model.terms import Class, Slot
from axefang.playtest._bot import Land, Setback
from axefang.playtest._quester import Quester


def test_a_strong_mortal_can_finish_every_quest_on_foot():
    source = read_world(stock_data() / "world")
    bot = Quester(Land(source), Class.WARRIOR, level=24)
    bot.me.base_hp = bot.me.hp = bot.me.gold = 5000
    bot.keeps_level, bot.daring = True, float("inf")
    waiting = dict(sorted(source.quests.items(), key=lambda each: each[1].level))
    assert len(waiting) >= 20
    with bot.world.bound():
        equip(bot.me, create_item("tooth:lantern", bot.me, values=[0, 0, -1, 0]), Slot.LIGHT)
        done = bot.me.player.quests_done
        while ready := [key for key, quest in waiting.items() if done.issuperset(quest.after)]:
            try:
                bot.do_quest(quest_at(ready[0]))
            except Setback as setback:
                raise AssertionError(f"{ready[0]}: {setback!r}\n{bot.screen}") from setback
            del waiting[ready[0]]
    assert done == set(source.quests)
