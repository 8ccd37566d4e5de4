"""Every deed. A key is stored data, so it never changes."""

from collections.abc import Callable
from typing import NamedTuple

from axefang.game.boast.week import is_open
from axefang.game.characters.tallies import REBIRTHS, tally_of
from axefang.game.model.character import Character, Player
from axefang.game.model.world import world
from axefang.game.quests.first_kills import foes_slain


class Deed(NamedTuple):
    key: str
    title: str
    task: str
    measure: str  # one of `_MEASURES`, or else a tally
    goal: int = 1
    remark: str = ""  # A deed that has one is hidden until it is done.

    @property
    def is_offered(self) -> bool:
        """Whether it is listed before it is done: not hidden, and not of a part that is off."""
        settings = world().settings
        needs = {
            "sorties": is_open(),
            "tales won": settings.tales,
            "duels won": settings.duels,
            REBIRTHS: settings.godhood == "chosen",
        }
        return not self.remark and needs.get(self.measure, True)

    def progress(self, character: Character) -> int:
        assert character.player
        measure = _MEASURES.get(self.measure)
        return (
            measure(character, character.player) if measure else tally_of(character, self.measure)
        )


_MEASURES: dict[str, Callable[[Character, Player], int]] = {
    "level": lambda character, _: character.level,
    "named foes": lambda character, _: len(foes_slain(character)),
    "quests": lambda _, player: len(player.quests_done),
    "areas": lambda _, player: len(player.explored),
    "savings": lambda _, player: player.bank,
    "debt": lambda _, player: player.debt,
    "vaults": lambda _, player: player.vaults,
    "aliases": lambda _, player: len(player.aliases),
}

