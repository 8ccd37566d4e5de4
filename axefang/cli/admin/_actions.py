"""What the console can do. Each action makes the form for one shell command."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from axefang.cli.admin._forms import Field, Form
from axefang.cli.admin._shell import Shell
from axefang.game.parsing.durations import seconds_in
from axefang.share.errors import ShareError
from axefang.sysop._addresses import networks_in
from axefang.sysop.settings import parse_setting
from axefang.text import counted

Row = dict[str, Any]


class Action(NamedTuple):
    key: str
    label: str
    form: Callable[[Shell, Row], Form]
    needs: str = ""  # what the chosen row must have


def _time(label: str, text: str, hint: str, *words: str) -> Field:
    def check(typed: str) -> None:
        if typed.strip().lower() not in words and not seconds_in(typed):
            raise ShareError(f"That is not a length of time. {hint}")

    return Field(label, text, hint, check)


def _term(text: str) -> Field:
    return _time("For", text, "Such as 12h, 7d or 2 weeks. Empty is for good.", "", "good", "ever")


def _reason() -> Field:
    return Field("Reason", hint="Callers are shown it. It may be empty.")


def _required(label: str, hint: str = "", is_secret: bool = False) -> Field:
    def check(typed: str) -> None:
        if not typed.strip():
            raise ShareError(hint or "This cannot be empty.")

    return Field(label, "", hint, check, is_secret=is_secret)


def _type_to_confirm(label: str, word: str) -> Field:
    def check(typed: str) -> None:
        if typed.strip().casefold() != word.casefold():
            raise ShareError(f"Type {word} to go ahead.")

    return Field(label, check=check)


def _choice(label: str, text: str, choices: tuple[str, ...] = ("yes", "no")) -> Field:
    return Field(label, text, f"Space chooses from: {', '.join(choices)}.", choices=choices)


def _options(**values: str) -> list[str]:
    pairs = [(f"--{name.rstrip('_')}", value) for name, value in values.items() if value]
    return [word for pair in pairs for word in pair]


def _plain(*words: str) -> list[str]:
    """Keeps words that start with a dash from being taken for options."""
    return ["--", *words] if any(each.startswith("-") for each in words) else [*words]


def _ban(shell: Shell, row: Row) -> Form:
    name = row["name"]
    known = shell.read(["players", "show", *_plain(name)])
    extras = {
        f"--{key}": _choice(f"Also {noun} {known[key]}", usual)
        for key, noun, usual in (("user", "BBS user", "yes"), ("address", "address", "no"))
        if known[key]
    }

    def command(term: str, reason: str, *answers: str) -> list[str]:
        flags = [flag for flag, answer in zip(extras, answers, strict=True) if answer == "yes"]
        return ["players", "ban", name, *_options(for_=term, reason=reason), *flags]

    return Form(f"Ban {name}", command, [_term("7d"), _reason(), *extras.values()])


def _mute(_: Shell, row: Row) -> Form:
    def command(term: str, reason: str) -> list[str]:
        return ["players", "mute", row["name"], *_options(for_=term, reason=reason)]

    return Form(f"Mute {row['name']}", command, [_term("1d"), _reason()])


def _kick(_: Shell, row: Row) -> Form:
    return Form(
        f"Save {row['name']} and end the call",
        lambda reason: ["players", "kick", row["name"], *_options(reason=reason)],
        [_reason()],
    )


def _rename(_: Shell, row: Row) -> Form:
    return Form(
        f"Rename {row['name']}",
        lambda new: ["players", "rename", *_plain(row["name"], new)],
        [_required("New name")],
    )


def _password(_: Shell, row: Row) -> Form:
    first = _required("Password", is_secret=True)

    def check(typed: str) -> None:
        if typed != first.text:
            raise ShareError("The two are not yet the same.")

    return Form(
        f"Give {row['name']} a new password",
        lambda *_: ["players", "password", row["name"], "--password-stdin"],
        [first, Field("Again", check=check, is_secret=True)],
    )


def _delete(_: Shell, row: Row) -> Form:
    return Form(
        f"Delete {row['name']}",
        lambda _: ["players", "delete", row["name"], "--yes"],
        [_type_to_confirm("Name", row["name"])],
        "Its mail is deleted, and its files are moved to PLAYER/DELETED.",
    )


def _confirmed(title: str, *words: str) -> Callable[[Shell, Row], Form]:
    """For a command that asks nothing. The title and the words name the row's fields."""
    return lambda _, row: Form(title.format_map(row), lambda: [it.format_map(row) for it in words])


def _ban_address(*_: object) -> Form:
    hint = "Such as 203.0.113.7, 203.0.113.0/24 or 2001:db8::/48."
    return Form(
        "Ban an address",
        lambda address, term, why: ["bans", "add", address, *_options(for_=term, reason=why)],
        [Field("Address", "", hint, networks_in), _term("7d"), _reason()],
    )


def _lift(_: Shell, row: Row) -> Form:
    words = ["players", "unban", row["name"]] if row["name"] else ["bans", "lift", row["address"]]
    return Form(f"Lift the ban on {words[-1]}", lambda: words)


