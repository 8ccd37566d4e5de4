"""The console's screens. Each lists what one shell command prints."""

from collections.abc import Callable
from dataclasses import dataclass

from axefang.cli._reports import report_lines
from axefang.cli.admin import _actions as actions
from axefang.cli.admin._actions import Action, Row, setting_text
from axefang.cli.admin._shell import Shell
from axefang.files.closure import spoken


@dataclass(frozen=True)
class Screen:
    title: str
    command: str
    columns: dict[str, int]  # each field's width; 0 takes what is left
    otherwise: str
    actions: tuple[Action, ...] = ()
    shown: Callable[[Row], Row] = lambda row: {}  # fields to add to the command's
    detail: Callable[[Row], list[str]] = lambda row: []
    identity: tuple[str, ...] = ("name",)
    is_reversed: bool = False
    is_live: bool = True  # cheap enough to read every few seconds

    def rows(self, shell: Shell) -> list[Row]:
        rows = [row | self.shown(row) for row in shell.read(self.command.split())]
        if actions.APPROVE in self.actions:
            waiting = {each["name"] for each in shell.read(["players", "waiting"])}
            for row in rows:
                row["waits"] = "approval" if row["name"] in waiting else None
        return rows[::-1] if self.is_reversed else rows


def _who_detail(row: Row) -> list[str]:
    return [
        "{name}, a level {level} {race} {class}, has played for {minutes} min.".format_map(row),
        "In {place} ({room}).".format_map(row),
        f"Calls from {row['address']}." if row["address"] else "",
    ]


def _ban_detail(row: Row) -> list[str]:
    labels = {"user": "BBS user", "address": "Address", "no_signups_from": "No signups from"}
    return [
        "Banned by {by} on {when}. {reason}".format_map(row),
        *(f"{label}: {row[key]}" for key, label in labels.items() if row[key]),
    ]


def _setting_detail(row: Row) -> list[str]:
    default = setting_text(row["default"]) or "empty"
    return [row["explanation"], f"It takes {row['takes']}. Left out, it is {default}."]


SCREENS = (
    Screen(
        "Who",
        "who",
        {"node": 4, "name": 15, "level": 5, "place": 0, "idle": 4, "address": 18},
        "Nobody is playing.",
        (actions.KICK, actions.BAN, actions.MUTE, actions.UNMUTE),
        lambda row: {"idle": f"{row['idle_seconds'] // 60}m"},
        _who_detail,
    ),
    Screen(
        "Characters",
        "players list",
        {"name": 16, "level": 5, "owner": 0, "last_call": 16, "waits": 8},
        "There are no characters yet.",
        (
            *(actions.APPROVE, actions.BAN, actions.UNBAN, actions.MUTE, actions.UNMUTE),
            *(actions.RENAME, actions.PASSWORD, actions.DELETE),
        ),
        is_live=False,
    ),
    Screen(
        "Reports",
        "reports",
        {"when": 16, "kind": 6, "about": 12, "by": 12, "words": 0},
        "There are no open reports. Players file them with report, typo, bug and idea.",
        (actions.BAN, actions.MUTE, actions.DONE),
        lambda row: {"name": None if row["about_deleted"] else row["about"]},
        report_lines,
        identity=("number",),
        is_reversed=True,
    ),
    Screen(
        "Bans",
        "bans",
        {"banned": 24, "ends": 16, "reason": 0},
        "Nobody is banned.",
        (actions.LIFT, actions.BAN_ADDRESS),
        lambda row: {"banned": row["name"] or row["address"], "ends": row["until"] or "never"},
        _ban_detail,
        identity=("banned",),
    ),
    Screen(
        "Chat",
        "chat",
        {"when": 19, "name": 12, "words": 0},
        "The chat log is empty. It is kept only while the setting chat_log is on.",
        (actions.BAN, actions.MUTE, actions.KEEP_CHAT),
        detail=lambda row: ["{name}: {words}".format_map(row)],
        identity=("when", "name", "words"),
        is_reversed=True,
    ),
    Screen(
        "Log",
        "log",
        {"when": 19, "level": 7, "text": 0},
        "The log is empty.",
        detail=lambda row: row["text"].split("\n"),
        identity=("when", "text"),
        is_reversed=True,
    ),
    Screen(
        "Settings",
        "settings",
        {"name": 22, "setting": 0},
        "",
        (actions.CHANGE,),
        lambda row: {"setting": setting_text(row["value"])},
        _setting_detail,
    ),
    Screen(
        "Backups",
        "backups",
        {"name": 0, "when": 16, "age": 11, "size": 10},
        "There are no backups yet. The first call of each day makes one.",
        (actions.BACK_UP, actions.RESTORE),
        lambda row: {"age": spoken(row["age_seconds"]), "size": f"{row['bytes'] // 1024:,} KB"},
        lambda row: [row["archive"], "The game was damaged then." if row["damaged"] else ""],
    ),
)