# A tally called "did wave" counts uses of that command or social.
# fmt: off
DEEDS = (
    Deed("kills 1", "the Blooded", "Slay 25 foes", "kills", 25),
    Deed("kills 2", "the Thorough", "Slay 500 foes", "kills", 500),
    Deed("kills 3", "the Correction", "Slay 5,000 foes", "kills", 5000),
    Deed("level 1", "the Measured", "Reach level 5", "level", 5),
    Deed("level 2", "the Considerable", "Reach level 12", "level", 12),
    Deed("level 3", "the Much Discussed", "Reach level 20", "level", 20),
    Deed("named 1", "the Name-Dropper", "Slay 3 named foes", "named foes", 3),
    Deed("named 2", "the Last Word", "Slay 15 named foes", "named foes", 15),
    Deed("quests 1", "the Obliging", "Finish 10 quests", "quests", 10),
    Deed("quests 2", "the Put-Upon", "Finish 30 quests", "quests", 30),
    Deed("areas 1", "the Well-Travelled", "Visit 6 areas", "areas", 6),
    Deed("areas 2", "the Eyewitness", "Visit 15 areas", "areas", 15),
    Deed("answers 1", "the Attentive", "Answer 20 moves rightly", "right answers", 20),
    Deed("answers 2", "the Unsurprised", "Answer 500 moves rightly", "right answers", 500),
    Deed("giant", "the Leveller", "Slay a foe 4 levels above you", "giants"),
    Deed("savings 1", "the Solvent", "Have 5,000 gold in the bank", "savings", 5000),
    Deed("savings 2", "the Audited", "Have 250,000 gold in the bank", "savings", 250_000),
    Deed("duels 1", "the Contrary", "Win a duel", "duels won"),
    Deed("duels 2", "the Unanswerable", "Win 50 duels", "duels won", 50),
    Deed("vaults", "the Counted Out", "Get out of 5 of the Wanderer's vaults", "vaults", 5),
    Deed("party", "the Corroborated", "Slay 25 foes beside another player", "shared kills", 25),
    Deed("sorties", "the Doorstop", "Face the week's monster 5 times", "sorties", 5),
    Deed("tales", "the Protagonist", "Win 5 of the daily tales", "tales won", 5),
    Deed("calls 1", "the Regular", "Call on 8 different days", "days called", 8),
    Deed("calls 2", "the Fixture", "Call on 100 different days", "days called", 100),
    Deed("reborn 1", "the Twice-Told", "Be reborn", REBIRTHS),
    Deed("reborn 2", "the Thrice-Told", "Be reborn twice", REBIRTHS, 2),
    Deed("reborn 3", "the Proverbial", "Be reborn 5 times", REBIRTHS, 5),
    Deed("deaths 1", "the Late", "Die 3 times", "deaths", 3,
         "The morgue has stopped asking how you spell it."),
    Deed("deaths 2", "the Habitually Late", "Die 25 times", "deaths", 25,
         "Your slab now has a cushion."),
    Deed("mishap", "the Unassisted", "Die with nobody to blame", "mishaps", 1,
         "The coroner has written 'see above'."),
    Deed("upset", "the Overestimated", "Be killed by a foe 4 levels below you", "upsets", 1,
         "It will be telling this for years."),
    Deed("narrow", "the Approximately Alive", "Win with 3 hit points or fewer", "narrow wins", 1,
         "The assessor has rounded you up."),
    Deed("petty", "the Disproportionate", "Slay 20 foes 10 levels below you", "petty kills", 20,
         "No fine exists for this. One is being drafted."),
    Deed("drunk", "the Unreliable Witness", "Win a fight while drunk", "drunken wins", 1,
         "You maintain that there were two of them."),
    Deed("bare", "the Understated", "Win 10 fights wearing nothing", "bare wins", 10,
         "The witnesses have been asked to be less exact."),
    Deed("wrong", "the Consistent", "Get 30 answers to moves wrong", "wrong answers", 30,
         "You were told. It is in the minutes."),
    Deed("duels lost", "the Runner-Up", "Lose 10 duels", "duels lost", 10,
         "You came second in every one."),
    Deed("boasts", "the Reliable Source", "Boast about the monster 7 times", "boasts", 7,
         "Somebody has just told you one of them, as news."),
    Deed("tales lost", "the Cautionary", "Lose 5 of the daily tales", "tales lost", 5,
         "Children are now told about you, at bedtime."),
    Deed("debt", "the Valued Customer", "Owe the inn money", "debt", 1,
         "The innkeeper thinks of you daily."),
    Deed("aliases", "the Abbrev.", "Keep 10 aliases", "aliases", 10, "Congrats."),
    Deed("flee", "the Elsewhere", "Try to flee 25 times", "did flee", 25,
         "Several foes could identify you only from behind."),
    Deed("pray", "the Pending", "Pray 7 times", "did pray", 7,
         "Your prayer matters to the gods. You are number 4,112."),
    Deed("howl", "the Ill-Advised", "Howl at night", "night howls", 1,
         "Far to the north, something turns over."),
    Deed("tuesday", "the Punctual", "Ask the time 20 times", "did time", 20,
         "It is later than when you last asked."),
    Deed("weather", "the Conversationalist", "Check the weather 10 times", "did weather", 10,
         "It has been noticed that you take an interest."),
    Deed("score", "the Self-Assessed", "Read your score 100 times", "did score", 100,
         "It is still you."),
    Deed("sorry", "the Sorry", "Apologise 5 times", "did apologise", 5,
         "The town accepts, and would like to know what for."),
    Deed("doubt", "the Alleged", "Doubt 5 times", "did doubt", 5,
         "Or so it says here."),
    Deed("tut", "of the Committee", "Tut 10 times", "did tut", 10,
         "You have been co-opted. It meets on Tuesdays."),
    Deed("encore", "the Second Verse", "Sing in the middle of a fight", "battle songs", 1,
         "This is how the Axe got to be three miles long."),
    Deed("junk", "the Tidy", "Junk things 30 times", "did junk", 30,
         "Nobody will speak of them again. Underground, room is being made."),
    Deed("deeds", "the Modest", "Read your deeds 15 times", "did deeds", 15,
         "Here is another to look at."),
)
# fmt: on
