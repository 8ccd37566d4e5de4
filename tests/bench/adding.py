"""How `build --add` grows with the size of the area."""

import resource
import subprocess
import time

import click

from tests.support.board import AXEFANG

SIZES = 3_000, 6_000, 12_700


def grid_area(rooms, width=100):
    """Rooms with four exits and a paragraph each. Every fourth has a mob that carries something."""
    parts = ['[area]\nname = "The Plain"\nentry = "r0"\n']
    for n in range(rooms):
        text = f"Field {n}. " + "Grass runs to the horizon on every side. " * 6
        parts.append(f'[rooms.r{n}]\nname = "Field {n}"\ndescription = "{text}"\n')
        ways = {"north": n - width, "south": n + width, "west": n - 1, "east": n + 1}
        parts += [f'exits.{way} = "r{to}"\n' for way, to in ways.items() if 0 <= to < rooms]
        if n % 4 == 0:
            parts.append(f'loads = [{{ mob = "m{n // 20}", carries = ["o{n // 20}"] }}]\n')
    for n in range(rooms // 20 + 1):
        parts.append(f'[mobs.m{n}]\nname = "a hare"\n[objects.o{n}]\nname = "a turnip"\n')
    return "".join(parts)


def measure_adding(board):
    def processor_seconds():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    file = board.game.root.parent / "plain.toml"
    for rooms in SIZES:
        board.remove_game()
        board.run("init", board.game.root)
        file.write_text(grid_area(rooms))
        used, began = processor_seconds(), time.monotonic()
        command = [*AXEFANG, "build", file, "--add", "--dir", board.game.root]
        subprocess.run(command, check=True, capture_output=True, timeout=600)
        used, took = processor_seconds() - used, time.monotonic() - began
        click.echo(f"  {rooms:,} rooms: {used:.1f} s of CPU, {took:.1f} s in all")
