"""The words for a run of blows: a clause for each side, and few misses."""

from collections.abc import Sequence
from zlib import crc32

from msgspec import Struct

from axefang.game.core.messages import phrase, pronoun, third_person
from axefang.game.model.character import Character
from axefang.game.model.terms import Attack
from axefang.game.model.world import world
from axefang.text import Role, Span, Text, capitalized, plain

_MOST_OTHERS = 2  # clauses about blows that the fighter neither gave nor took

# Light, middling and heavy, by the percent of the victim's hit points that was taken.
_MIDDLING, _HEAVY = 4, 14
_VERBS = {
    Attack.HIT: (("cuff", "clip"), ("hit", "thump"), ("wallop", "batter")),
    Attack.BLUDGEON: (("rap", "bruise"), ("bludgeon", "club"), ("hammer", "batter")),
    Attack.PIERCE: (("prick", "pink"), ("pierce", "stab"), ("skewer", "spear")),
    Attack.SLASH: (("nick", "graze"), ("slash", "cut"), ("hack", "carve")),
    Attack.WHIP: (("flick", "catch"), ("whip", "lash"), ("flog", "flay")),
    Attack.CLAW: (("scratch", "snag"), ("claw", "rake"), ("maul", "tear")),
    Attack.BITE: (("nip", "nibble"), ("bite", "gnaw"), ("savage", "maul")),
    Attack.STING: (("prick", "nettle"), ("sting", "jab"), ("spike", "skewer")),
    Attack.CRUSH: (("jolt", "bruise"), ("crush", "pound"), ("flatten", "mangle")),
}
_FORCE = (
    (70, (" with a force that will be talked about", " in a way that will grow in the telling")),
    (40, (" with terrible force", " very hard", " to some purpose")),
    (0, ("",)),
)
_TIMES = ("", "", " twice", " three times", " four times", " five times")
_NUMBERS = ("", "", "two", "three", "four", "five")
_MORE = ("", "another", "two others", "three others", "four others")
_MISSES = ("miss", "swing high", "fall short", "find only air")
# These name their victim: after "You hack the slug", "It falls short" would mean the hack.
_MISSES_OF = ("miss", "swing past", "fail to reach", "strike past")
_STALEMATES = (
    "You and {} circle each other.",
    "You and {} trade misses.",
    "Neither you nor {} can land a blow.",
    "You and {} take each other's measure.",
    "Nothing comes of it, for you or for {}.",
)


class Swing(Struct, eq=False):
    attacker: Character
    victim: Character
    attack: Attack
    landed: bool
    foiled: str  # the template of a parry or a dodge
    harm: int = 0

    def did(self, harm: int) -> None:
        self.harm = harm


class _Writer:
    """Clauses for one viewer. A mob that the clause before dealt with takes a pronoun."""

    def __init__(
        self, swings: list[Swing], viewer: Character | None, unseen: frozenset[Character]
    ) -> None:
        self._cast = {each for swing in swings for each in (swing.attacker, swing.victim)}
        self._target = next((each.victim for each in swings if each.attacker is viewer), None)
        self._viewer, self._unseen = viewer, unseen
        self._topic: Character | None = None
        self._picks = 0

    def pick(self, choices: Sequence[str]) -> str:
        """Without the dice, so that who is watching cannot change a fight."""
        self._picks += 1
        return choices[crc32(b"%d %d" % (world().now * 7, self._picks)) % len(choices)]

    def names(self, people: list[Character], form: str = "he") -> str:
        people = sorted(people, key=lambda each: each is not self._topic)
        names = [self._name(each) for each in people[:2]]
        differ = len({each.name for each in people[:2]}) == len(set(names)) == len(people)
        if len(people) > 1 and self._topic and {each.name for each in people} == {self._topic.name}:
            return f"{_NUMBERS[len(people)] if len(people) < len(_NUMBERS) else 'all'} of them"
        if people[0] is self._topic:
            names[0] = pronoun(people[0], form)
        if differ:
            return " and ".join(names)
        more = len(people) - 1
        return f"{names[0]} and {_MORE[more] if more < len(_MORE) else f'{more} others'}"

    def _name(self, character: Character) -> str:
        if character is self._viewer:
            return "you"
        if character in self._unseen:
            return "someone"
        article, _, noun = character.name.partition(" ")
        if not noun or article not in ("a", "an"):
            return character.name
        namesakes = [each for each in self._cast if each.name == character.name]
        if character is self._target or len(namesakes) == 1:
            return f"the {noun}"
        return f"another {noun}" if self._target in namesakes else character.name

    def _clause(self, swings: list[Swing], verb: str, has_object: bool) -> str:
        attackers = list(dict.fromkeys(each.attacker for each in swings))
        victims = list(dict.fromkeys(each.victim for each in swings))
        if len(attackers) == 1 and attackers[0] is not self._viewer:
            head, space, rest = verb.partition(" ")
            verb = third_person(head) + space + rest
        words = f"{self.names(attackers)} {verb}"
        named = attackers
        if has_object:
            words += f" {self.names(victims, 'him')}"
            named = attackers + victims
        foes = [each for each in named if not each.master.player]
        if foes:
            self._topic = foes[0] if len(foes) == 1 and foes[0] not in self._unseen else None
        return words

    def hits(self, swings: list[Swing], numbers: bool = False, briefly: bool = False) -> str:
        harm = sum(each.harm for each in swings)
        share = 100 * harm // sum(each.max_hp for each in {each.victim for each in swings})
        attacks = {each.attack for each in swings}
        verbs = _VERBS[attacks.pop() if len(attacks) == 1 else Attack.HIT]
        words = self._clause(
            swings, self.pick(verbs[(share >= _MIDDLING) + (share >= _HEAVY)]), True
        )
        if not harm:
            return f"{words} to no effect"
        if not briefly:
            if len({(each.attacker, each.victim) for each in swings}) == 1:
                words += _TIMES[len(swings)] if len(swings) < len(_TIMES) else " again and again"
            words += self.pick(next(forces for least, forces in _FORCE if share >= least))
        return f"{words} ({harm})" if numbers else words

    def misses(self, swings: list[Swing], is_alone: bool) -> str:
        """A parry or a dodge is told in preference to a plain miss."""
        assert self._viewer
        if not (swing := next((each for each in swings if each.foiled), None)):
            if is_alone:
                return self._clause(swings, "miss", True)
            is_taken = swings[0].victim is self._viewer
            return self._clause(swings, self.pick(_MISSES_OF if is_taken else _MISSES), is_taken)
        template = swing.foiled
        if swing.attacker is self._topic:
            template = template.replace("{actor:'s}", "{actor:his}")
        parts = {"actor": swing.attacker, "target": swing.victim}
        words = plain(phrase(" " + template, self._viewer, Role.PLAIN, **parts))  # no capital
        return words[1:].rstrip(".!")


