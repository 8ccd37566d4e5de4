"""What the interpreter knows of commands by name alone."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# An abbreviation means the first of these that it fits. Players' fingers learn this order, so
# only append. It is the order of 1995, but for the first line, which a Diku player expects.
PRECEDENCE = _words("""
    north east south west up down look inventory kill cast get score rest stand flee drink put
    exits help quit open close commands who say shout tell sit sleep follow backstab hit drop
    give wield wear equipment remove unlock lock pick kick rescue bash buy list sell hold quaff
    recite use eat practice sync rent sizeup steal party sneak hide
    consider take reply read wake where time weather examine emote assist affects alias value
    fill pour scan skills spells split order balance deposit withdraw compare throw shoot write
    wimpy loot hire dismiss title ignore unalias ptell pk go group junk bill reclaim bandage
    trip track dirt disarm defuse circle cleave berserk smite stun flurry palm peek meditate
    lay rally warcry vanish envenom assassinate arm search socials password
    map talk quests areas travel recall bounties board mail post news fame guide display wander
    abandon unpost
    buildroom buildobj buildmob goto mload oload trans
    unfollow
""")

# These take the rest of the line as it is, semicolons and all.
VERBATIM = frozenset(
    _words("say tell reply shout emote ptell title alias write password mail post")
)

# These take one thing at a time, so `quaff 2 potion` is the command twice.
REPEATED = frozenset(_words("quaff recite use throw drink"))

# A mob may run these and the socials. Every other command can count on `actor.player`.
OPEN_TO_MOBS = frozenset(
    _words("""
    north east south west up down go look open close lock unlock pick stand sit rest sleep wake
    say emote kill hit flee assist follow kick bash rescue backstab sneak hide cast quaff recite use
    get drop give put wear wield hold remove eat drink shoot throw loot
""")
)

# The paralysed can still run these, and whatever the dying can.
MOTIONLESS = frozenset(
    _words("""
    look exits examine scan where time weather read inventory equipment affects skills spells
    sizeup compare say tell reply shout ptell party order quit
    balance bill quests areas bounties guide
""")
)

# What a newcomer may call a command, which no likeness of spelling would find.
OTHER_WORDS = {
    word: name
    for name, words in {
        "score": "stats status character health hp xp level gold money",
        "practice": "train learn study",
        "flee": "run escape retreat",
        "kill": "fight slay",
        "talk": "hello speak",
        "list": "shop store browse",
        "remove": "unequip unwield unwear doff undress",
        "wear": "don dress",
        "drop": "discard",
        "loot": "empty",
        "buy": "purchase",
        "exits": "leave enter climb move",
        "quests": "tasks missions",
        "wander": "vaults vault puzzle",
        "quit": "bye goodbye log logout logoff",
    }.items()
    for word in _words(words)
}
