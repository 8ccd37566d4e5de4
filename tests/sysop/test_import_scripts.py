"""Other games' scripts, translated and then played."""

from contextlib import ExitStack
from copy import deepcopy
from random import Random

import pytest

from axefang.files.diku._area import Area, Index
from axefang.files.diku._context import LeftOut
from axefang.files.diku._converting import Conversion
from axefang.files.diku._origins import Origin, Scale
from axefang.files.diku._records import Dialect, Exit, Mob, Obj, Place, Room, Script, Zone
from axefang.files.diku._scripts import triggers_for
from axefang.game.core.clock import hour_seconds
from axefang.game.fighting.combat import engage, wound
from axefang.game.model.terms import Direction
from axefang.game.triggers.faults import TriggerFaults
from tests.support.town import proving_ground, town_of

PLACE = Place("inn", 1)
YARD, TAP, LOFT = "inn:r100", "inn:r101", "inn:r102"
HOST, MUG, COIN, CAT = "inn:m100", "inn:o100", "inn:o101", "inn:m101"


def origin_with(body, event, argument="", number=100, on="mob", dialect=Dialect.TBA):
    zone = Zone(file="inn", dialect=dialect, name="The Inn", number=1)
    hatch = Exit(to=102, keywords="hatch", flags={"door"})
    ways = [{0: Exit(to=101)}, {2: Exit(to=100), 4: hatch}, {5: Exit(to=101)}]
    for vnum, name, exits in zip((100, 101, 102), ("Yard", "Tap", "Loft"), ways, strict=True):
        zone.rooms[vnum] = Room(place=PLACE, vnum=vnum, name=name, exits=exits)
    for vnum, mob, obj in ((100, "host", "mug"), (101, "cat", "token")):
        names = {"name": f"the {mob}", "keywords": mob, "hp": 50}
        zone.mobs[vnum] = Mob(place=PLACE, vnum=vnum, level=9, flags={"sentinel"}, **names)
        zone.objects[vnum] = Obj(
            place=PLACE, vnum=vnum, name=f"a {obj}", keywords=obj, values=[0] * 5, wear={"take"}
        )
    zone.objects[100].timer, zone.objects[101].type = 2, "key"
    owner = {"mob": zone.mobs[100], "room": zone.rooms[101], "object": zone.objects[100]}[on]
    vnum = None if dialect in (Dialect.MERC, Dialect.SMAUG) else 7
    body = body.replace("; ", "\n")
    owner.scripts.append(
        Script(place=PLACE, body=body, vnum=vnum, event=event, argument=argument, number=number)
    )
    return Origin("inn", zone, Scale.usual(dialect), is_open=True), owner


def translated(*script, **options):
    origin, owner = origin_with(*script, **options)
    return triggers_for(owner.scripts[0], owner, Area("inn", origin, Index()))


@pytest.fixture
def inn():
    """Ann and the host in the tap room."""
    with ExitStack() as stack:

        def build(*script, **options):
            conversion = Conversion({"inn": origin_with(*script, **options)[0]}, {}, ())
            assert conversion.scripts.came, conversion.areas["inn"].notes
            source = deepcopy(proving_ground())
            source.areas |= conversion.world.areas
            for section in ("rooms", "mobs", "objects"):
                source.section(section).update(conversion.world.section(section))
            town = stack.enter_context(town_of(source))
            ann = town.player("Ann", at=TAP, level=5)
            ann.host = town.mob(HOST, TAP)
            return ann

        yield build
        assert TriggerFaults.current().reasons == {}


def after(player, seconds):
    for _ in range(seconds):
        player.town.wait(1)
    return player.heard()


def test_a_greeting_waits_and_names_the_player(inn):
    ann = inn(
        "if %direction% == south; wait 4 s; %echo% @R%actor.name% is {late}, 100%% so.@n; end", "g"
    )
    ann.do("south")
    assert "late" not in ann.do("north")
    assert "Ann is {late}, 100% so." in after(ann, 8)


