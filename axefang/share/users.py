"""Which BBS user each node was told it has, and when that caller last typed.

Use it inside a transaction.

Where nodes share a drop file, two callers can be taken for one, and either may be the wrong one.
"""

from axefang.share.hub import Hub
from axefang.share.locks import is_held

_TWINNED = "twinned"


def note_user(hub: Hub, node: int, alias: str) -> list[int]:
    """Returns the other nodes that have the same user."""
    database = hub.database
    query = "SELECT number FROM nodes JOIN meta ON name = 'user ' || number WHERE value = ?"
    listed = database.run(query, (alias,)).fetchall()
    others = [other for (other,) in listed if is_held(hub.data.node_lock(other))]
    database.remember(f"user {node}", alias)
    for each in [node, *others] if others else []:
        database.remember(f"{_TWINNED} {each}", True)
    return others


def is_twinned(hub: Hub, node: int) -> bool:
    """Whether its user has been on another node at any time in this call."""
    return bool(hub.database.recall(f"{_TWINNED} {node}"))


def note_key(hub: Hub, node: int, at: float) -> None:
    hub.database.remember(f"key {node}", at)


def last_key(hub: Hub, node: int) -> float:
    """When its caller last pressed a key, as far as the node has noted it, or 0."""
    return float(hub.database.recall(f"key {node}") or 0)


def forget_user(hub: Hub, node: int) -> None:
    names = [f"{each} {node}" for each in ("user", _TWINNED, "key")]
    hub.database.run("DELETE FROM meta WHERE name IN (?, ?, ?)", names)
