"""Every character, in play or on file, by folded name. Use it inside a transaction."""

import sys
from typing import NamedTuple

from axefang.files.players import Loaded, PlayerFiles, RosterEntry
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedCharacter
from axefang.game.model.terms import GOD_LEVEL, Class
from axefang.game.model.world import world
from axefang.game.moderation.renaming import follow_renames
from axefang.game.moderation.signups import waiting
from axefang.game.players.login import snapshot
from axefang.game.post.fame import PLACES, Fame, Standing
from axefang.game.post.mail import discard_letters
from axefang.game.post.notes import address
from axefang.share.database import Database
from axefang.share.pending import Pending, RetireCharacter, SaveBulletins, SaveCharacter

FREE_MISSES = 3
MISSES_FORGOTTEN_SECONDS = 3600
LONGEST_PENALTY_SECONDS = 30


class Entry(NamedTuple):
    name: str
    number: int
    owner: str
    level: int
    misses: int
    last_miss: float
    created: int
    last_seen: int = 0

    @property
    def address(self) -> str:
        return address(self.name, self.number, self.created)

    def recent_misses(self, now: float) -> int:
        return self.misses if abs(now - self.last_miss) < MISSES_FORGOTTEN_SECONDS else 0

    def penalty(self, now: float) -> float:
        """How long the next guess at the password must wait."""
        excess = min(self.recent_misses(now) - FREE_MISSES, 8)
        return 0 if excess < 0 else min(LONGEST_PENALTY_SECONDS, 2.0 ** (excess + 1))


