"""The tables that `duel`, `duel watch` and `ladder` show."""

from axefang.game.core.reader_words import mark
from axefang.game.duels import ladder, records
from axefang.game.duels.ladder import Standing
from axefang.game.duels.rivals import RIVALS
from axefang.game.duels.tickets import DUELS_A_DAY, LEVELS_DOWN, objection_to_duel, standing_today
from axefang.game.gods.bans import ban_on
from axefang.game.model.character import Character
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.players.identity import identity
from axefang.game.post.notes import day_of
from axefang.game.post.suggestions import Suggestion, suggests
from axefang.text import Role, Text, styled

_MOST_RANKED = 20
_MOST_SUGGESTED = 8

_HEADINGS = ["Name", "Lv", "Rating", ""]
_MARKED = "* The game's own. "


def _row(viewer: Character, standing: Standing, remark: str) -> list[Text]:
    role = Role.MOB if standing.is_written else Role.PLAYER
    return [
        styled(
            standing.name + mark(viewer, "*", ", the game's own") * standing.is_written, role=role
        ),
        styled(str(standing.level)),
        styled(str(standing.rating), role=Role.VALUE),
        styled(remark, role=Role.DIM),
    ]


def _record(viewer: Character, standing: Standing) -> str:
    form = "" if standing.is_written else mark(viewer, "{}-{}", "won {}, lost {}")
    return form.format(standing.wins, standing.losses)


def _commands(standings: list[Standing]) -> list[list[str]]:
    return [[f"duel {each.name}", f"finger {each.name}"] for each in standings]


def ladder_view(actor: Character) -> TableView:
    ranked = ladder.top(_MOST_RANKED)
    rows = [
        [styled(str(place)), *_row(actor, it, _record(actor, it))]
        for place, it in enumerate(ranked, 1)
    ]
    mine = ladder.standing_of(identity(actor))
    footer = mark(actor, _MARKED, "")
    footer += f"You stand at {mine.rating}. For a fight: duel" if mine else ""
    headings = ["", *_HEADINGS[:-1], "W-L"]
    return TableView("The ladder", rows, headings, styled(footer.strip()), _commands(ranked))


def fair_fights(actor: Character) -> list[Standing]:
    """Those whom it may fight now: revenges, and then the nearest in level."""
    mine = standing_today(actor)
    levels = range(max(ladder.LOWEST_LEVEL, mine.level - LEVELS_DOWN), mine.level + LEVELS_DOWN + 1)
    near = [each for level in levels for each in ladder.of_level(level, _MOST_SUGGESTED)]
    near += [ladder.written_standing(each) for each in RIVALS.values() if each.level in levels]
    near += filter(None, map(ladder.standing_of, mine.revenges))
    fit = {it.who: it for it in near if it.owner != mine.owner and not objection_to_duel(mine, it)}

    def remoteness(other: Standing) -> tuple[bool, int, bool]:
        return other.who not in mine.revenges, abs(other.level - mine.level), other.is_written

    return sorted(fit.values(), key=remoteness)[:_MOST_SUGGESTED]


def fights_view(actor: Character) -> TableView:
    mine, fights = standing_today(actor), fair_fights(actor)
    rows = [_row(actor, it, "revenge" if it.who in mine.revenges else it.guild) for it in fights]
    advice = f"duel {fights[0].name.split()[-1]}" if fights else "duel me"
    footer = mark(actor, _MARKED, "") * any(each.is_written for each in fights)
    footer += f"Try: {advice}. For your own defence: tactics"
    title = f"Duels left today: {DUELS_A_DAY - mine.used}"
    headings = _HEADINGS if rows else []
    return TableView(title, rows, headings, styled(footer, role=Role.HINT), _commands(fights))


@suggests
def _suggest_duel(character: Character) -> Suggestion | None:
    """It reads only the revenges and the written rivals, so that a login stays quick."""
    if character.level < ladder.LOWEST_LEVEL or not world().settings.duels:
        return None
    mine = standing_today(character)
    for other in filter(None, map(ladder.standing_of, reversed(mine.revenges))):
        if not (objection_to_duel(mine, other) or ban_on(other.name)):
            return Suggestion(f"duel {other.name}", "A free rematch.", 5)
    written = map(ladder.written_standing, RIVALS.values())
    fit = [it for it in written if it.level <= mine.level and not objection_to_duel(mine, it)]
    if best := max(fit, key=lambda each: each.level, default=None):
        return Suggestion("duel", f"Beat {best.name}.")
    return None


def records_view(actor: Character) -> TableView:
    rows = [
        [
            styled(str(number), role=Role.COMMAND),
            styled(day_of(each.result.at), role=Role.DIM),
            styled(records.summary(each.result, each.is_attacker)),
        ]
        for number, each in enumerate(records.records_of(identity(actor)), 1)
    ]
    footer = "To see one again: duel watch 1" if rows else "You have fought none. Try: duel"
    commands = [[f"duel watch {number}"] for number in range(1, len(rows) + 1)]
    return TableView("Your latest duels", rows, [], styled(footer, role=Role.HINT), commands)
