"""An area with triggers, built through the editors alone on a real terminal, and then played."""

from axefang.share.lifecycle import opened
from axefang.sysop.players import promote


def build(god, *script):
    """Each string is some answers with | between them."""
    god.do("|".join(script).replace("|", "\r"), "Saved:")
    god.ready()


def test_the_mill_is_built_in_the_editors_and_played_by_a_mortal(board):
    board.settings(round_seconds=0.2)
    board.add("Odin"), board.add("Ann", level=3)
    with opened(board.game) as hub:
        promote(hub, "Odin", sysop=True)
    god = board.pty(1).log_in("Odin")

    build(god, "buildarea new|name|The Mill|open|y|first room|The Milling Floor|save")
    god.do("goto milling floor", "The Milling Floor")
    build(god, "dig down The Wheel Pit")
    build(god, "buildroom wheel pit|room description|The wheel has stopped.@y|save")
    build(god, "buildobj new|name|a brass ring||wear flags|take finger|save")
    build(god, "buildmob new|name|a mill hand|save")
    build(
        god,
        "buildmob new|name|the ghost|level|3|suggest|y|act flag|sentinel|triggers",
        "new speech cog|say Just so, {actor}.|give ring|set answered|if not flag answered|",
        "new health 50|say To me, lads!|load mill hand|5||2||||save",
    )
    build(
        god,
        "buildroom here|room description|A lever stands beside a trapdoor.@y",
        "exits|down|n|n|n|closed locked pickproof|n|loads|new|mob|ghost|||",
        "triggers|new command pull lever, push lever",
        "echo Something gives way under the boards.|wait 2|open down|||save",
    )

    ann = board.pty(2).log_in("Ann")
    god.do("trans Ann", "You move Ann")
    ann.expect("A lever stands")
    ann.do("open down", "locked")
    ann.do("say cog", "Just so, Ann.")
    ann.do("wear ring", "You wear a brass ring")
    ann.do("pull lever", "Something gives way")
    ann.expect("opens")
    ann.do("down", "The wheel has stopped.")
    ann.do("up\rsay cog\rinventory", "carrying")
    assert ann.text.count("Just so") == 1
    god.do("set ghost hp 14", "14")
    ann.do("kill ghost", "To me, lads!")
    god.do("look", "(x2)")
