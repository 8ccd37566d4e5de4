from axefang.game.model.events import Status
from axefang.game.rooms.looking import condition
from axefang.text import Role, Span, Text, styled

_WHOLE_FROM = 60  # columns. A prompt that wraps cannot be erased without cursor moves


def prompt_for(status: Status | None, cols: int = _WHOLE_FROM) -> Text:
    if status is None:
        return styled("> ", role=Role.PROMPT)
    in_danger = status.hp * 3 < status.max_hp
    hp = Span(f"HP{status.hp}", Role.HURT if in_danger else Role.PROMPT)
    foe = Span(f"Foe: {condition(status.foe_health)} " if status.foe else "", Role.MOB)
    if status.foe and cols < _WHOLE_FROM:
        return styled("< ", hp, f" MA{status.mana} ", foe, "> ", role=Role.PROMPT)
    return styled(
        "< ",
        hp,
        f" MV{status.moves} MA{status.mana} ",
        "" if status.progress is None else f"XP{status.progress}% ",
        "" if status.room_number is None else f"R#{status.room_number} ",
        foe,
        "> ",
        role=Role.PROMPT,
    )
