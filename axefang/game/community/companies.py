"""A company's members: founding, inviting, joining, leaving and the captaincy."""

import re
from collections.abc import Callable

from msgspec import Struct

from axefang.game.core import hooks
from axefang.game.core.clock import today
from axefang.game.core.hearing import heeds
from axefang.game.core.messages import Refusal, hint, tell
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.world import world
from axefang.game.players.identity import identity, on_delete, on_rename
from axefang.game.post import news
from axefang.game.post.parcels import report
from axefang.text import Role, capitalized

FOUNDING_LEVEL = 5
FOUNDING_FEE = 100
_MOST_MEMBERS = 12
_MOST_INVITATIONS = 5  # that wait for one character
_INVITATION_DAYS = 14
_CAPTAIN_DAYS = 30  # of absence, after which the next member to call takes over
_LONGEST_NAME = 24

_NAME = re.compile(r"[A-Za-z][A-Za-z' -]+[A-Za-z]")


class Member(Struct):
    name: str
    called: int  # the day


class Company(Struct):
    """A copy of the record. `save` writes it back."""

    name: str
    founded: float
    members: dict[str, Member]  # by identity. The captain is first, and then the longest serving

    @property
    def key(self) -> str:
        return _key_for(self.name)

    @property
    def captain(self) -> str:
        return next(iter(self.members))

    def save(self) -> None:
        _COMPANIES.put(self.key, self)

    def notify(self, text: str, *excepted: str) -> None:
        for who in self.members:
            if who not in excepted:
                report(who, "company", text)


class _Invitation(Struct):
    key: str
    founded: float  # so that it is no good for a later company of that name
    day: int


class _Ties(Struct, omit_defaults=True):
    company: str = ""
    invitations: list[_Invitation] = []


_COMPANIES = ArchiveTable("companies", Company)
_TIES = ArchiveTable("company ties", _Ties)

# What other modules do with their own records. Each gets the company as it has been saved.
on_call: list[Callable[[Company, Character], None]] = []
on_parting: list[Callable[[Company, str], None]] = []  # with the identity of who has gone
on_end: list[Callable[[Company, str], None]] = []  # with the heir's, or "" if there is none


def _key_for(name: str) -> str:
    """Case, spacing and a leading article make no new name."""
    return re.sub(r"^the |[' -]", "", name.casefold())


def company_named(name: str) -> Company | None:
    return _COMPANIES.get(_key_for(name))


def company_of(character: Character) -> Company | None:
    ties = _TIES.get(identity(character))
    company = _COMPANIES.get(ties.company) if ties and ties.company else None
    return company if company and identity(character) in company.members else None


def require_companies() -> None:
    if not world().settings.companies:
        raise Refusal("There are no companies on this board.")


def own_company(character: Character) -> Company:
    if company := company_of(character):
        return company
    require_companies()
    raise Refusal("You are in no company. To see about one, type: company")


def captained_by(character: Character) -> Company:
    company = own_company(character)
    if company.captain != identity(character):
        raise Refusal(f"That is for the captain, {company.members[company.captain].name}.")
    return company


def found(founder: Character, name: str) -> None:
    _require_free(founder)
    name = capitalized(name.replace("\u2019", "'").strip('"'))
    if founder.level < FOUNDING_LEVEL:
        raise Refusal(f"The clerk takes a founder's word from level {FOUNDING_LEVEL}.")
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise Refusal(f"A company's name is 3 to {_LONGEST_NAME} letters, A to Z, and spaces.")
    if other := company_named(name):
        raise Refusal(f"{other.name} is on the register already.")
    if founder.gold < FOUNDING_FEE:
        raise Refusal(f"The fee is {FOUNDING_FEE} gold, and you have {founder.gold:,}.")
    founder.gold -= FOUNDING_FEE
    _enrol(Company(name, world().now, {}), founder)
    news.record(f"{founder.name} founded {name}, and was counted: one.")
    words = f"You pay {FOUNDING_FEE} gold, and the clerk writes down {name}."
    tell(founder, f"{words} Next: company invite <name>", role=Role.GOOD)


def invitations_of(character: Character) -> list[Company]:
    ties = _TIES.get(identity(character)) or _Ties()
    return [company for each in ties.invitations if (company := _inviter(each))]


def _inviter(invitation: _Invitation) -> Company | None:
    company = _COMPANIES.get(invitation.key)
    is_fresh = abs(today() - invitation.day) <= _INVITATION_DAYS
    return company if company and company.founded == invitation.founded and is_fresh else None


