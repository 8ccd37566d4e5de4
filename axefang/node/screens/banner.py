"""The banner for a new level. It comes often, so it is three rows high."""

from collections.abc import Iterator

from axefang.text import Role, Span, Text, styled

_LETTERS = "LEV0123456789"
_FONT = (
    "█  |█▀▀|█ █|█▀█|▄█ |▀▀█|▀▀█|█ █|█▀▀|█▀▀|▀▀█|█▀█|█▀█",
    "█  |█▀ |█ █|█ █| █ |█▀▀| ▀█|▀▀█|▀▀█|█▀█| █ |█▀█|▀▀█",
    "▀▀▀|▀▀▀| ▀ |▀▀▀|▀▀▀|▀▀▀|▀▀▀|  ▀|▀▀▀|▀▀▀| ▀ |▀▀▀|▀▀▀",
)
_WINGS = ("▀▀▀██▄", "  ▀▀██", "     ▀")  # the left one
_WINGED_FROM = 48  # columns


def level_banner(level: str, width: int) -> Iterator[Text]:
    yield ()
    for row, wing in zip(_FONT, _WINGS, strict=True):
        shapes = dict(zip(_LETTERS, row.split("|"), strict=True))
        word, number = (" ".join(shapes[char] for char in each) for each in ("LEVEL", level))
        left, right = (f"  {wing}  ", f"  {wing[::-1]}") if width >= _WINGED_FROM else ("  ", "")
        yield styled(
            Span(left, Role.MOB),
            Span(word, Role.TITLE),
            Span(f"   {number}", Role.VALUE),
            Span(right.rstrip(), Role.MOB),
        )
