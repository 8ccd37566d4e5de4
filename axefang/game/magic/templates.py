"""Reusable spell effects, such as damage and healing. Each writes its own help text."""

from msgspec import Struct

from axefang.game.characters import effects
from axefang.game.core.messages import Refusal
from axefang.game.fighting import combat
from axefang.game.magic.spell import Cast
from axefang.game.model.character import Character
from axefang.game.model.terms import GOD_LEVEL, Affect, Apply, Class
from axefang.game.model.world import between
from axefang.text import counted

SPECIALIST = 1.25  # a magic user's damage, and a cleric's healing
MONSTER = 0.45  # a mob's damage, which comes on top of blows that are already a fair fight

_APPLY_LABELS = {
    Apply.STR: "strength",
    Apply.DEX: "dexterity",
    Apply.INT: "intelligence",
    Apply.WIS: "wisdom",
    Apply.CON: "constitution",
    Apply.HIT: "hit points",
    Apply.MOVE: "moves",
    Apply.ARMOR: "AC",
    Apply.HITROLL: "to hit",
    Apply.DAMROLL: "damage",
    Apply.SAVING_PARA: "save against hold",
    Apply.SAVING_ROD: "save against wands",
    Apply.SAVING_PETRI: "save against fear",
    Apply.SAVING_BREATH: "save against breath",
    Apply.SAVING_SPELL: "save against spells",
}


def figures(applies: dict[Apply, int]) -> list[str]:
    return [
        f"{_APPLY_LABELS.get(apply, apply.label)} {amount:+}"
        for apply, amount in applies.items()
        if amount and apply is not Apply.NONE
    ]


def mend(character: Character, hp: int) -> None:
    character.hp = max(character.hp, min(character.max_hp, character.hp + hp))


def _about(mean: float) -> int:
    return max(1, round(mean * between(75, 125) / 100))


class Buff(Struct, frozen=True):
    """An effect that bears the spell's name."""

    does: str
    hours: float
    message: str
    fades: str
    applies: dict[Apply, int] = {}
    affects: tuple[Affect, ...] = ()

    def __call__(self, cast: Cast) -> None:
        cast.show(self.message)
        effects.bestow(
            cast.subject, cast.spell.name, self.hours, self.applies, self.affects, self.fades
        )

    def __str__(self) -> str:
        gives = f" ({', '.join(figures(self.applies))})" if self.applies else ""
        return f"{self.does}{gives}, for {counted(round(self.hours), 'game hour')}."


class Hex(Buff, frozen=True):
    """An unwelcome effect."""

    save: Apply = Apply.SAVING_SPELL

    def __call__(self, cast: Cast) -> None:
        cast.provoke()
        if cast.subject.is_god or cast.is_saved(self.save):
            cast.show("{target} {shrug} off {actor:'s} spell.")
        else:
            super().__call__(cast)

    def __str__(self) -> str:
        return f"{super().__str__()} A saving throw prevents it."


class Harm(Struct, frozen=True):
    force: float
    peak: int  # the level at which it stops growing
    message: str
    save: Apply | None = Apply.SAVING_SPELL  # halves it
    drains: int = 0  # percent of the damage that heals the caster
    leaves: Buff | None = None  # on a victim who fails to save
    spares: str = ""  # "good": whoever is good; "all but evil" or "all but good"
    kind: str = ""  # a `DamageKind`, if it has one

    def mean(self, level: int) -> float:
        level = min(level, self.peak)
        return self.force * (3 + 2 * level + level * level // 20)  # as mobs' hit points curve

    def spared(self, victim: Character) -> bool:
        others = {"all but evil": not victim.is_evil, "all but good": not victim.is_good}
        return victim.is_good if self.spares == "good" else others.get(self.spares, False)

    def __call__(self, cast: Cast) -> None:
        caster, victim = cast.caster, cast.subject
        if self.spared(victim):
            raise Refusal(f"That spell spares {self.spares} creatures.")
        saved = self.save is not None and cast.is_saved(self.save)
        skill = SPECIALIST if cast.is_by(Class.MAGIC_USER) else 1 if caster.player else MONSTER
        harm = _about(self.mean(cast.level) * skill / (2 if saved else 1))
        softened = " {target:he} {escape} the worst." if saved else ""
        combat.narrate(self.message + softened, caster, victim, hurts=True)
        if self.leaves and not saved and not victim.is_god:
            self.leaves(cast)
        if victim is not caster:
            mend(caster, max(0, min(harm, victim.hp)) * self.drains // 100)
        combat.wound(victim, harm, caster, self.kind)

    def __str__(self) -> str:
        sentences = (
            f"Damage grows with your level, to about {self.mean(self.peak):.0f}"
            f" at level {self.peak}.",
            "A saving throw halves it." if self.save else "There is no saving throw.",
            self.kind and f"Its kind is {self.kind}.",
            self.drains and f"You are healed by {self.drains}% of it.",
            self.leaves,
            self.spares and f"It spares {self.spares} creatures.",
        )
        return " ".join(str(each) for each in sentences if each)


class Heal(Struct, frozen=True):
    hp: int
    per_level: int
    message: str
    cures: tuple[Affect, ...] = ()

    def mean(self, level: int) -> int:
        return self.hp + self.per_level * min(level, GOD_LEVEL)

    def __call__(self, cast: Cast) -> None:
        cast.show(self.message)
        skill = SPECIALIST if cast.is_by(Class.CLERIC) else 1
        mend(cast.subject, _about(self.mean(cast.level) * skill))
        for affect in self.cures:
            effects.cure(cast.subject, affect)

    def __str__(self) -> str:
        cures = f" Also ends: {', '.join(self.cures)}." if self.cures else ""
        return f"Heals about {self.hp} hit points, and {self.per_level} more a level.{cures}"


class Cure(Struct, frozen=True):
    affect: Affect
    ailment: str

    def __call__(self, cast: Cast) -> None:
        if not cast.subject.has(self.affect):
            raise Refusal(f"There is no {self.ailment} to cure.")
        if effects.cure(cast.subject, self.affect):
            cast.show("{target} {are} rid of the {ailment}.", ailment=self.ailment)
        else:
            cast.show("The {ailment} clings to something {target} {wear}.", ailment=self.ailment)

    def __str__(self) -> str:
        return f"Ends {self.ailment}, unless something worn is the cause."
