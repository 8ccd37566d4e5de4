from axefang.game.core.placement import place


def test_the_echo_improves_everything_but_shoo(land):
    ann = land.player("Ann", level=16, at="blade:eye")
    assert "no word it cannot improve" in ann.do("look echo")
    ann.do("sing")
    land.wait(5)
    assert "trumpets" in ann.heard()
    assert ann.body.gold == 101
    ann.do("say Shoo!")
    land.wait(5)
    assert "bad hip" in ann.heard()
    assert "added nothing" in ann.do("say shoo")


def test_a_rhyme_for_eighth_is_paid_for_once(land):
    ann = land.player("Ann", level=16, at="blade:dents")
    assert "200 gold" in ann.do("look string")
    assert "th on the end" in ann.do("say weight")
    assert "wrong middle" in ann.do("say length")
    ann.do("say faith")
    land.wait(5)
    assert "We have had that one" in ann.do("say wraith")
    assert ann.body.gold == 300


def test_prue_holds_her_grandmothers_things_and_gives_them_back(land):
    ann = land.player("Ann", level=20, at="blade:entry", carrying=["blade:ring", "blade:hatchet"])
    assert "like to hold it" in ann.do("ask prue about hatchet")
    assert "down the sink" in ann.do("give ring to prue")
    assert "Once was" in ann.do("give ring to prue")
    assert "That is the one" in ann.do("give hatchet to prue")
    assert {"Agnes's wedding ring", "a No. 2 household hatchet"} <= set(ann.inventory)


def test_mentioning_rust_makes_one_more(land):
    def rusts():
        return sum(each.key == "blade:rust" for each in ann.body.room.people)

    ann = land.player("Ann", level=20, at="blade:freckles")
    assert "DO NOT MENTION IT" in ann.do("look board")
    before = rusts()
    ann.do("say what rust?")
    assert "coughs" in ann.do("say rust")
    assert rusts() == before + 1


def test_agnes_is_told_about_the_pie(land):
    bea = land.player("Bea", level=20, at="blade:run_up")
    assert "WAS THERE A PIE?" in bea.do("look cards")
    assert "to her face" in bea.do("say yes")
    ann = land.player("Ann", level=20, at="blade:block")
    assert "Plum" in ann.do("say there was a pie")
    assert "oven" in ann.do("ask agnes about pie")
    assert ann.inventory.count("a heroic scrap of pastry") == 1


def test_the_scenery_answers(land):
    ann = land.player("Ann", level=24)
    for room, line, answer in [
        ("chorus", "turn roller", "same words"),
        ("shine", "tug rope", "his belt"),
        ("shine", "follow the rope", "The Roll of the Slain"),
        ("grindstone", "work treadle", "pony"),
        ("notch", "climb down ladder", "The Cleft"),
    ]:
        place(ann.body, land.room(f"blade:{room}"))
        assert answer in ann.do(line)
