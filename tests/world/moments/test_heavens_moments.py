from axefang.game.core.placement import place
from axefang.game.model.terms import GOD_LEVEL


def visitor(land, room, **options):
    return land.player("Ann", at=f"heavens:{room}", level=GOD_LEVEL, **options)


def go(land, player, room):
    place(player.body, land.room(f"heavens:{room}"))


def test_the_pole_goes_down_to_the_square(land):
    god = visitor(land, "landing")
    assert "brass pole" in god.do("look")
    assert "majesty" in god.do("slide down pole")
    assert god.body.room_key == "tooth:square"


def test_the_thunder_comes_out_at_wolf_gate(land):
    god, bob = visitor(land, "weather_loft"), land.player("Bob", at="tooth:north_gate")
    assert "SHAKE ONCE" in god.do("look thunder")
    assert "wobba" in god.do("shake the tin")
    assert "slight wobble" in bob.heard()
    land.rounds(3)
    assert "some washing" in god.heard()


def test_one_animal_is_finished_in_a_reset(land):
    god = visitor(land, "pattern_shop")
    assert "PLEASE FINISH" in god.do("look animal")
    god.do("finish animal")
    assert "knees" in god.do("fit legs")
    assert god.do("look").count("provisional swan") == 1
    assert "Moo" in god.do("talk swan")


def test_the_third_prayer_brings_thanks(land):
    god = visitor(land, "complaints")
    assert "SORT THREE" in god.do("look chute")
    lines = ["sort prayers", "answer prayer", "take a prayer", "sort"]
    assert ["NEVER MIND" in god.do(line) for line in lines] == [False, False, True, False]


def test_the_telescope_is_noticed(land):
    god = visitor(land, "roof")
    assert "telescope" in god.do("look")
    assert "yellow lake" in god.do("use telescope")
    land.rounds(3)
    assert "opens again" in god.heard()
    assert "pointing this way" in god.do("peer through telescope")


def test_what_the_descriptions_point_at_answers(land):
    tries = [
        ("drawing_office", "rub out ear", "pricks up"),
        ("stores", "sign ledger", "another age"),
        ("boiler_room", "use shovel", "August"),
        ("boiler_room", "push sun", "the spare"),
        ("common_room", "drink from urn", "eternal life"),
        ("common_room", "search armchairs", "worshipped"),
        ("weather_loft", "open barrel", "a delivery"),
        ("roof", "pull leash", "forty yards"),
        ("roof", "sit in deckchair", "decide to stand"),
    ]
    ann = visitor(land, tries[0][0])
    for room, line, answer in tries:
        go(land, ann, room)
        assert answer in ann.do(line), line
