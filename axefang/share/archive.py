"""POST.DB as the rules see it: with the writes that are still pending laid over it."""

from axefang.files.post import PostFile
from axefang.share.pending import Pending, SavePaper


class PostArchive:
    def __init__(self, file: PostFile, pending: Pending) -> None:
        self._file = file
        self._pending = pending

    def read(self, shelf: str, key: str) -> bytes | None:
        write = self._pending.on(_subject(shelf, key))
        return write.data if isinstance(write, SavePaper) else self._file.read(shelf, key).get(key)

    def read_all(self, shelf: str) -> dict[str, bytes]:
        writes = self._pending.under(_subject(shelf, ""))
        newer = {each.key: each.data for each in writes if isinstance(each, SavePaper)}
        papers = self._file.read(shelf) | newer
        return {key: data for key, data in papers.items() if data is not None}

    def write(self, shelf: str, key: str, data: bytes | None) -> None:
        self._pending.queue(_subject(shelf, key), SavePaper(shelf, key, data))


def _subject(shelf: str, key: str) -> str:
    return f"paper:{shelf!r}:{key}"
