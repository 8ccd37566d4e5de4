from msgspec.structs import replace

from axefang.game.core.messages import Refusal, send, tell
from axefang.game.core.speech import log_chat
from axefang.game.duels.lists import records_view
from axefang.game.duels.tactics import LONGEST_CRY, LONGEST_GUARD, STYLES, TACTICS, Style, Tactics
from axefang.game.duels.tickets import require_duels
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.prototypes import Answer
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command, objection_by_decree
from axefang.game.post.notes import printable
from axefang.text import Role, styled


@command("duel", speech=False, triggers=False, hints="challenge arena spar revenge")
def _duel(actor: Character, args: Args) -> None:
    """duel [name]: in a town, from level 3, fight a copy of anyone, here or not.

    Alone, it lists fair fights. You have three a day, each rival once, at most three levels down.
    Nobody dies or loses gear: you stake rating, and a tenth at most of the gold that you carry.
    Hanging up is a loss. Whoever you fight is owed a free revenge.

    Use your skills and spells as ever, and answer the copy's moves: see help answers. At an
    opening, choose a stroke. Its guard repeats, so watch it. 1 swipe catches a sidestep, 2 thrust
    an interrupt, and 3 heave a brace. Your pack stays outside, and healing is slight.

    duel me practises on your own defence, for nothing. duel log lists your latest duels, and
    duel watch [number] shows one again. See also: tactics, ladder
    """
    require_duels(actor)
    if args.peek_all() == ["log"]:
        send(actor, records_view(actor))
    elif args.peek() == "watch":
        args.word()
        number = args.number()
        if args or actor.foe:
            raise args.misuse if args else Refusal("You have a fight of your own to watch.")
        send(actor, Open("duel watch", str(1 if number is None else number)))
    else:
        if len(args.peek_all()) > 1:
            args.skip("with")  # which also reaches a character named Log or Watch
        send(actor, Open("duel", " ".join(args.words)))


@command("ladder", position=Position.SLEEPING, speech=False, hints="rating ratings rivals")
def _ladder(actor: Character, args: Args) -> None:
    """ladder: rank the duellists. Those with a star are the game's own. See: help duel"""
    if not world().settings.duels:
        raise Refusal("There is no duelling on this board.")
    send(actor, Open("ladder"))


@command("tactics", position=Position.SLEEPING, speech=False, triggers=False, hints="defence")
def _tactics(actor: Character, args: Args) -> None:
    """tactics [style | guard <answers> | cry <words>]: set how your copy fights its duels.

    The style is fury, patience or guile. The guard is up to four answers, which the copy gives to
    a challenger's strokes in turn: tactics guard brace interrupt brace. A short guard is soon
    read, and a rival remembers a long one, so change it. The cry is what the copy says first.

    The copy has the gear that you last wore, and your skills and talents. To try it: duel me
    """
    require_duels(actor)
    if args:
        TACTICS.set(actor, _changed(actor, TACTICS.get(actor), args))
    tactics = TACTICS.get(actor)
    rows = [
        ("Style", f"{tactics.style}: {STYLES[tactics.style]}"),
        ("Guard", ", ".join(tactics.guard)),
        ("Cry", tactics.cry or "none"),
    ]
    cells = [[styled(label, role=Role.LABEL), styled(value)] for label, value in rows]
    commands = [[f"tactics {each}" for each in Style], ["tactics guard "], ["tactics cry "]]
    send(actor, TableView("Your copy's tactics", cells, commands=commands))
    if len(set(tactics.guard)) == 1:
        advice = "Anyone can read that guard. Try: tactics guard sidestep brace interrupt"
        tell(actor, advice, role=Role.HINT)


def _changed(actor: Character, tactics: Tactics, args: Args) -> Tactics:
    if args.skip("guard"):
        words = " ".join(args.words).casefold().replace(",", " ").split()
        if not 1 <= len(words) <= LONGEST_GUARD:
            raise Refusal(f"A guard is 1 to {LONGEST_GUARD} of brace, sidestep and interrupt.")
        return replace(tactics, guard=tuple(map(_answer_named, words)))
    if args.skip("cry"):
        if objection := objection_by_decree(actor, "say", False):
            raise Refusal(objection)
        if len(cry := printable(" ".join(args.words))) > LONGEST_CRY:
            raise Refusal(f"A cry is {LONGEST_CRY} letters at most.")
        log_chat(actor, f"tactics cry {cry}")
        return replace(tactics, cry=cry)
    args.skip("style")
    word = " ".join(args.words).casefold()
    if not (style := next((each for each in Style if word and each.startswith(word)), None)):
        styles = " ".join(f"{name.capitalize()} {does}." for name, does in STYLES.items())
        raise Refusal(f"Name a style, a guard or a cry. {styles}")
    return replace(tactics, style=style)


def _answer_named(word: str) -> Answer:
    for digit, answer in enumerate(Answer, 1):
        if word == str(digit) or answer.startswith(word):
            return answer
    raise Refusal(f"A guard is made of brace, sidestep and interrupt, and not {word}.")
