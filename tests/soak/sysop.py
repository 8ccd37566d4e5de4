"""Kills of a shell command that changes the whole game, while nodes trade in it."""

from typing import ClassVar

from axefang.game.careers.seasons import this_season
from axefang.game.model.item import Item
from axefang.game.model.room import Area
from axefang.game.model.world import world
from axefang.game.post.honours import past_seasons
from axefang.share.lifecycle import opened
from tests.soak.escrow import held_in
from tests.soak.ledger import GOD, MORTALS, TOKENS, require_sound
from tests.soak.rounds import OUTSIDE, Deed
from tests.soak.trade import Trade
from tests.soak.victim import Victim
from tests.support.audit import every
from tests.support.diku_areas import MERC

_SPARED = {activity: (0, []) for activity in Trade.risks}


class Command(Trade):
    """A subclass has `has_happened`, which fails if it has half happened."""

    forfeits = 0

    def play_round(self):
        """Once it has happened, the next round has a new game."""
        self.log_in([*MORTALS, GOD])
        self.do(self.turn())
        deed = Deed(self.activity, "", self.done, seconds=0.15)
        arguments = [*self.arguments(), "--dir", str(self.game.root)]
        command = Victim(arguments, self.sabotage, self.fuse_for(deed))
        self.kill_by_the_clock(command, deed)
        self.do(self.turn())
        command.wait_for()
        self.finish(command, deed)
        self.leave()
        with opened(self.game) as hub, hub.reading():
            has_happened = self.has_happened(hub)
        assert has_happened or deed.done not in command.screen, "it was told, and has not happened"
        if has_happened:
            self.audit_afterwards()
            self.require_no_fault()
            self.start_afresh()
        else:
            self.audit()


class Season(Command):
    activity, done = "ending a season", "is over"
    risks: ClassVar = _SPARED | {activity: (0.95, ["the reset"] * 4 + ["transaction", OUTSIDE])}

    def arguments(self):
        return ["season", "end", "--yes"]

    def has_happened(self, hub):
        saves = [hub.roster.load(hub.roster.find(name)).saved for name in MORTALS]
        ids = [id for (id,) in hub.database.run("SELECT id FROM entities").fetchall()]
        keys = [it.key for it in [*every(ids, Item), *(it for one in saves for it in one.items)]]
        signs = {
            "the number": this_season().number == 2,
            "the honours": len(past_seasons()) == 1,
            "the escrow": not list(held_in(world().archive.read_all)),
            **{each.character.name: each.character.level == 1 for each in saves},
        }
        assert len(set(signs.values())) == 1, f"the season has half ended: {signs}"
        if has_ended := signs["the number"]:
            assert not {f"soak:{it}" for it in TOKENS} & set(keys), "a token is in the new season"
            assert list(self.game.backups.glob("season-1-*.zip")), "the season has no backup"
        return has_ended

    def audit_afterwards(self):
        self.audits += 1
        require_sound(self.game)


class Import(Command):
    activity, done = "importing", "Imported"
    risks: ClassVar = _SPARED | {activity: (0.95, ["the merge"] * 5 + [OUTSIDE])}
    WHOLE: ClassVar = {"areas": 1, "rooms": 2, "mobs": 2, "objects": 5, "loads": 4, "people": 2}

    def arguments(self):
        (path := self.folder / "salt.are").write_text(MERC)
        return ["import-area", str(path), "--open"]

    def has_happened(self, hub):
        library = hub.library
        areas = [key for key in library.area_keys if key != "soak"]
        tables = {"rooms": library.rooms, "mobs": library.mobs, "objects": library.objects}
        found = {
            "areas": len(areas),
            **{name: sum("soak:" not in it.key for it in tables[name]) for name in tables},
            "loads": sum("soak:" not in each.room for each in library.loads()[0]),
            "people": sum(len(Area.named(key).people) for key in areas),
        }
        assert found == self.WHOLE or not any(found.values()), f"half an area is there: {found}"
        return bool(areas)

    def audit_afterwards(self):
        self.audit()
