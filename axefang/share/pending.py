"""Pending writes: what the other files must come to hold. Readers look here first."""

from msgspec import Struct, msgpack

from axefang.files.players import PlayerFiles
from axefang.files.tree import GameDir
from axefang.game.model.saved import SavedCharacter
from axefang.share.database import Database


class Write(Struct, tag=True):
    """Carrying one out twice must be harmless: a node may die before it is struck off."""

    def carry_out(self, game: GameDir) -> None:
        raise NotImplementedError


class SaveCharacter(Write):
    saved: SavedCharacter

    def carry_out(self, game: GameDir) -> None:
        PlayerFiles(game).write(self.saved)


decode = msgpack.Decoder(SaveCharacter).decode


def queue(database: Database, subject: str, write: Write) -> None:
    """A newer write on a subject replaces the older, under a new serial."""
    database.run(
        "REPLACE INTO pending (subject, data) VALUES (?, ?)", (subject, msgpack.encode(write))
    )


def queued(database: Database, subject: str) -> Write | None:
    data = database.value("SELECT data FROM pending WHERE subject = ?", subject)
    return None if data is None else decode(data)
