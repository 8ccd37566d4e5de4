"""What the caller's terminal can show."""

from dataclasses import dataclass


@dataclass
class Display:
    """Dialogs read this to lay out their text, and may change it to switch mode."""

    cols: int = 80
    rows: int = 24
    ansi: bool = True
    encoding: str = "cp437"  # or "utf-8" or "ascii"

    @property
    def width(self) -> int:
        """The last column stays empty: BBS terminals wrap as soon as it is written."""
        return self.cols - 1
