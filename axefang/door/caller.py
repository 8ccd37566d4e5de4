"""Who is on the line."""

from msgspec import Struct

_SUMMARY = ("format", "name", "seconds_left", "ansi", "rows", "cols", "node")


class Caller(Struct, frozen=True):
    name: str
    user_key: str | None = None
    seconds_left: int | None = None  # None is no limit
    ansi: bool = True
    rows: int | None = None
    cols: int | None = None
    node: int | None = None
    format: str = "console"
    encoding: str = "cp437"
    served: bool = False  # came through `axefang serve`, and so from anywhere
    tag: str = ""  # of the other board that sent the caller
    # What the drop file claims about the line. Hosts say "local" of remote callers too,
    # so this chooses a link and grants nothing.
    channel: str = "local"
    handle: int | None = None
    baud: int | None = None
    sure_of_encoding: bool = False  # The sysop or the client has named it, so it is not tested.
    reader: bool = False  # The client says that a screen reader is listening.
    misplaced: bool = False  # The drop file is another node's, so this may be anyone.
    address: str = ""  # the IP address, where `axefang serve` took the call

    def summary(self) -> dict[str, str | int | bool | None]:
        return {field: getattr(self, field) for field in _SUMMARY}
