"""The skills, a family to a file. Each registers itself in `proficiency.ARTS`."""

NUMBERS_OF_1995 = {
    45: "sneak",
    46: "hide",
    47: "steal",
    48: "backstab",
    49: "pick lock",
    50: "kick",
    51: "bash",
    52: "rescue",
}
