"""When the guide speaks: whenever its advice has changed."""

from zlib import crc32

from axefang.game.characters.experience import exp_needed
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, tell
from axefang.game.guide.advice import FAREWELL, course, next_advice
from axefang.game.model.character import Character
from axefang.game.model.terms import Position
from axefang.game.model.world import Entity
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import Command, command, performed
from axefang.game.quests.givers import other_advisers
from axefang.game.quests.rewards import pay
from axefang.text import Role, Span

OUTGROWN_AT_LEVEL = 4
_SAID = "guide"  # the mark that holds a checksum of the last advice


class Pupils(Entity, kw_only=True):
    """The online players whom the guide has advised. It avoids a scan of every player."""

    id: str
    ids: set[int] = set()


def _pupils() -> set[int]:
    return Pupils.sole("pupils").ids


def is_guided(character: Character) -> bool:
    wanted = character.player is not None and not character.player.guide_off
    return wanted and character.level < OUTGROWN_AT_LEVEL and bool(course())


def _prompt(player: Character, again: bool = False) -> None:
    if not is_guided(player) or player.live.paused_at is not None:
        return
    assert player.player
    _pupils().add(player.id)
    _graduate(player)
    advice = next_advice(player)
    checksum = crc32(repr(advice).encode())
    if advice and (again or player.live.marks.get(_SAID) != checksum):
        typed = (", type: ", Span(advice.command, Role.COMMAND)) if advice.command else ()
        tell(player, "Guide: ", advice.words, *typed, role=Role.HINT)
    elif again:
        tell(player, "Guide: The fight goes on by itself. Wait for it to end.", role=Role.HINT)
    player.live.marks[_SAID] = checksum
    player.player.guide_off = advice is FAREWELL


def _has_advised(player: Character, line: str) -> bool:
    advice = next_advice(player) if is_guided(player) else None
    return advice is not None and advice.command == line


other_advisers.append(_has_advised)


def _graduate(player: Character) -> None:
    """Top up experience, so that finishing the guide's quests always reaches level 2."""
    assert player.player
    if player.level == 1 and all(each.key in player.player.quests_done for each in course()):
        tell(
            player, "Guide: You have done all that was asked, so it is rounded up.", role=Role.HINT
        )
        pay(player, 0, (), exp_needed(player), exact=True)


@command(
    "guide",
    position=Position.SLEEPING,
    short="gu",
    speech=False,
    motionless=True,
    hints="hint hints stuck",
)
def guide(actor: Character, args: Args) -> None:
    """guide [on | off]: repeat the next step of the guided start, or turn it on or off."""
    assert actor.player
    if args.skip("off", "stop", "skip"):
        actor.player.guide_off = True
        tell(actor, "The guide is off. To have it back, type: guide")
        return
    args.skip("on")
    if args:
        raise args.misuse
    if not course():
        raise Refusal("This world has no guided start. Try: help newbie")
    if actor.level >= OUTGROWN_AT_LEVEL:
        raise Refusal("You have outgrown the guide. Try: quests, bounties or areas")
    actor.player.guide_off = False
    _prompt(actor, again=True)


@performed.listen
def _follow_command(actor: Character, entry: Command, text: str) -> None:
    if entry.guided and actor.player and is_guided(actor):
        if text or entry.name != "practice":  # without words it only lists
            actor.player.guide_tried.add(entry.name)
        _prompt(actor, again=entry.name == "loot")


@hooks.entered.listen_at("guide")
def _welcome(player: Character) -> None:
    if is_guided(player):
        words = "A guide shows each step. Type GUIDE to repeat one, or GUIDE OFF to go alone."
        tell(player, words, role=Role.DIM)
        _prompt(player)


@hooks.arrived.listen_at("guide")
def _follow_moves(mover: Character) -> None:
    """A mob's step matters too: it may be the one that a newcomer was sent after."""
    if mover.player:
        _prompt(mover)
    elif mover.level < OUTGROWN_AT_LEVEL:
        for pupil in map(Character.find, sorted(_pupils())):
            if pupil and pupil.live.area == mover.live.area:
                _prompt(pupil)


@hooks.leaving.listen
def _dismiss(player: Character) -> None:
    _pupils().discard(player.id)


@hooks.fight_turn.listen_at("guide")
def _follow_fight(fighter: Character) -> None:
    _prompt(fighter)


@hooks.tick.listen_at("guide")
def _follow_time(character: Character, ticks: int) -> None:
    _prompt(character)
