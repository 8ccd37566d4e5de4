from axefang.game import vaults
from axefang.game.characters.experience import level_span
from axefang.game.characters.pace import hunting_rate
from axefang.game.fighting.death import die
from axefang.game.model.quest_index import quest_at
from axefang.game.post.news import book
from axefang.game.quests.bounties import draw
from axefang.game.quests.effort import exp_for
from axefang.game.quests.rewards import quest_done
from axefang.wanderer.difficulty import difficulty
from axefang.wanderer.screen import stock_folder


def slay(land, player, key):
    die(land.mob(key, at=player.body.room_key).body, player.body)
    return player.heard()


def test_a_named_foe_pays_well_once_for_each_character(land):
    tup = quest_at("moor:main").proto.goals[0].kill
    ann = land.player("Ann", level=9)
    assert "You gain 7,500 experience" in slay(land, ann, tup)
    ann.do("quit")
    assert "never beaten" not in slay(land, land.log_in(land.saved["Ann"]), tup)
    assert "never beaten" in slay(land, land.player("Bob"), tup)


def test_a_vault_pays_by_difficulty_within_both_limits(land):
    easy, hard = difficulty(stock_folder(), 1), difficulty(stock_folder(), 16)
    assert 0 < easy < 0.25 < 0.75 < hard <= 1
    for level in range(1, 25):
        body = land.player(f"Ann{level}", level=level).body
        most = min(level_span(body) // 12, 3 * 5 * hunting_rate(level))
        assert 0 < 2 * vaults.exp_in(body, easy) < vaults.exp_in(body, hard) <= most


def test_a_walk_for_a_bounty_pays_by_its_steps(land):
    for level in range(1, 25):
        walks = [b for b in draw(land.player(f"Ann{level}", level=level).body) if b.goal.visit]
        assert walks
        for walk in walks:
            steps = int(walk.goal.text.split(" steps")[0].split()[-1])
            assert 0 < walk.exp <= hunting_rate(level) * steps / 10 + 1


def test_a_written_quest_is_capped_by_its_work_unless_it_is_guided(land):
    trial, eggs = quest_at("fang:trial"), quest_at("tooth:eggs")
    assert 3 * hunting_rate(24) < exp_for(trial) < 5 * hunting_rate(24) < trial.proto.exp
    assert exp_for(eggs) == eggs.proto.exp


def test_the_news_skips_the_tutorial_and_has_one_line_for_a_run_of_vaults(land):
    body = land.player("Ann", level=20).body
    quest_done(body, quest_at("tooth:slugs").proto.name)
    for number in (1, 2, 3):
        vaults.escape(body, number, "A {title}")
    (entry,) = book().entries
    assert entry.text == "Ann got out of 3 of the Wanderer's vaults, as far as number 3."


def test_leaving_sums_up_only_this_call(land):
    ann = land.player("Ann", at="tooth:inn")
    vaults.escape(ann.body, 1, "")
    ann.body.gold -= 50
    land.now += 600
    assert ann.do("rent").endswith(
        "This call, as measured: 10 minutes, 1 vault.\n"
        "You are 83 experience up and 15 gold down.\n"
        "You are level 1, and 8% of the way to 2."
    )
    assert "This call" not in land.log_in(land.saved["Ann"]).do("quit")
