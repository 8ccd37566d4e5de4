"""Which special moves a mob has: its builder's, or else some that suit how it fights."""

from zlib import crc32

from axefang.game.model.prototypes import Answer, MobProto, Special
from axefang.game.model.ruleset import is_named
from axefang.game.model.terms import Attack

_LOWEST_LEVEL = 3
_ONE_KIND_IN = 3


def _moves(*texts: tuple[str, str]) -> tuple[Special, ...]:
    """A warning and a blow for each answer, in order."""
    return tuple(
        Special(answer=answer, warning=warning, lands=lands)
        for answer, (warning, lands) in zip(Answer, texts, strict=True)
    )


_BEAST = _moves(
    ("{actor} rears, to come down with {actor:his} whole weight.", "{actor} lands on {target}."),
    (
        "{actor} crouches, pointing straight at {target}.",
        "{actor} springs, and {target} {are} where {actor:he} lands.",
    ),
    (
        "{actor} begins to work {actor:self} into a frenzy.",
        "{actor} goes for {target} in several places at once.",
    ),
)
_ARMED = _moves(
    ("{actor} draws back for a wide, level swing.", "The swing takes {target} across the ribs."),
    (
        "{actor} sights along {actor:his} arm, and aims.",
        "{actor} lunges, and is right about {target}.",
    ),
    (
        "{actor} slowly shifts {actor:his} grip to something nastier.",
        "{actor} shows {target} what the new grip is for.",
    ),
)
_HEAVY = _moves(
    (
        "{actor} spreads {actor:self} out, leaving nowhere to go.",
        "{actor} goes through {target} like a door.",
    ),
    (
        "{actor} heaves up for one blow, on the spot where {target} {stand}.",
        "The blow comes down on {target}, and takes its time leaving.",
    ),
    ("{actor} stops, and gathers {actor:self}.", "{actor} lets {target} have all of it."),
)
_UNCANNY = _moves(
    ("The air round {actor} thickens on every side.", "The air closes on {target}."),
    (
        "{actor} fixes on the spot where {target} {stand}.",
        "That spot becomes a bad place to be, with {target} on it.",
    ),
    (
        "{actor} draws a long breath.",
        "{actor} lets it out at {target}, and it is not breath any more.",
    ),
)
_BY_ATTACK = {
    **dict.fromkeys((Attack.CLAW, Attack.BITE, Attack.STING), _BEAST),
    **dict.fromkeys((Attack.SLASH, Attack.PIERCE, Attack.WHIP), _ARMED),
}
_MAGICAL = ("mage", "priest", "necromancer", "drain_life")


def specials_of(proto: MobProto) -> tuple[Special, ...]:
    """Whether an ordinary mob has any follows from its key, so it is alike on every board."""
    if proto.specials:
        return proto.specials
    lot = crc32(proto.key.encode())
    is_chosen = is_named(proto) or "wind_up" in proto.behaviours or lot % _ONE_KIND_IN == 0
    if proto.level < _LOWEST_LEVEL or not is_chosen or not proto.key:
        return ()
    is_uncanny = any(each in _MAGICAL or each.endswith("_breath") for each in proto.behaviours)
    moves = _UNCANNY if is_uncanny else _BY_ATTACK.get(proto.attack, _HEAVY)
    lacks = None if is_named(proto) else lot // _ONE_KIND_IN % len(moves)
    return tuple(each for place, each in enumerate(moves) if place != lacks)
