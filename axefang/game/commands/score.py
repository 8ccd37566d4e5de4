"""The score and who commands. Glamours change only what is shown, never the real stats."""

from axefang.game.characters.experience import exp_needed
from axefang.game.community import seat
from axefang.game.core.clock import HOUR_ROUNDS
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import send
from axefang.game.core.senses import knows_of
from axefang.game.fighting.combat import armor_class, damage_bonus, hit_bonus
from axefang.game.items.encumbrance import weight_carried, weight_limit
from axefang.game.items.heavy_armor import penalty_note, spell_penalty
from axefang.game.model.character import Character, Player
from axefang.game.model.room import realm
from axefang.game.model.terms import Apply, Class, Position, Sex
from axefang.game.model.traits import ABILITIES
from axefang.game.model.views import ScoreView, TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.players.art import show_art
from axefang.game.players.identity import identity
from axefang.game.talents.choosing import levels_due, talents_of
from axefang.text import Role, Text, counted, plain, styled

YEAR_HOURS = 360 * 24

_GLAMOURS = {
    Apply.SEX: "sex",
    Apply.CLASS: "class",
    Apply.LEVEL: "level",
    Apply.GOLD: "gold",
    Apply.EXP: "experience",
}
# Each row is a minimum value and its label.
_HUNGER = ((24, "well fed"), (1, "peckish"), (0, "hungry"))
_THIRST = ((24, "quenched"), (1, "dry"), (0, "thirsty"))
_WHO_WIDTH = 76


@command(
    "score",
    position=Position.DEAD,
    short="sc",
    speech=False,
    hints="stats status character health hp xp level gold money",
)
def score(actor: Character, args: Args) -> None:
    """score: see your level, health, abilities, wealth and state.

    A lower armour class is better. Next level is the experience that you still need.
    """
    player = actor.player
    assert player
    seconds = player.seconds_played + max(0, world().now - actor.live.since)
    means = [
        ("Hit points", f"{actor.hp}/{actor.max_hp}"),
        ("Mana", f"{actor.mana}/{actor.max_mana}"),
        ("Moves", f"{actor.moves}/{actor.max_moves}"),
        ("Experience", f"{max(0, actor.exp + actor.bonus(Apply.EXP)):,}"),
        ("Next level", "none" if actor.is_god else f"{exp_needed(actor):,}"),
        ("Practices", str(player.practices)),
        ("Gold", f"{max(0, actor.gold + actor.bonus(Apply.GOLD)):,}"),
        ("In bank", f"{player.bank:,}"),
    ]
    person = [
        *((each.name, str(actor.ability(each))) for each in ABILITIES),
        ("Sex", "neither" if actor.seeming_sex is Sex.NEUTER else actor.seeming_sex.label),
        ("Age", str(max(1, player.starting_age + _years(seconds) + actor.bonus(Apply.AGE)))),
        ("Hours played", f"{seconds / 3600:,.1f}"),
    ]
    state = [
        ("Armour class", str(armor_class(actor))),
        ("To hit", f"{hit_bonus(actor):+}"),
        ("To damage", f"{damage_bonus(actor):+}"),
        ("Alignment", _alignment(actor)),
        ("Carrying", f"{weight_carried(actor):,}/{weight_limit(actor):,}"),
        ("State", (Position.FIGHTING if actor.foe else actor.position).label.split()[-1]),
        ("Food", _band(_HUNGER, player.food)),
        ("Drink", _band(_THIRST, player.drink)),
    ]
    kind = f"{player.race.label} {_seeming_class(actor, player).label}"
    title = f"{actor.name}, level {actor.power} {kind}"
    show_art(actor, "score")
    send(actor, ScoreView(title, [means, person, state], _notes(actor, player)))


@command("who", position=Position.DEAD, short="wh", speech=False)
def who(actor: Character, args: Args) -> None:
    """who: list the players in the world."""
    others = [each for each in realm().players if knows_of(actor, each)]
    others.sort(key=lambda each: (-each.power, each.name))
    reeve = seat.current_seat().holder if seat.is_open() else ""
    rows = [_who_row(actor, other, other.player, reeve) for other in others if other.player]
    headings = ["Level", "Class", "Name", "Where"]
    taken = sum(
        2 + max(len(heading), *(len(plain(cell)) for cell in column))
        for heading, column in zip(headings, zip(*rows, strict=True), strict=False)
    )
    for row, other in zip(rows, others, strict=True):
        row.append(styled(other.room.name[: _WHO_WIDTH - taken]))
    show_art(actor, "who")
    send(actor, TableView("In the world", rows, headings, styled(counted(len(rows), "player"))))


def _who_row(viewer: Character, character: Character, player: Player, reeve: str) -> list[Text]:
    name = styled(character.name, role=Role.PLAYER)
    if identity(character) == reeve:
        name = styled(f"{seat.TITLE} ", name)
    return [
        styled(str(character.power)),
        styled("god" if character.is_god else _seeming_class(character, player).label),
        styled(name, f" {player.title}".rstrip() if heeds(viewer, character) else ""),
    ]


def _seeming_class(character: Character, player: Player) -> Class:
    return Class.numbered((player.class_.number + character.bonus(Apply.CLASS)) % len(Class))


def _years(seconds: float) -> int:
    return int(seconds / (YEAR_HOURS * HOUR_ROUNDS * world().settings.round_seconds))


def _alignment(character: Character) -> str:
    word = "good" if character.is_good else "evil" if character.is_evil else "neutral"
    return f"{word} {character.alignment}"


def _band(bands: tuple[tuple[int, str], ...], value: int) -> str:
    return next(words for least, words in bands if max(0, value) >= least)


def _notes(character: Character, player: Player) -> list[Text]:
    glamours = ", ".join(name for apply, name in _GLAMOURS.items() if character.bonus(apply))
    talents = ", ".join(each.name for each in talents_of(character))
    notes = {
        f"Talents: {talents}.": talents,
        "You have a talent to choose. Type: talents": levels_due(character),
        f"You are known as {character.name} {player.title}".rstrip(".") + ".": player.title,
        "You are a god, with 99% in every skill.": character.is_god,
        f"Under a glamour: {glamours}.": glamours,
        f"The inn holds gear of yours against {player.debt:,} gold. See: bill": player.debt,
        penalty_note(character): spell_penalty(character),
        "You have been drinking.": player.drunk > 0,
    }
    return [styled(words) for words, holds in notes.items() if holds]
