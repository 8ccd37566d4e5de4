"""The private world of a tale. Each room asks for 1, 2 or 3, and then lets the hero go on.

Every command is one of `WORDS`, and is judged in `obey`, so a replay can do nothing that a
player could not.
"""

from datetime import date

from axefang.game.core import hooks
from axefang.game.core.clock import after
from axefang.game.core.messages import tell
from axefang.game.core.placement import destroy, refresh_boosts
from axefang.game.fighting.combat import engage
from axefang.game.model.character import Character, Effect
from axefang.game.model.prototypes import Answer, Library
from axefang.game.model.terms import Apply, Direction
from axefang.game.parsing.interpreter import Command
from axefang.game.private.runner import STEPS_A_ROUND
from axefang.game.rooms.looking import show_room
from axefang.game.rooms.respawn import create_mob
from axefang.game.specials.mercy import SPARRING
from axefang.game.tales import cast
from axefang.game.tales.cast import SIZES
from axefang.game.tales.parts import Boon, Foe, Puzzle
from axefang.game.tales.plot import Kind, Plot, Stop
from axefang.text import Role, Span, capitalized, counted

WON, LOST = "won", "lost"
ROUND_SECONDS = 3  # on every board, whatever its own pace
USUAL_TALE_ROUNDS, LONG_TALE_ROUNDS = 200, 400  # until closing time, by the length of warnings
_LAST_CALL_ROUNDS = 20

SWIG_HP, _MEAL_HP, PUZZLE_HARM = 30, 40, 15
_PUZZLE_POINTS, _PROOF_POINTS, _SWIG_POINTS, _HP_POINTS = 120, 150, 50, 2
_EDGE, _ARMOR_PERCENT = 3, 15
DANGER_HP = 30

_DIGITS = ("1", "2", "3")
_WAYS = tuple(way.value for way in Direction)
_SKILLS, _YIELDING = ("kick", "lunge"), ("yield", "quit")
_OTHERS = ("swig", "flee", "score")
WORDS = frozenset((*_DIGITS, *_WAYS, *map(str, Answer), *_SKILLS, *_OTHERS, *_YIELDING))

_HARM, _DOWN = "tale harm", "tale down"  # the hero's marks
_BOONS = {
    Boon.EDGE: f"{_EDGE} more damage a blow",
    Boon.ARMOR: f"{_ARMOR_PERCENT}% less harm in fights",
    Boon.FLASK: "one more swig",
    Boon.MEAL: f"heals {_MEAL_HP} now",
    Boon.PROOF: f"{_PROOF_POINTS} points",
}


@hooks.harming.listen_at("mercy")
def _harm_in_a_tale(hero: Character, attacker: Character | None, damage: hooks.Damage) -> None:
    marks = hero.live.marks
    if _HARM in marks:
        harm = max(1, round(damage.amount * marks[_HARM] / 100))
        if harm >= hero.hp and not marks[_DOWN]:
            marks[_DOWN], hero.hp = 1, max(2, hero.hp)  # or the last blow would read as harmless
        damage.amount = min(harm, hero.hp - 1)


