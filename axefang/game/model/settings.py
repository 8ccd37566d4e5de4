"""What a sysop may choose. Each description is the comment above its line in axefang.toml."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    first_god: Annotated[
        Literal["sysop", "anyone"],
        Meta(
            description='Who becomes God while the game has none. "sysop": the next character'
            " made at the console, or by the caller whose alias is line 4 of the node config."
            ' "anyone": whoever is first.'
        ),
    ] = "sysop"
    passwords: Annotated[
        Literal["unless_vouched", "always"],
        Meta(
            description='"unless_vouched": a mortal picked from the caller\'s own list needs no'
            " password, if the drop file's alias and user number are those that it was made with."
            ' "always": everyone gives one. Choose that if callers share an account, such as Guest.'
        ),
    ] = "unless_vouched"
    signups: Annotated[
        Literal["open", "closed", "approved"],
        Meta(
            description='Whether callers can make characters: "open", "closed", or "approved":'
            " each waits until you run axefang players approve."
        ),
    ] = "open"
    signups_per_address: Annotated[
        int,
        Meta(
            ge=0,
            description="The most characters that callers through axefang serve can make from one"
            " address in 24 hours. 0: no limit.",
        ),
    ] = 0
    refused_names: Annotated[
        tuple[str, ...],
        Meta(
            description="Names that no caller can give a new character, in any letter case."
            ' A * stands for any letters: ["admin", "*moderator*"].'
        ),
    ] = ()
    chat_log: Annotated[
        bool,
        Meta(
            description="Whether all talk, tells, mail and notices are kept in LOGS/chat.log, for"
            " axefang chat. If so, callers are told as they log in."
        ),
    ] = False
    call_minutes: Annotated[
        float,
        Meta(
            ge=0,
            description="The longest call. The drop file's limit wins when it is lower."
            " 0 leaves the limit to the drop file.",
        ),
    ] = 0
    idle_minutes: Annotated[
        float,
        Meta(ge=0, description="A caller who types nothing for this long is let go. 0: never."),
    ] = 10
    round_seconds: Annotated[
        float,
        Meta(
            ge=0.1,
            le=30,
            description="The length of a combat round. A game hour is ten rounds.",
        ),
    ] = 3
    rules: Annotated[
        Literal["auto", "modern", "classic"],
        Meta(
            description='"modern": foes announce moves, and there are talents, rolled loot and a'
            ' quicker pace. "classic": none of that. "auto": classic for a world imported from'
            " 1995, and modern for any other."
        ),
    ] = "auto"
    player_killing: Annotated[
        Literal["never", "opt_in", "always"],
        Meta(
            description='Whether players can fight, rob and curse each other: "never", "always",'
            ' or "opt_in": only when both have chosen so with the pk command.'
        ),
    ] = "opt_in"
    duels: Annotated[
        bool,
        Meta(
            description="Whether players can duel copies of each other, and the ladder's own"
            " characters. Nobody is harmed: the stakes are a rating and a small purse."
        ),
    ] = True
    tales: Annotated[
        bool,
        Meta(
            description="Whether towns offer the daily tale: a short dungeon that is the same for"
            " everyone, with a table of scores and a small prize."
        ),
    ] = True
    hire_friends: Annotated[
        bool,
        Meta(description="Whether players can offer their characters as hirelings while away."),
    ] = True
    companies: Annotated[
        bool,
        Meta(
            description="Whether players can form companies. With false, members can still empty"
            " their chests."
        ),
    ] = True
    seat: Annotated[
        bool,
        Meta(description="Whether the first town has a seat to win by duel. It needs duels."),
    ] = True
    monster: Annotated[
        bool,
        Meta(
            description="Whether boasts at a pub make a monster each week, for everyone to fight,"
            " under the modern rules."
        ),
    ] = True
    finger: Annotated[
        bool,
        Meta(description="Whether players can look each other up, and see when they last called."),
    ] = True
    godhood: Annotated[
        Literal["earned", "granted", "chosen"],
        Meta(
            description='"earned": a mortal who reaches level 25 becomes a god at once.'
            ' "granted": they wait at level 24 until the sysop promotes them.'
            ' "chosen": they choose between godhood and rebirth at level 1, when they like.'
        ),
    ] = "earned"
    deeds: Annotated[
        bool, Meta(description="Whether players earn deeds, which give titles and show in finger.")
    ] = False
    season_ends: Annotated[
        str,
        Meta(
            description='When every mortal goes back to level 1, after a backup. "": only when you'
            ' run axefang season end. "winner": a week after a mortal earns level 25. A date, such'
            ' as "2031-03-31": after that day. Players always get a week\'s notice.'
        ),
    ] = ""
    god_powers: Annotated[
        Literal["own_areas", "free"],
        Meta(
            description='What a god without the sysop\'s rank can do. "own_areas": build and test'
            " in closed areas of their own, which you open with axefang areas, and change nothing"
            ' else. "free": build, load and move anything anywhere, as in 1995.'
        ),
    ] = "free"
    exp_rate: Annotated[
        float,
        Meta(
            ge=0.1,
            le=10,
            description="Multiplies all experience. For a limited time, use axefang boost.",
        ),
    ] = 1
    gold_rate: Annotated[
        float,
        Meta(ge=0.1, le=10, description="Multiplies the gold of slain mobs and of rewards."),
    ] = 1
    rent: Annotated[
        Literal["daily", "free", "1995"],
        Meta(
            description='"daily": gear is always kept, and its rent falls due once for each day'
            ' played. "free": it costs nothing. "1995": rent keeps what has a value, a dropped'
            " line costs the same, and quit leaves all gear behind, after a warning."
        ),
    ] = "daily"
    market: Annotated[
        bool,
        Meta(
            description="Whether players can sell to each other in towns."
            " false: what is on sale goes back to its sellers."
        ),
    ] = True
    parcels: Annotated[
        bool,
        Meta(
            description="Whether letters can carry gold and an item."
            " false: those already sent still arrive."
        ),
    ] = True
    relics: Annotated[
        bool,
        Meta(description="Whether there are relics to hold, under the modern rules."),
    ] = True
    daily_backups: Annotated[
        int,
        Meta(
            ge=0,
            description="How many daily backups are kept in BACKUPS. The first call of each day"
            " makes one. 0: none are made.",
        ),
    ] = 7
    deleted_days: Annotated[
        int,
        Meta(
            ge=0,
            le=36500,
            description="How many days a deleted character's files are kept in PLAYER/DELETED."
            " The next deletion after that removes them. 0: they are kept for good.",
        ),
    ] = 0
    bulletins: Annotated[
        str,
        Meta(
            description="The folder for SCORES, NEWS and RIVALS, as .ANS, .ASC and .HTML"
            ' files: a full path, or one from the game directory. "": none are written.'
        ),
    ] = "BULLETINS"
    web_folder: Annotated[
        str,
        Meta(
            description="A web server's folder, which gets the three .HTML files too."
            ' "": none does.'
        ),
    ] = ""
    serve_nodes: Annotated[
        int,
        Meta(ge=1, le=255, description="The most calls that axefang serve takes at once."),
    ] = 32
    serve_per_address: Annotated[
        int,
        Meta(
            ge=0,
            description="The most calls that axefang serve takes at once from one address."
            " 0: no limit.",
        ),
    ] = 5
    login_minutes: Annotated[
        float,
        Meta(
            ge=0,
            description="How long a caller through axefang serve has to log in or make a"
            " character. 0: no limit.",
        ),
    ] = 5
    web_proxies: Annotated[
        tuple[str, ...],
        Meta(
            description="The addresses or networks of proxies in front of axefang serve --web,"
            ' whose X-Forwarded-For is believed: ["127.0.0.1"].'
        ),
    ] = ()
    web_origins: Annotated[
        tuple[str, ...],
        Meta(
            description="Where the web page is, if a proxy does not pass on the Host header:"
            ' ["https://bbs.example.org"].'
        ),
    ] = ()
    boards: Annotated[
        tuple[str, ...],
        Meta(
            description="Other boards that may send their callers to axefang serve --rlogin, each"
            ' with a tag and a long secret of its own: ["OAK:secret", "ELM:another"].'
        ),
    ] = ()

    def __post_init__(self) -> None:
        if self.season_ends not in ("", "winner"):
            try:
                date.fromisoformat(self.season_ends)
            except ValueError:
                raise ValueError('season_ends is "", "winner" or a date, as YYYY-MM-DD') from None