def test_return_0_bars_only_the_way_that_is_tested(inn):
    ann = inn("if %direction% == up && %actor.class% != thief; return 0; say Staff only.; end", "q")
    assert "Staff only" in ann.do("up")
    assert ann.body.room_key == TAP
    ann.do("south")
    assert ann.body.room_key == YARD


def test_a_direction_can_be_shown(inn):
    assert (
        inn("%send% %actor% Not %direction%.; return 0", "q", on="room").do("south") == "Not south."
    )


def test_a_command_takes_its_words_from_the_body_and_lets_others_through(inn):
    ann = inn(
        "if %cmd.mudcommand% == look && chimney /= %arg%; %teleport% %actor% 102; "
        "%force% %actor% look; %echoaround% %actor% %actor.name% drops in.; else; return 0; end",
        *("c", "l"),
        on="room",
    )
    bob = ann.town.player("Bob", at=LOFT)
    assert "Tap" in ann.do("look")
    assert ann.do("look chim").count("Loft") == 1
    assert "Ann drops in." in bob.heard()


def test_a_prefix_becomes_the_verb_in_the_message(inn):
    ann = inn("%send% %actor% You juggle.", "c", "ju", on="room")
    assert ann.do("juggle") == "You juggle."
    assert "juggle" not in ann.do("junk mug")


def test_speech_may_be_the_start_of_a_word(inn):
    ann = inn("if yes /= %speech%; say Good.; end", "d", "*")
    assert ["Good" in ann.do(f"say {it}") for it in ("y", "yes", "yes sir")] == [True, True, False]


def test_a_bare_verb_differs_from_one_with_a_noun(inn):
    ann = inn("if !%arg%; say What?; else; say No.; end", "c", "order")
    assert "What?" in ann.do("order")
    assert "No." in ann.do("order soup")


def test_an_object_answers_only_where_its_number_says(inn):
    ann = inn("%send% %actor% It rings.", "c", "clink", 2, on="object")
    ann.town.item(MUG, ann.body.room)
    assert "rings" not in ann.do("clink")
    ann.do("get mug")
    assert ann.do("clink") == "It rings."


def test_a_trade_is_remembered_and_a_second_gift_comes_back(inn):
    ann = inn(
        "if %object.vnum% != 100; return 0; elseif %actor.varexists(Paid)%; wait 1 s; "
        "give mug %actor.name%; drop mug; else; %purge% %object%; %load% obj 101; "
        "give token %actor.name%; nop %actor.gold(5)%; set Paid 1; remote Paid %actor.id%; end",
        "j",
    )
    for _ in range(2):
        ann.town.item(MUG, ann.body)
        ann.do("give mug host")
        after(ann, 4)
    assert (sorted(ann.inventory), ann.body.gold, ann.host.inventory) == (
        ["a mug", "a token"],
        105,
        [],
    )


def test_a_global_counts_and_a_detached_script_stays_silent(inn):
    ann = inn(
        "eval n %n% + 1; global n; if %n% == 2; say Twice.; detach 7 %self.id%; else; say Hm.; end",
        "d",
        "ho",
    )
    heard = [ann.do("say ho").partition("\n")[2] for _ in range(3)]
    assert heard == ["The host says, 'Hm.'", "The host says, 'Twice.'", ""]


def test_doors_are_found_by_number_or_by_name(inn):
    ann = inn(
        "if %speech% == shut; %door% 101 up flags abc; else; unlock hatch; open hatch; end",
        "d",
        "*",
    )
    ann.do("say shut")
    assert ann.body.room.is_closed(Direction.UP)
    ann.do("say please")
    assert not ann.body.room.is_closed(Direction.UP)


def test_a_thief_takes_a_share_and_the_noise_carries(inn):
    ann = inn(
        "eval cut %actor.gold% * 7 / 100; nop %actor.gold(-%cut%)%; nop %self.gold(%cut%)%; "
        "%asound% Coins clink.",
        *("d", "ho"),
    )
    bob, before = ann.town.player("Bob", at=YARD), ann.host.body.gold
    assert "clink" not in ann.do("say ho")
    assert (ann.body.gold, ann.host.body.gold - before, bob.heard()) == (93, 7, "Coins clink.")


