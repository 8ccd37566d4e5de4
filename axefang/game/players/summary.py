"""What a call came to, told on leaving."""

from axefang.game.characters.experience import level_progress
from axefang.game.characters.tallies import REBIRTHS, tally_of
from axefang.game.core import hooks
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.world import world
from axefang.text import Role, counted

_MARK = "began with "
_DEEDS = ("kill", "quest", "vault", "death", "rebirth")


def _totals(character: Character) -> dict[str, int]:
    player = character.player
    assert player
    return {
        "level": character.level,
        "experience": character.exp,
        "gold": character.gold + player.bank,
        "kill": player.tallies.get("kills", 0),
        "quest": len(player.quests_done),
        "vault": player.vaults,
        "death": player.tallies.get("deaths", 0),
        "rebirth": tally_of(character, REBIRTHS),
    }


@hooks.entered.listen
def _note_totals(player: Character) -> None:
    if is_modern():
        player.live.marks |= {_MARK + name: n for name, n in _totals(player).items() if n}


def sum_up(player: Character) -> None:
    """Says nothing of a call in which nothing happened."""
    marks = player.live.marks
    if player.is_god or _MARK + "level" not in marks:
        return
    change = {name: n - marks.get(_MARK + name, 0) for name, n in _totals(player).items()}
    if not any(change.values()):
        return
    minutes = counted(max(1, round((world().now - player.live.since) / 60)), "minute")
    deeds = [counted(change[name], name) for name in _DEEDS if change[name] > 0]
    tell(player, f"This call, as measured: {', '.join([minutes, *deeds])}.", role=Role.TITLE)
    if sums := [
        f"{abs(change[name]):,} {name} {'up' if change[name] > 0 else 'down'}"
        for name in ("experience", "gold")
        if change[name] and not change["rebirth"]
    ]:
        tell(player, f"You are {' and '.join(sums)}.")
    verb = "rose to" if change["level"] > 0 else "are"
    way = f"{level_progress(player)}% of the way to {player.level + 1}"
    tell(player, f"You {verb} level {player.level}, and {'are ' * (change['level'] > 0)}{way}.")
