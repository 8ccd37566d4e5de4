import pytest

from axefang.files.errors import FileError
from axefang.game.characters import effects, parties, proficiency
from axefang.game.core.placement import create_item, place
from axefang.game.fighting import combat
from axefang.game.magic.book import SPELL_NAMES, SPELL_NUMBERS, SPELLS
from axefang.game.magic.casting import invoke
from axefang.game.magic.spell import Aim
from axefang.game.magic.templates import Harm
from axefang.game.model.character import Bond
from axefang.game.model.terms import Affect, Apply, Class, Direction, ItemFlag, ItemType
from axefang.game.rooms.weather import Sky, sky, will_sky

BREATHS = [f"{each}_breath" for each in ("fire", "frost", "acid", "gas", "lightning")]
CASTERS = ["mage", "priest", "necromancer", *BREATHS]
TOWER = """
[rooms.lawn]
number = 100
name = "Lawn"
sector = "field"
lit = true
exits.north = "hall"
exits.south = "hush"
exits.east = { to = "vault", flags = ["isdoor", "closed", "magic"] }
exits.west = "study"
exits.up = "square"
exits.down = "pit"
[rooms.hall]
name = "Hall"
lit = true
exits.south = "lawn"
exits.north = "pond"
exits.down = "cellar"
exits.west = { to = "study", flags = ["isdoor", "closed", "locked"] }
exits.east = { to = "vault", flags = ["isdoor", "closed", "locked", "pickproof"] }
[rooms.vault]
name = "Vault"
lit = true
exits.west = { to = "lawn", flags = ["isdoor", "closed", "magic"] }
[rooms.hush]
name = "Hush"
lit = true
flags = ["no_magic"]
[rooms.study]
name = "Study"
lit = true
flags = ["private"]
[rooms.pit]
name = "Pit"
flags = ["death"]
[rooms.pond]
name = "Pond"
lit = true
sector = "deep_water"
[rooms.cellar]
name = "Cellar"
flags = ["dark", "private"]
description = "Turnips."

[mobs.ogre]
name = "an ogre"
hp = 5000
gold = 90
alignment = -900
damage = "1d1"
acts = ["sentinel"]
[mobs.mayor]
name = "the mayor"
protected = true
acts = ["sentinel"]
[mobs.nurse]
name = "a nurse"
acts = ["sentinel", "spec"]
behaviour = "healer"

[objects.jug]
name = "a jug"
type = "liquid_container"
values = { capacity = 8 }
[objects.potion]
name = "a potion"
type = "potion"
values = { level = 5, spell = "armor", spell2 = "cure_light", spell3 = -1 }
[objects.scroll]
name = "a scroll"
type = "scroll"
values = { level = 5, spell = "Magic Missile", spell2 = "fireball", spell3 = "fireball" }
[objects.wand]
name = "a wand"
type = "wand"
values = { level = 5, capacity = 2, charges = 1, spell = "magic missile" }
[objects.staff]
name = "a staff"
type = "staff"
values = { level = 5, capacity = 2, charges = 2, spell = "magic missile" }
""" + "".join(
    f'[mobs.{name}]\nname = "a monster"\nlevel = 12\nhp = 5000\nmana = 100\ndamage = "1d1"\n'
    f'acts = ["sentinel", "spec"]\nbehaviour = "{name}"\n'
    for name in CASTERS
)


@pytest.fixture
def tower(build_town):
    return build_town(TOWER)


@pytest.fixture
def sure(monkeypatch):
    """No spell is miscast and no save is made."""
    monkeypatch.setattr(proficiency, "attempt", lambda *_: True)
    monkeypatch.setattr(combat, "saves", lambda *_: False)


def wizard(town, class_="necromancer", level=24, name="Ann", **options):
    player = town.player(name, class_, level=level, **{"at": "lawn"} | options)
    player.body.base_hp = player.body.hp = 2000
    return player


