"""What a death leaves behind."""

from axefang.game import hooks
from axefang.game.experience import award, kill_reward
from axefang.game.looking import show_room
from axefang.game.messages import act, onlookers, tell
from axefang.game.model.character import Character
from axefang.game.model.room import Room
from axefang.game.model.terms import ItemType
from axefang.game.placement import create_item, extract, move, place
from axefang.game.world import world
from axefang.text import Role, capitalized, counted

CORPSE_SECONDS = 300


def die(victim: Character, killer: Character) -> None:
    act("{actor} {are} dead!", actor=victim, role=Role.WARNING)
    hooks.slain(victim, killer)
    if victim.player:
        _revive(victim)
        return
    reward = kill_reward(killer, victim)
    if not killer.is_god:
        tell(killer, f"You gain {reward:,} experience.", role=Role.GOOD)
    award(killer, reward)
    if victim.gold:
        killer.gold += victim.gold
        tell(killer, f"You find {counted(victim.gold, 'gold coin')}.", role=Role.GOLD)
    _leave_corpse(victim)
    extract(victim)


def _leave_corpse(victim: Character) -> None:
    name = f"the corpse of {victim.name}"
    corpse = create_item(
        "",
        victim.room,
        name=name[:60],
        presence=f"{capitalized(name)} lies here.",
        type=ItemType.CONTAINER,
        wear=[],
    )
    corpse.expires = world().now + CORPSE_SECONDS
    for item in victim.belongings:
        move(item, corpse)


def _revive(player: Character) -> None:
    place(player, Room.at(world().library.landmarks.morgue))
    player.hp = max(1, player.max_hp // 4)
    tell(player, "The dark lets go of you. You wake, weak but whole, with all that you carried.")
    act("{actor} {appear}, pale and gasping.", actor=player, to=onlookers(player))
    show_room(player)
