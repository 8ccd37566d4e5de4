"""A command that is being filled in."""

from collections.abc import Callable
from dataclasses import dataclass, field

from axefang.share.errors import ShareError

LONGEST_ANSWER = 2000


@dataclass
class Field:
    label: str
    text: str = ""
    hint: str = ""
    check: Callable[[str], object] = str  # raises `ShareError`
    choices: tuple[str, ...] = ()
    is_secret: bool = False
    is_fresh: bool = True  # typing replaces the suggested text
    cursor: int = field(init=False)
    _typed: str = field(init=False, default="")

    def __post_init__(self) -> None:
        self.cursor = len(self.text)

    @property
    def problem(self) -> str:
        try:
            if len(self.text) > LONGEST_ANSWER:
                return f"{LONGEST_ANSWER:,} characters is the most."
            self.check(self.text)
        except ShareError as error:
            return str(error)
        return ""

    def press(self, key: str) -> None:
        if self.choices:
            self._choose(key)
            return
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        match key:
            case "LEFT":
                before, after = before[:-1], before[-1:] + after
            case "RIGHT":
                before, after = before + after[:1], after[1:]
            case "HOME":
                before, after = "", self.text
            case "END":
                before, after = self.text, ""
            case "BACKSPACE":
                before = before[:-1]
            case "DELETE":
                after = after[1:]
            case "CTRL_U":
                before = ""
            case _ if len(key) == 1 and key.isprintable():
                before = key if self.is_fresh else before + key
        self.text, self.cursor, self.is_fresh = before + after, len(before), False

    def _choose(self, key: str) -> None:
        if step := {"LEFT": -1, "RIGHT": 1, " ": 1}.get(key):
            self.text = self.choices[(self.choices.index(self.text) + step) % len(self.choices)]
        else:  # a choice is picked by its first letters, and may be typed in full
            for typed in (self._typed + key.lower(), key.lower()):
                if fitting := [each for each in self.choices if each.startswith(typed)]:
                    self.text, self._typed = fitting[0], typed
                    break
        self.cursor = len(self.text)


@dataclass
class Form:
    title: str
    command: Callable[..., list[str]]  # of the fields' texts
    fields: list[Field] = field(default_factory=list)
    note: str = ""
    at: int = 0

    @property
    def words(self) -> list[str]:
        return self.command(*(each.text.strip() for each in self.fields))

    @property
    def stdin(self) -> str:
        return "".join(f"{each.text}\n" for each in self.fields if each.is_secret)

    def press(self, key: str) -> bool:
        """Returns whether the form is complete."""
        last = len(self.fields) - 1
        if key == "ENTER":
            wrong = [at for at, each in enumerate(self.fields) if each.problem]
            if self.at >= last and not wrong:
                return True
            self.at = min([self.at + 1, *wrong])
        elif self.fields and (step := {"UP": -1, "BTAB": -1, "DOWN": 1, "TAB": 1}.get(key)):
            self.at = (self.at + step) % len(self.fields)
        elif self.fields:
            self.fields[self.at].press(key)
        return False
