"""Verbs of more than one word, such as `take off`, and the commands that they stand for."""

import re
from functools import lru_cache

from axefang.game.items.capacity import containers_near
from axefang.game.model.character import Character
from axefang.game.model.terms import Direction, Position
from axefang.game.parsing.phrases import named, split

# In a phrase, a verb is a command's own name, which stands for its synonyms and abbreviations
# too, or a word that is no command. A star is the thing named. The first phrase to fit is taken.
_WAY = "(north|east|south|west|up|down|n|e|s|w|u|d)"
_BODY = "(?:head|neck|body|back|shoulders|arms?|wrists?|hands?|fingers?|waist|legs|feet|me|myself)"
_PHRASES = {
    "stand": ["get up", "get to my feet"],
    "rest": ["(?:lie|lay)(?: back)? down", "lie", "get (?:a|some) rest"],
    "sleep": ["go to (?:sleep|bed)", "fall asleep", "get a nap", "get some sleep"],
    "sit": ["get a seat"],
    "flee": ["(?:run|get) away", "run off"],
    "look": ["(?:get|have) a look(?: around)?"],
    "drink": ["drink up", "(?:get|have) a drink"],
    "eat": ["eat up"],
    "assist": ["join in"],
    "party leave": ["leave (?:the |my )?(?:party|group)"],
    "unfollow": ["stop following"],
    "unfollow *": ["stop following *"],
    "up": ["(?:go|climb) upstairs"],
    "down": ["(?:go|climb) downstairs", "get down"],
    "go *": [f"(?:climb|run|move|head|go back) {_WAY}"],
    "deposit *": ["put * in(?:to)? (?:the )?bank", "pay in *", "pay * in"],
    "withdraw *": ["get * (?:from|out of) (?:the )?bank"],
    "wear all": ["get dressed"],
    "remove all": ["get undressed"],
    "wear *": [
        "(?:put|try|pull|slip|strap) on *",
        "(?:put|try|pull|slip|strap) *(?: back)? on",
        "put back on *",
        f"put * (?:on|a?round) (?:my |the )?(?:left |right )?{_BODY}",
    ],
    "remove *": [
        "(?:get|pull|slip|strip|turn) off *",
        f"(?:get|pull|slip|strip|turn) * off(?: (?:my )?{_BODY})?",
        "put (?:away|out) *",
        "put * (?:away|out)",
        "stop (?:using|wearing|wielding|holding) *",
    ],
    "drop *": [
        "(?:put|set|lay) down *",
        "(?:put|set|lay) * down",
        "(?:put|set|lay) * (?:down )?on(?:to)? (?:the )?(?:floor|ground)",
        "(?:drop off|throw away|get rid of|let go of) *",
        "drop * (?:off|down)",
        "throw * away",
    ],
    "get *": [
        "pick up (?!(?:door|lock)$)*",  # those pick the lock of the exit up
        "pick (?!(?:door|lock) up$)*(?: back)? up",
        "get (?:up|out|back) (?!of )*",
        "get * (?:up|out|back)",
        "get * (?:from|off|off of) (?:the )?(?:floor|ground)",
    ],
    "give *": ["(?:give|hand) (?:over|back|away) *", "hand *"],
    "wield *": ["draw *"],
    "*": ["(?:check|show|view) (?:me )?(?:my |the )?(inventory|equipment|score|map|quests)"],
    "hold *": ["(?:hold up|turn on) *", "hold * up", "turn * on"],
    "look *": ["look (?:for|over|under|behind|through) *", "check out *", "check * out"],
    "sizeup *": ["sizeup up *", "sizeup * up"],
    "talk *": ["(?:speak|chat) (?:to|with) *"],
    "dismiss *": ["send * (?:home|away)", "send (?:home|away) *"],
    "kill *": ["(?:kill|finish) off *", "(?:kill|finish) * off"],
    "sell *": ["sell (?:off|back) *", "sell * (?:off|back)"],
    "read *": ["read out *", "read * out"],
} | {
    f"{verb} *": [f"{verb} up *", f"{verb} * up"]
    for verb in ("eat", "drink", "fill", "use", "buy", "open", "close", "lock", "bandage")
}

_OPENING = re.compile(r"\(\?:.*?\)|\w+")  # a verb, or a choice of them
_OPENINGS = [
    (re.findall(r"\w+", _OPENING.findall(phrase)[0]), phrase, meaning)
    for meaning, phrases in _PHRASES.items()
    for phrase in phrases
]


@lru_cache(maxsize=256)
def _patterns(verb: str) -> list[tuple[re.Pattern[str], str]]:
    """Only those that can start with the verb, since compiling them all would delay a launch."""
    return [
        (re.compile(phrase.replace("*", "(.+?)"), re.IGNORECASE), meaning)
        for verbs, phrase, meaning in _OPENINGS
        if verb in verbs
    ]


def idiom_for(verb: str, text: str) -> str | None:
    """The plain command that the verb and its text amount to, if they are such a phrase."""
    line = " ".join([verb, *text.split()])
    for pattern, meaning in _patterns(verb.casefold()):
        if found := pattern.fullmatch(line):
            return meaning.replace("*", "".join(found.groups()))
    return None


def is_literal(actor: Character, verb: str, words: list[str], meaning: str) -> bool:
    """Whether the particle is really a name's prefix or a direction: `on` may mean an onion."""
    room = actor.room
    if meaning == "stand" and actor.position is not Position.STANDING:
        return False
    if verb in ("open", "close", "lock"):
        return Direction.UP in room.exits and bool(room.exits[Direction.UP].flags)
    if verb == "give":
        return bool(named(actor, words[:1], actor.inventory))
    if verb in ("get", "put"):
        head, containers = split(actor, words, containers_near(actor))
        if containers:
            source = actor.inventory if verb == "put" else containers[0].items
            return head == ["all"] or bool(named(actor, head, source))
        return verb == "get" and bool(named(actor, words, room.items))
    things = [*actor.belongings, *room.items]
    return bool(named(actor, words, things) or named(actor, words, room.people))
