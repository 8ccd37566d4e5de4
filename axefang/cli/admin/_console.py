"""The console's state, and what each key does to it. It knows no terminal."""

from collections.abc import Callable
from dataclasses import dataclass

from axefang.cli.admin._actions import EVERYWHERE, Action, Row
from axefang.cli.admin._forms import Field, Form
from axefang.cli.admin._screens import SCREENS
from axefang.cli.admin._shell import Shell
from axefang.share.errors import ShareError
from axefang.sysop.status import status_lines


@dataclass
class Page:
    """Text that covers the list: a row in full, or what a command printed."""

    title: str
    lines: list[str]
    command: list[str]
    top: int = 0


class Console:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.screen = SCREENS[0]
        self.rows: list[Row] = []  # those that fit the search
        self.all_rows: list[Row] = []
        self.at = 0
        self.page_size = 10
        self.search = Field("Find", is_fresh=False)
        self.is_searching = False
        self.form: Form | None = None
        self.page: Page | None = None
        self.status: list[str] = []
        self.problem = ""  # with the last key
        self.unreadable = ""  # why the list could not be read
        self.is_over = False
        self.on_wait: Callable[[], None] = lambda: None
        self._was_quiet = False

    @property
    def row(self) -> Row:
        return self.rows[self.at] if self.rows else {}

    @property
    def actions(self) -> list[Action]:
        return [each for each in self.screen.actions if not each.needs or self.row.get(each.needs)]

    def refresh(self, with_status: bool = True) -> None:
        """The cursor stays on its row, wherever that now is."""
        chosen, self.unreadable = self._identity(self.row), ""
        try:
            self.all_rows = self.screen.rows(self.shell)
            if with_status:
                self.status = status_lines(self.shell.read(["status"]))
        except ShareError as error:
            self.all_rows, self.status, self.unreadable = [], [], str(error)
        self._filter()
        found = (at for at, row in enumerate(self.rows) if self._identity(row) == chosen)
        self.at = next(found, max(0, min(self.at, len(self.rows) - 1)))

    def tick(self) -> None:
        """Called when no key has come for a while."""
        if self.form or self.page or not self.screen.is_live:
            return
        was_quiet, self._was_quiet = self._was_quiet, self.shell.is_quiet()
        if self.unreadable or not (was_quiet and self._was_quiet):
            self.refresh()

    def press(self, key: str) -> None:
        """`key` is a character, or a name such as ENTER."""
        self.problem = ""
        try:
            if self.form:
                self._fill_in(self.form, key)
            elif self.page:
                self._read(self.page, key)
            elif self.is_searching and key not in self._steps():
                self._find(key)
            else:
                self._browse(key.lower() if len(key) == 1 else key)
        except ShareError as error:
            self.problem = str(error)

    def _steps(self) -> dict[str, int]:
        page, far = self.page_size, 10**9
        return {"UP": -1, "DOWN": 1, "PGUP": -page, "PGDOWN": page, "HOME": -far, "END": far}

    def _browse(self, key: str) -> None:
        turns = {"LEFT": -1, "BTAB": -1, "RIGHT": 1, "TAB": 1}
        if action := next((it for it in (*self.actions, *EVERYWHERE) if it.key == key), None):
            self.form = action.form(self.shell, self.row)
        elif step := self._steps().get(key):
            self.at = max(0, min(self.at + step, len(self.rows) - 1))
        elif key in turns:
            self._turn_to((SCREENS.index(self.screen) + turns[key]) % len(SCREENS))
        elif key.isdecimal() and 1 <= int(key) <= len(SCREENS):
            self._turn_to(int(key) - 1)
        elif key == "ENTER" and self.row:
            self.page = self._in_full()
        elif key == "/":
            self.is_searching = True
        elif key == "ESCAPE":
            self._find(key)
        elif key == "q":
            self.is_over = True

    def _turn_to(self, number: int) -> None:
        self.screen, self.all_rows, self.rows, self.at = SCREENS[number], [], [], 0
        self.search = Field("Find", is_fresh=False)
        self.on_wait()
        self.refresh(with_status=not (self.status and self.shell.is_quiet()))

    def _in_full(self) -> Page:
        if self.screen.command in ("who", "players list"):
            self.on_wait()
            words = ["players", "show", self.row["name"]]
            return Page(self.row["name"], self.shell.run(words).split("\n"), words)
        return Page(self.screen.title, self.screen.detail(self.row), self.screen.command.split())

    def _find(self, key: str) -> None:
        self.is_searching = key not in ("ENTER", "ESCAPE")
        if key == "ENTER":
            return
        if key == "ESCAPE":
            self.search = Field("Find", is_fresh=False)
        self.search.press(key)
        self._filter()
        self.at = 0

    def _filter(self) -> None:
        """A character's exact name comes first, so that Ann is not lost among the Joannas."""
        wanted, self.rows = self.search.text.strip().casefold(), self.all_rows
        if wanted:
            columns = self.screen.columns
            self.rows = [
                row
                for row in self.all_rows
                if wanted in " ".join([str(row[each] or "") for each in columns]).casefold()
            ]
            if self.screen.identity == ("name",):
                self.rows.sort(key=lambda row: row["name"].casefold() != wanted)

    def _identity(self, row: Row) -> list[object]:
        return [row.get(each) for each in self.screen.identity]

    def _read(self, page: Page, key: str) -> None:
        if step := self._steps().get(key):
            page.top = max(0, page.top + step)  # drawing knows where it ends
            return
        self.page = None
        if key.isdecimal():
            self._browse(key)

    def _fill_in(self, form: Form, key: str) -> None:
        """A command that fails leaves its form open, to be corrected."""
        if key == "ESCAPE":
            self.form = None
        elif form.press(key):
            self.on_wait()
            printed = self.shell.run(form.words, form.stdin)
            self.form, self.page = None, Page(form.title, printed.split("\n"), form.words)
            self.refresh()
