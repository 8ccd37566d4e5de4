"""From the game's hooks to triggers' events: whose triggers hear of each, and with which actor."""

from axefang.game.core import hooks
from axefang.game.core.hooks import Deed
from axefang.game.core.messages import tell
from axefang.game.model.character import Character
from axefang.game.model.item import Item
from axefang.game.model.room import Room
from axefang.game.model.terms import Affect, Direction
from axefang.game.model.world import world
from axefang.game.parsing.args import Args
from axefang.game.parsing.interpreter import command_for, plainly, split_command
from axefang.game.triggers.firing import BELOW, fire
from axefang.game.triggers.phrases import has_verb
from axefang.game.triggers.run import Thing
from axefang.game.triggers.state import TriggerState
from axefang.game.triggers.steps.following import bring_along
from axefang.text import capitalized

_ROUNDS = "rounds fought"  # a mark


def _worn(character: Character) -> list[Thing]:
    return world().with_triggers(character.worn_ids.values())


def _itself(character: Character) -> list[Thing]:
    return [character] if character.proto.triggers else []


def _owners_in(room: Room, but: Character | None = None) -> list[Thing]:
    """The room, its mobs and what is on its floor, if they have triggers."""
    itself: list[Thing] = [room] if room.proto.triggers else []
    others = world().with_triggers(room.people_ids + room.item_ids)
    return itself + [each for each in others if each is not but]


def _carried(character: Character) -> list[Thing]:
    return world().with_triggers([*character.item_ids, *character.worn_ids.values()])


def owners_near(actor: Character) -> list[Thing]:
    return _owners_in(actor.room, actor) + _carried(actor)


@hooks.attempting.listen_at("triggers")
def _before_deed(actor: Character, deed: Deed) -> None:
    item = deed.item
    match deed.name:
        case "command":
            _on_command(actor, deed)
        case "speech" | "talk" if deed.target:
            fire(_itself(deed.target), actor, deed, now=True)
        case "speech" | "leave":
            fire(owners_near(actor), actor, deed)
            if deed.way and not deed.blocked:
                bring_along(actor, deed.way)
        case "enter" if deed.way:
            there = actor.room.beyond(deed.way.opposite)
            _catch_up_on_reset(actor, there)
            fire(_owners_in(there), actor, deed)
        case "given" | "paid" if taker := deed.target or deed.container:
            if item and deed.target:
                fire([item], actor, parting := Deed("give", item))
                deed.blocked = deed.answered = parting.blocked
            fire([taker], actor, deed)
        case "get" | "drop" if item:
            fire(dict.fromkeys([item, *_watchers(actor)]), actor, deed)
        case "wear" | "remove" | "consume" if item:
            fire([item], actor, deed)


def _watchers(actor: Character) -> list[Thing]:
    return [each for each in _owners_in(actor.room, actor) if not isinstance(each, Item)]


def _on_command(actor: Character, deed: Deed) -> None:
    owners = owners_near(actor)
    events = {each["on"] for owner in owners for each in owner.proto.triggers}
    if events.isdisjoint(("command", "use")) or not actor.awake or actor.has(Affect.PARALYSIS):
        return
    line, meaning = deed.text, plainly(actor, deed.text)
    deed.text = "\n".join(dict.fromkeys([line, meaning]))  # `pick up rope` is `get rope` too
    fire(owners, actor, deed)
    word, rest = split_command(meaning)
    if (entry := command_for(word)) and entry.name == "use" and not deed.answered:
        usable = [each for each in owners if isinstance(each, Item)]
        use = Deed("use", text=line)
        fire(Args(actor, rest).find(usable)[:1] if rest else [], actor, use)
        deed.blocked = use.blocked
    elif entry is None and not deed.answered:
        _ask_what(actor, owners, deed, word, rest)


