"""What a healer sells besides goods."""

from msgspec import Struct

from axefang.game.characters.effects import cure
from axefang.game.core.messages import Refusal
from axefang.game.items.curses import cursed, free_from
from axefang.game.model.character import Character
from axefang.game.model.terms import Affect
from axefang.game.services.town_works import DISPENSARY, has_work


class Remedy(Struct, frozen=True):
    name: str
    note: str
    price_per_level: int
    cures: Affect | None = None  # without one, it heals wounds

    def price_for(self, patient: Character) -> int:
        return self.price_per_level * patient.level // (2 if has_work(patient, DISPENSARY) else 1)

    def treat(self, patient: Character) -> None:
        """Refuses if it would do no good, so that nobody pays for nothing."""
        if self.cures is Affect.CURSE and (stuck := cursed(patient.belongings)):
            free_from(patient, stuck)
            cure(patient, self.cures)
            return
        if not (patient.has(self.cures) if self.cures else patient.hp < patient.max_hp):
            raise Refusal("You have no need of that.")
        if self.cures is None:
            patient.hp = patient.max_hp
        elif any(self.cures in item.proto.affects for item in patient.equipment.values()):
            raise Refusal("The trouble comes from something you are wearing. See: equipment")
        else:
            cure(patient, self.cures)


REMEDIES = (
    Remedy("healing", "all your hit points", 5),
    Remedy("antidote", "cures poison", 4, Affect.POISON),
    Remedy("eyewash", "cures blindness", 4, Affect.BLIND),
    Remedy("absolution", "lifts a curse", 8, Affect.CURSE),
)
