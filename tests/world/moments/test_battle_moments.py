from axefang.game.core.placement import place


def test_the_cruets_move_the_cavalry_and_the_player(land):
    ann = land.player("Ann", level=10, at="battle:reunion")
    assert "MOVE" in ann.do("look cruets")
    assert "sneezing" in ann.do("move pepper")
    ann.do("pass the salt")
    assert ann.body.room.key == "battle:entry"


def test_tibby_is_told_that_she_can_get_out(land):
    bea = land.player("Bea", level=10, at="battle:entry")
    assert "seen the ditch" in bea.do("say you can get out")
    ann = land.player("Ann", level=10, at="battle:entry", carrying="battle:dispatch")
    assert "never answered" in ann.do("ask tibby about ditch")
    assert "Can I get out?" in ann.do("give dispatch to tibby")
    assert "Say it properly" in ann.do("say yes")
    assert "Forty years" in ann.do("say You can get out now.")
    assert "I'm out, Ann" in ann.do("say come out")
    assert ann.inventory.count("a pair of relieved drumsticks") == 1


def test_three_applications_get_one_boot(land):
    ann = land.player("Ann", level=10, at="battle:wagons")
    assert "APPLY THREE TIMES" in ann.do("look form")
    assert "Wrong form" in ann.do("apply")
    assert "withdrawn" in ann.do("fill in the form")
    assert "one half of" in ann.do("knock on hatch")
    assert "Our records" in ann.do("apply")
    assert ann.inventory.count("a left boot") == 1


def test_the_quartermaster_has_his_price(land):
    ann = land.player("Ann", level=10, at="battle:wagons")
    assert "60 GOLD" in ann.do("look hatch")
    assert "It's sixty" in ann.do("give 10 gold to quartermaster")
    assert "enemy action" in ann.do("give 60 gold to quartermaster")
    assert "lose it twice" in ann.do("give 40 gold to quartermaster")
    assert (ann.body.gold, ann.inventory.count("the pay chest key")) == (40, 1)


def test_answering_to_your_name_brings_the_ball(land):
    ann = land.player("Ann", level=13, at="battle:hill_turn")
    assert "comes to your name" in ann.do("north")
    assert "DO NOT ANSWER" in ann.do("look board")
    ann.do("say here")
    land.wait(5)
    assert "the piece with your name on it" in ann.inventory
    assert "crossed off" in ann.do("answer")


def test_the_scenery_answers(land):
    ann = land.player("Ann", level=24)
    for room, line, answer in [
        ("frozen_words", "thaw a word", "it says"),
        ("parade", "blow bugle", "left boots"),
        ("flank", "close gate", "cut off"),
        ("battery", "fire cannon", "moos"),
        ("magazine", "stamp on the fuse", "Oddy"),
    ]:
        place(ann.body, land.room(f"battle:{room}"))
        assert answer in ann.do(line)