def _announce(*_: object) -> Form:
    return Form(
        "Tell everyone who is playing",
        lambda words: ["announce", *_plain(words)],
        [_required("Words")],
    )


def _close(*_: object) -> Form:
    return Form(
        "Warn everyone, and close",
        lambda term, warning, why: [
            "close",
            *filter(None, [term]),
            *_options(in_=warning, reason=why),
        ],
        [
            _time("For", "10m", "Such as 10m or 2h. Empty is until you open it.", ""),
            _time("Warning", "1m", "Such as 30s or 5m, or now.", "now", "0"),
            _reason(),
        ],
        "Players are saved when it closes, and it reopens by itself.",
    )


def _boost(*_: object) -> Form:
    def command(term: str, exp: str, gold: str) -> list[str]:
        is_usual = term.lower() == "off" or (exp, gold) == ("2", "1")
        return ["boost", term, *([] if is_usual else _options(exp=exp, gold=gold))]

    rates, hint = ("1", "1.5", "2", "3", "5", "10"), "Give weekend, a time such as 3h, or off."
    return Form(
        "Give more experience or gold for a time",
        command,
        [
            _time("For", "weekend", hint, "weekend", "off"),
            _choice("Experience times", "2", rates),
            _choice("Gold times", "1", rates),
        ],
        "The weekend is Friday 18:00 to the end of Sunday. A time starts now.",
    )


def _web(*_: object) -> Form:
    return Form(
        "Put the scores on the web",
        lambda folder: ["scores", "--web", folder],
        [_required("Folder", "One that your web server shows, such as /var/www/html/axe.")],
        "The game keeps SCORES.HTML, NEWS.HTML and RIVALS.HTML up to date there.",
    )


def setting_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _change(_: Shell, row: Row) -> Form:
    name = row["name"]
    check = partial(parse_setting, name)
    return Form(
        f"Change {name}",
        lambda value: ["settings", name, *_plain(value)],
        [Field("Value", setting_text(row["value"]), f"It takes {row['takes']}.", check)],
        row["explanation"],
    )


def _keep_chat(*_: object) -> Form:
    return Form(
        "Keep a chat log",
        lambda answer: ["settings", "chat_log", answer],
        [_choice("Keep it", "yes")],
        "It holds all talk, mail and notices. Callers are told at each login.",
    )


def _back_up(*_: object) -> Form:
    return Form(
        "Back up the whole game",
        lambda out: ["backup", *_plain(*filter(None, [out]))],
        [Field("To", hint="A file or a folder. Empty is BACKUPS.")],
    )


def _restore(_: Shell, row: Row) -> Form:
    return Form(
        f"Put the whole game back to {row['when']}",
        lambda _: ["restore", row["archive"]],
        [_type_to_confirm("Confirm", "restore")],
        "What is there now is backed up first. Nobody may be playing, so close the game first.",
    )


def _end_season(shell: Shell, _: Row) -> Form:
    plan = shell.read(["season", "end", "--dry-run"])
    day, mortals = shell.read(["season", "show"])["last_day"], len(plan["mortals"])
    note = [
        f"It backs up, logs everyone out, and puts {counted(mortals, 'mortal')} back to level 1.",
        f"Players were told that it lasts until {day}." if day else "Nobody has been warned.",
        *(f"{what}: {name}." for what, name in plan["winners"].items()),
    ]
    return Form(
        f"End season {plan['season']}",
        lambda _: ["season", "end", "--yes"],
        [_type_to_confirm("Confirm", "end")],
        " ".join(note),
    )


BAN = Action("b", "ban", _ban, "name")
MUTE = Action("m", "mute", _mute, "name")
KICK = Action("k", "kick", _kick, "name")
UNBAN = Action("u", "unban", _confirmed("Unban {name}", "players", "unban", "{name}"), "name")
UNMUTE = Action("t", "unmute", _confirmed("Unmute {name}", "players", "unmute", "{name}"), "name")
APPROVE = Action(
    "y", "approve", _confirmed("Let {name} in", "players", "approve", "{name}"), "waits"
)
RENAME = Action("r", "rename", _rename, "name")
PASSWORD = Action("p", "password", _password, "name")
DELETE = Action("d", "delete", _delete, "name")
DONE = Action(
    "d", "done", _confirmed("Close report {number}", "reports", "close", "{number}"), "by"
)
BAN_ADDRESS = Action("b", "ban an address", _ban_address)
LIFT = Action("u", "unban", _lift, "by")
KEEP_CHAT = Action("l", "log on or off", _keep_chat)
CHANGE = Action("ENTER", "change", _change, "name")
BACK_UP = Action("b", "back up now", _back_up)
RESTORE = Action("r", "restore", _restore, "archive")

EVERYWHERE = (
    Action("a", "announce", _announce),
    Action("c", "close", _close),
    Action("o", "open", _confirmed("Open the game, or call off its closing", "open")),
    Action("x", "double exp", _boost),
    Action("w", "web scores", _web),
    Action("s", "end season", _end_season),
)
