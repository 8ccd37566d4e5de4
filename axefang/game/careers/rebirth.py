"""Level 1 again, for a mortal who has earned level 25, and the wealth that waits meanwhile."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from axefang.game.boast.week import take_pay
from axefang.game.careers.deed_table import DEEDS
from axefang.game.careers.deeds import review
from axefang.game.characters.effects import dispel
from axefang.game.characters.experience import EXPERIENCE, exp_needed, yields_exp
from axefang.game.characters.tallies import REBIRTHS, add_tally, tally_of
from axefang.game.community import profiles
from axefang.game.community.chest import share_of
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, tell
from axefang.game.core.placement import destroy, left_elsewhere, move, place
from axefang.game.duels import ladder
from axefang.game.items.money import coins_in
from axefang.game.market.lots import close_stall
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.gear import gear_of
from axefang.game.model.item import Item
from axefang.game.model.prototypes import Abilities
from axefang.game.model.room import Room, realm
from axefang.game.model.ruleset import own_purse
from axefang.game.model.saved import SavedItem
from axefang.game.model.terms import GOD_LEVEL, Class, ItemType, Position
from axefang.game.model.traits import ABILITIES, CLASSES
from axefang.game.model.world import world
from axefang.game.players.creation import Choices, new_character
from axefang.game.players.identity import identity, on_delete
from axefang.game.players.login import restore_item
from axefang.game.post import news
from axefang.game.post.boards import require_town
from axefang.game.post.goods import sample
from axefang.game.post.parcels import owe, take_owed
from axefang.game.post.suggestions import Suggestion, suggests
from axefang.text import Role, counted

# For each rebirth, up to the most that count.
_GIFT_HP = 5
_HARDER_PERCENT = 10
_RICHER_PERCENT = 25
_MOST_COUNTED = 5

_TOP = GOD_LEVEL - 1
_FROM_SCRATCH = (
    *("skills", "practices", "wimpy", "rested_exp", "quests", "quests_done", "bounties"),
    *("bounty_day", "hirelings", "hireling_pools", "food", "drink", "drunk", "bank"),
)
_FORGOTTEN_EXTRAS = ("talents", "first_kills", "triggers", "tactics")


class Estate(Struct):
    gold: int = 0
    items: list[SavedItem] = []
    level: int = 1  # the highest that has been paid for


_ESTATES = ArchiveTable("estates", Estate)


def estate_of(character: Character) -> Estate:
    return _ESTATES.get(identity(character)) or Estate()


def _counted_lives(character: Character) -> int:
    return min(_MOST_COUNTED, tally_of(character, REBIRTHS))


def may_choose(character: Character) -> bool:
    is_earned = not character.is_god and character.level == _TOP and not exp_needed(character)
    return is_earned and world().settings.godhood == "chosen"


def require_ready(actor: Character) -> None:
    assert actor.player
    require_town(actor, "The registrar of births is")
    if left_elsewhere(actor) or actor.player.debt:
        raise Refusal("Settle your affairs first: empty your corpse, and pay the inn.")
    if share := share_of(actor):
        raise Refusal(
            f"You have {share:,} gold's worth in your company's chest, where your trustees cannot"
            " reach it. Take it out, or leave it and the company."
        )
    if any(each.live.bond for each in actor.followers):
        raise Refusal("Nobody is born with staff. Dismiss your servants first.")


def require_heirloom(item: Item) -> None:
    if item.item_ids or item.type is ItemType.MONEY:
        raise Refusal("An heirloom is one thing, with nothing in it, and is not money.")


def be_reborn(actor: Character, class_: Class, heirloom: Item | None) -> None:
    player = actor.player
    assert player
    _put_in_trust(actor, heirloom)
    for effect in list(actor.effects):
        dispel(actor, effect.name)
    add_tally(actor, REBIRTHS)
    abilities = _suited(actor.abilities, player.class_, class_)
    fresh = new_character(Choices(actor.name, player.race, class_, actor.sex, abilities), 0, "")
    for name in ("level", "exp", "gold", "abilities", "base_hp", "base_mana", "base_moves"):
        setattr(actor, name, getattr(fresh.character, name))
    for name in ("class_", *_FROM_SCRATCH):
        setattr(player, name, getattr(fresh.character.player, name))
    for name in _FORGOTTEN_EXTRAS:
        player.extras.pop(name, None)
    player.guide_off = True
    actor.base_hp += _GIFT_HP * _counted_lives(actor)
    for each in fresh.items:
        restore_item(each, actor)
    actor.hp, actor.mana, actor.moves = actor.max_hp, actor.max_mana, actor.max_moves
    actor.position = Position.STANDING
    place(actor, Room.at(world().library.landmarks.start))
    if ladder.standing_of(identity(actor)):
        ladder.keep(ladder.current_standing(actor))
    _announce(actor)


def _announce(actor: Character) -> None:
    player = actor.player
    assert player
    titles = [it.title for it in DEEDS if it.measure == REBIRTHS and it.progress(actor) >= it.goal]
    player.title = titles[-1]
    words = (
        "The registrar rules a line under you, blots it, and turns the page. You are"
        f" {actor.name} {player.title}, a level 1 {player.class_.label}, and large for your age."
    )
    tell(actor, words, role=Role.GOOD)
    for other in realm().players:
        if other is not actor:
            tell(other, f"A small bell rings. {actor.name} has been reborn.", role=Role.GOOD)
    news.record(f"{actor.name} turned down a desk, and was born again as {player.title}.")
    review(actor)


def _suited(abilities: Abilities, old: Class, new: Class) -> Abilities:
    """The new class's prime ability changes places with the old one's, if that is better."""
    scores = asdict(abilities)
    was, now = (list(scores)[ABILITIES.index(CLASSES[each].prime)] for each in (old, new))
    low, high = sorted((scores[was], scores[now]))
    return replace(abilities, **{was: low, now: high})


def _put_in_trust(actor: Character, heirloom: Item | None) -> None:
    assert actor.player
    estate, owed = estate_of(actor), take_owed(identity(actor))
    estate.gold += actor.gold + actor.player.bank + owed.all_gold + take_pay(identity(actor))
    estate.items += close_stall(actor) + owed.goods
    estate.level = 1
    for outer in actor.belongings:
        if outer is heirloom:
            move(outer, actor)
            outer.alter(rent=0, owner=actor.name)  # a level 1 purse could not pay its rent
            continue
        for item in outer.with_contents():
            if item.type is ItemType.MONEY:
                estate.gold += coins_in(item)
            elif item.changes or item.key not in world().library.landmarks.starting_gear:
                estate.items.append(SavedItem(item.key, changes=dict(item.changes)))
        destroy(outer)
    _ESTATES.put(identity(actor), estate)


@hooks.levelled.listen
def _pay_from_estate(player: Character) -> None:
    """Gold comes back in step with experience, and an item at its own level."""
    if not tally_of(player, REBIRTHS) or not (estate := _ESTATES.get(identity(player))):
        return
    if (level := min(player.level, _TOP)) <= estate.level:
        return
    paid = EXPERIENCE[estate.level]
    gold = estate.gold * (EXPERIENCE[level] - paid) // (EXPERIENCE[_TOP] - paid)
    due: list[SavedItem] = []
    left: list[SavedItem] = []
    for each in estate.items:
        (due if min(_TOP, gear_of(sample(each)).level) <= level else left).append(each)
    if level == _TOP:
        _ESTATES.remove(identity(player))
    else:
        _ESTATES.put(identity(player), Estate(estate.gold - gold, left, level))
    if gold or due:
        tell(player, "You have come into some property, left to you by yourself.", role=Role.GOLD)
        owe(identity(player), gold, due)


@hooks.harming.listen
def _hit_the_reborn_harder(
    victim: Character, attacker: Character | None, damage: hooks.Damage
) -> None:
    if attacker and not attacker.master.player and (lives := _counted_lives(victim)):
        damage.amount *= 1 + lives * _HARDER_PERCENT / 100


@hooks.slain.listen
def _enrich_foe(mob: Character, killer: Character) -> None:
    if yields_exp(mob):
        mob.gold += own_purse(mob) * _counted_lives(killer) * _RICHER_PERCENT // 100


@suggests
def _suggest_choosing(character: Character) -> Suggestion | None:
    words = "The gods are holding a desk for you."
    return Suggestion("rebirth", words) if may_choose(character) else None


def _finger_row(character: Character) -> profiles.Row:
    lives = tally_of(character, REBIRTHS)
    return "Reborn", counted(lives, "time") if lives else ""


profiles.deed_rows.append(_finger_row)


@on_delete.listen
def _forget_estate(character: Character) -> None:
    _ESTATES.remove(identity(character))
