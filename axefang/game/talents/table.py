"""Every talent. A class has four pairs, in the order of `LEVELS`.

A character stores which side of a pair it took, so a row can be renamed or tuned, but not moved.
"""

from typing import NamedTuple

from axefang.game.model.character import Character
from axefang.game.model.terms import Class
from axefang.game.talents import moments as on
from axefang.game.talents import outcomes as do

LEVELS = (5, 10, 15, 20)


class Talent(NamedTuple):
    name: str
    moment: on.Moment
    outcome: do.Outcome
    saying: str  # its description, before the rule
    template: str  # what is seen when it acts

    def rule(self, character: Character) -> str:
        """With the numbers for the character's level."""
        return f"{self.moment.words}, {self.outcome.described(character)}."


_WITNESS = do.summon("a witness", "He saw the whole thing, and has taken his coat off.", 10)
_SQUIRE = do.summon("a squire", "She is in all the ballads, carrying things.", 10)
_COUSIN = do.summon("a large cousin", "He was mentioned only once, but loudly.", 10)
_FOOTNOTE = do.summon("a footnote", "It is small, dense and at about ankle height.", 10)
_MOURNER = do.summon("a mourner", "It came for one funeral and is hoping for another.", 10)
_ACCOMPLICE = do.summon("an accomplice", "She has never seen you before in her life.", 10)

