"""Naming the authors of areas, as their licences ask."""

from axefang.game.core import hooks
from axefang.game.core.messages import send, tell
from axefang.game.model.character import Character
from axefang.game.model.prototypes import AreaProto
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.parsing.area_help import areas_open_to, topic_names
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.text import Role, styled


def _sources(areas: list[AreaProto]) -> str:
    return "; ".join(dict.fromkeys(each for area in areas for each in area.credits))


@hooks.entered.listen
def _name_the_sources(player: Character) -> None:
    if sources := _sources(areas_open_to(player)):
        tell(player, f"With areas from {sources}. See: credits", role=Role.DIM)


@command("credits", position=Position.DEAD, speech=False, motionless=True)
def credits(actor: Character, args: Args) -> None:
    """credits: see who wrote the areas, and which games they come from."""
    areas = areas_open_to(actor)
    if sources := _sources(areas):
        tell(actor, f"Some areas come from these games, and are under their licences: {sources}.")
    rows = [
        [styled(area.name, role=Role.TITLE), styled(", ".join(area.authors)), styled(area.licence)]
        for area in areas
        if area.authors or area.licence
    ]
    topics = {name for area in areas for words in area.help for name in topic_names(words)[:1]}
    footer = styled("They have help on: ", ", ".join(sorted(topics))) if topics else ()
    if rows:
        send(actor, TableView("Credits", rows, ["Area", "Authors", "Licence"], footer))
    elif not sources:
        tell(actor, "Nobody has put their name to any of it.")