def corpse_on_the_lawn(town, killer):
    goat = town.mob("goat", "lawn").body
    town.item("cap", goat)
    combat.wound(goat, 999, killer.body)


class Scene:
    """Ann is hurt, tired and ill, with an ogre beside her, a corpse, and a guard next door."""

    def __init__(self, town, class_):
        self.town = town
        self.ann = wizard(town, class_, carrying=["dagger", "blade", "jug"])
        self.ogre, self.guard = town.mob("ogre", "lawn"), town.mob("guard", "hall")
        corpse_on_the_lawn(town, self.ann)
        will_sky(Sky.STORMY)
        self.ann.body.hp, self.ann.body.moves = 1000, 10
        effects.poison(self.ann.body, 9)
        effects.bestow(self.ogre.body, "sanctuary", 9, affects=[Affect.SANCTUARY])

    def thing(self, word):
        return next(item for item in self.ann.body.inventory if word in item.name)

    def go(self, *ways):
        self.ann.body.moves = 100
        start = self.ann.body.room
        for way in ways:
            seen = self.ann.do(way)
        reached = self.ann.body.room_key
        place(self.ann.body, self.town.room(start.key))
        return reached, "Turnips" in seen

    def blows(self):
        self.ann.do("kill ogre")
        self.town.rounds(1)
        count = sum("ogre" in each and each[:4] == "You " for each in self.ann.heard().split("\n"))
        place(self.ann.body, self.ann.body.room)
        return count


def has(affect):
    return "", lambda s: s.ann.body.has(affect)


def inflicts(affect):
    return "ogre", lambda s: s.ogre.body.has(affect)


HURTS = "ogre", lambda s: -s.ogre.body.hp
DRAINS = "ogre", lambda s: min(s.ann.body.hp - 1000, 5000 - s.ogre.body.hp)
HEALS = "", lambda s: s.ann.body.hp
SHIELDS = "", lambda s: -combat.armor_class(s.ann.body)
SERVES = "", lambda s: len(s.ann.body.followers)
LIGHTS = "", lambda s: s.go("north", "down")[1]

# What to cast each spell at, and a measure that it must raise or words that it must show.
PROOFS = {
    **{name: HURTS for name, spell in SPELLS.items() if isinstance(spell.work, Harm)},
    **dict.fromkeys(["leech life", "vampiric touch", "energy drain", "reap soul"], DRAINS),
    **dict.fromkeys(["cure light", "cure serious", "cure critic", "heal", "party heal"], HEALS),
    **dict.fromkeys(["restoration", "mend flesh", "consume corpse"], HEALS),
    **dict.fromkeys(["armor", "minor shield", "stone skin", "aegis"], SHIELDS),
    **dict.fromkeys(["tough skin", "bone armor"], SHIELDS),
    **dict.fromkeys(["animate dead", "raise ghoul", "raise wight", "clone"], SERVES),
    "light": LIGHTS,
    "infravision": LIGHTS,
    "water walk": ("", lambda s: s.go("north", "north")[0] == "test:pond"),
    "pass door": ("", lambda s: s.go("north", "west")[0] == "test:study"),
    "haste": ("", Scene.blows),
    "bless": ("", lambda s: combat.hit_bonus(s.ann.body)),
    "strength": ("", lambda s: s.ann.body.ability(Apply.STR)),
    "refresh": ("", lambda s: s.ann.body.moves),
    "protection from evil": has(Affect.PROTECT_EVIL),
    "sanctuary": has(Affect.SANCTUARY),
    "invisibility": has(Affect.INVISIBLE),
    "detect evil": has(Affect.DETECT_EVIL),
    "detect invisibility": has(Affect.DETECT_INVISIBLE),
    "detect magic": has(Affect.DETECT_MAGIC),
    "sense life": has(Affect.SENSE_LIFE),
    "blind": inflicts(Affect.BLIND),
    "curse": inflicts(Affect.CURSE),
    "poison": inflicts(Affect.POISON),
    "fear": inflicts(Affect.FEAR),
    "hold person": inflicts(Affect.PARALYSIS),
    "charm person": inflicts(Affect.CHARM),
    "sleep": ("ogre", lambda s: not s.ogre.body.awake),
    "weaken": ("ogre", lambda s: -combat.damage_bonus(s.ogre.body)),
    "dispel magic": ("ogre", lambda s: not s.ogre.body.has(Affect.SANCTUARY)),
    "cure blind": ("", lambda s: not s.ann.body.has(Affect.BLIND)),
    "remove poison": ("", lambda s: not s.ann.body.has(Affect.POISON)),
    "remove curse": ("blade", lambda s: ItemFlag.NODROP not in s.thing("blade").flags),
    "teleport": ("", lambda s: s.ann.body.room_key != "test:lawn"),
    "word of recall": ("", lambda s: s.ann.body.room_key == "test:square"),
    "summon": ("guard", lambda s: s.guard.body.room_key == "test:lawn"),
    "knock": ("east", lambda s: s.go("east")[0] == "test:vault"),
    "control weather": ("better", lambda s: -sky()),
    "create food": ("", lambda s: any(i.type is ItemType.FOOD for i in s.ann.body.inventory)),
    "create water": ("jug", lambda s: s.thing("jug").value("drinks")),
    "enchant weapon": ("dagger", lambda s: s.thing("dagger").proto.applies.get(Apply.DAMROLL, 0)),
    "detect poison": ("", "You are poisoned"),
    "locate object": ("dagger", "a goat"),
    "identify": ("dagger", "pierce"),
}


