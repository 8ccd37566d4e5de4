"""Leaders, followers and parties."""

from collections.abc import Collection

from axefang.game.characters.effects import cure
from axefang.game.core import hooks
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import act, onlookers
from axefang.game.core.placement import disengage, extract, move
from axefang.game.items.encumbrance import hand_back
from axefang.game.model.character import Bond, Character
from axefang.game.model.restraints import is_veiled_from
from axefang.game.model.terms import Affect

_FAREWELLS: dict[Bond | None, str] = {
    Bond.HIRED: "{actor} {go} off duty.",
    Bond.RAISED: "{actor} {fall} to dust.",
    Bond.CLONED: "{actor} {turn} out never to have been here.",
}


def follow(follower: Character, leader: Character | None) -> None:
    if before := follower.leader:
        before.live.follower_ids.remove(follower.id)
    follower.live.leader_id = leader.id if leader else None
    follower.live.in_party, follower.live.bond = False, None
    if leader:
        leader.live.follower_ids.append(follower.id)


def trails(follower: Character, leader: Character) -> bool:
    """Whether one follows the other, directly or through a chain of followers."""
    ahead = follower.leader
    return ahead is not None and (ahead is leader or trails(ahead, leader))


def bind(mob: Character, master: Character, bond: Bond) -> None:
    """Make a mob follow and fight for a master. It yields no experience ever after."""
    if trails(master, mob):
        follow(master, None)
    disengage(mob)
    follow(mob, master)
    mob.live.in_party, mob.live.bond, mob.live.yields_exp = True, bond, False
    mob.live.grudges.clear()


def party_of(character: Character) -> list[Character]:
    """The whole party, wherever its members are, leader first. One alone is a party of one."""
    head = character
    while head.live.in_party and head.leader:
        head = head.leader
    party = [head]
    for member in party:
        party += [each for each in member.followers if each.live.in_party]
    return party


def party_here(character: Character) -> list[Character]:
    return [each for each in party_of(character) if each.room is character.room]


def divide(amount: int, among: list[Character]) -> dict[Character, int]:
    """Equal shares. The first gets the odd coins."""
    share, odd = divmod(amount, len(among))
    return dict.fromkeys(among, share) | {among[0]: share + odd}


def release(follower: Character) -> None:
    """Detach a follower from its leader. A mob that was created to serve is removed."""
    if (leader := follower.leader) is None:
        return
    if follower.live.bond in (None, Bond.CHARMED):
        told = [follower] if is_veiled_from(leader, follower) else [follower, leader]
        act("{actor} {stop} following {target}.", actor=follower, target=leader, to=told)
        if follower.live.bond:
            cure(follower, Affect.CHARM)
        follow(follower, None)
        return
    act(_FAREWELLS[follower.live.bond], actor=follower, to=onlookers(follower))
    hand_back(follower, leader)  # it came with nothing, so this was lent
    leader.gold += max(0, follower.gold - follower.proto.gold)
    part_company(follower)
    extract(follower)


def part_company(character: Character, sparing: Collection[Character] = ()) -> None:
    """The rest of a party stays together, under the leader above or else the first to join."""
    heir = character.leader if character.live.in_party else None
    for each in [each for each in character.followers if each not in sparing]:
        stays = each.player and each.live.in_party
        release(each)
        if stays and heir and not (heeds(heir, each) and heeds(each, heir)):
            continue
        if stays and heir:
            follow(each, heir)
            each.live.in_party = True
            act("{actor} now {follow} {target}.", actor=each, target=heir, to=[each, heir])
        elif stays:
            heir = each
    if character.player:
        release(character)
    follow(character, None)


def part(one: Character, other: Character) -> None:
    """Neither follows the other any longer."""
    for follower, leader in ((one, other), (other, one)):
        if follower.leader is leader:
            release(follower)


@hooks.leaving.listen_at("party")
def _leave_company(player: Character) -> None:
    for servant in player.followers:
        for item in servant.belongings if servant.live.bond in (Bond.RAISED, Bond.CLONED) else ():
            move(item, player)  # even over the weight limit: an absent player cannot pick it up
    part_company(player)


@hooks.fight_turn.listen
def _outgrow_charm(mob: Character) -> None:
    if mob.live.bond is Bond.CHARMED and not mob.has(Affect.CHARM):
        release(mob)


@hooks.tick.listen
def _outgrow_charm_in_peace(mob: Character, ticks: int) -> None:
    _outgrow_charm(mob)
