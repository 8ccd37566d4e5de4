"""A call that ends without `quit` or `rent`."""

from axefang.game.core.messages import act, onlookers, tell
from axefang.game.core.placement import pause, resume
from axefang.game.fighting.combat import get_up, is_helpless, strike, try_to_flee
from axefang.game.fighting.death import LINE_DROPPED
from axefang.game.model.character import Character
from axefang.game.model.world import world
from axefang.game.players.login import leave
from axefang.game.rooms.looking import show_room
from axefang.game.services.rent import check_in_unasked
from axefang.text import Role

ROUNDS_FOUGHT = 3
SAFE_SECONDS = 30  # before the end of the caller's time on the board


def drop_line(player: Character) -> None:
    _settle_fight(player)
    check_in_unasked(player)
    leave(player)


def step_away(player: Character) -> bool:
    """For a caller who is expected back. Returns False if the character was paused already."""
    if player.live.paused_at is not None:
        return False
    _settle_fight(player)
    player.live.marks.pop(LINE_DROPPED, None)
    act("{actor} {fade} from notice.", actor=player, to=onlookers(player))
    pause(player)
    return True


def step_back(player: Character) -> None:
    resume(player)
    act("{actor} {come} back to notice.", actor=player, to=onlookers(player))
    show_room(player)


def _settle_fight(player: Character) -> None:
    ends = player.live.call_ends
    if player.foe and (ends is None or ends - world().now > SAFE_SECONDS):
        player.live.marks[LINE_DROPPED] = 1
        tell(player, "Your line drops, and the fight goes on without you.", role=Role.WARNING)
        _fight_on(player)


def _fight_on(player: Character) -> None:
    """Plain blows only, so that no thief or trick can part an absent caller from anything."""
    room = player.room
    for _ in range(ROUNDS_FOUGHT):
        get_up(player)
        if not (foe := player.foe) or (not _has_won(player, foe) and try_to_flee(player)):
            return
        strike(player, foe)
        for other in room.people:
            if other.foe is player:
                strike(other, player)
        if player.room is not room:
            return
        player.live.busy_until = 0  # `now` does not advance here, but a round has passed


def _has_won(player: Character, foe: Character) -> bool:
    """But for the last blow, which no absent caller deals to a player."""
    attackers = [each for each in player.room.people if each.foe is player]
    return not foe.player and all(map(is_helpless, [foe, *attackers]))
