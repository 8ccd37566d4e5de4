from axefang.files.world.export import world_texts
from axefang.files.world.source import parse_world
from axefang.sysop.world_checks import world_problems
from tests.support.town import proving_ground

OGRE = """
[mobs.ogre]
name = "an ogre"
hp = 5000
acts = ["spec", "sentinel"]
behaviour = ["sweep", "wind_up"]
"""


def test_each_behaviour_keeps_its_own_time(build_town):
    town = build_town(OGRE)
    ann = town.player("Ann", level=20)
    town.mob("ogre")
    heard = ann.do("kill ogre")
    town.rounds(2)
    heard += ann.heard()
    assert heard.count("on all sides") == 1 and heard.count("very large blow") == 1


def test_a_list_is_exported_and_checked_name_by_name():
    world = proving_ground(OGRE.replace("wind_up", "wind_op"))
    assert parse_world(world_texts(world)).mobs == world.mobs
    unknown = [each for each in map(str, world_problems(world)) if "no behaviour" in each]
    assert len(unknown) == 1 and "wind_op" in unknown[0]
