"""Hiring the likeness of a player who is away. The hirer's wage goes to that player."""

from msgspec import Struct
from msgspec.structs import replace

from axefang.game.community.likenesses import Likeness, likeness_of
from axefang.game.core import hooks
from axefang.game.core.clock import today
from axefang.game.core.messages import Refusal
from axefang.game.fighting.credit import credited
from axefang.game.gods.bans import bans_in_force
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Bond, Character
from axefang.game.model.extras import Extra
from axefang.game.model.names import goes_by
from axefang.game.model.prototypes import MobProto
from axefang.game.model.restraints import Decree, is_under
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename, owner_id
from axefang.game.post.parcels import owe, report
from axefang.game.services.hirelings import hirelings_of, proto_sources
from axefang.text import counted

_MOST_OFFERS = 40  # those of the latest callers
_OFFER_DAYS = 30
MENTIONED_FROM_LEVEL = 3


class Offer(Struct):
    likeness: Likeness
    owner: str
    alias: str  # for bans
    ignoring: set[str]
    day: int  # of the last call


class _Contract(Struct, frozen=True):
    likeness: Likeness
    kills: int = 0  # since the last note to its owner
    worst: str = ""
    worst_level: int = 0


class _Hiring(Struct, frozen=True):
    offered: bool = False
    day: int = 0
    contracts: dict[str, _Contract] = {}  # of that day, by the mob's key


_HIRING = Extra("hired friends", _Hiring)
_OFFERS = ArchiveTable("for hire", list[Offer])
_KEY = "offers"


def is_offered(character: Character) -> bool:
    return world().settings.hire_friends and _HIRING.get(character).offered and not character.is_god


def set_offered(character: Character, offered: bool) -> None:
    if not world().settings.hire_friends:
        raise Refusal("Players are not for hire on this board.")
    if character.is_god:
        raise Refusal("The office does not allow outside work.")
    _HIRING.set(character, replace(_HIRING.get(character), offered=offered))


def offers_to(hirer: Character) -> list[Offer]:
    """The latest caller comes first."""
    assert hirer.player
    if not (offers := _offers() if world().settings.hire_friends else []):
        return []
    bans = {ban.key: ban for ban in bans_in_force()}
    return [
        each
        for each in offers
        if today() - each.day <= _OFFER_DAYS
        and not any(goes_by(hirer, ignored) for ignored in each.ignoring)
        and (name := each.likeness.name.casefold()) not in hirer.player.ignoring
        and name not in bans
        and not any(ban.bars(each.alias) for ban in bans.values())
    ]


def sign(hirer: Character, offer: Offer, wage: int) -> None:
    """Record the contract, and pass on the wage. The caller takes it from the hirer."""
    likeness, contracts = offer.likeness, _contracts(hirer)
    if likeness.key in contracts:
        raise Refusal(f"{likeness.name} has done one day's work for you today.")
    _keep(hirer, contracts | {likeness.key: _Contract(likeness)})
    paid = "Family work is unpaid."
    if offer.owner != owner_id(hirer):
        owe(likeness.who, wage)
        paid = f"The wage was {wage:,} gold."
    report(likeness.who, f"finger {hirer.name}", f"{hirer.name} hired your likeness. {paid}")


def _offers() -> list[Offer]:
    return _OFFERS.get(_KEY) or []


def _contracts(hirer: Character) -> dict[str, _Contract]:
    hiring = _HIRING.get(hirer)
    return hiring.contracts if hiring.day == today() else {}


def _keep(hirer: Character, contracts: dict[str, _Contract]) -> None:
    _HIRING.set(hirer, replace(_HIRING.get(hirer), day=today(), contracts=contracts))


def _proto_for(hirer: Character, key: str) -> MobProto | None:
    contract = _contracts(hirer).get(key)
    return contract.likeness.proto if contract else None


@hooks.slain.listen
def _note_work(victim: Character, killer: Character) -> None:
    if victim.live.bond is Bond.HIRED:
        _send_notes(victim.master, fallen=victim.key, killer=killer.name)
    for hirer in credited(victim, killer):
        if not (present := {each.key for each in hirelings_of(hirer) if each.room is victim.room}):
            continue
        hiring = _HIRING.get(hirer)
        for key in present & hiring.contracts.keys():
            contract = replace(hiring.contracts[key], kills=hiring.contracts[key].kills + 1)
            if victim.level > contract.worst_level:
                contract = replace(contract, worst=victim.name, worst_level=victim.level)
            hiring.contracts[key] = contract
        _HIRING.set(hirer, hiring)


def _send_notes(hirer: Character, fallen: str | None = None, killer: str = "") -> None:
    """To the owner of the likeness that has fallen, or without one to all who have done work."""
    hiring = _HIRING.get(hirer)
    for key, contract in hiring.contracts.items():
        if not (contract.kills if fallen is None else key == fallen):
            continue
        deeds = []
        if contract.kills:
            foes = f"{counted(contract.kills, 'foe')}, the worst being " * (contract.kills > 1)
            deeds.append(f"helped to slay {foes}{contract.worst}")
        if fallen:
            deeds.append(f"was killed by {killer}. You felt nothing")
        text = f"With {hirer.name}, your likeness {', and '.join(deeds)}."
        report(contract.likeness.who, f"finger {hirer.name}", text)
        hiring.contracts[key] = _Contract(contract.likeness)
        _HIRING.set(hirer, hiring)


@hooks.leaving.listen
def _go_on_offer(player: Character) -> None:
    assert player.player
    _send_notes(player)
    if is_offered(player) and not is_under(player, Decree.FROZEN):
        alias, ignoring = player.player.owner, player.player.ignoring
        offer = Offer(likeness_of(player), owner_id(player), alias, ignoring, today())
        # One to an owner, or alts would crowd the list and draw most of the wages.
        others = [each for each in _offers() if each.owner != offer.owner]
        others = [each for each in others if each.likeness.who != offer.likeness.who]
        _OFFERS.put(_KEY, [offer, *others][:_MOST_OFFERS])


@hooks.entered.listen
def _come_off_offer(player: Character) -> None:
    if _HIRING.get(player).offered:
        _withdraw(player)


@on_delete.listen
def _withdraw(character: Character) -> None:
    offers = _offers()
    if len(others := [o for o in offers if o.likeness.who != identity(character)]) < len(offers):
        _OFFERS.put(_KEY, others)


@on_rename.listen
def _rename(character: Character, _: str) -> None:
    offers = _offers()
    for offer in offers:
        if offer.likeness.who == identity(character):
            offer.likeness = likeness_of(character)
            _OFFERS.put(_KEY, offers)


proto_sources.append(_proto_for)
