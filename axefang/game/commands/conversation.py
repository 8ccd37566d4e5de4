"""Talking to mobs."""

from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.core.senses import sees
from axefang.game.guide.prompting import is_guided
from axefang.game.model.character import Character
from axefang.game.model.quest_index import catalogue
from axefang.game.model.restraints import Decree, is_under
from axefang.game.parsing.args import Args, answers_to
from axefang.game.parsing.interpreter import command
from axefang.game.quests.givers import awaits, do_business, errand, greeting_of, prospects, speak
from axefang.game.quests.naming import word_for
from axefang.game.quests.progress import open_quests
from axefang.game.rooms.looking import answers_in_full
from axefang.text import Role, Span, capitalized

_BUSINESS = {"quest", "quests", "work", "job", "task", "hello", "hi"}
_FILLERS = {"the", "a", "an", "your", "for"}


@command("talk", "ask", short="tal", speech=False, guided=True, hints="hello speak")
def talk(actor: Character, args: Args) -> None:
    """talk <someone> [topic]: hear what someone has to say, and take on or hand in a quest.

    For example: talk smith, talk to the smith, ask smith about swords. When it is plain who is
    meant, talk alone will do.
    """
    words = [word.casefold() for word in args.words]
    cut = words.index("about") if "about" in words else len(words)
    who = Args(actor, " ".join(words[:cut]))
    mob = _listener(actor, who)
    topic = [word for word in (*who.words, *words[cut + 1 :]) if word not in _FILLERS]
    if mob.player:
        raise Refusal("To speak to a player, try: say or tell")
    if mob.foe or actor.foe:
        raise Refusal("Not in the middle of a fight!")
    act("{actor} {talk} with {target}.", actor=actor, target=mob, to=onlookers(actor))
    if _is_answered_by_trigger(actor, mob, topic):
        return
    if answer := _answer(mob, topic):
        speak(mob, actor, answer)
        if not mob.live.bond and awaits(actor, mob):
            do_business(actor, mob)
    elif topic and not _BUSINESS.intersection(topic):
        act("{actor} {have} nothing to say about that.", actor=mob, to=[actor])
        _offer_topics(actor, mob)
    else:
        converse(actor, mob)


def _is_answered_by_trigger(player: Character, mob: Character, topic: list[str]) -> bool:
    """A quest's business and a written topic come first, so no trigger can hide them."""
    if topic and _answer(mob, topic):
        return False
    if not topic or _BUSINESS.intersection(topic):
        if errand(player, mob):
            return False
        return hooks.attempt(player, hooks.Deed("talk", target=mob)).blocked
    if is_under(player, Decree.MUTED):
        return False
    return hooks.attempt(player, hooks.Deed("speech", target=mob, text=" ".join(topic))).answered


def converse(player: Character, mob: Character) -> None:
    deals = not mob.live.bond
    greeting = greeting_of(mob.proto)
    if awaited := deals and awaits(player, mob):
        _testify(player, mob, greeting)
    busy = (deals and do_business(player, mob)) or awaited
    if greeting and not busy:
        speak(mob, player, greeting)
    employed = any(quest.proto.giver == mob.key for quest in open_quests(player))
    later = prospects(player, mob.key) if deals and not employed else []
    if later and later[0].proto.level > player.level:
        speak(mob, player, f"Come back at level {later[0].proto.level}. I will have work for you.")
    elif not (busy or greeting):
        act("{actor} {have} nothing to say to you.", actor=mob, to=[player])
    if not (busy and is_guided(player)):  # a newcomer gets one thing to type at a time
        _offer_topics(player, mob)


def _testify(player: Character, mob: Character, greeting: str) -> None:
    if greeting:
        speak(mob, player, greeting)
    else:
        act("{actor} {hear} you out.", actor=mob, to=[player])


def _listener(actor: Character, who: Args) -> Character:
    """Takes the words that name someone, and leaves the topic."""
    others = [each for each in actor.room.people if each is not actor and sees(actor, each)]
    typed = list(who.words)
    if found := who.find(sorted(others, key=lambda each: each.player is not None)):
        noun = word_for(actor, found[0])
        rest = typed[typed.index(noun) + 1 :] if noun in typed else []
        if rest[:1] not in (["of"], ["the"]) and _answer(found[0], rest):
            who.words = rest  # a topic that is also a word of its name
        return found[0]
    who.skip("to", "with")
    if who:
        knowing = [each for each in others if _answer(each, who.words)]
        if not knowing:
            raise Refusal("You see nobody like that here.")
        return knowing[0]
    talkers = [each for each in others if errand(actor, each)] or [
        each for each in others if _talks(each)
    ]
    choices = list({each.key: each for each in reversed(talkers)}.values())
    if not choices:
        raise Refusal("Nobody here has anything to say. To speak to players, try: say")
    if len(choices) > 1:
        ways = ", ".join(f"talk {word_for(actor, each)}" for each in reversed(choices))
        raise Refusal(f"To whom? Try: {ways}")
    return choices[0]


def _talks(mob: Character) -> bool:
    listens = any(each["on"] in ("talk", "speech") for each in mob.proto.triggers)
    return bool(mob.proto.talk or listens or mob.key in catalogue().patrons)


def _answer(mob: Character, topic: list[str]) -> str | None:
    """Whole-word matches beat prefixes, which beat a match on one word of several."""
    sayings = mob.proto.talk.items()
    answers = [said for keywords, said in sayings if answers_in_full(keywords, topic)]
    answers += [said for keywords, said in sayings if answers_to(keywords, topic)]
    answers += [said for word in topic for keys, said in sayings if answers_in_full(keys, [word])]
    return answers[0] if answers else None


def _offer_topics(player: Character, mob: Character) -> None:
    headings = (word for keywords in list(mob.proto.talk)[1:] for word in keywords.split()[:1])
    if topics := list(dict.fromkeys(headings)):
        example = Span(f"ask {word_for(player, mob)} about {topics[0]}", Role.COMMAND)
        words = f"{capitalized(mob.name)} can tell you about: {', '.join(topics)}. Try: "
        tell(player, words, example, role=Role.DIM)
