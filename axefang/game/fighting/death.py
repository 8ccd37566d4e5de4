"""What a death costs, pays and leaves behind."""

from axefang.game.characters.effects import AFFLICTIONS, dispel
from axefang.game.characters.experience import award_for_kill, forfeit, level_span, yields_exp
from axefang.game.characters.parties import divide, part_company
from axefang.game.characters.rates import gold_rate
from axefang.game.characters.tallies import add_tally
from axefang.game.core import hooks
from axefang.game.core.messages import act, hint, onlookers, tell
from axefang.game.core.placement import create_item, extract, move, place
from axefang.game.fighting.credit import Claim, claims, credited
from axefang.game.items.money import LARGEST_HEAP, create_coins
from axefang.game.model.character import Bond, Character, Effect
from axefang.game.model.gear import is_better_low
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.ruleset import own_purse
from axefang.game.model.terms import ItemType, Position
from axefang.game.model.world import world
from axefang.game.rooms.looking import show_room
from axefang.text import Role, Span, capitalized, counted

CORPSE_SECONDS = 300
COSTLY_FROM_LEVEL = 5
LINE_DROPPED = "line dropped"  # the mark of a player who is not there to fetch a corpse


def die(victim: Character, killer: Character) -> None:
    """In a mishap the victim is its own killer. A bound mob's kill is its master's.

    A mob's killer is the player who did most to it, whoever struck last.
    """
    if victim.is_god or victim.is_protected or not victim.exists:
        return
    act("{actor} {are} dead!", actor=victim, role=Role.WARNING)
    if killer.room is not victim.room:
        act("{actor} {are} dead!", actor=victim, to=[killer], role=Role.WARNING)
    if killer is not victim:
        killer = killer.master
    killer = next(iter(credited(victim, killer)), killer)
    hooks.slain(victim, killer)
    if victim.player:
        _lose_life(victim, killer)
        return
    if victim.live.bond not in (None, Bond.CHARMED):
        victim.gold = max(0, victim.gold - victim.proto.gold)  # or hiring would create gold
    _pay_out(victim, killer)
    corpse, earners = _leave_corpse(victim), credited(victim, killer)
    part_company(victim)
    extract(victim)
    hooks.corpse_left(corpse, earners)
    if corpse.item_ids:
        hint(killer, "loot", "It had something on it. To take it, type: get all corpse")


def _pay_out(mob: Character, killer: Character) -> None:
    parties = claims(mob, killer)
    if yields_exp(mob):
        mob.gold += round(own_purse(mob) * (gold_rate() - 1))
        for claim in parties:
            award_for_kill(claim.players, mob, claim.share)
        for each in credited(mob, killer):
            add_tally(each, "kills")
            each.alignment = max(-1000, min(1000, each.alignment - round(mob.alignment / 25)))
    _share_purse(mob, parties)


def _share_purse(mob: Character, parties: list[Claim]) -> None:
    """Among those in the room: by damage done between parties, and equally within one."""
    here = [Claim([p for p in players if p.room is mob.room], share) for players, share in parties]
    here = [each for each in here if each.players]
    verb = "You find" if sum(len(each.players) for each in here) == 1 else "Your share is"
    while here:
        unpaid = sum(each.share for each in here)
        players, share = here.pop()
        due = int(mob.gold * share / unpaid)
        mob.gold -= due
        for each, coins in divide(due, players).items():
            if coins:
                each.gold += coins
                tell(each, f"{verb} {counted(coins, 'gold coin')}.", role=Role.GOLD)


def _leave_corpse(mob: Character) -> Item:
    corpse = _create_corpse(mob, mob.room)
    corpse.expires = world().now + CORPSE_SECONDS
    _fill(corpse, mob)
    return corpse


def _create_corpse(victim: Character, room: Room) -> Item:
    name = f"the corpse of {victim.name}"
    presence = f"{capitalized(name)} lies here."
    return create_item(
        "", room, name=name[:60], presence=presence, type=ItemType.CONTAINER, wear=[]
    )


def _fill(corpse: Item, victim: Character) -> None:
    for item in victim.belongings:
        move(item, corpse)
    if coins := min(victim.gold, LARGEST_HEAP):
        create_coins(coins, corpse)
        victim.gold -= coins


def _lose_life(player: Character, killer: Character) -> None:
    add_tally(player, "deaths")
    if killer is not player and killer.player:
        add_tally(killer, "players killed")
    for witness in player.room.people:
        witness.live.grudges.discard(player.name.casefold())
    hirelings = [each for each in player.followers if each.live.bond is Bond.HIRED]
    part_company(player, sparing=hirelings)  # they are paid for the day
    costly = player.level >= COSTLY_FROM_LEVEL
    lost = forfeit(player, level_span(player) // 10) if costly else 0
    _wake_in_morgue(player)
    for each in hirelings:
        place(each, player.room)
    if not costly:
        tell(player, f"Below level {COSTLY_FROM_LEVEL}, death is free: you have lost nothing.")
    if lost:
        tell(player, f"Dying has cost you {lost:,} experience.", role=Role.WARNING)
    if costly and LINE_DROPPED not in player.live.marks and (player.belongings or player.gold):
        _fill(_own_corpse(player), player)
    player.hp = max(1, player.max_hp // 4)
    player.mana = min(player.mana, player.max_mana)
    player.moves = min(player.moves, player.max_moves)
    show_room(player)
    if player._corpses:
        tell(
            player,
            "Your corpse lies beside you with your gear and gold. It will not rot, and only you"
            " can open it. Type: ",
            Span("get all corpse", Role.COMMAND),
            role=Role.HINT,
        )


@hooks.entered.listen
def _recall_corpse(player: Character) -> None:
    """Or the caller would think that the hang-up had robbed it."""
    corpse = next(iter(player._corpses), None)
    if corpse and corpse.item_ids and isinstance(room := corpse.holder, Room):
        words = f"Your corpse still holds your things, in {room.name}. There, type: "
        tell(player, words, Span("loot", Role.COMMAND), role=Role.WARNING)


def _wake_in_morgue(player: Character) -> None:
    place(player, Room.at(world().library.landmarks.morgue))
    player.position, player.live.busy_until = Position.STANDING, 0
    player.moves = max(player.moves, player.max_moves // 4)
    tell(player, f"The dark lets go of you. You wake in {player.room.name}, weak but whole.")
    for effect in list(player.effects):
        if not _is_helpful(effect):
            dispel(player, effect.name)
    act("{actor} {appear}, pale and gasping.", actor=player, to=onlookers(player))


def _is_helpful(effect: Effect) -> bool:
    gains = [-by if is_better_low(apply) else by for apply, by in effect.applies.items()]
    harmless = not effect.affects & AFFLICTIONS and all(gain >= 0 for gain in gains)
    return harmless and bool(gains or effect.affects)


def _own_corpse(player: Character) -> Item:
    """A player has one corpse, however often it dies."""
    corpse = next(iter(player._corpses), None)
    if corpse is None:
        corpse = _create_corpse(player, player.room)
        corpse.alter(owner=player.name)
        player.live.corpse_ids = [corpse.id]
    move(corpse, player.room)
    corpse.expires = None
    return corpse