def _landed(swings: list[Swing]) -> list[Swing]:
    return [each for each in swings if each.landed]


def _by_victim(swings: list[Swing]) -> list[list[Swing]]:
    """The group with the latest blow comes last, since a death may follow it."""
    groups: dict[Character, list[Swing]] = {}
    for swing in swings:
        groups[swing.victim] = [*groups.pop(swing.victim, ()), swing]
    return list(groups.values())


def for_fighter(
    swings: list[Swing], viewer: Character, unseen: frozenset[Character], numbers: bool
) -> Text:
    writer = _Writer(swings, viewer, unseen)
    given = [each for each in swings if each.attacker is viewer]
    taken = [each for each in swings if each.victim is viewer]
    others = [each for each in swings if each.landed and viewer not in (each.attacker, each.victim)]
    if given and taken and not any(each.landed or each.foiled for each in given + taken):
        if not others:
            return (Span(writer.pick(_STALEMATES).format(writer.names([given[0].victim]))),)
        given = taken = []
    allies = _by_victim(others)[-_MOST_OTHERS:]
    groups = [_landed(each) or each for each in (given, *allies, taken) if each]
    if swings[-1].victim.hp <= 0:  # the line of its fall comes next
        groups.sort(key=lambda group: swings[-1] in group)
    clauses = []
    for group in groups:
        first = group[0]
        if not first.landed:
            clauses.append(Span(writer.misses(group, len(groups) == 1)))
        elif viewer in (first.attacker, first.victim):
            role = Role.HIT if first.attacker is viewer else Role.HURT
            clauses.append(Span(writer.hits(group, numbers), role))
        else:
            clauses.append(Span(writer.hits(group, numbers, briefly=True)))
    is_simple = len(clauses) == 2 and not any(" and " in each.text for each in clauses)
    return _joined(clauses, writer.pick((". ", ", and ", "; ") if is_simple else (". ", "; ")))


def _joined(clauses: list[Span], first_link: str) -> Text:
    spans: list[Span] = []
    link = ". "
    for place, (words, role) in enumerate(clauses, 1):
        words = capitalized(words) if link == ". " else words
        link = "." if place == len(clauses) else first_link if place == 1 else ". "
        spans.append(Span(words + link, role))
    return tuple(spans)


def for_bystander(swings: list[Swing], unseen: frozenset[Character]) -> Text:
    """One sentence, about the blow before a fall, or else whoever came off worst."""
    groups = _by_victim(_landed(swings))
    worst = max(groups, key=lambda group: sum(each.harm for each in group) / group[0].victim.max_hp)
    told = groups[-1] if groups[-1][0].victim.hp <= 0 else worst
    return (Span(capitalized(_Writer(swings, None, unseen).hits(told, briefly=True)) + "."),)
