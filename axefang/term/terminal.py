"""One caller's keyboard and screen together: bytes go in, and answers to steps come out."""

from collections import deque

from axefang.term import art
from axefang.term.dialog import Ask, Draw, Key, Page
from axefang.term.display import Display
from axefang.term.editor import LineEditor
from axefang.term.entry import Entry
from axefang.term.keys import KeyDecoder, Name
from axefang.term.pager import Pager
from axefang.term.screen import Screen
from axefang.term.typeahead import TypeAhead
from axefang.text import Role, Span, styled

HISTORY_LINES = 50
TOO_MUCH = Span("That was too much at once, so the rest of it was dropped.", Role.WARNING)


class Terminal:
    def __init__(self, display: Display) -> None:
        self.screen = Screen(display)
        self.keys = TypeAhead()
        self.decoder = KeyDecoder(display)
        self._history: deque[str] = deque(maxlen=HISTORY_LINES)
        self._half_typed: LineEditor | None = None

    def queue(self, keys: list[str], now: float) -> None:
        if self.keys.extend(keys, now):
            self.screen.say_above(TOO_MUCH)

    def editor_for(self, ask: Ask) -> LineEditor:
        """Interruptible questions share one line until it is entered. Secrets are never kept."""
        resumable = ask.interruptible and not ask.secret
        if resumable and self._half_typed is not None:
            self._half_typed.limit = ask.limit
            return self._half_typed
        editor = LineEditor(ask.limit, self._history if ask.history and not ask.secret else ())
        if resumable:
            self._half_typed = editor
        return editor

    def read_line(self, ask: Ask, editor: LineEditor) -> str | None:
        """Edit with the queued keys, and return the line if Enter is among them."""
        self.screen.end_painting()
        entered = by_hotkey = False
        hotkeys = () if self.screen.display.line_mode else ask.hotkeys
        while self.keys and not entered:
            key = self.keys.pop()
            # A digit that came too late for the last question must not jam the next.
            by_hotkey = key in hotkeys and all(each in hotkeys for each in editor.text)
            if by_hotkey:
                editor.text, editor.cursor = "", 0
            entered = by_hotkey or key in (Name.ENTER, ask.terminator)
            if by_hotkey or key == ask.terminator:
                editor.text += ask.hotkeys.get(key, key)
            else:
                editor.press(key)
            if key == ask.terminator and self.keys.peek() == Name.ENTER:
                self.keys.pop()  # A client that sends whole lines adds this Enter.
        line = editor.text
        entry = Entry(ask.prompt, "*" * len(line) if ask.secret else line, editor.cursor)
        if not entered:
            self.screen.show_entry(entry)
            return None
        self._echo(ask, entry)
        if editor is self._half_typed:
            self._half_typed = None
        if ask.history and not ask.secret and not by_hotkey:
            self._remember(line)
        return line

    def read_key(self, step: Key) -> str | None:
        if not self.keys:
            self.screen.show_entry(Entry(step.prompt, least_room=0))
            return None
        self.screen.erase_entry()
        self.screen.repair()
        return self.keys.pop()

    def page(self, step: Page) -> Pager:
        rows = [row for line in step.lines for row in self.screen.rendered(line)]
        return Pager(rows, self.screen, self.keys)

    def art_rows(self, step: Draw) -> list[str]:
        if step.clear:
            self.screen.clear()
        return art.rows(step.art, self.screen.display, step.paged)

    def draw(self, step: Draw) -> Pager:
        pager = Pager(self.art_rows(step), self.screen, self.keys)
        if not step.paged:
            pager.finish()
        return pager

    def _echo(self, ask: Ask, entry: Entry) -> None:
        """In a frame, each command starts a paragraph, and an empty one only repairs the bar."""
        screen = self.screen
        if not (ask.history and screen.framed):
            screen.show_entry(entry)
            screen.leave_entry()
        elif entry.text:
            screen.gap()
            screen.erase_entry()
            screen.say(styled(entry.prompt, entry.text))
        else:
            screen.show_entry(entry)
            screen.repair()

    def _remember(self, line: str) -> None:
        if line.strip() and not (self._history and self._history[-1] == line):
            self._history.append(line)