@pytest.mark.parametrize("name", SPELLS)
def test_every_spell_does_something_that_can_be_observed(tower, sure, name):
    scene = Scene(tower, next(iter(SPELLS[name].levels)))
    target, proof = PROOFS[name]
    if name == "cure blind":
        effects.bestow(scene.ann.body, "blind", 9, affects=[Affect.BLIND])
    if isinstance(proof, str):
        assert proof in scene.ann.do(f"cast '{name}' {target}")
        return
    before = proof(scene)
    shown = scene.ann.do(f"cast '{name}' {target}")
    assert proof(scene) > before, shown


@pytest.mark.parametrize("name", SPELLS)
def test_no_target_or_device_breaks_a_spell(tower, name):
    ann, ogre = wizard(tower, carrying="dagger"), tower.mob("ogre", "lawn")
    number = SPELL_NUMBERS[name]
    for kind, verb in (
        ("potion", "quaff"),
        ("scroll", "recite"),
        ("wand", "use"),
        ("staff", "use"),
    ):
        for words in ("", "me", "ogre", "dagger", "{0} 0.x"):
            ann.body.effects, ann.body.live.busy_until = [], 0
            place(ann.body, tower.room("lawn"))
            values = [-5, 0, 1, number] if verb == "use" else [32767, number, 41, 50]
            create_item(f"test:{kind}", ann.body, values=values)
            assert ann.do(f"{verb} {kind} {words}")
    for target in (None, ann.body, ogre.body, "ogre"):
        invoke(name, 20, ogre.body, target)


def test_the_numbers_of_1995_are_kept_and_none_is_used_twice():
    assert len(SPELL_NAMES) == len(SPELLS) >= 65
    assert {number for number in SPELL_NAMES if number < 53} == set(range(1, 45)) - {41}
    old = [SPELL_NAMES[number] for number in range(1, 41)]
    assert [old[0], old[15], old[28], old[31]] == [
        *("armor", "cure light", "invisibility", "magic missile")
    ]
    assert old[2:] == sorted(old[2:])


@pytest.mark.parametrize("class_", [Class.NECROMANCER, Class.MAGIC_USER, Class.CLERIC])
def test_a_caster_can_attack_at_once_and_never_waits_over_three_levels(class_):
    mine = [(spell.levels[class_], spell) for spell in SPELLS.values() if class_ in spell.levels]
    assert any(level == 1 and isinstance(spell.work, Harm) for level, spell in mine)
    levels = {level for level, _ in mine}
    assert all(levels & {start, start + 1, start + 2} for start in range(1, 23))


