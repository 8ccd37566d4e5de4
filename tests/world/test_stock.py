import pytest

from axefang.game.mobs.behaviours import BEHAVIOURS
from axefang.game.model.terms import GOD_LEVEL, Act, ExitFlag, ItemType, Sector
from axefang.sysop.world_checks import world_problems
from tests.world import craft


def wilds(stock):
    """Every area that has something to fight: all but the home town and the gods' offices."""
    return [area for key, area in stock.areas.items() if key not in ("tooth", "heavens")]


def exits(stock):
    return [(room, way, exit) for room in stock.rooms.values() for way, exit in room.exits.items()]


@pytest.mark.parametrize("rule", craft.RULES)
def test_the_rules_of_writing_hold(stock, rule):
    assert list(rule(stock)) == []


def test_check_finds_nothing(stock):
    assert world_problems(stock) == []


def test_the_world_is_large(stock):
    assert len(stock.rooms) >= 750
    assert len(wilds(stock)) >= 15
    assert len(stock.mobs) >= 200
    assert len(stock.objects) >= 250
    assert sum(len(area.quests) for area in stock.areas.values()) >= 20
    assert sum(area.town for area in stock.areas.values()) >= 2


def test_every_level_has_a_choice_of_areas(stock):
    def choices(level):
        return sum(area.levels[0] <= level <= area.levels[1] for area in wilds(stock))

    assert [level for level in range(1, GOD_LEVEL) if choices(level) < 2] == []


def test_every_sector_item_type_exit_flag_and_behaviour_is_used(stock):
    assert {room.sector for room in stock.rooms.values()} == set(Sector)
    assert {obj.type for obj in stock.objects.values()} >= set(ItemType) - {ItemType.UNDEFINED}
    assert {flag for _, _, exit in exits(stock) for flag in exit.flags} == set(ExitFlag)
    special = (mob for mob in stock.mobs.values() if Act.SPEC in mob.acts)
    assert {name for mob in special for name in mob.behaviours} >= set(BEHAVIOURS)


def test_each_area_has_a_named_foe_with_a_behaviour(stock):
    def has_foe(area):
        foes = [stock.mobs[goal.kill] for goal in area.quests["main"].goals if goal.kill]
        return any(foe.behaviour and not foe.name.startswith(("a ", "an ")) for foe in foes)

    assert [area.key for area in wilds(stock) if not has_foe(area)] == []


def test_each_area_has_a_hidden_exit(stock):
    secretive = {room.area for room, _, exit in exits(stock) if exit.hidden}
    assert {area.key for area in wilds(stock)} <= secretive


def test_each_area_says_how_to_get_there(stock):
    assert [a.key for a in wilds(stock) if not (a.directions and a.entry in stock.rooms)] == []


def test_exits_between_areas_are_matched(stock):
    def is_matched(room, way, there):
        return way.opposite in there.exits and there.exits[way.opposite].to == room.key

    borders = [
        (room, way, stock.rooms[exit.to])
        for room, way, exit in exits(stock)
        if exit.to and room.area not in (stock.rooms[exit.to].area, "heavens")
    ]
    assert len(borders) >= 2 * len(wilds(stock))
    assert [border[0].key for border in borders if not is_matched(*border)] == []


def test_no_key_is_of_a_kind_kept_for_gods_and_imports(stock):
    keys = [*stock.areas, *(proto.key for proto in craft.protos(stock))]
    parts = [part for key in keys for part in (key, key.partition(":")[2])]
    assert [part for part in parts if part.startswith(("built-", "legacy:"))] == []
