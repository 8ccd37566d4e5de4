from axefang.game.core.placement import place


def test_the_pea_is_praised_until_it_bursts(land):
    ann = land.player("Ann", level=12, at="haft:criers_walk")
    assert "PRAISE" in ann.do("look pea")
    assert "plum" in ann.do("praise pea")
    assert "quarter of an inch" in ann.do("measure pea")
    shown = [ann.do("flatter the pea") for _ in range(6)]
    assert "bursts" in shown[2]
    assert "umbrella" in shown[5]
    assert ann.inventory.count("a diploma in enlargement") == 1


def test_understatement_earns_one_pint(land):
    ann = land.player("Ann", level=12, at="haft:pub")
    assert "A PINT FOR THE RIGHT ANSWER" in ann.do("look slate")
    assert "What would you say" in ann.do("talk joe")
    assert "Try it smaller" in ann.do("say the best pub in the world")
    assert "on the house" in ann.do("say it's not bad")
    assert "You again, Ann" in ann.do("talk joe")
    assert "Evening, Ann" in ann.do("say could be worse")
    assert ann.inventory.count("a pint of Not Bad") == 1


def test_the_press_makes_bread_colossal(land):
    ann = land.player("Ann", level=12, at="haft:adjective_works", carrying="tooth:bread")
    assert "BREAD" in ann.do("look press")
    ann.do("pull lever")
    assert "a colossal loaf" in ann.inventory
    assert any("colossal nothing" in ann.do("use press") for _ in range(5))


def test_the_chimney_prefers_those_who_are_not_from_the_insurance(land):
    ann = land.player("Ann", level=16, at="haft:frass", carrying="haft:lamp")
    ann.do("hold lamp")
    assert "a yes or a no" in ann.do("look chimney")
    ann.do("say yes")
    land.wait(5)
    assert "flat iron" in ann.heard()
    ann.do("say no")
    assert "that nice one" in ann.do("say no")
    assert ann.inventory.count("a sovereign cordial") == 1


def test_knocking_counts_the_ticking_down(land):
    ann = land.player("Ann", level=24, at="haft:ticking", carrying="haft:lamp")
    bea = land.player("Bea", level=12, at="haft:square")
    ann.do("hold lamp")
    assert "Every knock" in ann.do("look")
    assert "come two" in ann.do("knock")
    assert "comes one" in ann.do("knock on wall")
    ann.do("tap wall")
    land.wait(5)
    assert "The ticking stops" in bea.heard()


def test_the_rope_at_the_knot_can_be_climbed(land):
    ann = land.player("Ann", level=15, at="haft:knot")
    ann.do("climb down the rope")
    assert ann.body.room.key == "haft:under_knot"
    ann.do("climb rope")
    assert ann.body.room.key == "haft:knot"


def test_the_scenery_answers(land):
    ann = land.player("Ann", level=24)
    for room, line, answer in [
        ("prospect", "use telescope", "A fly"),
        ("inn", "pull rope", "Sunday"),
        ("square", "work handle", "gilded"),
        ("stretching_yard", "turn capstan", "now the mayor"),
    ]:
        place(ann.body, land.room(f"haft:{room}"))
        assert answer in ann.do(line)