def test_a_necromancer_has_both_old_lists_at_the_lower_level():
    assert SPELLS["armor"].levels[Class.NECROMANCER] == 1
    assert SPELLS["detect magic"].levels[Class.NECROMANCER] == 2
    assert Class.NECROMANCER not in SPELLS["party heal"].levels


@pytest.mark.parametrize("name", SPELLS)
def test_help_gives_mana_target_and_effect(name):
    spell, text = SPELLS[name], proficiency.ARTS[name].help
    assert f"Mana: {spell.mana}." in text and spell.aim.value in text
    assert "None" not in text and "Aim." not in text and "{" not in text


@pytest.mark.parametrize(
    "line", ["c mag mis ogre", "cast 'magic missile' ogre", 'cast "MAG" at ogre', "c magic og"]
)
def test_cast_takes_quotes_and_abbreviations(tower, sure, line):
    ann, ogre = wizard(tower, "magic_user", 1), tower.mob("ogre", "lawn")
    ann.do(line)
    assert ogre.body.hp < 5000
    assert ann.body.mana == 150 - SPELLS["magic missile"].mana
    assert ann.body.live.busy_until > tower.now


@pytest.mark.parametrize(
    "line", ["c", "c '", "c ''", "c xyzzy", "c fireball ogre", "c mag", "c mag me", "c mag mayor"]
)
def test_a_cast_that_is_refused_costs_nothing(tower, line):
    ann = wizard(tower, "magic_user", 1)
    tower.mob("ogre", "lawn"), tower.mob("mayor", "lawn")
    assert ann.do(line)
    assert (ann.body.mana, ann.body.foe) == (150, None)


def test_a_miscast_costs_half_and_no_mana_casts_nothing(tower, monkeypatch):
    monkeypatch.setattr(proficiency, "attempt", lambda *_: False)
    ann = wizard(tower)
    ann.do("cast sanctuary")
    assert (ann.body.max_mana - ann.body.mana, ann.body.effects) == (30, [])
    ann.body.mana = 0
    assert "60 mana" in ann.do("cast sanctuary")


def test_an_attack_spell_defaults_to_the_foe(tower, sure):
    ann = wizard(tower)
    tower.mob("ogre", "lawn")
    ann.do("kill ogre")
    assert "fireball bursts on an ogre" in ann.do("cast fireball")


@pytest.mark.parametrize("line", ["cast armor", "quaff potion", "recite scroll", "use staff"])
def test_no_magic_works_in_a_no_magic_room(tower, line):
    ann = wizard(tower, at="hush", carrying=["potion", "scroll", "staff"])
    assert "Magic will not work" in ann.do(line)
    assert (len(ann.inventory), ann.body.effects) == (3, [])


@pytest.mark.parametrize("name", [name for name, each in SPELLS.items() if each.aim is Aim.FOES])
def test_area_spells_spare_the_party_bystanders_and_the_protected(build_town, name):
    town = build_town(TOWER, player_killing="always")
    ann, bob = wizard(town), wizard(town, name="Bob")
    pet, mayor, ogre = (town.mob(key, "lawn") for key in ("guard", "mayor", "ogre"))
    parties.bind(pet.body, ann.body, Bond.HIRED)
    assert invoke(name, 20, ann.body)
    assert [each.body.hp < each.body.max_hp for each in (bob, pet, mayor, ogre)] == [0, 0, 0, 1]


@pytest.mark.parametrize("name", ["charm person", "summon", "sleep", "teleport", "clone"])
def test_the_protected_cannot_be_meddled_with(tower, sure, name):
    ann, mayor = wizard(tower), tower.mob("mayor", "hall" if name == "summon" else "lawn")
    post = mayor.body.room_key
    ann.do(f"cast {name} mayor")
    assert (mayor.body.room_key, mayor.body.effects, ann.body.followers) == (post, [], [])
    assert ann.body.mana == ann.body.max_mana


