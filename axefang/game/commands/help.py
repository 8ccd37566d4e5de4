from textwrap import wrap

from axefang.game.characters.proficiency import ARTS
from axefang.game.core.messages import send
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.ruleset import is_modern
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import SOCIALS, command, commands_for, rank_of
from axefang.text import Role, styled

_WIDTH = 75


@command("help", "?", position=Position.DEAD, short="h", speech=False, frozen=True)
def help_on(actor: Character, args: Args) -> None:
    """help [topic]: see the main commands, or read about a command, spell, skill, race or class.

    The first few letters are enough. For the other subjects, try: help topics
    """
    send(actor, Open("help", " ".join(args.words)))


@command("commands", position=Position.DEAD, short="co", speech=False)
def commands(actor: Character, args: Args) -> None:
    """commands: list every command that you can use."""
    absent = () if is_modern() else {"talents", *(art.name for art in ARTS.values() if art.modern)}
    names = [entry.name for entry in commands_for(rank_of(actor)) if entry.name not in absent]
    if is_modern():  # where these two socials do more
        names = sorted([*names, "boast", "measure"])
    _show_words(actor, "Commands", names, "For more on one: help <command>. For gestures: socials")


@command("socials", position=Position.DEAD, short="soc", speech=False)
def socials(actor: Character, args: Args) -> None:
    """socials: list the gestures, such as bow and shrug."""
    _show_words(actor, "Socials", sorted(SOCIALS), "Use one alone, or name someone after it.")


def _show_words(actor: Character, title: str, words: list[str], footer: str) -> None:
    rows = [[styled(line, role=Role.COMMAND)] for line in wrap("  ".join(words), _WIDTH)]
    send(actor, TableView(title, rows, footer=styled(footer, role=Role.HINT)))
