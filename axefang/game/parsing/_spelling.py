"""Words as they are compared."""

from functools import lru_cache
from unicodedata import combining, normalize


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """Without capitals or accents, which many terminals can neither show nor type."""
    return "".join(char for char in normalize("NFD", text.casefold()) if not combining(char))
