"""A small game, what its players have been told, and the audit that holds the one to the other."""

from collections import Counter, defaultdict

import tomli_w

from axefang.files.players import PlayerFiles
from axefang.files.world.build import start_game
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import read_world
from axefang.game.model.item import Item
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedItem
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Class, Race
from axefang.share.lifecycle import opened
from axefang.sysop.check import check_game
from axefang.sysop.players import add_player
from tests.support.audit import check_containment, every
from tests.support.board import PASSWORD

MORTALS, GOD = ["Ann", "Bob", "Cyd"], "Odin"
TOKENS = [f"token{letter}" for letter in "abcdefghijklmno"]
CHEST = "chest"


def make_game(game, source):
    objects = {key: {"name": f"a {key}", "wear": ["take"]} for key in [*TOKENS, "plaque"]}
    objects[CHEST] = {"name": "a chest", "type": "container", "values": {"capacity": 999}}
    loads = [{"mob": "host"}, {"obj": CHEST}]
    area = {
        "area": {"name": "Soak"},
        "rooms": {"inn": {"name": "Inn", "lit": True, "loads": loads, "exits": {"up": "inn"}}},
        "mobs": {"host": {"name": "the host", "acts": ["sentinel"], "shop": "inn"}},
        "objects": objects,
    }
    source.mkdir()
    (source / "soak.toml").write_text(tomli_w.dumps(area))
    index = {"areas": ["soak"], "start": "soak:inn", "morgue": "soak:inn"}
    (source / "world.toml").write_text(tomli_w.dumps(index))
    start_game(game, read_world(source), None, settings=Settings(daily_backups=0))
    with opened(game) as hub:
        for name in [*MORTALS, GOD]:
            add_player(hub, name, Race.HUMAN, Class.WARRIOR, 25 if name == GOD else 10, PASSWORD)
        for turn, name in enumerate(MORTALS):
            with hub.transaction():
                saved = hub.roster.load(hub.roster.find(name)).saved
                saved.character.gold = 1_000_000
                saved.items += [SavedItem(f"soak:{key}") for key in TOKENS[turn :: len(MORTALS)]]
                hub.roster.store(saved)


class Ledger:
    """A deed that reached a screen has happened. One whose node died first is in doubt."""

    def __init__(self, game):
        self.game = game
        self.audits = self.told = 0
        library = DiskLibrary(game)
        self.plaque = library.obj("soak:plaque").number
        self.plaque_names = {"a plaque"}
        with opened(game) as hub:
            places, purses = self._survey(hub)
        self.places = {token: set(places[token]) for token in TOKENS}
        self.purses = {tuple(purses)}  # every way that they may stand

    def moved(self, token, place, told):
        self.told += told
        self.places[token] = {place} if told else self.places[token] | {place}

    def paid(self, giver, receiver, amount, told):
        self.told += told
        change = [amount * ((name == receiver) - (name == giver)) for name in MORTALS]
        after = {tuple(map(sum, zip(each, change, strict=True))) for each in self.purses}
        self.purses = after if told else self.purses | after

    def renamed(self, name, told):
        self.told += told
        self.plaque_names = {name} if told else self.plaque_names | {name}

    def audit(self):
        self.audits += 1
        with opened(self.game) as hub:
            places, purses = self._survey(hub)
            with hub.scribe.files_at_rest():
                self._audit_files()
        for token in TOKENS:
            found, told = places[token], self.places[token]
            assert len(found) == 1, f"{token} exists {len(found)} times: {found}"
            assert found[0] in told, f"{token} is with {found[0]}, but players were told {told}"
            self.places[token] = set(found)
        assert tuple(purses) in self.purses, f"the gold is {purses}, and not {self.purses}"
        self.purses = {tuple(purses)}
        errors = [each for each in check_game(self.game).problems if each.severity == "error"]
        assert not errors, f"check finds damage: {errors}"

    def _audit_files(self):
        """By themselves, as they would be found if MULTI.DAT were lost now."""
        files = PlayerFiles(self.game)
        saves = [files.read(number).saved for number in range(len(MORTALS))]
        counts = Counter(item.key for saved in saves for item in saved.items)
        twice = [key for key, count in counts.items() if count > 1]
        assert not twice, f"the player files hold {twice} twice"
        gold = sum(saved.character.gold for saved in saves)
        assert gold == sum(min(self.purses)), f"the player files hold {gold} gold"
        name = DiskLibrary(self.game).obj("soak:plaque").name
        assert name in self.plaque_names, f"the record is {name!r}, not {self.plaque_names}"
        self.plaque_names = {name}

    def _survey(self, hub):
        places, purses = defaultdict(list), []
        with hub.transaction():
            ids = [id for (id,) in hub.database.run("SELECT id FROM entities").fetchall()]
            check_containment(ids)
            for item in every(ids, Item):
                if holder := item.holder:
                    places[_word(item.key)].append(holder.name.removeprefix("a "))
            for name in MORTALS:
                saved = hub.roster.load(hub.roster.find(name)).saved
                purses.append(saved.character.gold)
                for item in [] if realm().player(name) else saved.items:
                    places[_word(item.key)].append(name)
        return places, purses


def _word(key):
    return key.partition(":")[2]
