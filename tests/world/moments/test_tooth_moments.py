from axefang.game.core.placement import place


def visitor(land, room, **options):
    return land.player("Ann", at=f"tooth:{room}", **options)


def go(land, player, room):
    place(player.body, land.room(f"tooth:{room}"))


def test_unwrapping_the_bell_gets_you_put_downstairs_once(land):
    ann = visitor(land, "belfry")
    assert "safety pin" in ann.do("look quilt")
    assert "'mf'" in ann.do("ring bell")
    assert "twelve o'clocks" in ann.do("take off the quilt")
    assert ann.body.room_key == "tooth:temple"
    ann.do("up")
    assert "tile falls in two" in ann.do("unwrap bell")
    assert ann.body.room_key == "tooth:belfry"


def test_the_candle_believes_figures(land):
    ann = visitor(land, "college")
    assert "SAY THAT IT IS LIT" in ann.do("look candle")
    exp = ann.body.exp
    assert "Again, with figures" in ann.do("say you are lit")
    assert "Take a mark" in ann.do("say the candle is lit, with a flame of 2 inches")
    assert "knows the voice" in ann.do("say it has been burning since six")
    assert ann.body.exp == exp + 40


def test_a_pony_goes_between_the_brothers(land):
    ann = visitor(land, "lists")
    assert "PLEASE RING" in ann.do("look pavilion")
    assert "no message" in ann.do("ring the bell")
    assert "one in the bear" in ann.do("ring bell")
    assert ann.inventory.count("a wooden pony") == 1
    assert "mutton chop" in ann.do("give pony to grod")
    assert "nodded on Thursday" in ann.do("pull bell")
    assert "a wooden pony" not in ann.inventory


def test_grod_pays_once_to_keep_his_middle_name_quiet(land):
    ann = land.player("Ann", at="dwindles:names")
    assert "PETAL" in ann.do("look doors")
    go(land, ann, "lists")
    assert "maiden name" in ann.do("say hello, Petal")
    assert "receipts" in ann.do("ask grod about petal")
    assert ann.body.gold == 110


def test_the_third_boast_brings_the_minnow_down(land):
    ann = visitor(land, "tavern")
    assert "BOASTS, ONE GOLD" in ann.do("look minnow")
    assert "gains an inch" in ann.do("boast")
    ann.do("brag about slugs")
    assert "off its hooks" in ann.do("boast")
    assert "Sit under the fish" in ann.do("boast")
    assert (ann.body.gold, ann.inventory.count("a minnow pie")) == (96, 1)


def test_the_spoon_comes_out_at_the_third_pull(land):
    ann = visitor(land, "boatshed")
    assert "WHOSO PULLETH" in ann.do("look pot")
    assert "inch and a quarter" in ann.do("pull spoon")
    assert "Only the tip" in ann.do("take the spoon")
    assert "not king of anything" in ann.do("yank spoon")
    assert "One reign each" in ann.do("tug spoon")
    ann.do("drop spoon")
    ann.do("get spoon")
    assert ann.inventory.count("the spoon from the pitch") == 1


def test_what_the_descriptions_point_at_answers(land):
    tries = [
        ("temple", "pull rope", "four inches"),
        ("crypt", "push coffin", "Wednesday"),
        ("crypt", "knock on coffin", "NOT AT REST"),
        ("inch_street", "measure me", "no bigger"),
        ("smithy", "strike anvil", "winced"),
        ("store", "use scales", "cat rises"),
        ("store", "pet cat", "purrs"),
        ("drill_yard", "kill dummy", "rule one"),
        ("ell_street", "pull handle", "credit to the chain"),
        ("bank", "open vault", "other ledger"),
        ("west_gate", "lift bar", "Have you heard"),
        ("magic_shop", "open drawer", "poor drawer"),
        ("college", "light candle", "We say that"),
        ("north_gate", "raise portcullis", "exactly half"),
        ("tavern", "put coin in jar", "Boast first"),
        ("water_gate", "tug chain", "two back"),
    ]
    ann = visitor(land, tries[0][0])
    for room, line, answer in tries:
        go(land, ann, room)
        assert answer in ann.do(line), line
