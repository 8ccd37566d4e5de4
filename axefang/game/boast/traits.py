"""What can be said of a monster, and what each claim makes it do. The keys are stored data."""

from typing import NamedTuple

from axefang.game.model.prototypes import Answer, Special
from axefang.game.model.terms import DamageKind


class Trait(NamedTuple):
    claim: str
    epithet: str  # names the monster, if this is the claim most told
    beast: str  # likewise for the second
    effect: str
    move: Special | None = None
    behaviour: str = ""
    weak: DamageKind | None = None


def _move(claim: str, name: str, answer: Answer, warning: str, lands: str) -> Trait:
    epithet, beast = name.split()
    move = Special(answer=answer, warning=warning, lands=lands)
    return Trait(claim, epithet, beast, f"a move: {answer}", move=move)


def _habit(claim: str, name: str, behaviour: str, effect: str) -> Trait:
    epithet, beast = name.split()
    return Trait(claim, epithet, beast, effect, behaviour=behaviour)


def _flaw(claim: str, name: str, weak: DamageKind) -> Trait:
    epithet, beast = name.split()
    return Trait(claim, epithet, beast, f"weakness: {weak}", weak=weak)


_BRACE, _SIDESTEP, _INTERRUPT = Answer

# fmt: off
MOVES = {
    "wings": _move("Its wings put two parishes in the shade.", "Overcast Goose", _BRACE,
        "A wing comes in at each window, and opens wide.",
        "The wings clap, with {target} for the noise."),
    "tail": _move("Its tail arrives the day after it does.", "Belated Newt", _BRACE,
        "Yesterday's tail turns up, and sweeps the whole floor.",
        "The tail collects {target}, four stools and a dog."),
    "wet": _move("It drank the millpond, and has it still.", "Brimming Toad", _BRACE,
        "There is a gurgle, and millpond appears on all sides.",
        "The pond goes over {target}, ducks and all."),
    "sits": _move("It sat on Upper Sallow. Hence Nether.", "Sedentary Sow", _BRACE,
        "It turns round three times, leaving nowhere to stand.",
        "It sits. For a while {target} {are} a cushion."),
    "horn": _move("It has a horn you could dry nets on.", "Pointed Ram", _SIDESTEP,
        "The horn comes round, and lines up with {target}.",
        "The horn hangs {target} up among the mugs."),
    "knees": _move("It has nine knees, and no leg to spare.", "Nine-Kneed Heron", _SIDESTEP,
        "Eight knees fold. The ninth is overhead.",
        "The ninth knee kneels on {target}."),
    "spits": _move("It can spit a plum stone through a door.", "Unmannerly Camel", _SIDESTEP,
        "It finishes a plum, and aims.",
        "The stone goes through a door, and then meets {target}."),
    "tongue": _move("It licked the hands off the town clock.", "Long-Tongued Calf", _SIDESTEP,
        "Eleven yards of tongue come straight up the room.",
        "The tongue takes the shine off {target}."),
    "sneeze": _move("It sneezed once, and that was the barn.", "Catarrhal Badger", _INTERRUPT,
        "Its nose wrinkles. It takes a breath, and then another on top.",
        "It sneezes. The far wall stops {target}."),
    "sings": _move("It knows one song, of ninety verses.", "Tuneful Bittern", _INTERRUPT,
        "It finds its note, and begins on verse one.",
        "The chorus reaches {target}, who had hoped there was none."),
    "jaw": _move("It swallowed a cart, and the carter's lunch.", "Capacious Pike", _INTERRUPT,
        "It slowly unhooks its jaw, and lays it on the floor.",
        "It swallows {target}, thinks, and returns {target:him}."),
    "eggs": _move("It lays eggs, and they go off.", "Broody Hen", _INTERRUPT,
        "It gets a faraway look, and prepares to lay.",
        "The egg goes off. Most of it finds {target}."),
}
HABITS = {
    "venom": _habit("It bit a gatepost, and the gatepost died.", "Unwholesome Adder",
        "poison_bite", "it poisons"),
    "temper": _habit("It has never been known to take a joke.", "Touchy Gander",
        "enrage", "it rages when hurt"),
    "elbows": _habit("It is elbows all the way round.", "Jostling Crab",
        "sweep", "it hits everyone"),
    "forehead": _habit("It cracks millstones with its forehead.", "Headstrong Goat",
        "stunning_blow", "it stuns"),
    "feet": _habit("Its feet are so cold that wells freeze.", "Perishing Eel",
        "drain_life", "it drains life"),
    "buckles": _habit("It can undo any buckle with its lips.", "Familiar Horse",
        "sunder", "it loosens armour"),
}
FLAWS = {
    "thatch": _flaw("It is thatched.", "Thatched Hedgehog", DamageKind.FIRE),
    "seam": _flaw("It has a seam, and the stitching is poor.", "Homemade Bear", DamageKind.EDGE),
    "wind": _flaw("It is nine parts wind.", "Inflated Bullfrog", DamageKind.POINT),
    "glaze": _flaw("It rings like a jug when tapped.", "Glazed Tortoise", DamageKind.BLUNT),
    "vane": _flaw("It wears the weathervane it grew up under.", "Lofty Stork",
        DamageKind.LIGHTNING),
    "bald": _flaw("It moulted, and nothing came back.", "Draughty Owl", DamageKind.FROST),
}
# fmt: on
TRAITS = MOVES | HABITS | FLAWS

# Who boasts when no player has, and what they add.
REGULARS = (
    ("Old Perrin", "I had it from the man it happened to"),
    ("the Widow Askew", "and that was only the young one"),
    ("Deaf Tobit", "you could hear it from here"),
    ("the sexton", "I have dug for smaller"),
    ("Mrs Lathe", "my sister married into the area"),
    ("a man by the fire", "I said so at the time"),
    ("the potboy", "I was as near as I am to you"),
)
# What an unbeaten monster does for the next week: a word for it, what is seen, and a closer look.
DEFEATS = (
    (
        "lodger",
        "Last week's monster has taken lodgings. One foot is out here.",
        "{name} pays on the nail, and has complained twice about the noise.",
    ),
    (
        "poster",
        "A poster thanks the voters, on behalf of last week's monster.",
        "{name} was returned for the east ward, unopposed. It is sound on drains.",
    ),
    (
        "trophy board",
        "Last week's monster has put up a trophy board, with a hat on it.",
        "TAKEN BY {name}, AFTER A WEEK'S SPORT. THE ONE THAT GOT AWAY WAS BIGGER.",
    ),
    (
        "nest",
        "Last week's monster is nesting here, in everybody's washing.",
        "{name} may not be moved until the eggs hatch. There is a by-law.",
    ),
    (
        "bill",
        "A bill announces nightly lectures by last week's monster.",
        "{name} on SMALL PEOPLE I HAVE MET, with gestures. It holds its feet an inch apart.",
    ),
)
