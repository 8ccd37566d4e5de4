"""The table of skills and spells that set each other up."""

from typing import NamedTuple

OPEN_ROUNDS = 4


class Combination(NamedTuple):
    state: str  # what a hit with one of `setups` leaves the foe
    setups: tuple[str, ...]
    finishers: tuple[str, ...]
    times: float  # the finisher's damage
    payoff: str  # a template of `{actor}`, the foe


# fmt: off
COMBINATIONS = (
    Combination("off balance", ("trip", "bash", "sweep", "cosh", "disarm"),
        ("kick", "circle", "smite", "cleave", "maul"), 1.5, "It catches {actor} on the way up."),
    Combination("winded", ("kick",), ("lunge", "nick", "stun", "cleave", "flurry", "circle"), 1.5,
        "{actor} {have} nothing left to meet it with."),
    Combination("looking behind", ("backstab", "assassinate"), ("kick", "trip", "feint"), 2,
        "{actor} {were} facing the wrong way for that."),
    Combination("brittle with cold", ("chill touch", "ice bolt"),
        ("magic missile", "shocking grasp", "lightning bolt", "colour spray", "fireball"), 1.6,
        "Part of {actor} shatters."),
    Combination("ashamed", ("rebuke",), ("searing light", "dispel evil", "harm"), 1.6,
        "{actor} {have} nothing to say in {actor:his} defence."),
    Combination("dazzled", ("searing light",), ("earthquake", "flame strike", "smite"), 1.5,
        "{actor} never {see} it coming."),
    Combination("open to suggestion", ("mind thrust",),
        ("leech life", "vampiric touch", "energy drain", "reap soul"), 1.6,
        "{actor} {give} up more than was asked."),
)
# fmt: on


def _either(names: tuple[str, ...]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def combinations_of(name: str) -> list[str]:
    """Sentences for the help of a skill or spell."""
    sentences = []
    for state, setups, finishers, times, _ in COMBINATIONS:
        more = f"{times - 1:.0%} more"
        if name in setups:
            sentences.append(
                f"It leaves a foe {state} for {OPEN_ROUNDS} rounds,"
                f" and the next {_either(finishers)} does {more}."
            )
        if name in finishers:
            sentences.append(f"It does {more} to a foe left {state} by {_either(setups)}.")
    return sentences
