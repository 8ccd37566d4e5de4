"""A small game, what its players have been told, and the audit that holds the one to the other."""

import math
from collections import Counter, defaultdict

import tomli_w

from axefang.files.players import PlayerFiles
from axefang.files.post import PostFile
from axefang.files.world.build import start_game
from axefang.files.world.library import DiskLibrary
from axefang.files.world.source import parse_world
from axefang.game.community import chest, companies
from axefang.game.community.companies import Company
from axefang.game.model.item import Item
from axefang.game.model.room import realm
from axefang.game.model.saved import SavedItem
from axefang.game.model.settings import Settings
from axefang.game.model.terms import Class, Race
from axefang.game.model.world import world
from axefang.game.players.identity import identity
from axefang.share.lifecycle import opened
from axefang.sysop.check import check_game
from axefang.sysop.players import add_player
from tests.soak.escrow import held_in
from tests.support.audit import check_containment, every
from tests.support.board import PASSWORD

MORTALS, GOD = ["Ann", "Bob", "Cyd"], "Odin"
TOKENS = [f"token{letter}" for letter in "abcdefghijklmno"]
CHEST = "chest"
PURSE = 1_000_000
ALL_GOLD = PURSE * (len(MORTALS) + 1)  # with the company's


def make_game(game, furnish=lambda area: None, **settings):
    objects = {
        key: {"name": f"a {key}", "wear": ["take"], "cost": 100} for key in [*TOKENS, "plaque"]
    }
    objects[CHEST] = {"name": "a chest", "type": "container", "values": {"capacity": 999}}
    loads = [{"mob": "host"}, {"obj": CHEST}]
    area = {
        "area": {"name": "Soak", "town": True},
        "rooms": {"inn": {"name": "Inn", "lit": True, "loads": loads, "exits": {"up": "inn"}}},
        "mobs": {"host": {"name": "the host", "acts": ["sentinel"], "shop": "inn"}},
        "objects": objects,
    }
    furnish(area)
    index = {"areas": ["soak"], "start": "soak:inn", "morgue": "soak:inn"}
    source = parse_world({"soak.toml": tomli_w.dumps(area), "world.toml": tomli_w.dumps(index)})
    start_game(game, source, None, settings=Settings(daily_backups=0, **settings))
    with opened(game) as hub:
        for name in [*MORTALS, GOD]:
            add_player(hub, name, Race.HUMAN, Class.WARRIOR, 25 if name == GOD else 10, PASSWORD)
        company = Company("Soakers", 0, {})
        for turn, name in enumerate(MORTALS):
            with hub.transaction():
                saved = hub.roster.load(hub.roster.find(name)).saved
                saved.character.gold = PURSE
                player = saved.character.player
                player.owner, player.owner_key = name.casefold(), name  # or they could not trade
                saved.items += [SavedItem(f"soak:{key}") for key in TOKENS[turn :: len(MORTALS)]]
                companies._enrol(company, saved.character)
                hub.roster.store(saved)
        with hub.transaction():
            chest._CHESTS.put(company.key, chest.Chest(gold=PURSE))


def require_sound(game):
    errors = [each for each in check_game(game).problems if each.severity == "error"]
    assert not errors, f"check finds damage: {errors}"


class Ledger:
    """A deed that reached a screen has happened. One whose node died first is in doubt."""

    def __init__(self, game):
        self.game = game
        library = DiskLibrary(game)
        self.plaque = library.obj("soak:plaque").number
        self.plaque_names = {"a plaque"}
        self.prices = {}  # of the tokens last put on sale
        with opened(game) as hub:
            places, purses = self._survey(hub)
        self.places = {token: set(places[token]) for token in TOKENS}
        self.purses = {tuple(purses)}  # every way that they may stand

    def moved(self, token, place, told):
        self.places[token] = {place} if told else self.places[token] | {place}

    def paid(self, giver, receiver, amount, told, fee=0):
        change = [
            (amount - fee) * (name == receiver) - amount * (name == giver) for name in MORTALS
        ]
        after = {tuple(map(sum, zip(each, change, strict=True))) for each in self.purses}
        self.purses = after if told else self.purses | after

    def sent(self, token, giver, receiver, amount, told):
        self.moved(token, receiver, told)
        self.paid(giver, receiver, amount, told)

    def bought(self, token, buyer, seller, told):
        self.moved(token, buyer, told)
        price = self.prices[token]
        self.paid(buyer, seller, price, told, fee=math.ceil(price / 20))

    def renamed(self, name, told):
        self.plaque_names = {name} if told else self.plaque_names | {name}

    def audit(self):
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
        require_sound(self.game)

    def _audit_files(self):
        """By themselves, as they would be found if MULTI.DAT were lost now."""
        files = PlayerFiles(self.game)
        saves = [files.read(number).saved for number in range(len(MORTALS))]
        escrow = list(held_in(PostFile(self.game).read))
        counts = Counter(item.key for each in [*saves, *escrow] for item in each.items)
        twice = [key for key, count in counts.items() if count > 1]
        assert not twice, f"the player files hold {twice} twice, with the archive"
        gold = sum(saved.character.gold for saved in saves) + sum(each.gold for each in escrow)
        assert gold == ALL_GOLD, f"the player files hold {gold} gold, with the archive"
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
            escrow = list(held_in(world().archive.read_all))
            for name in MORTALS:
                saved = hub.roster.load(hub.roster.find(name)).saved
                own = [each for each in escrow if each.owner == identity(saved.character)]
                purses.append(saved.character.gold + sum(each.gold for each in own))
                for item in [] if realm().player(name) else saved.items:
                    places[_word(item.key)].append(name)
                for each in own:
                    for item in each.items:
                        places[_word(item.key)].append(each.place.format(name))
            for each in (each for each in escrow if not each.owner):
                for item in each.items:
                    places[_word(item.key)].append(each.place)
        return places, purses


def _word(key):
    return key.partition(":")[2]
