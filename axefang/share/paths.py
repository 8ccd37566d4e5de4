"""The files in DATA/."""

from pathlib import Path


class DataDir:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.live = folder / "MULTI.DAT"
        self.wal, self.wal_index = self.beside_live("-wal"), self.beside_live("-shm")
        self.asleep = folder / "WORLD.SAV"
        self.checksum = folder / "WORLD.CRC"
        self.damage_mark = folder / "MULTI.BAD"  # left by whoever finds MULTI.DAT damaged
        self.locks = folder / "LOCKS"
        self.door_lock = self.locks / "DOOR"  # held while opening or closing the world
        self.open_lock = self.locks / "OPEN"  # shared by all who have it open
        self.world_lock = self.locks / "WORLD"  # held for each transaction
        self.save_lock = self.locks / "SAVE"  # held while writing files or checkpointing
        self.change_lock = self.locks / "CHANGE"  # held by a shell command that changes the world
        self._node_locks: dict[int, Path] = {}

    def node_lock(self, node: int) -> Path:
        if node not in self._node_locks:  # the pulse runner checks them all at each poll
            self._node_locks[node] = self.locks / f"NODE{node}"
        return self._node_locks[node]

    def beside_live(self, suffix: str) -> Path:
        return self.folder / f"MULTI.DAT{suffix}"