def test_a_monster_cannot_be_healed_to_be_hurt_again(tower, sure):
    ann, ogre = wizard(tower), tower.mob("ogre", "lawn")
    ogre.body.hp = 9
    ann.do("cast heal ogre")
    assert ogre.body.hp == 9


def test_a_clone_has_nothing_and_yields_nothing(tower, sure):
    ann, ogre = wizard(tower, level=15, carrying="dagger"), tower.mob("ogre", "lawn")
    tower.item("cap", ogre.body)
    ann.do("cast clone dagger")
    assert (ann.inventory, ann.body.followers) == (["a dagger"], [])
    ann.do("cast clone ogre")
    [clone], bob = ann.body.followers, tower.player("Bob", at="lawn").body
    before = bob.exp, bob.gold
    assert (clone.belongings, clone.gold) == ([], 0)
    combat.wound(ann.body.followers[0], 9999, bob)
    assert (bob.exp, bob.gold) == before


def test_making_and_enchanting_add_no_value(tower, sure):
    ann = wizard(tower, carrying="dagger")
    ann.do("cast enchant dagger"), ann.do("cast create food")
    assert [item.proto.cost for item in ann.body.inventory] == [40, 0]


def test_energy_drain_takes_no_experience(tower, sure):
    ann, ogre = wizard(tower), tower.mob("ogre", "lawn")
    ogre.body.live.yields_exp = False
    before = ann.body.exp, ogre.body.exp, ogre.body.level
    ann.do("cast energy ogre")
    assert (ann.body.exp, ogre.body.exp, ogre.body.level) == before


def test_teleport_avoids_every_warded_room(tower):
    ann, landings = wizard(tower), set()
    for _ in range(40):
        place(ann.body, tower.room("lawn"))
        invoke("teleport", 20, ann.body)
        landings.add(ann.body.room_key)
    assert landings == {"test:hall"}


@pytest.mark.parametrize("room", ["square", "study", "pit", "hush"])
def test_summoning_neither_enters_nor_leaves_a_warded_room(tower, sure, room):
    ann, ogre = wizard(tower), tower.mob("ogre", room)
    assert not invoke("summon", 20, ann.body, "ogre")
    place(ann.body, tower.room(room)), place(ogre.body, tower.room("lawn"))
    assert not invoke("summon", 20, ann.body, "ogre")


def test_a_player_is_summoned_only_by_their_party(tower, sure):
    ann, bob = wizard(tower), tower.player("Bob", at="hall")
    ann.do("cast summon bob")
    assert bob.body.room_key == "test:hall"
    parties.follow(bob.body, ann.body)
    bob.body.live.in_party = True
    ann.do("cast summon bob")
    assert bob.body.room_key == "test:lawn"


def test_charm_is_bounded_by_level_number_and_time(tower, sure):
    ann = wizard(tower, level=9)
    guard, first, second = (tower.mob(key, "lawn") for key in ("guard", "ogre", "ogre"))
    for mob in (guard, first, second):
        invoke("charm person", 25, ann.body, mob.body)
    assert ann.body.followers == [first.body]
    place(guard.body, tower.room("hall"))
    tower.rounds(125)
    assert ann.body.followers == []
    assert not first.body.has(Affect.CHARM)


def test_servants_are_bounded_in_number_level_and_time(tower, sure):
    ann = wizard(tower, level=5)
    for _ in range(2):
        corpse_on_the_lawn(tower, ann)
        ann.do("cast animate")
    assert [(each.level, each.live.bond) for each in ann.body.followers] == [(4, Bond.RAISED)]
    assert [item.name for item in ann.body.room.items] == ["a leather cap", "the corpse of a goat"]
    tower.rounds(405)
    assert ann.body.room.people == [ann.body]


