from axefang.game.core.placement import place


def visitor(land, room, **options):
    return land.player("Ann", at=f"drool:{room}", **options)


def go(land, player, room):
    place(player.body, land.room(f"drool:{room}"))


def test_a_bleak_is_caught_talked_up_and_measured_down(land):
    ann = visitor(land, "pegs")
    assert "VISITORS MAY FISH" in ann.do("look pegs")
    assert "bare hook" in ann.do("fish")
    land.item("drool:paste", ann.body)
    ann.do("cast line")
    land.rounds(3)
    assert "You land a bleak" in ann.heard()
    assert "a ball of bread paste" not in ann.inventory
    go(land, ann, "weigh_room")
    assert "DESCRIBE YOUR CATCH" in ann.do("look scales")
    ann.do("describe catch")
    assert "a well-described bleak" in ann.inventory
    assert "small fish to start from" in ann.do("describe bleak")
    go(land, ann, "entry")
    assert "like a bun" in ann.do("give bleak to bailiff")
    assert "never been claimed" in ann.do("give bleak to bailiff")
    land.item("drool:bleak", ann.body)
    assert "Four again" in ann.do("give fish hester")
    assert ann.body.gold == 120
    assert not [name for name in ann.inventory if "bleak" in name]


def test_the_ferryman_believes_the_stencil(land):
    ann = visitor(land, "ferry")
    assert "please ring" in ann.do("look bell")
    assert "sits down again" in ann.do("ring bell")
    land.item("drool:punt", ann.body)
    assert "She was very like" in ann.do("ring the bell")
    assert "a blue one" in ann.do("ring")
    assert ann.body.gold == 110
    assert "a freshly painted punt" in ann.inventory


def test_roach_is_caught_out_and_pays_once(land):
    ann = visitor(land, "nettles")
    assert "ASK ROACH" in ann.do("look box")
    go(land, ann, "office")
    assert "greasepaint" in ann.do("ask roach about fist")
    assert "observant visitors" in ann.do("say that is greasepaint")
    assert "as bait" in ann.do("ask roach about greasepaint")
    assert ann.body.gold == 120


def test_a_bet_on_yourself_is_paid_once(land):
    ann = visitor(land, "mill_yard", level=24)
    assert "BET ON THEMSELVES" in ann.do("look odds")
    assert "nothing under that name" in ann.do("collect")
    assert "loose money" in ann.do("give 5 gold to heron")
    assert "ten to one" in ann.do("bet on myself")
    assert "still up" in ann.do("collect")
    assert ann.body.gold == 95
    go(land, ann, "ring")
    (fish,) = [each for each in ann.body.room.people if not each.player]
    fish.hp = 1
    shown = ann.do("kill southpaw")
    land.rounds(4)
    assert "COLLECT" in shown + ann.heard()
    go(land, ann, "loft")
    land.mob("drool:heron", at="drool:loft")
    gold = ann.body.gold
    assert "counts the money" in ann.do("collect")
    assert "pretends to be a heron" in ann.do("bet")
    assert ann.body.gold == gold + 55


def test_what_the_descriptions_point_at_answers(land):
    tries = [
        ("entry", "use rule", "for fish"),
        ("weigh_room", "use scales", "resigning"),
        ("ring", "ring bell", "lost in June"),
        ("lock", "turn paddle", "gags"),
        ("nettles", "knock", "In a minute"),
        ("groundbait", "stir copper", "another inch"),
        ("backcast", "ring bell", "six anglers"),
        ("lawn", "rattle tin", "eaten again"),
        ("osier_gap", "pull thread", "admiring birds"),
        ("mill", "punch millstone", "stays put"),
        ("tail_race", "turn wheel", "wheat"),
        ("apron", "push turnstile", "stretcher"),
        ("fly_hut", "open drawer", "semitone"),
        ("eel_bucks", "pull cleaver", "thirty-two"),
        ("shingle", "use sponge", "THURSDAY"),
        ("reach", "pull rope", "instalments"),
    ]
    ann = visitor(land, tries[0][0])
    for room, line, answer in tries:
        go(land, ann, room)
        assert answer in ann.do(line), line
