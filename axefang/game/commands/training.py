"""Learning spells and skills."""

from axefang.game.characters.proficiency import (
    MASTERY,
    Art,
    _master_near,
    all_arts,
    curriculum,
    improve,
    knows,
    learned,
    lesson,
    proficiency,
    worth_practising,
)
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, hint, send, tell
from axefang.game.model.character import Character, Player
from axefang.game.model.ruleset import is_modern
from axefang.game.model.views import TableView
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.players.art import show_art
from axefang.game.skills.table import TIMINGS, seconds_to_wait
from axefang.text import Role, Span, Text, counted, styled


@command("practice", "practise", short="pr", speech=False, guided=True, hints="train learn study")
def practice(actor: Character, args: Args) -> None:
    """practice [skill, spell or all]: list what you know, or improve it with your guild's master.

    Each level brings practices. A lesson costs one and no gold, and the clever learn more from
    it. `practice all` spends them where they do most good.
    """
    player = _pupil(actor)
    if not args:
        _list_known(actor, player)
        return
    art = None if args.skip("all", "everything") else _art_named(actor, player, args.rest())
    master = _master_here(actor, player)
    if not player.practices:
        raise Refusal("You have no practices left. Each level brings more.")
    if art and learned(actor, art.name) >= MASTERY:
        raise Refusal(f"There is no more that anyone can teach you of {art.name}.")
    taught = [_take_lesson(actor, player, art)] if art else _spend_all(actor, player)
    act("{actor} {give} {target} a lesson.", actor=master, target=actor)
    for name in dict.fromkeys(taught):
        tell(actor, f"You now know {name} to {proficiency(actor, name)}%.", role=Role.GOOD)
    tell(actor, f"You have {counted(player.practices, 'practice')} left.")


@command("skills", short="sk", speech=False, motionless=True)
def skills(actor: Character, args: Args) -> None:
    """skills: list your skills, how to use each, and the levels at which more will come."""
    class_ = _pupil(actor).class_
    rows = [
        [
            styled(str(art.levels.get(class_, "-")).rjust(5)),
            styled(art.name, role=Role.VALUE if knows(actor, art.name) else Role.DIM),
            _percent(actor, art),
            styled(_usage(art), _wait(actor, art)),
        ]
        for art in _open_to(actor)
        if art.kind == "skill"
    ]
    more = ". To improve it: practice" if worth_practising(actor) else ""
    footer = styled(f"To read about one, try: help <skill>{more}", role=Role.HINT)
    send(actor, TableView("Skills", rows, ["Level", "Skill", "Known", "Use"], footer))


@hooks.levelled.listen_at("skills")
def _announce_new_arts(character: Character) -> None:
    class_ = _pupil(character).class_
    for art in curriculum(class_, is_modern()):
        if art.levels[class_] == character.level:
            news = Span(f"New {art.kind}: {art.name}. ", Role.GOOD)
            tell(character, news, _introduction(art))
    if worth_practising(character):
        hint(character, "level", "Levels bring lessons at your guild. To see them, type: practice")


def _introduction(art: Art) -> Text:
    if art.kind == "spell":
        return styled("Try: ", _usage(art))
    summary = " ".join(art.help.partition("\n\n")[0].split())
    if art.passive:
        return styled(summary, " It works by itself.")
    return styled("Type ", _usage(art), " - ", summary.partition(": ")[2])


def _pupil(actor: Character) -> Player:
    if not actor.player:
        raise Refusal("No guild would have you.")
    return actor.player


def _open_to(actor: Character) -> list[Art]:
    if actor.is_god:
        return sorted(all_arts(is_modern()), key=lambda art: art.name)
    return curriculum(_pupil(actor).class_, is_modern())


def _known(actor: Character) -> list[Art]:
    return [art for art in _open_to(actor) if knows(actor, art.name)]


def _list_known(actor: Character, player: Player) -> None:
    cells = [[styled(art.name), _percent(actor, art)] for art in _known(actor)]
    across = 2 if len(cells) > 12 else 1
    rows = [
        [cell for pair in cells[first : first + across] for cell in pair]
        for first in range(0, len(cells), across)
    ]
    footer = f"You have {counted(player.practices, 'practice')} left."
    if worth_practising(actor):
        lead = "Try" if _master_near(actor, player.class_) else "At your guild"
        footer += f" {lead}: practice all or practice <name>"
    show_art(actor, "practice")
    send(actor, TableView("What you know", rows, footer=styled(footer, role=Role.HINT)))


def _art_named(actor: Character, player: Player, text: str) -> Art:
    words = text.casefold().replace("'", " ").replace('"', " ").split()
    typed = " ".join(words)
    fitting = [art for art in _open_to(actor) if answers_to(art.name, words)]
    if not fitting:
        raise Refusal("Your guild teaches nothing by that name. For the list, try: practice")
    art = max(
        fitting,
        key=lambda art: (art.name == typed, knows(actor, art.name), art.name.startswith(typed)),
    )
    if not knows(actor, art.name):
        raise Refusal(f"You learn {art.name} at level {art.levels[player.class_]}.")
    return art


def _master_here(actor: Character, player: Player) -> Character:
    if master := _master_near(actor, player.class_):
        return master
    raise Refusal(f"Only the master of the {player.class_.label}'s guild can teach you.")


def _take_lesson(actor: Character, player: Player, art: Art) -> str:
    player.practices -= 1
    improve(actor, art.name, lesson(actor))
    return art.name


def _spend_all(actor: Character, player: Player) -> list[str]:
    """Spend every practice: combat abilities first, then the least known, then the newest."""
    taught: list[str] = []
    while wanting := worth_practising(actor):
        art = min(reversed(wanting), key=lambda art: (art.sideline, learned(actor, art.name)))
        taught.append(_take_lesson(actor, player, art))
    if not taught:
        raise Refusal("Nothing that you know needs a whole lesson. Keep your practices for later.")
    return taught


def _percent(actor: Character, art: Art) -> Text:
    percent = proficiency(actor, art.name)
    return styled(f"{percent:4}%" if percent else "", role=Role.VALUE)


def _usage(art: Art) -> Text:
    if art.passive:
        return styled("works by itself", role=Role.DIM)
    typed = f"cast {art.name}" if art.kind == "spell" else art.help.partition(": ")[0]
    return styled(typed, role=Role.COMMAND)


def _wait(actor: Character, art: Art) -> Text:
    timing = TIMINGS.get(art.name)
    seconds = seconds_to_wait(actor, art.name, timing.cooldown) if timing else 0
    return styled(f" (in {seconds}s)" if seconds else "", role=Role.WARNING)
