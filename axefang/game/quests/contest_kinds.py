"""How each kind of contest is played and won."""

from axefang.game.characters.parties import party_here
from axefang.game.core import hooks
from axefang.game.core.messages import act, tell
from axefang.game.core.placement import move
from axefang.game.core.senses import can_see, sees
from axefang.game.fighting.combat import strike
from axefang.game.fighting.death import COSTLY_FROM_LEVEL
from axefang.game.mobs.readiness import is_at_large, may_pick_on
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import realm
from axefang.game.model.terms import Act
from axefang.game.model.world import world
from axefang.game.quests.contests import Contest, Kind, Post, enlist, record, running, win
from axefang.game.quests.naming import obj_name
from axefang.game.quests.rewards import hand_over, take_away
from axefang.text import Role, Span

NEAR_LEVELS = 3


def _open_to(player: Character, kind: Kind) -> list[Contest]:
    if not player.player or player.is_god:
        return []
    return [each for each in running() if each.kind is kind and world().now < each.ends]


def _posts() -> list[tuple[Contest, Post]]:
    return [(contest, post) for contest in running() for post in contest.posts]


def _post_of(mob: Character) -> tuple[Contest, Post] | None:
    if Kind.HUNT not in mob.live.marks and Kind.INVASION not in mob.live.marks:
        return None
    return next(((contest, post) for contest, post in _posts() if post.id == mob.id), None)


def _win_alone(contest: Contest, player: Character) -> None:
    enlist(contest, player)
    win(contest)


@hooks.wounded.listen
def _tally_blow(mob: Character, attacker: Character | None, harm: int) -> None:
    if attacker and Kind.INVASION in mob.live.marks and (held := _post_of(mob)):
        for each in party_here(attacker.master):
            enlist(held[0], each)


@hooks.slain.listen_at("contests")
def _tally_fall(mob: Character, killer: Character) -> None:
    """Count a contest mob's death. One that no mortal killed keeps its post, and respawns."""
    if (held := _post_of(mob)) is None:
        return
    contest, post = held
    if contest in _open_to(killer, Kind.HUNT):
        contest.posts.remove(post)
        _win_alone(contest, killer)
    elif contest.kind is Kind.INVASION and world().now < contest.ends:
        contest.posts.remove(post)
        for each in party_here(killer):
            enlist(contest, each)
        if not contest.posts:
            win(contest)
            return
        record(contest)
        news = f"An invader falls. {len(contest.posts)} to go: see quests"
        for each in mob.room.area.people:
            tell(each, news, role=Role.GOOD)


def _is_a_match(invader: Character, victim: Character) -> bool:
    newcomer = victim.level < min(COSTLY_FROM_LEVEL, invader.level + 1)
    near = abs(victim.level - invader.level) <= NEAR_LEVELS
    return bool(victim.player) and near and not newcomer and may_pick_on(invader, victim)


@hooks.tick.listen
def _pick_a_fight(mob: Character, ticks: int) -> None:
    if Kind.INVASION not in mob.live.marks or not is_at_large(mob):
        return
    if prey := [each for each in mob.room.people if _is_a_match(mob, each)]:
        victim = world().dice.choice(prey)
        act("{actor} {go} for {target}!", actor=mob, target=victim, role=Role.WARNING)
        strike(mob, victim)


def deliver(player: Character, god: Character, item: Item) -> bool:
    """Accept a gift if it is the item of the receiver's contest. Returns whether it was."""
    for contest in _open_to(player, Kind.FETCH):
        if god.player and god.name == contest.god and item.key == contest.subject:
            act("{actor} {give} {item} to {target}.", actor=player, item=item, target=god)
            take_away(item)
            _win_alone(contest, player)
            return True
    return False


@hooks.arrived.listen_at("contests")
def _deliver_in_absence(player: Character) -> None:
    """Take a fetched item at the start room if its god is away. Worn items are never taken."""
    if player.room_key != world().library.landmarks.start:
        return
    for contest in _open_to(player, Kind.FETCH):
        god = realm().player(contest.god)
        if god and god in player.room.people and sees(player, god):
            continue
        packed = (each for item in player.inventory for each in item.with_contents())
        if item := next((each for each in packed if each.key == contest.subject), None):
            template = "{actor} {hold} up {item}, and an unseen hand takes it."
            act(template, actor=player, item=item, role=Role.MAGIC)
            take_away(item)
            _win_alone(contest, player)


@hooks.obtained.listen_at("contests")
def _deliver_on_the_spot(player: Character, item: Item) -> None:
    if any(item.key == each.subject for each in _open_to(player, Kind.FETCH)):
        _deliver_in_absence(player)


@hooks.tick.listen
def _put_back(mob: Character, ticks: int) -> None:
    if mob.item_ids and mob.acts(Act.SCAVENGER):
        for _, post in _posts():
            if post.id in mob.item_ids and (item := Item.find(post.id)):
                act("{actor} {think} better of it, and {drop} {item}.", actor=mob, item=item)
                move(item, mob.room)
                item.expires = None


@hooks.leaving.listen_at("contests")
def _carry_off(player: Character) -> None:
    """The item is saved with whoever has it, so no second one is loaded."""
    for contest, post in _posts():
        if (item := Item.find(post.id)) and item.outermost is player:
            contest.posts.remove(post)
            record(contest)


def _hidden_here(player: Character) -> list[Contest]:
    searches = _open_to(player, Kind.SEARCH)
    return [each for each in searches if each.posts[0].room == player.room_key and can_see(player)]


@hooks.arrived.listen_at("contests")
def _grow_warm(player: Character) -> None:
    if _hidden_here(player):
        advice = Span("search", Role.COMMAND)
        tell(player, "Something here has lately been disturbed. Try: ", advice, role=Role.HINT)


@hooks.looked.listen
def _uncover(player: Character) -> None:
    found = _hidden_here(player)
    for contest in found:
        name = obj_name(contest.subject)
        act("{actor} {uncover} {name}!", actor=player, name=name, role=Role.GOOD)
        hand_over(player, contest.subject)
        _win_alone(contest, player)
