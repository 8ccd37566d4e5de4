"""The quests that gods start: starting, restocking, ending and rewards."""

from enum import StrEnum, auto
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from axefang.game.characters.parties import part_company
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.core.placement import create_item, extract
from axefang.game.model.archive import ArchiveTable
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.prototypes import MobProto
from axefang.game.model.room import Area, Realm, Room, realm
from axefang.game.model.terms import Act, Affect, Position
from axefang.game.model.world import Entity, world
from axefang.game.players.identity import on_rename
from axefang.game.quests.naming import mob_name, obj_name, place_name
from axefang.game.quests.rewards import pay, quest_done, take_away
from axefang.game.rooms.respawn import create_mob
from axefang.text import Role, capitalized, counted

MOST_AT_ONCE = 5
_PLACES_NAMED = 3
_LONGEST_SECONDS = 30 * 86_400  # for one that was stored without its length


class Kind(StrEnum):
    HUNT = auto()
    FETCH = auto()
    SEARCH = auto()
    INVASION = auto()


class Post(Struct):
    """A room, and the mob or the item that the contest keeps there."""

    room: str
    id: int | None = None


class Contest(Struct, kw_only=True, omit_defaults=True):
    kind: Kind
    god: str
    subject: str  # the key of its mob or its object
    posts: list[Post] = []  # nothing lies at a search's post until it is found
    clue: str = ""
    prize: str = ""
    gold: int = 0
    ends: float = 0
    lasts: float = 0  # seconds in all
    key: str = ""
    helpers: dict[str, int] = {}  # each one's name, and when the character was made

    @property
    def has_mobs(self) -> bool:
        return self.kind in (Kind.HUNT, Kind.INVASION)

    @property
    def title(self) -> str:
        if self.kind is Kind.INVASION:
            return f"the invasion of {start_room().area_proto.name}"
        if self.kind is Kind.HUNT:
            return f"the hunt for {mob_name(self.subject)}"
        noun = "errand" if self.kind is Kind.FETCH else "search"
        return f"the {noun} for {obj_name(self.subject)}"


class Contests(Entity, kw_only=True):
    id: str
    running: list[Contest] = []


class Winnings(Struct):
    title: str
    gold: int
    prize: str


_MIRROR = ArchiveTable("contests", Contest)  # outlives a rebuild of the live world
_OWED = ArchiveTable("winnings", Winnings)


def running() -> list[Contest]:
    return Contests.sole("contests").running


def start_room() -> Room:
    return Room.at(world().library.landmarks.start)


def require_room_for_another() -> None:
    if len(running()) >= MOST_AT_ONCE:
        raise Refusal(f"{MOST_AT_ONCE} quests are running already. To end one, try: endquest")


def begin(contest: Contest, seconds: float) -> None:
    require_room_for_another()
    contest.ends, contest.lasts = world().now + seconds, seconds
    contest.key = _MIRROR.add(contest)
    running().append(contest)
    _announce(f"{contest.god} proclaims a quest! {notice(contest)}")
    _stock(contest)
    record(contest)


def record(contest: Contest) -> None:
    _MIRROR.put(contest.key, contest)


def notice(contest: Contest) -> str:
    prizes = [obj_name(contest.prize)] if contest.prize else []
    prizes += [counted(contest.gold, "gold coin")] if contest.gold else []
    prize = " and ".join(prizes) or "glory"
    return f"{_task(contest)} Prize: {prize}. Time left: {_in_words(contest.ends - world().now)}."


def _task(contest: Contest) -> str:
    clue = f" The clue: {contest.clue}" if contest.clue else ""
    if contest.kind is Kind.HUNT:
        return f"Be the first to slay {mob_name(contest.subject)}, now at large.{clue}"
    if contest.kind is Kind.SEARCH:
        return f"Be the first to find {obj_name(contest.subject)}, with: search.{clue}"
    if contest.kind is Kind.FETCH:
        return (
            f"Be the first to give {obj_name(contest.subject)} to {contest.god}. If {contest.god}"
            f" is away, carry it into {place_name(start_room())}.{clue}"
        )
    places = list(dict.fromkeys(Room.at(post.room).name for post in contest.posts))
    level = proto.level if (proto := world().library.mob(contest.subject)) else 1
    return (
        f"{start_room().area_proto.name} is invaded by {mob_name(contest.subject)} of level"
        f" {level} ({len(contest.posts)} left; try {', '.join(places[:_PLACES_NAMED])})."
        " All who fight them win when the last one falls."
    )


def _in_words(seconds: float) -> str:
    minutes = max(1, ceil(seconds / 60))
    if minutes < 120:
        return counted(minutes, "minute")
    hours = round(minutes / 60)
    return counted(hours, "hour") if hours < 48 else counted(round(hours / 24), "day")


def _announce(words: str) -> None:
    for player in realm().players:
        tell(player, words, role=Role.SHOUT)