def test_tests_of_health_and_of_what_the_mob_has(inn):
    ann = inn(
        "if %actor.hitp% < %actor.maxhitp% / 2 && %self.has_item(100)%; say Drink.; end", "d", "ho"
    )
    ann.body.hp = 2
    assert "Drink" not in ann.do("say ho")
    ann.town.item(MUG, ann.host.body)
    assert "Drink" in ann.do("say ho")
    ann.body.hp = ann.body.max_hp
    assert "Drink" not in ann.do("say ho")


def test_a_script_that_tests_a_vnum_notices_that_mob(inn):
    ann = inn("if %actor.vnum% == 101; say Shoo.; end", "g")
    ann.do("south")
    assert "Shoo" not in ann.do("north")
    ann.town.mob(CAT, YARD).do("north")
    assert "Shoo" in ann.heard()


def test_a_mob_can_be_made_to_flee(inn):
    ann = inn("flee", "d", "boo")
    for _ in range(10):
        if ann.host.body.room_key == TAP:
            engage(ann.host.body, ann.body)
            ann.do("say boo")
    assert ann.host.body.room_key != TAP


def test_a_door_is_built_with_its_name_and_key(inn):
    parts = ("flags abc", "name iron grate", "key 101", "room 102", "description A Dark Hole.")
    ann = inn("; ".join(f"%door% 101 east {each}" for each in parts), "c", "pull", on="room")
    ann.do("pull")
    assert ann.do("east") == "The grate is locked."
    assert "A Dark Hole." in ann.do("look east")
    ann.town.item(COIN, ann.body)
    ann.do("open grate")
    assert "Loft" in ann.do("east")


def test_a_timer_runs_once_after_its_hours_and_only_its_bearer_feels_it(inn):
    ann = inn("%send% %self.carried_by% It is hot.; %echo% Ping.", "f", on="object")
    ann.town.item(MUG, ann.body)
    hours = [after(ann, int(hour_seconds()) // 2) for _ in range(10)]
    assert "Ping" not in hours[0]
    assert "".join(hours).count("It is hot.\nPing.") == 1
    ann.do("junk mug")
    ann.town.item(MUG, ann.body.room)
    heard = after(ann, 4 * int(hour_seconds()))
    assert "Ping" in heard
    assert "hot" not in heard


def test_a_mob_follows_and_parts_with_what_it_carries(inn):
    ann = inn("fol %actor.name%; give mug %actor.name%", "d", "come")
    ann.town.item(MUG, ann.host.body)
    ann.do("say come")
    ann.do("south")
    assert (ann.inventory, ann.host.inventory, ann.host.body.room_key) == (["a mug"], [], YARD)


def test_dispel_good_hurts_only_the_good(inn):
    ann = inn("dg_cast 'dispel good' %actor%", "d", "boo")
    ann.body.base_hp = ann.body.hp = 200
    ann.do("say boo")
    assert ann.body.hp == 200
    ann.body.alignment = 900
    assert "holds your virtues against you" in ann.do("say boo")
    assert ann.body.hp < 200


def test_damage_that_would_kill_a_mob_there_kills_it_here(inn):
    ann = inn("%damage% cat 1000", "d", "boo", on="room")
    cat = ann.town.mob(CAT, TAP)
    ann.do("say boo")
    assert cat.body is None


@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("set i 0; while %i% < 2; eval i %i% + 1; say %i%; done", [{"say": "1"}, {"say": "2"}]),
        (
            "eval n %random.3%; set t1 a; set t2 b-c; set t3 d; eval s %%t%n%%%; say %s%; smile",
            [{"random": [[{"say": "a"}], [{"say": "b-c"}], [{"say": "d"}]]}, {"social": "smile"}],
        ),
        (
            "switch %random.4%; case 1; case 2; case 3; say a; break; default; break; done",
            [{"if": {"chance": 75}, "then": [{"say": "a"}]}],
        ),
        ("wait 400 s; wait 20; halt; say a", [{"wait": 300}, {"wait": 100}, {"wait": 2}]),
    ],
)
def test_what_can_be_known_is_worked_out_beforehand(body, steps):
    assert translated(f"say hi; {body}", "g") == [{"on": "arrive", "do": [{"say": "hi"}, *steps]}]


