"""A sortie: a fight at the pub with as much of the monster as will come through the door.

Each player gets a part of their own, a mob of their level that lasts for a few moves. Nobody dies.
The part only counts blows and answers: each move's worth is then written to the week's record.
"""

from msgspec.structs import replace

from axefang.game.boast.traits import TRAITS
from axefang.game.boast.week import Week, enlist, has_sortie, length, owner_in, this_week, wound
from axefang.game.boast.wording import WEAKENINGS, worded
from axefang.game.characters.effects import cure
from axefang.game.characters.pace import hunting_rate
from axefang.game.characters.parties import bind, release
from axefang.game.characters.rates import gold_rate
from axefang.game.characters.tallies import add_tally
from axefang.game.community.likenesses import likeness_of
from axefang.game.core import hooks
from axefang.game.core.messages import Refusal, act, onlookers, tell
from axefang.game.core.placement import extract
from axefang.game.fighting.combat import engage
from axefang.game.model.character import Bond, Character
from axefang.game.model.level_stats import Build, mob_figures, purse
from axefang.game.model.prototypes import Answer, MobProto, Special
from axefang.game.model.terms import Act, Affect, Attack, RoomFlag
from axefang.game.model.world import world
from axefang.game.players.identity import identity
from axefang.game.quests.rewards import pay
from axefang.game.rooms.respawn import create_mob
from axefang.game.specials.mercy import SPARRING
from axefang.game.specials.turns import LAST_MOVE
from axefang.text import Role, capitalized

MOVES, _MOST_ROUNDS = 6, 48
_ANSWER_INCHES, _BLOW_INCHES = 5, 36  # for each right answer; the most for all blows
_TOGETHER = 1.2  # times the inches, for players who are in at once
_ALLIES = 2
_SPENT = 10  # per cent of health, at which the player is pulled out
_FIT = 50  # and below which one cannot start
PURSES = 8  # a sortie's pay if the monster falls, in purses of the player's level
_EXP_MINUTES = 3  # of hunting, for a perfect sortie

_MOST_INCHES = MOVES * _ANSWER_INCHES + _BLOW_INCHES
_STAGE_INCHES = _MOST_INCHES // 4  # between two signs of weakening
_LEAST_HP = 100
_PARTS = ("head", "rump", "flank", "shoulder", "belly", "neck")
# Marks: the player's, then the part's, then an ally's.
_PART, _WEEK, _HP, _HARM = "sortie part", "sortie week", "sortie hp", "sortie harm"
_ROUNDS, _MOVES, _RIGHT = "sortie rounds", "sortie moves", "sortie answers"
_BOOKED, _TAKEN, _JOINT = "sortie booked", "sortie taken", "sortie together"
_WEAKENED = "sortie weakened"
_FOR, _USES = "sortie for", "sortie uses of move"
_ALLY = "sortie ally"


def is_out(player: Character) -> bool:
    return _PART in player.live.marks


def begin(player: Character) -> None:
    week = this_week()
    _require_ready(player, week)
    mates = [each for each in player.room.people if is_out(each)]
    gold = round(PURSES * purse(player.level) * gold_rate())
    growth = enlist(week, likeness_of(player), owner_in(week, player), gold)
    taken = {each.name for each in player.room.people}
    beast = week.traits[1].beast
    names = [f"the {beast}'s {each}" for each in _PARTS]
    name = next((each for each in names if each not in taken), f"more of the {beast}")
    part = create_mob(_proto(week, name, player.level), player.room)
    part.live.yields_exp, part.live.marks[_FOR] = False, player.id
    player.live.marks |= {_PART: part.id, _WEEK: week.number, _HP: player.hp, SPARRING: 1}
    player.live.marks |= dict.fromkeys((_HARM, _ROUNDS, _MOVES, _RIGHT, _BOOKED, _TAKEN), 0)
    opening = "{actor} {unbar} the back door. In comes {name}, which is all that fits."
    act(opening, actor=player, name=name)
    if growth:
        act("With {actor} talking about it too, it puts on {it}.", actor=player, it=length(growth))
    _call_allies(player, week)
    for each in [player, *mates] if mates else []:
        each.live.marks[_JOINT] = 1
        tell(each, "It cannot watch both ends. Every wound counts a fifth more.", role=Role.GOOD)
    for each in onlookers(player):
        if each.player and has_sortie(week, each):
            tell(each, "There is plenty more of it. To go in too: sortie", role=Role.HINT)
    player.live.foe_id = None  # a party member may have been drawn into another's fight
    engage(player, part)