class Tale:
    words = WORDS
    wants_digit = True  # always, or a stray one would stay on the line and spoil the next answer

    def __init__(self, plot: Plot, long_warning: bool = False) -> None:
        self.plot = plot
        self._library = cast.library_for(plot)
        self.library: Library = self._library
        self.outcome = ""
        self.score = 0
        self.swigs = plot.twist.swigs
        self.hp = cast.HERO_HP
        self.is_asking = False
        self._long_warning = long_warning
        self._rounds = LONG_TALE_ROUNDS if long_warning else USUAL_TALE_ROUNDS
        self._at = 0
        self._harm = plot.twist.harm
        self._foe_id: int | None = None
        self._stake = 0  # the points for that foe

    @property
    def stop(self) -> Stop:
        return self.plot.stops[self._at]

    @property
    def is_fighting(self) -> bool:
        return self._foe_id is not None

    @property
    def _hero(self) -> Character:
        return Character.get(self._hero_id)

    def begin(self) -> Character:
        hero, plot = cast.lend_hero(self._long_warning), self.plot
        self._hero_id = hero.id
        hero.live.marks |= {SPARRING: 1, _HARM: 100, _DOWN: 0}
        if plot.twist.edge:
            self._sharpen("the telling", plot.twist.edge)
        tell(hero, f"{plot.place.title} ({date.fromordinal(plot.day)})", role=Role.TITLE)
        tell(hero, f"{plot.teller} It happened to a cousin, and you are the cousin.")
        tell(hero, plot.twist.text, role=Role.VALUE)
        show_room(hero)
        self._offer_ways()
        return hero

    def recap(self) -> None:
        """For a player who has come back."""
        if self.is_asking:
            self._ask()
        elif not self.is_fighting:
            self._offer_ways()

    def step(self, number: int) -> None:
        self.review()
        left = self._rounds * STEPS_A_ROUND - number
        if left == _LAST_CALL_ROUNDS * STEPS_A_ROUND and not self.outcome:
            self._say("The landlord calls last orders. The tale has one minute.", Role.WARNING)
        elif left <= 0 and not self.outcome:
            self._lose("The landlord calls time, and nobody hears how it came out.")

    def objection_to(self, entry: Command) -> str | None:
        return "That is not how it goes. Try a direction, 1, 2, 3, kick, lunge, swig or yield."

    def obey(self, word: str) -> bool:
        if word in _YIELDING:
            self._lose("You say that you forget the rest.")
        elif word == "flee":
            self._say("The cousin never ran. To heal, type swig. To give up, type yield.")
        elif word == "swig":
            self._swig()
        elif word == "score":
            self._show_state()
        elif self.is_fighting and word in _WAYS:
            self._say("Not with the fight unfinished.")
        elif self.is_fighting or (word in _WAYS and not self.is_asking):
            return False
        elif self.is_asking and word in _DIGITS:
            self._choose(_DIGITS.index(word))
        else:
            self.recap()
        return True

    def review(self) -> None:
        if self.outcome:
            return
        hero = self._hero
        if self.hp > DANGER_HP and not hero.live.marks[_DOWN]:
            self._warn_if_weak()
        hero.hp = self.hp = min(hero.hp, self.hp)  # time heals nothing, so waiting gains nothing
        if hero.live.marks[_DOWN]:
            self._lose("And that, says the teller, is why you never meet that cousin now.")
        elif self.is_fighting and not Character.find(self._foe_id):
            self._finish_fight()
        elif hero.room_key != cast.room_key(self._at):
            self._at, self.is_asking = hero.room.proto.number, True
            self._ask()

    def _warn_if_weak(self) -> None:
        if self._hero.hp <= DANGER_HP and self.swigs:
            advice = "Much more of this will finish you. Type: "
            tell(self._hero, advice, Span("swig", Role.COMMAND), role=Role.WARNING)

    def _ask(self) -> None:
        spot = self.stop.spot
        if isinstance(spot, Foe):
            self._say(f"Here is {spot.name}. How big was it?", Role.WARNING)
            options = [f"{it.label}: {self._points_for(it)} points{it.price}" for it in SIZES]
        elif isinstance(spot, Puzzle):
            options = list(spot.options)
        else:
            self._say("There is time to take one.")
            options = [f"{capitalized(name)}: {_BOONS[boon]}" for boon, name in self.stop.gifts]
        for digit, option in zip(_DIGITS, options, strict=True):
            tell(self._hero, "  ", Span(digit, Role.COMMAND), f" {option}")

    def _points_for(self, size: cast.Size) -> int:
        return size.lair_points if self.stop.kind is Kind.LAIR else size.points

    def _choose(self, choice: int) -> None:
        self.is_asking, spot = False, self.stop.spot
        if isinstance(spot, Foe):
            self._start_fight(spot, choice)
            return
        if not isinstance(spot, Puzzle):
            self._take(*self.stop.gifts[choice])
        elif choice == self.stop.right:
            self.score += _PUZZLE_POINTS
            self._say(f"{spot.options[choice]}? Right. {spot.reason}", Role.GOOD)
        else:
            harm = min(PUZZLE_HARM, self.hp - 1)
            self._heal(-harm)
            words = f"{spot.options[choice]}? Wrong, and it costs you {harm} health."
            self._say(f"{words} {spot.reason}", Role.HURT)
        self._offer_ways()

    def _start_fight(self, foe: Foe, choice: int) -> None:
        hero, size = self._hero, SIZES[choice]
        if choice:
            self._say(f'"{foe.sizes[choice - 1]}" you say, and it is so.', Role.TELL)
        proto = cast.foe_proto(self.plot, self._at, size)
        self._library.mobs[proto.key] = proto
        mob = create_mob(proto, hero.room)
        mob.live.yields_exp = False
        self._foe_id, self._stake = mob.id, self._points_for(size)
        hero.live.marks[_HARM] = self._harm * size.harm // 100
        engage(hero, mob)
        self._say(f"You set about {foe.name}.")
        self._warn_if_weak()  # as a trap or the last fight may have left the hero

    def _finish_fight(self) -> None:
        hero = self._hero
        self._foe_id, hero.live.busy_until = None, 0
        self.score += self._stake
        for corpse in hero.room.items:
            destroy(corpse)
        if self.stop.kind is not Kind.LAIR:
            self._offer_ways()
            return
        bonus = _HP_POINTS * self.hp + _SWIG_POINTS * self.swigs
        self.outcome, self.score = WON, self.score + bonus
        self._say(self.plot.place.ending, Role.GOOD)
        self._say(f"What is left of you and the flask is worth {bonus} more.")

    def _take(self, boon: Boon, name: str) -> None:
        self._say(f"You take {name}.", Role.GOOD)
        match boon:
            case Boon.EDGE:
                self._sharpen(name, _EDGE)
            case Boon.ARMOR:
                self._harm = self._harm * (100 - _ARMOR_PERCENT) // 100
            case Boon.FLASK:
                self.swigs += 1
            case Boon.MEAL:
                self._heal(_MEAL_HP)
            case Boon.PROOF:
                self.score += _PROOF_POINTS

    def _sharpen(self, name: str, edge: int) -> None:
        effect = Effect(name=name, until=after(self._rounds), applies={Apply.DAMROLL: edge})
        self._hero.effects.append(effect)
        refresh_boosts(self._hero)

    def _swig(self) -> None:
        if not self.swigs:
            self._say("The flask is empty.")
        elif self.hp == cast.HERO_HP:
            self._say("You are unhurt. Save it.")
        else:
            self.swigs -= 1
            self._heal(SWIG_HP)
            self._say(f"You take a swig, and have {self.swigs or 'none'} left.", Role.GOOD)

    def _heal(self, hp: int) -> None:
        self._hero.hp = self.hp = min(cast.HERO_HP, self.hp + hp)

    def _show_state(self) -> None:
        state = f"Score {self.score:,}, health {self.hp}, {counted(self.swigs, 'swig')}."
        self._say(state, Role.GOLD)

    def _offer_ways(self) -> None:
        self._show_state()
        for way, number in self.stop.exits.items():
            stop = self.plot.stops[number]
            tell(
                self._hero, "  ", Span(way.value, Role.COMMAND), f": {stop.spot.room}, {stop.kind}"
            )

    def _lose(self, words: str) -> None:
        self.outcome = LOST
        self._say(words, Role.WARNING)

    def _say(self, words: str, role: Role = Role.PLAIN) -> None:
        tell(self._hero, words, role=role)