@pytest.mark.parametrize(
    ("body", "event", "reason"),
    [
        ("say hi", "e", "no trigger has its event"),
        ("say hi", "ge", "no trigger has its event"),
        ("say hi; follow cat", "g", "it uses `follow`"),
        ("%force% %actor% quit", "g", "it uses `quit`"),
        ("%teleport% %self% 100", "f", "it takes a corpse away"),
        ("while 1; say hi; done", "g", "it loops"),
        ("while %actor.fighting%; wait 1 s; done", "g", "it loops"),
        ("set a x; while 1; set a %a%%a%; done", "g", "it is too long"),
        ("if %actor.mana% > 5; say hi; end", "g", "it tests what"),
        ("say %actor.level%", "g", "it shows a value"),
        ("%load% obj 999", "g", "it names a missing object"),
        ("%door% 101 up key 100", "g", "it uses `door`"),
        ("if %arg% == red && %arg% == blue; say hi; end", "c", "it takes text apart"),
        ("if !%actor.is_pc%; say hi; end", "g", "it does nothing"),
    ],
)
def test_one_line_that_cannot_come_over_leaves_out_the_whole(body, event, reason):
    assert translated(body, event, "push").reason.startswith(reason)


@pytest.mark.parametrize(
    ("dialect", "body"),
    [
        (
            Dialect.MERC,
            "if isnpc($n); or level($n) > 30; say Go.; else; mpechoat $n $I pours $n 5%.; endif",
        ),
        (
            Dialect.SMAUG,
            "if class($n) == Vampire; say Go.; break; endif; mea $n _red $I pours $n 5%.",
        ),
        (Dialect.ROM, "if ispc $n; and mobhere 100; mob echoat $n $I pours $n 5%.; endif"),
    ],
)
def test_mobprograms_of_each_dialect_play(inn, dialect, body):
    ann = inn(body, "speech", "p some ale", dialect=dialect)
    assert "pours" not in ann.do("say ale")
    assert ann.do("say some ale").endswith("'\nThe host pours Ann 5%.")


def test_what_a_dying_mob_loads_is_left_behind(inn):
    ann = inn("mpoload 101 20; mpmload 101", "death", "100", dialect=Dialect.MERC)
    wound(ann.host.body, 9999, ann.body)
    ann.heard()
    assert {COIN, CAT} <= {each.key for each in ann.body.room.items + ann.body.room.people}


def test_any_jumble_of_script_words_is_translated_or_left_out():
    words = (
        "if else elseif end while done switch case break set eval global remote return wait say"
        " %actor% %actor.name% %arg% %cmd% %self.vnum% %random.3% %a% %% % ( ) == /= && < + ! a 0"
        " 101 %echo% %at% %door% %load% %force% %purge% %damage% nop dg_cast give obj up flags"
        " %actor.level% %speech% $n $ endif or mpat mob rand(50) level($n) ; ; ; ; ; ; ; ;"
    )
    dice, kinds = Random(1), set()
    for _ in range(1500):
        body = " ".join(dice.choices(words.split(), k=dice.randint(1, 14)))
        dialect, event = dice.choice(
            [*((Dialect.TBA, each) for each in "cdgj"), (Dialect.ROM, "greet")]
        )
        on = dice.choice(["mob", "room"])
        kinds.add(type(translated(body, event, "push", on=on, dialect=dialect)))
    assert kinds == {list, LeftOut}
