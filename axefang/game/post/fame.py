"""The hall of fame."""

from msgspec import Struct

from axefang.game.model.terms import Class
from axefang.game.model.views import TableView
from axefang.game.post.news import Book, First
from axefang.game.post.notes import day_of
from axefang.text import Role, Span, styled

PLACES = 10
FIRSTS_SHOWN = 5


class Standing(Struct):
    name: str
    level: int
    class_: Class
    exp: int


class Fame(Struct):
    mortals: list[Standing]  # the best first
    gods: list[str]


def latest_firsts(book: Book) -> list[First]:
    return list(reversed(book.firsts.values()))[:FIRSTS_SHOWN]


def fame_views(fame: Fame, book: Book) -> list[TableView]:
    digits = max((len(f"{each.exp:,}") for each in fame.mortals), default=0)
    rows = [
        [
            styled(Span(f"{place:>2} ", Role.DIM), Span(each.name, Role.PLAYER)),
            styled(f"{each.level:>3}", role=Role.VALUE),
            styled(each.class_.label),
            styled(f"{each.exp:>{max(3, digits)},}", role=Role.GOLD),
        ]
        for place, each in enumerate(fame.mortals, 1)
    ]
    gods = styled(Span("Gods: ", Role.LABEL), ", ".join(fame.gods)) if fame.gods else ()
    headings = ["   Name", "Lvl", "Class", "Exp".rjust(digits)] if rows else []
    nobody = [[styled("No mortal has been measured yet.")]]
    views = [TableView("Hall of Fame", rows or nobody, headings, gods)]
    if firsts := [
        [
            styled(day_of(each.at), role=Role.LABEL),
            styled(Span(each.name, Role.PLAYER), f" was first to {each.deed}."),
        ]
        for each in latest_firsts(book)
    ]:
        views.append(TableView("Firsts", firsts))
    return views
