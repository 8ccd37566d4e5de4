"""POST.DB as the rules see it: with the writes that are still pending laid over it."""

from msgspec.structs import replace

from axefang.files.post import PostFile
from axefang.game.model.world import KeyRange
from axefang.share.pending import Pending, SavePaper


class PostArchive:
    def __init__(self, file: PostFile, pending: Pending) -> None:
        self._file = file
        self._pending = pending

    def read(self, shelf: str, key: str) -> bytes | None:
        write = self._pending.on(_subject(shelf, key))
        return write.data if isinstance(write, SavePaper) else self._file.read(shelf, key).get(key)

    def read_all(self, shelf: str) -> dict[str, bytes]:
        return self.read_range(shelf, KeyRange())

    def read_range(self, shelf: str, keys: KeyRange) -> dict[str, bytes]:
        writes = self._pending.under(_subject(shelf, ""))
        newer = {each.key: each.data for each in writes if isinstance(each, SavePaper)}
        # Each pending deletion can hide one of the file's rows, so read that many more.
        deleted = sum(data is None and key in keys for key, data in newer.items())
        wider = keys if keys.limit is None else replace(keys, limit=keys.limit + deleted)
        return keys.select(self._file.read_range(shelf, wider) | newer)

    def keys(self) -> set[tuple[str, str]]:
        """Each record's table and key."""
        writes = [each for each in self._pending.under("paper:") if isinstance(each, SavePaper)]
        newer = {(each.shelf, each.key): each.data for each in writes}
        return {it for it in self._file.keys() | set(newer) if newer.get(it, b"") is not None}

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        self._pending._hold(_subject(shelf, key), SavePaper(shelf, key, data))


def _subject(shelf: str, key: str) -> str:
    return f"paper:{shelf!r}:{key}"
