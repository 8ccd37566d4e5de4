"""What a character from before 2.2 is told, once, of the systems that this game has turned on."""

from axefang.game.model.character import Character
from axefang.game.model.ruleset import is_modern
from axefang.game.model.views import TableView
from axefang.game.model.world import world
from axefang.game.players.creation import KNOWS_WHATS_NEW
from axefang.text import Role, styled


def has_missed_changes(character: Character) -> bool:
    """One that has never played is a newcomer, and meets each system as it becomes useful."""
    assert character.player
    has_played = bool(character.player.last_played)
    return has_played and KNOWS_WHATS_NEW not in character.player.hints_seen


def whats_new(character: Character, roomy: bool) -> TableView:
    """A row's first sentence fits 40 columns, and both fit 80."""
    settings, modern = world().settings, is_modern()
    systems = [
        (modern, "brace", "Foes announce their moves.", "To read them, see: help answers"),
        (modern, "talents", "A pick every five levels.", "Any that you missed are waiting."),
        (modern, "autoloot", "Loot your kills unasked.", "It is off until you turn it on."),
        (modern, "forge", "Smiths improve your gear.", "Loot now varies in quality."),
        (settings.tales, "tale", "A short dungeon each day.", "It is the same for everyone."),
        (settings.duels, "duel", "Fight a player's copy.", "Nobody dies, and there is a ladder."),
        (modern and settings.monster, "monster", "One a week, at the pub.", "Boasts make it."),
        (settings.market, "market", "Trade while you are away.", ""),
        (settings.parcels, "parcel", "Send gold and gear by post.", ""),
        (modern and settings.relics, "relics", "There is only one of each.", ""),
        (settings.companies, "company", "Band together.", "You need never be on at once."),
        (settings.hire_friends, "hire me", "Hire out your likeness.", "It earns while you sleep."),
        (settings.finger, "finger", "Look up any player.", ""),
        (settings.deeds, "deeds", "Earn titles.", "What you have already done counts."),
        (settings.godhood == "chosen", "rebirth", "At level 25, begin again.", "Or be a god."),
        (character.is_god, "wizhelp", "Build with triggers.", "Rooms, mobs and objects can react."),
        (True, "report", "Tell the sysop of trouble.", "There are also bug, typo and idea."),
    ]
    rows = [
        [styled(command, role=Role.COMMAND), styled(f"{gist} {more}".rstrip() if roomy else gist)]
        for is_on, command, gist, more in systems
        if is_on
    ]
    footer = styled("For more on any, type: help WORD", role=Role.HINT)
    return TableView("New since you last called", rows, footer=footer)
