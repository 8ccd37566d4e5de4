"""How a player stands in the world."""

from axefang.game.args import Args
from axefang.game.combat import armor_class, damage_bonus, hit_bonus
from axefang.game.events import send
from axefang.game.experience import exp_needed
from axefang.game.interpreter import command
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.terms import Apply, Position
from axefang.game.peoples import ABILITIES
from axefang.game.senses import sees
from axefang.game.views import ScoreView, TableView
from axefang.text import Role, counted, styled


@command("score", position=Position.DEAD)
def score(actor: Character, args: Args) -> None:
    """score: see your level, health, abilities and gold."""
    assert actor.player
    kind = f"{actor.player.race.label} {actor.player.class_.label}"
    pools = [
        ("Hit points", f"{actor.hp}/{actor.max_hp}"),
        ("Mana", f"{actor.mana}/{actor.max_mana}"),
        ("Moves", f"{actor.moves}/{actor.max_moves}"),
        ("Experience", f"{actor.exp:,}"),
        ("Next level", f"{exp_needed(actor):,}"),
    ]
    abilities = [(Apply(each).name, str(actor.ability(each))) for each in ABILITIES]
    figures = [
        ("Armour class", str(armor_class(actor))),
        ("To hit", f"{hit_bonus(actor):+}"),
        ("To damage", f"{damage_bonus(actor):+}"),
        ("Alignment", str(actor.alignment)),
        ("Gold", f"{actor.gold:,}"),
    ]
    notes = [styled("You are a god, with 99% in every skill.")] if actor.is_god else []
    title = f"{actor.name}, level {actor.level} {kind}"
    send(actor, ScoreView(title, [pools, abilities, figures], notes))


@command("who", position=Position.DEAD)
def who(actor: Character, args: Args) -> None:
    """who: list the players in the world."""
    rows = [
        [
            styled(str(other.level)),
            styled("god" if other.is_god else other.player.class_.label),
            styled(other.name, role=Role.PLAYER),
            styled(other.room.name),
        ]
        for other in sorted(realm().players, key=lambda each: -each.level)
        if other.player and sees(actor, other)
    ]
    headings = ["Level", "Class", "Name", "Where"]
    send(actor, TableView("In the world", rows, headings, styled(counted(len(rows), "player"))))