def test_a_players_corpse_cannot_be_used(tower, sure):
    ann, bob = wizard(tower, at="temple"), tower.player("Bob", level=9, carrying="dagger")
    combat.wound(bob.body, 9999, None)
    assert "monster's corpse" in ann.do("cast animate corpse")
    assert [item.proto.owner for item in ann.body.room.items] == ["Bob"]


def test_elves_resist_sleep(build_town, sure):
    town = build_town(TOWER)
    ogre, slept = town.mob("ogre", "lawn"), {}
    for race in ("elf", "human"):
        victim, slept[race] = town.player(race.title(), race=race, at="lawn").body, 0
        for _ in range(30):
            place(victim, victim.room)
            invoke("sleep", 20, ogre.body, victim)
            slept[race] += effects.cure(victim, Affect.SLEEP)
    assert slept["elf"] < 12 < slept["human"]


def test_knock_opens_both_sides_but_no_pickproof_lock(tower, sure):
    ann = wizard(tower, "magic_user")
    ann.do("cast knock")
    assert not tower.room("vault").is_closed(Direction.WEST)
    ann.do("north"), ann.do("cast knock east")
    assert tower.room("hall").is_closed(Direction.EAST)


def test_a_potion_works_all_its_spells_on_the_drinker(tower):
    ann = wizard(tower, "warrior", carrying="potion")
    ann.body.hp = 5
    ann.do("quaff potion")
    assert ann.body.hp > 5 and ann.inventory == []
    assert "AC -20" in ann.do("affects")


def test_a_scroll_stops_when_its_target_is_dead(tower):
    ann = wizard(tower, "warrior", carrying="scroll")
    first, second = tower.mob("goat", "lawn"), tower.mob("goat", "lawn")
    ann.do("recite scroll")
    assert ann.inventory == ["a scroll"]
    ann.do("recite scroll goat")
    assert (first.body, second.body.hp, ann.inventory) == (None, 8, [])


@pytest.mark.parametrize(("line", "hit", "left"), [("zap wand ogre", 1, 0), ("use staff", 2, 1)])
def test_a_wand_takes_one_and_a_staff_the_room(tower, line, hit, left):
    ann = wizard(tower, "warrior", carrying=line.split()[1])
    ogres = [tower.mob("ogre", "lawn") for _ in range(2)]
    ann.do(line)
    assert sum(each.body.hp < 5000 for each in ogres) == hit
    assert ann.body.inventory[0].value("charges") == left
    assert ("no charges" in ann.do(line)) == (not left)


def test_spells_lists_what_is_known_and_what_comes_next(tower):
    shown = wizard(tower, "cleric", 1).do("spells")
    assert "cure light" in shown and "%" in shown and "At level 2" in shown
    assert "sanctuary" not in shown


def test_a_wrong_spell_name_in_toml_gets_a_suggestion(build_town):
    with pytest.raises(FileError, match='Did you mean "cure light"'):
        build_town('[objects.p]\nname = "p"\ntype = "potion"\nvalues = { spell = "cure_lite" }')


@pytest.mark.parametrize("name", CASTERS)
def test_a_casting_mob_spends_its_mana_on_its_foe(tower, name):
    ann, mob = wizard(tower, "warrior", 1), tower.mob(name, "lawn")
    ann.do("kill monster")
    lowest, worst = 100, 0
    for _ in range(25):
        hp = ann.body.hp
        tower.rounds(1)
        lowest, worst = min(lowest, mob.body.mana), max(worst, hp - ann.body.hp)
    assert 0 <= lowest < 100 and worst > 6


def test_a_healer_tends_only_beginners(tower):
    novice, veteran = wizard(tower, level=2), wizard(tower, name="Bob")
    tower.mob("nurse", "lawn")
    for each in (novice, veteran):
        effects.poison(each.body, 9)
    tower.rounds(4)
    assert [each.body.has(Affect.POISON) for each in (novice, veteran)] == [False, True]
    novice.body.hp = 1
    tower.rounds(4)
    assert "wounds draw together" in novice.heard()