def _ask_what(actor: Character, owners: list[Thing], deed: Deed, verb: str, rest: str) -> None:
    """A verb that means something here must not be told that it means nothing."""
    triggers = [each for owner in owners for each in owner.proto.triggers]
    if any(each["on"] == "command" and has_verb(each["words"], verb) for each in triggers):
        tell(actor, "Nothing comes of that." if rest else f"{capitalized(verb)} what?")
        deed.blocked = True


def _catch_up_on_reset(actor: Character, room: Room) -> None:
    """Nobody can tell an empty room's reset from one that waits for its next visitor."""
    if actor.player and any(each["on"] == "reset" for each in room.proto.triggers):
        state = TriggerState.changing(room.proto.area)
        if room.key not in state.reset_rooms:
            state.reset_rooms.add(room.key)
            fire([room], None, Deed("reset"), now=True)


@hooks.came.listen
def _on_arrival(actor: Character, whence: Direction | None) -> None:
    _catch_up_on_reset(actor, actor.room)
    fire(owners_near(actor), actor, Deed("arrive", way=whence))
    if whence and actor.exists:
        fire(_itself(actor), None, Deed("moved"))


def _in_a_fight(fighter: Character, deed: Deed) -> None:
    """To a mob, the actor is its foe. To a room or a worn object, it is the fighter."""
    fire(_itself(fighter), deed.target or fighter.foe, deed)
    fire(_worn(fighter), fighter, deed)


def _in_the_room(fighter: Character, deed: Deed) -> None:
    """Once, however many players fight there."""
    room = fighter.room
    if fighter.player and room.proto.triggers:
        others = [each for each in room.people if each.player and each.foe and each is not fighter]
        if all(deed.name == "round" and each.id > fighter.id for each in others):
            fire([room], fighter, deed)


@hooks.engaged.listen
def _on_fight(fighter: Character) -> None:
    marks = fighter.live.marks
    marks.pop(_ROUNDS, None)
    for name in [name for name in marks if name.startswith(BELOW)]:
        if fighter.health >= marks[name]:
            del marks[name]
    _in_a_fight(fighter, Deed("fight"))
    _in_the_room(fighter, Deed("fight"))


@hooks.fight_turn.listen
def _on_round(fighter: Character) -> None:
    if fighter.foe and (fighter.proto.triggers or fighter.room.proto.triggers or _worn(fighter)):
        rounds = fighter.live.marks[_ROUNDS] = fighter.live.marks.get(_ROUNDS, 0) + 1
        _in_a_fight(fighter, Deed("round", amount=rounds))
        _in_the_room(fighter, Deed("round", amount=rounds))


@hooks.wounded.listen
def _on_wound(victim: Character, attacker: Character | None, harm: int) -> None:
    if attacker and attacker.exists and attacker is not victim:
        _in_a_fight(attacker, Deed("blow", target=victim))
    deed = Deed("health", target=victim)
    fire(_itself(victim), attacker.master if attacker else victim.foe, deed)
    fire(_worn(victim), victim, deed)


@hooks.slain.listen
def _on_death(victim: Character, killer: Character) -> None:
    owners = _itself(victim) + ([victim.room] if victim.key and not victim.live.bond else [])
    fire(owners, None if killer is victim else killer, Deed("death", target=victim))


@hooks.loaded.listen
def _on_load(thing: Character | Item) -> None:
    fire([thing], None, Deed("load"))


def _with_time(player: Character, event: str) -> None:
    """What is in a room hears it once, through the first player there."""
    if player.player:
        room = player.room
        fire(_carried(player), player, Deed(event))
        if owners := _owners_in(room):
            players = [each for each in room.people if each.player]
            if players[:1] == [player]:
                fire(owners, world().dice.choice(players), Deed(event))


@hooks.tick.listen
def _now_and_then(character: Character, ticks: int) -> None:
    _with_time(character, "random")


@hooks.hour.listen
def _on_the_hour(character: Character) -> None:
    _with_time(character, "hour")


def after_reset(people: list[Character]) -> None:
    for each in people:
        if each.exists:
            _catch_up_on_reset(each, each.room)
            fire(_itself(each), None, Deed("reset"))