def enlist(contest: Contest, character: Character) -> None:
    if character.player and not character.is_god and character.name not in contest.helpers:
        contest.helpers[character.name] = character.player.created
        record(contest)


def win(contest: Contest) -> None:
    """Those who were enlisted are paid now, or when they next call."""
    names = sorted(contest.helpers)
    if not names:
        close(contest, "is over, and no mortal had a hand in it")
        return
    listed = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    verb = "has been beaten back" if contest.kind is Kind.INVASION else "has been won"
    close(contest, f"{verb} by {listed}")
    winnings = Winnings(contest.title, contest.gold, contest.prize)
    for name, created in contest.helpers.items():
        winner = realm().player(name)
        if winner and winner.player and winner.player.created == created:
            _reward(winner, winnings)
        else:
            _owed_to(name, created).put(contest.key, winnings)


def _owed_to(name: str, created: int) -> ArchiveTable[Winnings]:
    """A new character who reuses a name is not owed the old one's reward."""
    return _OWED.part(f"{name.casefold()}.{created}")


@on_rename.listen
def _rename_helper(character: Character, old_name: str) -> None:
    assert character.player
    created = character.player.created
    for contest in running():
        if contest.helpers.get(old_name) == created:
            contest.helpers[character.name] = contest.helpers.pop(old_name)
        contest.god = character.name if contest.god == old_name else contest.god
        record(contest)
    for key, winnings in _owed_to(old_name, created).all().items():
        _owed_to(old_name, created).remove(key)
        _owed_to(character.name, created).put(key, winnings)


def _reward(winner: Character, winnings: Winnings) -> None:
    tell(winner, f"The gods reward you for your part in {winnings.title}.", role=Role.GOOD)
    pay(winner, winnings.gold, [winnings.prize] if winnings.prize else [], exact=True)
    quest_done(winner, winnings.title)


def close(contest: Contest, outcome: str) -> None:
    running().remove(contest)
    _MIRROR.remove(contest.key)
    for post in contest.posts:
        if mob := Character.find(post.id):
            act("{actor} {melt} away.", actor=mob, to=onlookers(mob))
            part_company(mob)
            extract(mob)
        elif item := Item.find(post.id):
            take_away(item)
    _announce(f"{capitalized(contest.title)} {outcome}.")


def close_overdue() -> None:
    for contest in list(running()):
        latest = world().now + (contest.lasts or _LONGEST_SECONDS)
        if contest.ends <= world().now:
            close(contest, "has run out of time")
        elif contest.ends > latest:  # the clock has been set back
            contest.ends = latest
            record(contest)


def _stock(contest: Contest) -> None:
    """Load whatever is missing from its post."""
    library = world().library
    for post in contest.posts:
        if post.id is not None and (thing := world().find(post.id)):
            if isinstance(thing, Item):
                thing.expires = None
        elif contest.has_mobs and (proto := library.mob(contest.subject)):
            mob = create_mob(_as_foe(proto, contest.kind), Room.at(post.room))
            mob.live.marks[contest.kind] = 1
            post.id = mob.id
            act("{actor} {arrive}.", actor=mob, to=onlookers(mob), role=Role.WARNING)
        elif contest.kind is Kind.FETCH and library.obj(contest.subject):
            item = create_item(contest.subject, Room.at(post.room), cost=0)
            item.expires, post.id = None, item.id


def _as_foe(proto: MobProto, kind: Kind) -> MobProto:
    """Keep the mob in place and attackable, with no behaviour that could kill a newcomer."""
    tricks = proto.acts & {Act.SPEC} if kind is Kind.HUNT else frozenset()
    return replace(
        proto,
        acts=tricks | {Act.ISNPC, Act.SENTINEL},
        affects=proto.affects - {Affect.INVISIBLE, Affect.HIDE},
        position=Position.STANDING,
        presence=f"{capitalized(proto.name)} is here, with a god's price on it.",
    )


@hooks.woke.listen
def _restore(_: Realm) -> None:
    records = _MIRROR.all()
    for contest in [each for each in running() if each.key not in records]:
        close(contest, "is over")
    live = {each.key for each in running()}
    for key, contest in records.items():
        if key not in live:  # its ids are from before the world was rebuilt
            running().append(replace(contest, posts=[Post(post.room) for post in contest.posts]))
    _keep_up()


@hooks.area_hour.listen
def _keep_up_hourly(_: Area) -> None:
    _keep_up()


def _keep_up() -> None:
    close_overdue()
    for contest in running():
        _stock(contest)


@hooks.entered.listen_at("contests")
def _bring_up_to_date(player: Character) -> None:
    assert player.player
    owed = _owed_to(player.name, player.player.created)
    for key, winnings in owed.all().items():
        owed.remove(key)
        _reward(player, winnings)
    close_overdue()
    for contest in running():
        tell(player, f"{contest.god} has proclaimed a quest. {notice(contest)}", role=Role.SHOUT)
