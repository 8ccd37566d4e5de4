"""What a sysop may choose. Each description is the comment above its line in axefang.toml."""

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
