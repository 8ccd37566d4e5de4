"""Small areas in other games' formats, written for these tests."""

MERC = """#AREA { 5 15} Pell    The Salt Works~

#HELPS
0 'SALT WORKS' LOOK~
Bring your own spoon.
~
0 $~

#MOBILES
#100
foreman~
The foreman~
A foreman counts grains.
~
He has lost his place.
~
2|32 0 -200 S
18 0 0 1d1+30000 9d9+99
900000 5000000
8 8 1
>greet_prog 100~
say Wipe your feet.
~
|
#101
clerk~
the clerk~
A clerk sells tools.
~
~
2 0 +500 S
30 0 0 1d1+1 1d1+1
10 0
8 8 2
#0

#OBJECTS
#100
rake~
a salt rake~
A rake lies here.~
~
5 0 1|8192
0 50 50 11
5 2000000 0
E
rake~
Its teeth are white.
~
A
19 100
#101
key brass~
a brass key~
A key lies here.~
~
18 0 1
0 0 0 0
1 0 0
#102
chest~
a chest~
A chest stands here.~
~
15 0 0
100 13 101 0
50 0 0
#103
coins~
some coins~
Coins lie here.~
~
20 0 1
1000000 0 0 0
1 0 0
#104
spade~
a spade~
A spade lies here.~
~
5 0 8193
0 1 6 3
5 50 0
#0

#ROOMS
#100
The Yard~
Salt has drifted against the gate, and nobody has been paid to
shift it since the spring.

   +-----+
   | x   |
   +-----+
~
1 0 1
D0
A hatch is set in the wall.
~
oak hatch~
2 101 101
D2
~
~
0 -1 200
E
drift salt~
It is deep.
~
S
#101
The Pans~
#1 pan is dry.
~
1 1|8 0
D2
~
secret~
2 101 100
S
#0

#RESETS
* The staff
M 0 100 1 101   the foreman
E 1 100 0 16
M 0 100 1 101
M 0 101 1 100
G 1 104 0
O 0 101 0 100
O 0 102 0 101
P 1 103 0 102
O 0 200 0 100
D 0 100 0 2
D 0 101 2 2
S

#SHOPS
101 5 9 0 0 0 110 50 0 23 ; the clerk
0

#SPECIALS
M 100 spec_cast_mage
S

#$
"""

NEIGHBOUR = """#AREA {1 5} Pell The Shore~
#OBJECTS
#200
shell~
a shell~
A shell lies here.~
~
13 0 1
0 0 0 0
1 0 0
#0
#ROOMS
#200
The Shore~
Wet.
~
2 0 2
D0
~
~
0 -1 100
S
#0
#$
"""

ENVY = MERC.replace("8 8 1", "0 human~ 1").replace("0 50 50 11", "0~ 50~ 50~ 11~")

ROM = """#AREA
kiln.are~
The Kiln~
{ 1 10} Pell    The Kiln~
300 399
#MOBILES
#300
potter~
{Rthe potter{x~
A potter waits.
~
~
human~
ABH DF 0 0
51 5 2d5+100 1d1+99 1d4+1 chomp
0 0 0 0
0 0 0 0
stand sleep female 20
0 0 medium 0
M greet 300 100~
#0
#OBJECTS
#300
glaze~
a pot of glaze~
Glaze stands here.~
clay~
potion G A
10 'cure critical' 'farsight' '' ''
10 25 500 P
#301
flue~
the flue~
A flue gapes.~
brick~
portal 0 0
0 0 0 301 0
0 0 0 P
#0
#ROOMS
#300
{YThe Kiln{x~
Warm.
~
0 KD 0
H 110 M 110
S
#301
The Chimney~
Warmer.
~
0 0 0
S
#0
#MOBPROGS
#300
say Mind the pots.
~
#0
#RESETS
M 0 300 1 300 1
O 0 301 0 300
S
#$
"""


def _room(vnum, name, *exits):
    ways = "".join(f"D{way}\n~\n~\n0 -1 {to}\n" for way, to in exits)
    return f"#{vnum}\n&G{name}~\nClipped.\n~\n0 0 1\n{ways}S\n"


SMAUG = "".join(
    [
        "#AREA The Maze~\n#AUTHOR Pell~\n#VERSION 1\n#ROOMS\n",
        _room(400, "The Hub", *((way, 401) for way in (0, 1, 2, 3, 4, 5)), (6, 402)),
        _room(401, "The Rim", (2, 400), (8, 402)),
        _room(402, "The Corner", (9, 400), (7, 401)),
        "#0\n#$\n",
    ]
)

TBA = {
    "wld": "#500\n@RThe Dairy@n~\nA sign reads ~ fresh ~ daily, ask@@counter.\n~\n5 de 0 0 0 0\n"
    "D1\n~\ndoor~\n3 65535 501\nS\nT 500\n#501\nThe Byre~\nStraw.\n~\n5 0 0 0 0 2\n"
    "D3\n~\n~\n0 0 500\nD0\n~\n~\n0 0 0\nS\n$~\n",
    "mob": "#500\nmaid~\nthe dairymaid~\nA dairymaid churns.\n~\n~\n10 0 0 0 c 0 0 0 100 E\n"
    "15 20 5 3d3+150 2d2+2\n150 22500\n8 8 2\nBareHandAttack: 4\nE\n$\n",
    "obj": "#500\ncheese~\na cheese~\nA cheese sweats here.~\n~\n19 0 0 0 0 a 0 0 0 0 0 0 0\n"
    "12 0 0 0\n1 9 0 0 0\n$~\n",
    "zon": "#5\nPell~\nThe Farm~\n500 599 30 2 d 0 0 0 1 10\nM 0 500 1 500 \t(the maid)\n"
    "D 0 500 1 1\nS\n$\n",
    "shp": "CircleMUD v3.0 Shop File~\n#500~\n500\n-1\n1.1\n0.5\nFOOD\n-1\n"
    + "%s No.~\n" * 7
    + "0\n0\n500\n0\n500\n-1\n0\n28\n0\n0\n$~\n",
    "trg": "#500\nMoo~\n2 g 100\n~\n%echo% A cow lows.\n~\n$~\n",
}

DIKU = {
    "wld": "#1\nThe Loft~\nHay.\n~\n0 0 0\nD5\n~\n~\n0 -1 600\nrafter~\nIt has no E.\n~\nS\n"
    "#600\nThe Barn~\nMore hay.\n~\n6 0 0\nD4\n~\n~\n0 -1 1\nS\n#9999\n$~\n",
    "mob": "#600\nowl~\nan owl~\nAn owl blinks.\n~\n~\n2 0 0 S\n7 1 1 1d1+9 1d2+0\n0 9\n8 8 0\n"
    "#9999\n$~\n",
    "zon": "#0\nAloft~\n99 10 2\nS\n#6\nThe Barn~\n699 10 2\nM 0 600 1 600\nS\n#99\n$~\n",
}


def write_zone(folder, files):
    folder.mkdir(exist_ok=True)
    for suffix, text in files.items():
        (folder / f"5.{suffix}").write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
