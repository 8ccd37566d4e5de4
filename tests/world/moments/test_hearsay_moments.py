from axefang.game.core.placement import place


def visitor(land, room, *things):
    carrying = [f"hearsay:{thing}" for thing in things]
    ann = land.player("Ann", level=5, at=f"hearsay:{room}", carrying=carrying)
    ann.body.base_hp = ann.body.hp = 5000
    return ann


def go(ann, room, way):
    """Walks out of that room, and returns what is seen."""
    place(ann.body, ann.town.room(f"hearsay:{room}"))
    return ann.do(way)


def later(ann):
    ann.town.wait(8)
    return ann.heard()


def test_suspicion_bakes_one_potato(land):
    ann = visitor(land, "smoke")
    assert "something in it" in ann.do("look kiln")
    assert "glows red" in ann.do("say There must be something in it.")
    assert "less in it" in ann.do("say no smoke without fire")
    assert ann.inventory.count("a hot potato") == 1


def test_the_grapevine_improves_a_remark_until_pell_hears(land):
    ann = visitor(land, "vine_walk")
    assert "SAY" in ann.do("look traffic")
    ann.do("say Nice {owner} day.")
    assert "'Nice {owner} day.' Shouted" in later(ann)
    ann.do("say I never.")
    assert "bishop" in later(ann)
    assert "curate" in go(ann, "eaves", "east")
    assert "curate" not in go(ann, "eaves", "east")


def test_pell_pays_only_an_eye_witness(land):
    ann = visitor(land, "entry")
    assert "eye-witness" in ann.do("look desk")
    assert "who told you" in ann.do("say a bootlace")
    go(ann, "hollow", "north")
    assert "marked SO" in go(ann, "entry", "ask pell about bootlace")
    assert "on file" in ann.do("say it was his lace")
    assert ann.body.gold == 130


def test_the_larch_is_the_right_tree(land):
    ann = visitor(land, "wrong_tree")
    assert "SHAKE" in ann.do("look larch")
    assert "conviction" in ann.do("bark")
    ann.do("shake the larch")
    assert "empty" in ann.do("climb larch")
    assert ann.inventory.count("the right end of a stick") == 1


def test_a_bought_reputation_reaches_the_poachers(land):
    ann = visitor(land, "turnpike")
    assert "GIVE 5 GOLD" in ann.do("look pedlar")
    assert "shoe leather" in ann.do("give 2 gold pedlar")
    assert "one wolf" in ann.do("give 5 gold to pedlar")
    assert ann.body.gold == 95
    assert "A spoon, we heard" in ann.do("north")


def test_what_begs_to_be_tried_answers(land):
    ann = visitor(land, "entry")
    for room, line, answer in [
        ("entry", "lift brick", "calf"),
        ("ear_elm", "listen", "eyelets"),
        ("halt", "knock on stump", "is out"),
        ("bush", "beat bush", "forward"),
        ("false_trail", "tap wall", "booms"),
        ("leak", "plug hole", "finger"),
        ("pond", "push anvil", "authority"),
        ("alley", "play skittles", "one pin"),
        ("nutshell", "sit in shell", "nine words"),
        ("vine_walk", "pick grapes", "sour"),
        ("vine_walk", "pull vine", "surname"),
        ("smoke", "light kiln", "cold"),
    ]:
        assert answer in go(ann, room, line), line
