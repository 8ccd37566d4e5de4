from axefang.game.model.events import Status
from axefang.game.rooms.looking import condition
from axefang.text import Role, Span, Text, styled


def prompt_for(status: Status | None) -> Text:
    if status is None:
        return styled("> ", role=Role.PROMPT)
    in_danger = status.hp * 3 < status.max_hp
    return styled(
        "< ",
        Span(f"HP{status.hp}", Role.HURT if in_danger else Role.PROMPT),
        f" MV{status.moves} MA{status.mana} ",
        "" if status.progress is None else f"XP{status.progress}% ",
        "" if status.room_number is None else f"R#{status.room_number} ",
        Span(f"Foe: {condition(status.foe_health)} " if status.foe else "", Role.MOB),
        "> ",
        role=Role.PROMPT,
    )
