"""A DG script's lines as a list of instructions, in which branches and loops are jumps."""

import re
from dataclasses import dataclass, field


class Untranslatable(Exception):
    """Its text is the reason why the script is left out."""


def unusable(command: str) -> Untranslatable:
    if re.fullmatch("[a-z_]{1,20}", command):
        return Untranslatable(f"it uses `{command}` as no trigger can")
    return Untranslatable("it has a line that is no command")


@dataclass
class Instruction:
    command: str = ""
    test: str = ""  # with one, the jump is taken unless it holds
    jump: int | None = None


@dataclass
class _Block:
    kind: str
    start: int
    failing: Instruction | None  # the last test, until it is known where it jumps
    leaving: list[Instruction] = field(default_factory=list)


_KEYWORD = re.compile(
    r"(if|elseif|while|switch|case)\b\s*(.*)|(else|end|done|break|default)(?:\b.*|if)", re.I
)


def compiled(body: str) -> list[Instruction]:
    """As in tbaMUD, an `end` too many or too few is no fault, and `else if` is only `else`."""
    program = _Program()
    for line in map(str.strip, re.sub("[\1\2]", "", body).split("\n")):
        if found := _KEYWORD.fullmatch(line):
            program.control((found[1] or found[3]).lower(), found[2] or "0")
        elif line and not line.startswith("*"):
            program.add(command=line)
    while program.blocks:
        program.close()
    return program.code


class _Program:
    def __init__(self) -> None:
        self.code: list[Instruction] = []
        self.blocks: list[_Block] = []

    def add(self, command: str = "", test: str = "", jump: int | None = None) -> Instruction:
        self.code.append(Instruction(command, test, jump))
        return self.code[-1]

    def control(self, word: str, rest: str) -> None:
        here = len(self.code)
        block = self.blocks[-1] if self.blocks else None
        loop = next((each for each in reversed(self.blocks) if each.kind != "if"), None)
        if word in ("if", "while"):
            self.blocks.append(_Block(word, here, self.add(test=rest)))
        elif word == "switch":
            self.add(command=f"eval switch{here} {rest}")
            self.blocks.append(_Block(word, here, self.add()))
        elif word in ("elseif", "else") and block and block.kind == "if":
            block.leaving.append(self.add())
            self._next_test(block, rest if word == "elseif" else "")
        elif word in ("case", "default") and block and block.kind == "switch":
            falling = self.add()
            self._next_test(block, f"%switch{block.start}% == {rest}" if word == "case" else "")
            falling.jump = len(self.code)
        elif word == "break" and loop:
            loop.leaving.append(self.add())
        elif block and block.kind in {"end": ("if",), "done": ("while", "switch")}.get(word, ()):
            self.close()
        elif word not in ("end", "done"):
            raise Untranslatable("its branches do not match up")

    def _next_test(self, block: _Block, test: str) -> None:
        if block.failing:
            block.failing.jump = len(self.code)
        block.failing = self.add(test=test) if test else None

    def close(self) -> None:
        block = self.blocks.pop()
        if block.kind == "while":
            self.add(jump=block.start)
        for each in filter(None, [block.failing, *block.leaving]):
            each.jump = len(self.code)
