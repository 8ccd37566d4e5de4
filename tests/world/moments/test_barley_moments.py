from axefang.game.core.placement import place


def test_a_boast_in_the_barn_comes_true_once(land):
    ann = land.player("Ann", level=6, at="barley:supper_barn")
    assert "BOAST" in ann.do("look chair")
    ann.do("boast about the eggs")
    land.wait(5)
    assert "a jar bursts" in ann.heard()
    assert "bits of the last one" in ann.do("brag")
    assert ann.inventory.count("an improved pickled egg") == 1


def test_the_ship_sails_with_the_anchor_up_and_the_crew_remember(land):
    ann = land.player("Ann", level=6, at="barley:mainstalk")
    assert "WEIGH ANCHOR" in ann.do("look anchor")
    assert "anchor down" in ann.do("turn wheel")
    ann.do("raise the anchor")
    assert "a deep-sea potato" in ann.inventory
    ann.do("steer")
    land.wait(10)
    assert "Made one inch" in ann.heard()
    land.mob("barley:deckhand", at="barley:mainstalk")
    assert "day of the inch" in ann.do("talk deckhand")


def test_a_true_measure_earns_a_present_for_mrs_gosse(land):
    ann = land.player("Ann", level=6, at="barley:true_yard")
    assert "measure it" in ann.do("talk gosse")
    assert "thirty-one" in ann.do("measure barley")
    assert "Use the ruler" in ann.do("say thirty-two")
    assert "Dorcas" in ann.do("say thirty one inches")
    assert "adequate" in ann.do("say 31")
    for way in ["west", "north", "east", "north", "north", "west"]:
        ann.do(f"open {way}")
        ann.do(way)
    assert "dust that picture early" in ann.do("give ear to dorcas")
    assert "a barley bannock" in ann.inventory
    assert "an ordinary ear of barley" not in ann.inventory


def test_the_excise_can_be_paid_only_once(land):
    ann = land.player("Ann", level=6, at="barley:steep")
    assert "accept a coin" in ann.do("look rod")
    assert "what are we for" in ann.do("give 1 gold to gauger")
    assert "Not you again" in ann.do("give 1 gold to gauger")
    assert (ann.body.gold, ann.inventory.count("an Excise permit")) == (99, 1)


def test_the_scenery_answers(land):
    ann = land.player("Ann", level=24)
    for room, line, answer in [
        ("tide_mark", "ring the bell", "Shoal water"),
        ("rickyard", "yank chain", "snore"),
        ("rickyard", "work pump", "feathers"),
        ("parlour", "play harmonium", "baritone"),
        ("hedge_bottom", "set trap", "A paw"),
        ("last_sheaf", "cheer", "harvest home"),
    ]:
        place(ann.body, land.room(f"barley:{room}"))
        assert answer in ann.do(line)
