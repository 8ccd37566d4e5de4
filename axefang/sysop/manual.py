"""The manual: the files of docs/, which a wheel carries beside the stock game."""

import re

from axefang.files.game_dir import stock_data
from axefang.files.validation import suggest
from axefang.share.errors import ShareError

_LINK = re.compile(r"\[([^\]]+)\]\((?:\.\./)?([\w-]*)(?:\.md)?(?:#[\w-]+)?\)")


def pages() -> dict[str, str]:
    """Each page's Markdown, by name."""
    root = stock_data().parent
    paths = [root / "README.md", *sorted((root / "docs").glob("*.md"))]
    return {path.stem.lower(): path.read_text("utf-8") for path in paths}


def titles() -> dict[str, str]:
    return {name: text.partition("\n")[0].lstrip("# ") for name, text in pages().items()}


def page(typed: str) -> str:
    """By its name or the start of it. Links become the names of their pages."""
    texts, wanted = pages(), typed.lower().removeprefix("docs/").removesuffix(".md")
    fitting = [wanted] if wanted in texts else [name for name in texts if name.startswith(wanted)]
    if len(fitting) != 1:
        raise ShareError(f"There is no page {typed!r}. {suggest(wanted, fitting or texts)}")
    return _LINK.sub(_unlinked, texts[fitting[0]])


def _unlinked(link: re.Match[str]) -> str:
    return f"{link[1]} (manual {link[2].lower()})" if link[2] else link[1]
