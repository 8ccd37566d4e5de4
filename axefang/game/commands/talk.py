import math

from axefang.game.core import hooks
from axefang.game.core.clock import has_come
from axefang.game.core.hearing import audience, heeds
from axefang.game.core.messages import Refusal, act, name_for, name_from_afar, tell
from axefang.game.core.reader_words import mark
from axefang.game.core.senses import knows_of
from axefang.game.core.speech import speaking
from axefang.game.model.character import Character
from axefang.game.model.room import realm
from axefang.game.model.terms import Position
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command
from axefang.text import Role, capitalized, counted

SHOUT_SECONDS = 10

_NOT_ON = "Nobody of that name is on. To see who is, try: who"


@command(
    "say", "'", '"', short="sa", speech=True, verbatim=True, mobs=True, orders=True, motionless=True
)
def say(actor: Character, args: Args) -> None:
    """say <words>: speak to everyone in the room. A leading ' does the same."""
    words = args.rest()
    with speaking(None):  # what a trigger answers is not the player's doing
        if hooks.attempt(actor, hooks.Deed("speech", text=words)).blocked:
            return
    act("{actor} {say}, '{words}'", actor=actor, words=words, to=audience(actor), role=Role.SPEECH)


@command("tell", position=Position.DEAD, short="t", speech=True, verbatim=True, motionless=True)
def tell_someone(actor: Character, args: Args) -> None:
    """tell <player> <words>: speak to one player, however far away."""
    name = args.word().casefold().rstrip(",:")
    named = (each for folded, each in realm().present.items() if name and folded.startswith(name))
    fitting = [other for each in named if knows_of(actor, other := Character.get(each.id))]
    whole = [other for other in fitting if other.name.casefold() == name]
    fitting = whole or [other for other in fitting if other is not actor]
    if not fitting:
        raise Refusal(_NOT_ON)
    if len(fitting) > 1:  # a private message must not reach the wrong player
        raise Refusal(f"Which of them: {', '.join(sorted(each.name for each in fitting))}?")
    _confide(actor, fitting[0], args.rest())


@command("reply", position=Position.DEAD, short="rep", speech=True, verbatim=True, motionless=True)
def reply(actor: Character, args: Args) -> None:
    """reply <words>: answer the last player who told you something."""
    if not actor.live.reply_to:
        raise Refusal("Nobody has told you anything yet. To speak first, try: tell")
    if (listener := realm().player(actor.live.reply_to)) is None:
        raise Refusal("Whoever that was has left the world.")
    _confide(actor, listener, args.rest())


@command("shout", "yell", "gossip", short="sh y gos", speech=True, verbatim=True, motionless=True)
def shout(actor: Character, args: Args) -> None:
    """shout <words>: speak to every player in the world. It takes a moment to get your breath."""
    words = args.rest()
    due = actor.cooldowns.get("shout", 0)
    if not actor.is_god and not has_come(due, SHOUT_SECONDS):
        wait = counted(math.ceil(due - world().now), "second")
        raise Refusal(f"You need {wait} more to get your breath back.")
    actor.cooldowns["shout"] = world().now + SHOUT_SECONDS
    tell(actor, f"You shout, '{words}'", role=Role.SHOUT)
    for listener in audience(actor, realm().players):
        if listener is not actor:
            voice = capitalized(name_from_afar(listener, actor))
            tell(listener, f"{voice} shouts, '{words}'", role=Role.SHOUT)


@command("emote", ":", short="em", speech=True, verbatim=True, mobs=True, orders=True)
def emote(actor: Character, args: Args) -> None:
    """emote <action>: act something out, as in: emote counts her teeth. A leading : will do."""
    deed = args.rest()
    gap = "" if deed.startswith("'s ") else " "
    for viewer in audience(actor):
        # The star marks it as an emote, and the indent marks the rows that it wraps onto.
        name = capitalized(name_for(viewer, actor))
        tell(viewer, f"  {mark(viewer, '*', 'Emote:')} {name}{gap}{deed}", role=Role.SPEECH)


def _confide(actor: Character, listener: Character, words: str) -> None:
    if listener is actor:
        raise Refusal("You already know.")
    name = name_from_afar(actor, listener)
    if not heeds(listener, actor):
        raise Refusal(f"{capitalized(name)} is not listening to you.")
    if not heeds(actor, listener):
        raise Refusal(f"You are ignoring {name}, who could not answer. To stop, try: ignore")
    listener.live.reply_to = actor.name
    tell(actor, f"You tell {name}, '{words}'", role=Role.TELL)
    tell(
        listener,
        f"{capitalized(name_from_afar(listener, actor))} tells you, '{words}'",
        role=Role.TELL,
    )
