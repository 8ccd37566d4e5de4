"""Lays the console out as lines for a screen of any size."""

from collections.abc import Iterable

from blessed import Terminal

from axefang.cli.admin._actions import EVERYWHERE, Action
from axefang.cli.admin._console import Console, Page
from axefang.cli.admin._forms import Field, Form
from axefang.cli.admin._screens import SCREENS

SMALLEST = (60, 18)
_DETAIL_LINES = 5


def _as_text(text: object) -> str:
    """Everything from the game passes here, so that none of it reaches the terminal as a code."""
    return "".join(each if each.isprintable() else "?" for each in str(text).expandtabs(4))


class Drawing:
    def __init__(self, term: Terminal, console: Console, width: int, height: int) -> None:
        self._term, self._console = term, console
        self._width, self._height = max(1, width - 1), height  # the last column may scroll

    def lines(self, is_waiting: bool = False) -> list[str]:
        term, console = self._term, self._console
        if self._width + 1 < SMALLEST[0] or self._height < SMALLEST[1]:
            return self._wrap(["The console needs {}x{}.".format(*SMALLEST)])[: self._height]
        head = [self._tabs(), *self._wrap([" ".join(console.status)])[:3], self._rule()]
        problem = [term.bold_red(each) for each in self._wrap([console.problem])[:4] if each]
        foot = [*problem, self._rule(), *self._command(), *self._keys(is_waiting)]
        room = max(1, self._height - len(head) - len(foot))
        if console.form:
            body = self._form(console.form, room)
        elif console.page:
            body = self._page(console.page, room)
        else:
            body = [] if is_waiting and not console.rows else self._list(room)
        lines = [*head, *(body + [""] * room)[:room], *foot][: self._height]
        return [term.truncate(each, self._width) for each in lines]

    def _tabs(self) -> str:
        gap = " " if self._width >= 76 else ""
        tabs = []
        for number, screen in enumerate(SCREENS, 1):
            tab = f"{gap}{number} {screen.title if gap else screen.title[:4]} "
            tabs.append(self._term.reverse(tab) if screen is self._console.screen else tab)
        return "".join(tabs)

    def _rule(self, label: str = "") -> str:
        return self._term.cyan((f"-- {label} " if label else "").ljust(self._width, "-"))

    def _wrap(self, lines: Iterable[str]) -> list[str]:
        wrapped = []
        for line in lines:
            text = _as_text(line)
            indent = " " * min(8, len(text) - len(text.lstrip()))
            wrapped += self._term.wrap(
                text, self._width, subsequent_indent=indent, break_on_hyphens=False
            ) or [""]
        return wrapped

    def _command(self) -> list[str]:
        console = self._console
        words = console.page.command if console.page else console.screen.command.split()
        line = console.shell.line(console.form.words if console.form else words)
        return [self._term.green(each) for each in self._wrap([f"$ {line}"])[:3]]

    def _keys(self, is_waiting: bool) -> list[str]:
        console = self._console
        if is_waiting:
            return ["Working...", ""]
        if form := console.form:
            enter = "next" if form.at < len(form.fields) - 1 else "do it"
            moves = [("Up/Down", "move")] if len(form.fields) > 1 else []
            return [self._legend([("Enter", enter), *moves, ("Esc", "cancel")]), ""]
        if console.page:
            return [self._legend([("Enter", "back"), ("Up/Down", "scroll")]), ""]
        if console.is_searching:
            return [self._legend([("Enter", "keep these"), ("Esc", "show all")]), ""]
        own = self._labels(console.actions)
        if console.row and "Enter" not in dict(own):
            own.append(("Enter", "more"))
        general = [*self._labels(EVERYWHERE), ("/", "find"), ("q", "quit")]
        return [*self._legends(own), *self._legends(general)]

    def _labels(self, actions: Iterable[Action]) -> list[tuple[str, str]]:
        return [(it.key.title() if len(it.key) > 1 else it.key, it.label) for it in actions]

    def _legend(self, keys: list[tuple[str, str]]) -> str:
        return "  ".join(f"{self._term.bold_yellow(key)} {label}" for key, label in keys)

    def _legends(self, keys: list[tuple[str, str]]) -> list[str]:
        if self._term.length(whole := self._legend(keys)) <= self._width:
            return [whole]
        return [self._legend(keys[: len(keys) // 2]), self._legend(keys[len(keys) // 2 :])]

    def _list(self, room: int) -> list[str]:
        console, screen = self._console, self._console.screen
        is_filtered = console.is_searching or console.search.text
        lines = [self._field(console.search, 4, console.is_searching)] if is_filtered else []
        if console.unreadable:
            return [*map(self._term.bold_red, self._wrap(console.unreadable.split("\n")))]
        if not console.rows:
            return lines + self._wrap(["Nothing matches." if is_filtered else screen.otherwise])
        detail = self._wrap(screen.detail(console.row))
        # The detail takes the lines that a short list leaves.
        spare = room - len(lines) - 2
        size = min(len(console.rows), max(1, spare - (_DETAIL_LINES if detail else 0)))
        if len(detail) > spare - size:
            detail = [*detail[: max(0, spare - size - 1)], "(Enter shows the rest)"]
        console.page_size, top = size, console.at // size * size
        titles = [each.replace("_", " ").capitalize() for each in screen.columns]
        lines.append(self._term.bold(f" {self._cells(titles)}"))
        for at, row in enumerate(console.rows[top : top + size], top):
            cells = self._cells(row[each] for each in screen.columns)
            lines.append(self._term.reverse(f">{cells}") if at == console.at else f" {cells}")
        lines += [""] * (top + size - len(console.rows))
        count = f"{console.at + 1:,} of {len(console.rows):,}"
        return [*lines, self._rule(count) if detail else self._term.cyan(f" {count}"), *detail]

    def _cells(self, cells: Iterable[object]) -> str:
        widths = self._console.screen.columns.values()
        rest = max(4, self._width - sum(widths) - len(widths))
        return " ".join(
            self._fit(it, width or rest) for it, width in zip(cells, widths, strict=True)
        )

    def _fit(self, cell: object, width: int) -> str:
        text = _as_text("" if cell is None else str(cell).partition("\n")[0])
        if self._term.length(text) > width:
            text = self._term.truncate(text, width - 2) + ".."
        return self._term.ljust(text, width)

    def _page(self, page: Page, room: int) -> list[str]:
        lines, size = self._wrap(page.lines), max(1, room - 2)
        page.top = max(0, min(page.top, len(lines) - size))
        self._console.page_size = size
        more = ["(Down shows more)"] if page.top + size < len(lines) else []
        return [self._term.bold(_as_text(page.title)), *lines[page.top : page.top + size], *more]

    def _form(self, form: Form, room: int) -> list[str]:
        lines = [self._term.bold(_as_text(form.title)), ""]
        if form.fields:
            indent, field = max(len(each.label) for each in form.fields), form.fields[form.at]
            lines += [self._field(each, indent, each is field) for each in form.fields]
            problem = field.problem if field.text or not field.hint else ""
            style = self._term.bold_red if problem and field.text else self._term.cyan
            lines += ["", *map(style, self._wrap([problem or field.hint])), ""]
        return (lines + self._wrap([form.note]))[:room]

    def _field(self, field: Field, indent: int, is_current: bool) -> str:
        label = f"{'>' if is_current else ' '} {_as_text(field.label):>{indent}}: "
        text = "*" * len(field.text) if field.is_secret else _as_text(field.text)
        if not is_current:
            return label + text
        if field.text and (field.is_fresh or field.choices):
            return label + self._term.reverse(text)
        before, after = text[: field.cursor][-self._width :], text[field.cursor :] or " "
        while before and self._term.length(label + before) > self._width - 2:
            before = before[1:]
        return label + before + self._term.reverse(after[0]) + after[1:]
