from axefang.files.world.source import read_world
from axefang.game.core.placement import create_item, equip
from axefang.game.model.quest_index import quest_at
from axefang.game.model.terms import Class, Slot
from tests.bench.bot.__main__ import STOCK_WORLD
from tests.bench.bot.seat import Setback
from tests.bench.bot.walker import Walker


def test_a_strong_mortal_can_finish_every_quest_on_foot():
    source = read_world(STOCK_WORLD)
    bot = Walker(source, Class.WARRIOR, level=24)
    bot.me.base_hp = bot.me.hp = bot.me.gold = 5000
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
    assert not bot.me.is_god