class Roster:
    def __init__(self, database: Database, files: PlayerFiles, pending: Pending) -> None:
        self._database = database
        self._files = files
        self._pending = pending

    def find(self, name: str) -> Entry | None:
        return next(iter(self._select("WHERE folded = ?", name.casefold())), None)

    def numbered(self, number: int) -> Entry | None:
        return next(iter(self._select("WHERE number = ?", number)), None)

    def has_name_starting(self, digit: str) -> bool:
        """Only a name from a 1995 game can."""
        return bool(self._select("WHERE folded BETWEEN ? AND ? LIMIT 1", digit, f"{digit}\uffff"))

    def entries(self) -> list[Entry]:
        return self._select("ORDER BY folded")

    def owned_by(self, owner: str, most: int) -> list[Entry]:
        """The most recently played first."""
        order = "ORDER BY last_seen DESC, number DESC"
        return self._select(f"WHERE owner = ? {order} LIMIT ?", owner, most)

    def _select(self, clauses: str, *values: object) -> list[Entry]:
        query = f"SELECT {', '.join(Entry._fields)} FROM characters {clauses}"
        return [Entry(*row) for row in self._database.run(query, values).fetchall()]

    def fame(self) -> Fame:
        """Online characters count with their current stats, not their last saved ones."""
        playing = realm().players
        query = (
            "SELECT name, level, class, exp FROM characters WHERE level BETWEEN ? AND ?"
            " ORDER BY level DESC, exp DESC, number LIMIT ?"
        )
        standings = {
            name: Standing(name, level, Class(class_), exp)
            for levels in ((GOD_LEVEL, sys.maxsize), (1, GOD_LEVEL - 1))
            for name, level, class_, exp in self._database.run(
                query, (*levels, PLACES + len(playing))
            ).fetchall()
        }
        for each in playing:
            assert each.player
            standings[each.name] = Standing(each.name, each.level, each.player.class_, each.exp)
        for applicant in waiting():  # whose name the sysop has yet to see
            standings.pop(applicant.name, None)
        ranked = sorted(standings.values(), key=lambda each: (-each.level, -each.exp))
        gods = [each.name for each in ranked if each.level >= GOD_LEVEL]
        return Fame(ranked[len(gods) :][:PLACES], gods[:PLACES])

    def is_at_rest(self, entry: Entry) -> bool:
        """Whether its files are up to date."""
        return self._newer_than_file(entry) is None

    def strike_off(self, entry: Entry, day: str = "") -> None:
        """`day` is as for `PlayerFiles.retire`."""
        self._database.run("DELETE FROM characters WHERE folded = ?", (entry.name.casefold(),))
        discard_letters(entry.address)
        self._pending.queue(f"character:{entry.number}", RetireCharacter(entry.number, day))

    @property
    def has_god(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM characters WHERE level >= ?", GOD_LEVEL))

    def next_number(self) -> int:
        """Where deleted characters expire, their numbers are reused, so PC.MUD stays bounded."""
        count: int = self._database.recall("characters")
        has_gaps = self._database.value("SELECT count(*) FROM characters") < count
        if has_gaps and world().settings.deleted_days:
            rows = self._database.run("SELECT number FROM characters").fetchall()
            gaps = set(range(count)).difference(number for (number,) in rows)
            if (free := self._files.first_free(gaps)) is not None:
                return free
        self._database.remember("characters", count + 1)
        return count

    def load(self, entry: Entry) -> Loaded:
        """The character's current state: from the live world, a pending write or its files."""
        newer = self._newer_than_file(entry)
        loaded = Loaded(newer, []) if newer else self._files.read(entry.number)
        follow_renames(loaded.saved.character)
        return loaded

    def password_hash(self, entry: Entry) -> str:
        newer = self._newer_than_file(entry)
        if newer and newer.character.player:
            return newer.character.player.password
        return self._files.password_hash(entry.number)

    def _newer_than_file(self, entry: Entry) -> SavedCharacter | None:
        if playing := realm().player(entry.name):
            return snapshot(playing)
        write = self._pending.on(f"character:{entry.number}")
        return write.saved if isinstance(write, SaveCharacter) else None

    def store(self, saved: SavedCharacter) -> None:
        character, player = saved.character, saved.character.player
        assert player
        self._pending.queue(f"character:{player.number}", SaveCharacter(saved))
        who = player.number, character.name, player.owner, character.level, character.is_god
        times = player.created, player.last_played
        self._index(RosterEntry(*who, player.class_, character.exp, *times))

    def store_renamed(self, entry: Entry, saved: SavedCharacter) -> None:
        """`entry` has the old name."""
        self._database.run("DELETE FROM characters WHERE folded = ?", (entry.name.casefold(),))
        self.store(saved)

    def note_changed(self, ids: set[int]) -> None:
        self._database.run_many("INSERT OR IGNORE INTO unsaved VALUES (?)", [(id,) for id in ids])

    def _count_unwritten(self) -> int:
        """The characters that have changed, and those that are queued."""
        queued = "SELECT count(*) FROM pending WHERE subject GLOB 'character:*'"
        return int(self._database.value(f"SELECT count(*) + ({queued}) FROM unsaved"))

    def store_changed(self) -> None:
        """Save all changed characters together, so that a traded item cannot be duplicated."""
        self._pending._queue_held()
        for (id,) in self._database.run("SELECT id FROM unsaved").fetchall():
            if player := Character.find(id):
                self.store(snapshot(player))
        self._database.run("DELETE FROM unsaved")
        if self._pending.has_grown and (folder := world().settings.bulletins):
            self._pending.queue("bulletins", SaveBulletins(folder, self.fame()))
        if self._pending.has_grown and (folder := world().settings.web_folder):
            self._pending.queue("web pages", SaveBulletins(folder, self.fame(), web_only=True))

    def note_guess(self, entry: Entry, right: bool) -> None:
        misses = 0 if right else entry.recent_misses(world().now) + 1
        self._database.run(
            "UPDATE characters SET misses = ?, last_miss = ? WHERE folded = ?",
            (misses, world().now, entry.name.casefold()),
        )

    def reindex(self) -> None:
        """Reread PC.MUD if it has changed since it was indexed. No write may be pending."""
        if self._database.recall("players") != self._files.stamp():
            self._database.run("DELETE FROM characters")
            for each in self._files.roster():
                self._index(each)
            self._database.remember("characters", self._files.count)

    def mark_indexed(self) -> None:
        self._database.remember("players", self._files.stamp())

    def _index(self, each: RosterEntry) -> None:
        row = {
            "name": each.name,
            "number": each.number,
            "owner": each.owner,
            "level": each.level,
            "class": each.class_.value,
            "exp": each.exp,
            "created": each.created,
            "last_seen": max(each.created, each.last_played),
        }
        self._database.run(
            f"INSERT INTO characters (folded, {', '.join(row)}) VALUES (?{', ?' * len(row)})"
            " ON CONFLICT (folded) DO UPDATE SET "
            + ", ".join(f"{column} = excluded.{column}" for column in row),
            (each.name.casefold(), *row.values()),
        )
