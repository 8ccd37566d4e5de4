"""Whom a name means when it fits several. That depends on what is to be done to them."""

from axefang.game.characters.parties import party_of
from axefang.game.fighting.hostility import may_harm
from axefang.game.model.character import Character
from axefang.game.parsing.args import Args
from axefang.game.parsing.counting import singulars
from axefang.game.parsing.nouns import without_epithet

_SELF = ("me", "self", "myself")


def foe_named(
    actor: Character,
    args: Args,
    among: list[Character] | None = None,
    missing: str = "You see nobody like that here.",
) -> Character:
    """A player who cannot be fought is meant only if the name fits nobody else."""
    among = actor.room.people if among is None else among
    typed = {form for word in args.peek_all() for form in (word, *singulars(word))}
    party = party_of(actor)

    def doubt(each: Character) -> tuple[bool, ...]:
        return (
            each is not actor.foe,
            not may_harm(actor, each),
            each.foe not in party,
            each.master.player is not None,
            _noun(each) not in typed,  # a rat before the rat catcher
            each.foe is not None,  # someone else's fight
        )

    if args.peek() not in _SELF and (found := args.find(quarries(actor, among), doubt)):
        return found[0]
    return args.character(among, missing)


def quarries(actor: Character, among: list[Character]) -> list[Character]:
    """The characters that a name can match when the actor attacks."""
    return [each for each in among if not each.player or may_harm(actor, each)]


def friend_named(actor: Character, args: Args) -> Character:
    """A monster is meant only if the name fits no player and no servant."""
    people = actor.room.people
    friends = [each for each in people if each.master.player and each is not actor]
    if args.peek() == actor.name.casefold():
        friends.insert(0, actor)
    if args.peek() not in _SELF and args.fits(friends):
        return args.character(friends)
    return args.character(people)


def servant_named(args: Args, servants: list[Character]) -> Character:
    """Only whole words lengthen the name, or `order guard g sword` would lose its command."""
    if len(args.words) > 2:
        args.skip("the", "my")
    first, later = args.word(), args.words
    args.words = [first]
    servant = args.character(servants, "Nobody like that takes your orders.")
    args.words = [first, *later[:-1]]
    if len(later) > 1 and (found := args.find(servants, whole=True)):
        servant, later = found[0], [*args.words, later[-1]]
    args.words = later
    return servant


def _noun(character: Character) -> str:
    return without_epithet(character.name.casefold()).rpartition(" ")[2]