def _require_ready(player: Character, week: Week) -> None:
    if player.is_god:
        raise Refusal("The office takes no side in these things.")
    if week.slain_day:
        raise Refusal(f"There is none of {week.name} left. The next comes on Monday. Try: boast")
    if is_out(player):
        raise Refusal("You are in it now. To back out: sortie stop")
    if not has_sortie(week, player):
        raise Refusal("You have had your turn at the door today, which all your characters share.")
    if player.foe and _FOR not in player.foe.live.marks:
        raise Refusal("Finish this fight first.")
    if player.room.has(RoomFlag.NEUTRAL):
        raise Refusal("This is neutral ground, and it will not come in. Try another pub.")
    if player.health < _FIT:
        raise Refusal("Nobody will unbar the door for you in that state. Rest first.")


def _proto(week: Week, name: str, level: int) -> MobProto:
    figures = mob_figures(level, Build.NAMED)
    figures |= {"hp": max(_LEAST_HP, figures["hp"]), "exp": 0, "gold": 0}
    figures["damage"] = mob_figures(max(1, level * 2 // 3), Build.WEAK)["damage"]
    return MobProto(
        key="boast:monster",
        number=-1,
        name=name,
        keywords="monster",
        description=week.description,
        level=level,
        acts=frozenset({Act.ISNPC, Act.SPEC, Act.SENTINEL}),
        attack=Attack.CRUSH,
        named=True,
        behaviour=tuple(each.behaviour for each in week.traits if each.behaviour),
        weak=frozenset(each.weak for each in week.traits if each.weak),
        specials=_moves(week, {}),
        **figures,
    )


def _moves(week: Week, marks: dict[str, int]) -> tuple[Special, ...]:
    """Each is worded afresh after every use, and starts differently each day."""
    keys = [each.trait for each in week.claims if TRAITS[each.trait].move]
    uses = (marks.get(f"{_USES} {place}", 0) for place, _ in enumerate(keys, 1))
    return tuple(worded(key, week.weekday + used) for key, used in zip(keys, uses, strict=True))


def _call_allies(player: Character, week: Week) -> None:
    """The likenesses of the latest to go in, other than those who are here in person."""
    assert player.player
    here = {each.key or identity(each) for each in player.room.people if each.key or each.player}
    earlier = [
        each.likeness
        for each in week.fighters.values()
        if each.owner != owner_in(week, player)
        and here.isdisjoint((each.likeness.who, each.likeness.key))
        and each.likeness.name.casefold() not in player.player.ignoring
    ]
    for likeness in earlier[-_ALLIES:]:
        ally = create_mob(likeness.at_level(player.level), player.room)
        bind(ally, player, Bond.CLONED)
        ally.live.marks[_ALLY] = 1
        act("{actor} {step} out of the story so far, and {roll} up a sleeve.", actor=ally)


def _earned(player: Character) -> int:
    """Blows have diminishing returns, since classes differ threefold in them."""
    marks = player.live.marks
    half = 20 + 9 * player.level + player.level**2 // 3  # the harm that earns half of _BLOW_INCHES
    inches = _ANSWER_INCHES * marks[_RIGHT] + _BLOW_INCHES * marks[_HARM] / (marks[_HARM] + half)
    return round(inches * (_TOGETHER if _JOINT in marks else 1))


def _record_wounds(player: Character) -> Week:
    """Write down what has been earned since last time. The new week's monster gets none of it."""
    marks, week = player.live.marks, this_week()
    if week.number == marks[_WEEK]:
        earned = max(marks[_BOOKED], _earned(player))
        marks[_TAKEN] += wound(week, identity(player), earned - marks[_BOOKED])
        marks[_BOOKED] = earned
    return week


def finish(player: Character, how: str = "You get the door shut on it.") -> None:
    if not (player.exists and is_out(player)):
        return
    week, marks = _record_wounds(player), player.live.marks
    if part := Character.find(marks[_PART]):
        if week.slain_day:
            how = "What is left of it would go in a matchbox. Somebody fetches one."
        act("{actor} {are} gone from the doorway.", actor=part, to=onlookers(part, player))
        extract(part)
    tell(player, how)
    add_tally(player, "sorties")
    for ally in player.followers:
        if _ALLY in ally.live.marks:
            release(ally)
    cure(player, Affect.POISON)
    player.hp = max(player.hp, min(marks[_HP], player.max_hp))
    share, taken = min(1, marks[_BOOKED] / _MOST_INCHES), length(marks[_TAKEN])
    if week.number != marks[_WEEK]:
        tell(player, f"You took {taken} off it, but the week has run out.")
    else:
        rest = "" if week.slain_day else f" {capitalized(length(week.left))} to go."
        tell(player, f"You took {taken} off {week.name}.{rest}", role=Role.GOOD)
    for mark in [each for each in marks if each.startswith("sortie ") or each == SPARRING]:
        del marks[mark]
    pay(player, 0, (), round(_EXP_MINUTES * hunting_rate(player.level) * share))


def _review(player: Character) -> None:
    if not (player.exists and is_out(player)):
        return
    marks = player.live.marks
    part = Character.find(marks[_PART])
    if not (part and part.foe and player.id in part.room.people_ids):
        finish(player, "Your sortie is over. Somebody else gets the door shut.")
    elif player.health <= _SPENT or player.hp <= 1:
        finish(player, "The regulars pull you out by the ankles, and dust you down.")
    elif marks[_MOVES] >= MOVES or marks[_ROUNDS] >= _MOST_ROUNDS:
        finish(player)


def _after_move(player: Character) -> None:
    if not (player.exists and is_out(player)):
        return
    week = _record_wounds(player)
    if week.slain_day or week.number != player.live.marks[_WEEK]:
        finish(player)
    _review(player)
    if is_out(player):
        moves, taken = player.live.marks[_MOVES], length(player.live.marks[_TAKEN])
        tell(player, f"Move {moves} of {MOVES}: {taken} off it so far.", role=Role.VALUE)
        _change_part(player, week)


def _change_part(player: Character, week: Week) -> None:
    marks = player.live.marks
    part = Character.get(marks[_PART])
    uses = f"{_USES} {part.live.marks[LAST_MOVE]}"
    part.live.marks[uses] = part.live.marks.get(uses, 0) + 1
    part.live.made_up = replace(part.proto, specials=_moves(week, part.live.marks))
    told = marks.get(_WEAKENED, 0)
    if told < min(len(WEAKENINGS), marks[_BOOKED] // _STAGE_INCHES):
        marks[_WEAKENED] = told + 1
        tell(player, WEAKENINGS[told], role=Role.GOOD)


@hooks.answered.listen
def _count_answer(player: Character, mob: Character, _: Answer, is_right: bool) -> None:
    if (marks := player.live.marks).get(_PART) == mob.id:
        marks[_MOVES] += 1
        marks[_RIGHT] += is_right
        world().deferred.append(lambda: _after_move(player))


@hooks.harming.listen_at("mercy")
def _keep_all_alive(victim: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    """Only a part and the side that it came for can hurt each other, and neither to death."""
    if (id := victim.live.marks.get(_FOR)) is not None:
        player = Character.find(id)
        if not (player and is_out(player)) or (attacker and attacker.master is not player):
            damage.amount = 0
        elif damage.kind != "counter":
            player.live.marks[_HARM] += round(damage.amount)
        damage.amount = min(damage.amount, victim.hp - 1)
    elif is_out(victim) and not (attacker and attacker.master.player):
        damage.amount = min(damage.amount, victim.hp - 1)
    elif attacker and _FOR in attacker.live.marks:
        is_servant = victim.master.id == attacker.live.marks[_FOR]
        damage.amount = min(damage.amount, victim.hp - victim.max_hp // 2 - 1) if is_servant else 0


@hooks.wounded.listen
def _show_progress(part: Character, attacker: Character | None, harm: int) -> None:
    """A part's health shows how the sortie is going, and stays well above nothing."""
    if _FOR in part.live.marks and (player := Character.find(part.live.marks[_FOR])):
        part.hp = round(part.max_hp * (1 - 0.7 * _earned(player) / _MOST_INCHES))


@hooks.fight_turn.listen
def _count_round(part: Character) -> None:
    if _FOR in part.live.marks and (player := Character.find(part.live.marks[_FOR])):
        player.live.marks[_ROUNDS] += 1
        world().deferred.append(lambda: _review(player))


@hooks.attempting.listen
def _back_out_instead(player: Character, deed: hooks.Deed) -> None:
    """Fleeing would cost experience, whether typed, by `wimpy` or on a hang-up."""
    if deed.name == "leave" and player.foe and is_out(player):
        deed.blocked = True
        world().deferred.append(lambda: finish(player, "You get under a table. The door is shut."))


@hooks.arrived.listen
def _end_on_moving(player: Character) -> None:
    if is_out(player):
        world().deferred.append(lambda: _review(player))


@hooks.tick.listen
def _end_if_stalled(character: Character, ticks: int) -> None:
    if is_out(character):
        _review(character)
    elif _FOR in character.live.marks:
        player = Character.find(character.live.marks[_FOR])
        _review(player) if player else extract(character)


@hooks.leaving.listen
def _end_on_leaving(player: Character) -> None:
    finish(player)
