"""A small 1995 game, written by offset so that it shares nothing with the importer's layouts."""

import struct

JUNK = b"\xee"


def _record(size, *fields):
    record = bytearray(size)
    for offset, form, *values in fields:
        struct.pack_into(f"<{form}", record, offset, *values)
    return bytes(record)


def text(words, size):
    return (words.encode("cp437") + b"\0").ljust(size, JUNK)[:size]


def room(name, sector=1, flags=0, **exits):
    """Each exit is (destination, flags, keyword, key)."""
    fields = [(2, "60sBBHH", text(name, 60), sector, 1, flags, 1)]
    for n, way in enumerate(("north", "east", "south", "west", "up", "down")):
        to, bits, noun, key = exits.get(way, (0, 1, 0, 999))
        fields += [(68 + n, "B", noun), (74 + n, "B", bits)]
        fields += [(80 + 2 * n, "H", key), (98 + 2 * n, "H", to)]
    return _record(110, *fields)


def mob(name, level=1, hp=9, spec=0, attack=106, sex=1, ac=100, strength=13, dice=(2, 1, 0)):
    return _record(
        211,
        (0, "H41s11s5B", 77, text(name, 41), JUNK * 11, strength, 13, 13, 13, 13),
        (69, "B", sex),
        (83, "BIBB", 10, 0, 8, 8),
        (
            94,
            "6HhBbb3H3BII",
            hp,
            hp,
            50,
            50,
            50,
            50,
            ac,
            0,
            20,
            0,
            *dice,
            attack,
            spec,
            level,
            90,
            7,
        ),
    )


def player(name, password, level=1, race=4, class_=8, room=10, hp=25, skills=()):
    return _record(
        211,
        (2, "41s11s5B", text(name, 41), text(password, 11), 16, 11, 12, 13, 14),
        (70, "BHIIhBI", race, 6500, 800_000_000, 800_000_900, -200, 0, 0xFFFFFFFF),
        (94, "h5HhB", hp, 30, 40, 50, 60, 120, 100, 2),
        (111, "3HxBBII", 80, 70, 1, class_, level, 5, 500),
        *((128 + number, "B", percent) for number, percent in skills),
        (207, "HH", room, room),
    )


def obj(number, name, kind, values=(0, 0, 0, 0), wear=1, flags=0, apply=(0, 0), cost=20):
    names = text(name, 40), text(name.split()[-1].lower(), 20)
    fields = (number, *names, kind, *apply, 0, flags, wear, *values, 2, cost, 3, JUNK * 2)
    return struct.pack("<H40s20sBBbIHH4hHII2s", *fields)


CLEAVER = obj(0, "Cleaver", 5, (0, 2, 4, 3), wear=8193, flags=1 << 10, apply=(16, -2))
ZONE = "# The caf\u00e9 quarter\r\nM 0 10  the pedlar\r\nO 3 10\r\nG\r\nM 1 10\r\nM 2 10\r\n$\r\n"


def files():
    rooms = [room(f"Loft {number}") for number in range(17)]
    rooms[10] = room("Eel Market", north=(11, 16, 0, 5400), east=(12, 53, 39, 30), up=(90, 2, 0, 0))
    rooms[11] = room("Caf\u00e9", flags=0b1100, south=(10, 22, 3, 0), west=(16, 20, 0, 30))
    rooms[12] = room("", sector=77)
    descriptions = ["You stand in a place so bleak there is nothing to see.\r\n"] * 17
    descriptions[10] = "\n  Eels lie\r\n in rows.\n  One \x1b[1mwinks.\n\nIt rains.\n"
    return {
        "WORLD/WORLD.MUD": b"".join(rooms),
        "TEXT/ROOMS/ROOM.MUD": b"".join(text(each, 1000) for each in descriptions),
        "MOBS/MOB.MUD": mob("Pedlar ", spec=12)
        + mob("Marshal", level=10, hp=0, spec=27, attack=3, sex=51, dice=(0, 0, 0))
        + mob("Eel")
        + mob("Oddity", level=99, spec=7, ac=-300, strength=0),
        "TEXT/MOBS/MOBS.MUD": text("He smells\r\nof tar.", 480),
        "OBJS/OBJ.MUD": CLEAVER
        + obj(1, "Jug of Ale", 17, (8, 8, 1, 0))
        + obj(2, "Brass Key", 18, (30, 0, 0, 0))
        + obj(3, "Lantern", 1, (0, 0, 50, 0))
        + obj(4, "Waterskin", 17, (9, 9, 100, 0)),
        "ZONES/ZONE.MUD": ZONE.encode("cp437"),
        "PLAYER/PC.MUD": player("Wystan", "Top hat")
        + player("Gwendolyne", "Quince", skills=[(50, 26), (49, 200), (41, 9)])
        + player("gwendolyne", "medlar", hp=-3, race=0, room=400),
        "PLAYER/G/GWENDOLY.1": CLEAVER
        + obj(4, "Waterskin", 17, (9, 2, 100, 0))
        + obj(60, "Lost Medal", 8),
        "HELP": b"Ask the pedlar.\r\n",
        "MOTD": b"\xdb Eel season \xdb\r\n",
        "DOCS/HYPER.DOC": b"EELS\r\nThey bite.\r\n#\r\n",
    }


def write(root, contents):
    for name, data in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root