# fmt: off
TALENTS: dict[Class, tuple[Talent, ...]] = {
    Class.WARRIOR: (
        Talent("Hobnails", on.attack_skill(2), do.bleed(1.8),
            "Forty to a boot, and each leaves a note.", "{target} {begin} to leak."),
        Talent("Drill", on.attack_skill(2), do.NO_DELAY,
            "You have done this eleven thousand times.", "{actor} {are} ready again."),
        Talent("Right of Reply", on.ANSWER, do.hurry(3),
            "You have been heard out. Now they will be.", "{actor} {press} forward."),
        Talent("Told You So", on.ANSWER, do.topple(2),
            "You said that it would overbalance.", "{target} {overbalance}."),
        Talent("Next, Please", on.KILL, do.store(2),
            "The end of one swing is the start of another.", "{actor} {keep} the swing going."),
        Talent("Tit for Tat", on.wounded(2), do.strike(1.5),
            "You keep short accounts.", "{actor} {pay} {target} back."),
        Talent("Only a Scratch", on.LOSS, do.mend(1.6),
            "Say it firmly enough and it is.", "{actor} {call} it a scratch, and it shrinks."),
        Talent("Last Stand", on.LOSS, do.hurry(4),
            "You have had nine so far.", "{actor} {stop} saving anything for later."),
    ),
    Class.KNIGHT: (
        Talent("Clean Conscience", on.attack_skill(2), do.mend(0.7),
            "Doing right agrees with you.", "{actor} {stand} a little straighter."),
        Talent("Small Print", on.attack_skill(2), do.strike(1.4),
            "The oath has a second page.", "{actor} {read} {target} a further clause."),
        Talent("Good Form", on.ANSWER, do.ward(1.5),
            "Nothing gets past a correct posture.", "{actor:'s} guard closes like a gate."),
        Talent("Satisfaction", on.ANSWER, do.strike(2.5),
            "You demand it, and collect.", "{actor} {take} it out of {target}."),
        Talent("Retinue", on.FIRST_ROUND, _SQUIRE,
            "People assume that you have one.", "a squire hurries up behind {actor}."),
        Talent("Renewed Vows", on.using("smite"), do.renew("smite"),
            "Once more, with feeling.", "{actor} {swear} it all again."),
        Talent("Shining Armour", on.LOSS, do.ward(2),
            "It is only ever described one way.", "{actor:'s} armour lives up to the songs."),
        Talent("Noblesse", on.LOSS, do.mend(1.6),
            "It would be rude to die first.", "{actor} {decline} to fall, and all take heart."),
    ),
    Class.BARBARIAN: (
        Talent("Thick Skull", on.wounded(3), do.ward(1),
            "News of a wound takes a while to get in.", "{actor} {stop} noticing."),
        Talent("Short Temper", on.wounded(3), do.store(2),
            "It has been measured at three blows.", "{actor} {take} that personally."),
        Talent("Bigger Every Time", on.ANSWER, do.splash(2.2),
            "By tonight there will have been forty of them.", "{actor} {hit} everything in reach."),
        Talent("Hearty Appetite", on.ANSWER, do.drain(1.4),
            "Being right makes you hungry.", "{actor} {take} a piece out of {target}."),
        Talent("Large Family", on.FIRST_ROUND, _COUSIN,
            "You have often threatened to fetch one.", "{actor:'s} cousin turns out to exist."),
        Talent("Just Warming Up", on.KILL, do.hurry(2),
            "That one did not count.", "{actor} {look} round for another."),
        Talent("Died Twice Already", on.LOSS, do.drain(2.4),
            "To hear you tell it, it never takes.", "{actor} {get} better, at {target:'s} cost."),
        Talent("The Roof Comes Down", on.LOSS, do.splash(4.5),
            "It does in the song, even out of doors.", "{actor} {bring} it down on {target}."),
    ),
    Class.THIEF: (
        Talent("Loose Paving", on.using("trip", "backstab"), do.strike(0.9),
            "You know where the corners are.", "{target} {find} the sharp corner."),
        Talent("Pocket Sand", on.using("trip", "backstab"), do.blind(4),
            "It is the one thing that you paid for.", "{target} {get} the whole pocketful."),
        Talent("Alibi", on.ANSWER, do.ward(1.5),
            "You were somewhere else at the time.", "{actor} {are} not, strictly, here."),
        Talent("Finder's Fee", on.ANSWER, do.strike(2.5),
            "An opening belongs to whoever sees it.", "{actor} {collect} from {target}."),
        Talent("Inside Job", on.FIRST_ROUND, _ACCOMPLICE,
            "Somebody has left a door open.", "a passer-by stops passing, and nods to {actor}."),
        Talent("Short Change", on.evading(2), do.strike(2),
            "They miss, and are the poorer for it.", "{actor} {charge} {target} for the miss."),
        Talent("Daylight Robbery", on.LOSS, do.drain(2.4),
            "Health is one more thing that people carry.", "{actor} {lift} {target:'s} health."),
        Talent("Rug Pull", on.LOSS, do.topple(3),
            "There need not be a rug.", "the floor goes out from under {target}."),
    ),
    Class.ASSASSIN: (
        Talent("Paper Cut", on.FIRST_ROUND, do.bleed(1.6),
            "You present your card, edge first.", "{actor} {hand} {target} a card."),
        Talent("Final Notice", on.FOE_FAILING, do.strike(1.6),
            "The account is being closed.", "{actor} {serve} it on {target}."),
        Talent("Second Opinion", on.ANSWER, do.bleed(3),
            "You know where the surgeon would not cut.", "{actor} {open} {target} just there."),
        Talent("No Witnesses", on.ANSWER, do.blind(6),
            "Nobody saw anything, starting now.", "{target} {see} nothing."),
        Talent("Repeat Business", on.KILL, do.store(2),
            "Each client recommends the next.", "{actor} {turn} to a fresh page."),
        Talent("Piecework", on.attack_skill(2), do.hurry(2),
            "You are not paid by the hour.", "{actor} {pick} up the pace."),
        Talent("Reports of Your Death", on.LOSS, do.mend(1.6),
            "You started most of them.", "{actor} {turn} out to be fairly well."),
        Talent("Penalty Clause", on.wounded(2), do.strike(2.5),
            "It is in every contract that you sign.", "{actor} {enforce} it on {target}."),
    ),
    Class.MONK: (
        Talent("One Hand Clapping", on.attack_skill(2), do.strike(1.4),
            "It needs something to clap against.", "{target} {hear} it."),
        Talent("Counted Breath", on.rounds(4), do.mend(0.4),
            "In for three, out for one.", "{actor} {breathe} out."),
        Talent("Empty Chair", on.ANSWER, do.topple(2),
            "They lean on you, and you are not there.", "{target} {lean} on nothing."),
        Talent("Three Short Answers", on.ANSWER, do.hurry(3),
            "The order discourages long ones.", "{actor:'s} hands begin to reply."),
        Talent("Echo", on.evading(2), do.strike(1.5),
            "What misses you has to go somewhere.", "{target:'s} blow comes home."),
        Talent("Still Water", on.FIRST_ROUND, do.ward(0.6),
            "The first stone leaves no mark.", "{actor} {go} very calm."),
        Talent("Understatement", on.LOSS, do.ward(2),
            "What is never spoken of dwindles.", "{actor} {do} not mention the pain."),
        Talent("Broken Silence", on.LOSS, do.splash(4.5),
            "You have been saving one word for years.", "{actor} {say} it to {target}."),
    ),
    Class.MAGIC_USER: (
        Talent("Pants on Fire", on.attack_spell(3), do.burn(1.8),
            "A lie that exact has to catch somewhere.", "{target} {catch} light."),
        Talent("Plausible Denial", on.attack_spell(3), do.ward(0.8),
            "You slip in a clause about not being hit.", "the air thickens round {actor}."),
        Talent("Quod Erat", on.ANSWER, do.store(2.5),
            "Being right once makes the next lie easier.", "{actor} {carry} the one."),
        Talent("Blinding Logic", on.ANSWER, do.blind(6),
            "You show your working.", "{target} {look} straight at it."),
        Talent("Same Breath", on.attack_spell(6), do.NO_DELAY,
            "You have given up full stops.", "{actor} {run} straight on."),
        Talent("See Below", on.FIRST_ROUND, _FOOTNOTE,
            "Your claims come with support.", "a footnote drops out of {actor:'s} sleeve."),
        Talent("Wild Exaggeration", on.LOSS, do.splash(4.5),
            "Fear improves your figures.", "{actor} {add} a nought, and {target} {feel} it."),
        Talent("Retraction", on.LOSS, do.mend(1.6),
            "The last few wounds were printed in error.", "{actor} {withdraw} several wounds."),
    ),
    Class.CLERIC: (
        Talent("Collection Plate", on.any_spell(3), do.drain(0.8),
            "Everybody gives something.", "{target} {contribute}."),
        Talent("Brimstone", on.any_spell(3), do.burn(1.8),
            "The office has a surplus.", "{target} {begin} to smoulder."),
        Talent("Other Cheek", on.ANSWER, do.mend(1.3),
            "You keep it in better repair.", "{actor} {turn} it, and it is whole."),
        Talent("Amen", on.ANSWER, do.strike(2.5),
            "It comes down like a rubber stamp.", "it lands on {target}."),
        Talent("Expenses", on.any_spell(3), do.mana(14),
            "The gods settle one claim in three.", "{actor:'s} claim is approved."),
        Talent("Congregation", on.FIRST_ROUND, _WITNESS,
            "It is small, but it turns out.", "a witness stands up for {actor}."),
        Talent("Lost Paperwork", on.LOSS, do.ward(2),
            "Your death is on somebody's desk.", "{actor:'s} file is mislaid."),
        Talent("Act of God", on.LOSS, do.splash(4.5),
            "Marked urgent, for once.", "the office attends to {target}."),
    ),
    Class.NECROMANCER: (
        Talent("Death Duties", on.KILL, do.mend(0.9),
            "You take a tenth of what they no longer need.", "{actor} {inherit} a little health."),
        Talent("Wasting Remark", on.attack_spell(3), do.bleed(1.8),
            "You say that they are looking thin.", "{target} {start} to run out."),
        Talent("Cold Comfort", on.ANSWER, do.drain(1.4),
            "Their loss is your gain.", "{actor} {warm} {actor:his} hands on {target}."),
        Talent("One Foot in the Grave", on.ANSWER, do.topple(2),
            "You supply the grave.", "something takes hold of {target} from below."),
        Talent("Chief Mourner", on.KILL, _MOURNER,
            "No funeral of yours goes unattended.", "a mourner falls in behind {actor}."),
        Talent("Last Words", on.KILL, do.mana(14),
            "You collect them, and they keep.", "{actor} {write} them down."),
        Talent("Prior Engagement", on.LOSS, do.ward(2),
            "Death knows you socially, and can wait.", "{actor:'s} appointment is put back."),
        Talent("You First", on.LOSS, do.drain(2.4),
            "You hold the door.", "{actor} {wave} {target} ahead."),
    ),
}
# fmt: on