def invite(captain: Character, guest: Character) -> None:
    """The guest may be on file."""
    company = captained_by(captain)
    ties = _TIES.get(identity(guest)) or _Ties()
    waiting = [each for each in ties.invitations if _inviter(each)]
    if other := company_of(guest):
        raise Refusal(f"{guest.name} is in {other.name}.")
    if not (heeds(guest, captain) and heeds(captain, guest)):
        raise Refusal(f"You and {guest.name} are not on speaking terms.")
    if any(each.key == company.key for each in waiting):
        raise Refusal(f"{guest.name} has been invited already.")
    if len(waiting) >= _MOST_INVITATIONS:
        raise Refusal(f"{guest.name} has {_MOST_INVITATIONS} invitations waiting, which is plenty.")
    _require_room(company)
    ties.invitations = [*waiting, _Invitation(company.key, company.founded, today())]
    _TIES.put(identity(guest), ties)
    text = f"{captain.name} invites you to join {company.name}. To accept: company join"
    report(identity(guest), "company", text)
    tell(captain, f"You invite {guest.name}, who has {_INVITATION_DAYS} days to answer.")


def join(guest: Character, name: str) -> None:
    _require_free(guest)
    if not (inviters := invitations_of(guest)):
        raise Refusal(
            "You have no invitation. Ask a captain from the company table, or on the board: post"
        )
    fitting = [each for each in inviters if each.key.startswith(_key_for(name))]
    fitting = [each for each in fitting if each.key == _key_for(name)] or fitting
    if len(fitting) != 1:
        choices = ", or ".join(f"company join {each.name}" for each in inviters)
        raise Refusal(f"Which company? Try: {choices}")
    [company] = fitting
    _require_room(company)
    company.notify(f"{guest.name} has joined {company.name}.")
    _enrol(company, guest)
    tell(guest, f"You sign the book of {company.name}. To greet them: csay hello", role=Role.GOOD)


def member_named(company: Company, name: str) -> str:
    for who, member in company.members.items():
        if member.name.casefold() == name.casefold():
            return who
    raise Refusal(f"{company.name} has nobody of that name. Give it in full.")


def remove_member(company: Company, who: str, text: str) -> None:
    """The others are told the text. A company ends with its last member, who gets its chest."""
    if len(company.members) == 1:
        disband(company, heir=who)
        return
    was_captain = who == company.captain
    del company.members[who]
    _TIES.remove(who)
    company.save()
    if was_captain:
        text += f" {company.members[company.captain].name} is now captain."
    company.notify(text)
    for listener in on_parting:
        listener(company, who)


def disband(company: Company, heir: str) -> None:
    for listener in on_end:
        listener(company, heir)
    for who in company.members:
        _TIES.remove(who)
    _COMPANIES.remove(company.key)


def hand_over(company: Company, who: str) -> None:
    company.members = {who: company.members[who]} | company.members
    company.save()
    company.notify(f"{company.members[who].name} is now captain of {company.name}.")


def _require_free(character: Character) -> None:
    if company := company_of(character):
        raise Refusal(f"You are in {company.name}, and one company is the limit.")


def _require_room(company: Company) -> None:
    if len(company.members) >= _MOST_MEMBERS:
        raise Refusal(f"{company.name} is full, at {_MOST_MEMBERS} members.")


def _enrol(company: Company, character: Character) -> None:
    company.members[identity(character)] = Member(character.name, today())
    company.save()
    _TIES.put(identity(character), _Ties(company.key))


@hooks.entered.listen
def _report_for_duty(player: Character) -> None:
    if not (company := company_of(player)):
        return
    if (member := company.members[identity(player)]).called != today():
        member.called = today()
        company.save()
    if today() - company.members[company.captain].called > _CAPTAIN_DAYS:
        hand_over(company, identity(player))
    for listener in on_call:
        listener(company, player)


@hooks.levelled.listen
def _mention_companies(player: Character) -> None:
    if player.level == FOUNDING_LEVEL + 1 and world().settings.companies:
        hint(player, "company", "Callers who never meet can still band together. Try: company")


@on_delete.listen
def _forget(character: Character) -> None:
    if (company := company_of(character)) and len(company.members) == 1:
        disband(company, heir="")
    elif company:
        remove_member(company, identity(character), f"{character.name} is no more.")
    _TIES.remove(identity(character))


@on_rename.listen
def _rename(character: Character, _: str) -> None:
    if company := company_of(character):
        company.members[identity(character)].name = character.name
        company.save()
