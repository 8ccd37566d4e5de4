"""The lists of command names that 2.1.0 exported, derived from the commands. See `_moved`."""

from axefang.game.core.hooks import load_rules
from axefang.game.parsing.interpreter import COMMANDS

load_rules()
_ALL = COMMANDS.values()

VERBATIM = frozenset(each.name for each in _ALL if each.verbatim)
OPEN_TO_MOBS = frozenset(each.name for each in _ALL if each.mobs)
MOTIONLESS = frozenset(each.name for each in _ALL if each.motionless)
SPEECH = frozenset(each.name for each in _ALL if each.speech)
OPEN_TO_THE_FROZEN = frozenset(each.name for each in _ALL if each.frozen)
OTHER_WORDS = {word: each.name for each in _ALL for word in each.hints.split()}

# An abbreviation means the first of these that it fits, so the shortest claims come first.
_SHORTEST = {
    name: min((len(short) for short in each.short.split() if name.startswith(short)), default=99)
    for each in _ALL
    for name in each.names
}
PRECEDENCE = tuple(sorted(_SHORTEST, key=lambda name: (_SHORTEST[name], name)))
