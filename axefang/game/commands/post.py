"""Mail, the notice boards, the news and the hall of fame."""

from axefang.game.core.messages import Refusal, send, tell
from axefang.game.gods.authority import audit
from axefang.game.model.character import Character
from axefang.game.model.events import Open
from axefang.game.model.terms import Position
from axefang.game.model.views import TableView
from axefang.game.model.workshops import is_limited
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.game.post.boards import BOARDS, boards, is_new_to, pin, require_town, take_down
from axefang.game.post.digest import recap
from axefang.game.post.mail import keep_letters, letters_of
from axefang.game.post.news import SCREENFUL, book, news_view
from axefang.game.post.notes import Note, address_of, numbered
from axefang.text import Role, styled


@command("mail", position=Position.SLEEPING, short="mai", speech=False, verbatim=True)
def mail(actor: Character, args: Args) -> None:
    """mail [number | name [words]]: list your letters, read one, or write to any character.

    mail 2 reads a letter, and mail read the oldest unread one. mail bob See you at noon sends
    one line; mail bob alone lets you write several. Also: mail reply 2 [words], mail delete 2.
    For someone whose name is one of these words: mail to <name>. To enclose something: parcel
    """
    letters = letters_of(actor)
    if not args:
        _list_letters(actor, letters)
    elif args.skip("delete"):
        letters.remove(letter := _letter(letters, args.number()))
        keep_letters(actor, letters)
        tell(actor, f"You tear up letter {letter.number}, from {letter.author}.")
    elif args.skip("reply"):
        letter = _letter(letters, args.number())
        if not letter.address:
            raise Refusal(f"{letter.author} takes no replies.")
        send(actor, Open("mail reply", " ".join([letter.author, letter.address, *args.words])))
    elif args.skip("read") or args.peek().isdecimal():
        unread = (each.number for each in letters if each.unread)
        _read_letter(actor, letters, args.number() if args else next(unread, None))
    else:
        args.skip("to", "send")
        send(actor, Open("mail", args.rest()))


def _list_letters(actor: Character, letters: list[Note]) -> None:
    if not letters:
        tell(actor, "You have no letters. To write one: mail <name>")
        return
    footer = f"To read one: mail {letters[-1].number}. To write one: mail <name>"
    rows = [letter.row(letter.unread) for letter in letters]
    commands = [[f"mail {letter.number}"] for letter in letters]
    send(actor, TableView("Mail", rows, [], styled(footer, role=Role.HINT), commands))


def _letter(letters: list[Note], number: int | None) -> Note:
    if letter := numbered(letters, number):
        return letter
    raise Refusal("Which letter? For their numbers, try: mail")


def _read_letter(actor: Character, letters: list[Note], number: int | None) -> None:
    letter = _letter(letters, number)
    reply = f"mail reply {number}, or " if letter.address else ""
    letter.show(actor, "Letter", f"Next: {reply}mail delete {number}")
    if letter.unread:
        letter.unread = False
        keep_letters(actor, letters)


@command("board", short="boa", speech=False)
def board(actor: Character, args: Args) -> None:
    """board [trade | number]: list the notices on a town's board, or read one.

    There is a general board and a trade board, and every town has both. See also: post, unpost
    """
    require_town(actor)
    name = _board_named(args)
    args.skip("read")
    if args:
        _notice(actor, args).show(actor, "Notice")
        return
    town = boards()
    notices = town.seen_by(actor, name)
    rows = [notice.row(is_new_to(actor, notice)) for notice in notices]
    advice = [f"To read one: board {notices[-1].number}."] if notices else []
    advice.append("To add one: post." if name == BOARDS[0] else f"To add one: post {name}.")
    advice += [
        f"Also: board {other} ({len(town.seen_by(actor, other))})"
        for other in BOARDS
        if other != name
    ]
    footer = styled(" ".join(advice), role=Role.HINT)
    empty = [[styled("There is nothing on it but pins.")]]
    commands = [[f"board {notice.number}"] for notice in notices]
    send(actor, TableView(f"The {name} board", rows or empty, [], footer, commands))


@command("post", in_full=True, short="pos", speech=True, verbatim=True)
def post(actor: Character, args: Args) -> None:
    """post [trade] [words]: pin a notice to a town's board. With no words, write several lines."""
    name = _board_named(args)
    if args:
        pin(actor, name, [args.rest()])
    else:
        send(actor, Open("post", name))


@command("unpost", in_full=True, short="unp", speech=False)
def unpost(actor: Character, args: Args) -> None:
    """unpost <number>: take down a notice of your own. A god can take down anyone's."""
    require_town(actor)
    notice = _notice(actor, args)
    if notice.address != address_of(actor):
        if not actor.is_god or is_limited(actor):
            raise Refusal(f"That notice is {notice.author}'s.")
        audit(actor, f"unpost {notice.number}, by {notice.author}: {' '.join(notice.lines)}")
    take_down(notice)
    tell(actor, f"You take down notice {notice.number}, by {notice.author}.")


def _board_named(args: Args) -> str:
    return args.word().casefold() if args.peek() in BOARDS else BOARDS[0]


def _notice(actor: Character, args: Args) -> Note:
    town = boards()
    notices = (notice for name in BOARDS for notice in town.seen_by(actor, name))
    if notice := numbered(notices, args.number()):
        return notice
    raise Refusal("Which notice? For their numbers, try: board")


@command("news", "chronicle", position=Position.SLEEPING, short="ne ch", speech=False)
def news(actor: Character, args: Args) -> None:
    """news [all]: read the chronicle of levels, named foes slain, deaths, quests and new gods."""
    entries = book().entries
    shown = entries if args.skip("all") else entries[-SCREENFUL:]
    footer = "For older news: news all" if len(shown) < len(entries) else ""
    send(actor, news_view(shown, footer))


@command("recap", position=Position.SLEEPING, speech=False)
def show_recap(actor: Character, args: Args) -> None:
    """recap: see all that happened to you between your last call and this one."""
    if not (view := recap(actor)):
        raise Refusal("Nothing happened to you while you were away.")
    send(actor, view)


@command("fame", position=Position.SLEEPING, short="fa", speech=False)
def fame(actor: Character, args: Args) -> None:
    """fame: see the hall of fame: the greatest mortals, the gods, and who did what first."""
    send(actor, Open("fame"))
