"""Leaders, followers and parties."""

from axefang.game.model.character import Bond, Character


def follow(follower: Character, leader: Character | None) -> None:
    if before := follower.leader:
        before.live.follower_ids.remove(follower.id)
    follower.live.leader_id = leader.id if leader else None
    follower.live.in_party, follower.live.bond = False, None
    if leader:
        leader.live.follower_ids.append(follower.id)


def bind(mob: Character, master: Character, bond: Bond) -> None:
    """Make a mob follow and fight for a master. It yields no experience ever after."""
    follow(mob, master)
    mob.live.in_party, mob.live.bond, mob.live.yields_exp = True, bond, False


def party_of(character: Character) -> list[Character]:
    """The whole party, wherever its members are. Someone alone is a party of one."""
    head = character
    while head.live.in_party and head.leader:
        head = head.leader
    party = [head]
    for member in party:
        party += [each for each in member.followers if each.live.in_party]
    return party
