from axefang.game.core.placement import place


def visitor(land, room, **options):
    return land.player("Ann", at=f"fields:{room}", **options)


def go(land, player, room):
    place(player.body, land.room(f"fields:{room}"))


def test_praise_down_the_tube_opens_the_trapdoor(land):
    ann = visitor(land, "potting_shed")
    assert "SAYING how big" in ann.do("look tube")
    assert "SAY HOW BIG" in ann.do("speak into tube")
    assert "one leaf falling" in ann.do("say you are tiny")
    assert "trapdoor on its head" in ann.do("say who is enormous?")
    ann.do("down")
    assert ann.body.room_key == "fields:cellar"


def test_the_script_swells_one_radish(land):
    ann = visitor(land, "cellar", carrying="tooth:torch")
    ann.do("hold torch")
    assert "RECITE" in ann.do("read script")
    assert "in a faint" in ann.do("recite script")
    assert "politely" in ann.do("flatter seedlings")
    assert ann.inventory.count("an overcome radish") == 1


def test_the_hat_frightens_one_crow(land):
    ann = visitor(land, "crossing", carrying="fields:straw_hat")
    assert "STAND ON POST" in ann.do("look post")
    assert "sees no hat" in ann.do("stand on post")
    ann.do("wear hat")
    assert "on foot" in ann.do("climb post")
    assert "sky is empty" in ann.do("scare crows")
    assert ann.body.gold == 112


def test_the_weighing_machine_learns_its_lesson(land):
    ann = visitor(land, "show_tent")
    assert "STAND HERE" in ann.do("look machine")
    assert "flinches" in ann.do("stand on the platform")
    assert "First, first" in ann.do("weigh myself")


def test_the_medal_convicts_mulch_and_is_handed_back(land):
    ann = visitor(land, "headland", carrying=["fields:medal", "fields:rosette"])
    assert "Give me one thing" in ann.do("ask steward about mulch")
    assert "entry fee" in ann.do("give medal steward")
    assert "barred for life" in ann.do("give medal steward")
    assert "Put it away" in ann.do("give rosette steward")
    assert ann.body.gold == 115
    assert "the Growers' Medal" in ann.inventory


def test_what_the_descriptions_point_at_answers(land):
    tries = [
        ("headland", "push wheelbarrow", "a pea"),
        ("hen_run", "pull worm", "Dong"),
        ("cinder_path", "get watering can", "not finished"),
        ("turnips", "pull fork", "leans back"),
        ("compost", "climb ladder", "there are seven"),
        ("marrow_bed", "pull vine", "raises the bowler"),
    ]
    ann = visitor(land, tries[0][0])
    for room, line, answer in tries:
        go(land, ann, room)
        assert answer in ann.do(line), line
