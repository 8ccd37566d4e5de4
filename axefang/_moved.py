"""Released import paths that have moved. Each gives the same module as its new path.

List modules, never packages, whose children would load twice. A name after a colon can change only
when its module moves too.
"""

import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType

_PACKAGE = "axefang."
_MOVED = {
    "call.bells": "call.wakeups",
    "call.bells:Bells": "call.wakeups:Wakeups",
    "cli.wandering": "cli.wanderer_play",
    "files.build": "files.world.build",
    "files.checked": "files.validation",
    "files.export": "files.world.export",
    "files.grades": "files.world.presets",
    "files.kept": "files.json_file",
    "files.kept:Kept": "files.json_file:JsonFile",
    "files.library": "files.world.library",
    "files.longhand": "files.world.toml_writer",
    "files.merge": "files.world.merge",
    "files.named": "files.fields",
    "files.records": "files.world.records",
    "files.shorthand": "files.world.toml_reader",
    "files.source": "files.world.source",
    "files.stock": "files.world.stock",
    "files.tree": "files.game_dir",
    "files.zone": "files.world.zone",
    "files.zone_edits": "files.world.zone_edits",
    "game.appraisal": "game.items.appraisal",
    "game.archive": "game.model.archive",
    "game.archive:Archive": "game.model.world:Archive",
    "game.archive:Shelf": "game.model.archive:ArchiveTable",
    "game.args": "game.parsing.args",
    "game.arrival": "game.players.login",
    "game.arts": "game.characters.proficiency",
    "game.bounties": "game.quests.bounties",
    "game.burden": "game.items.encumbrance",
    "game.calendar": "game.core.calendar",
    "game.carrier": "game.services.fast_travel",
    "game.charting": "game.rooms.exploration",
    "game.clock": "game.core.clock",
    "game.combat": "game.fighting.combat",
    "game.commands.standing": "game.commands.score",
    "game.comparing": "game.fighting.comparing",
    "game.creation": "game.players.creation",
    "game.death": "game.fighting.death",
    "game.deathtraps": "game.fighting.deathtraps",
    "game.door_resets": "game.rooms.door_resets",
    "game.doors": "game.rooms.doors",
    "game.dropping": "game.players.hangup",
    "game.effects": "game.characters.effects",
    "game.events": "game.model.events",
    "game.events:send": "game.core.messages:send",
    "game.expansion": "game.parsing.aliases",
    "game.experience": "game.characters.experience",
    "game.fanfare": "game.players.art",
    "game.figures": "game.model.level_stats",
    "game.gods.admission": "game.gods.bans",
    "game.gods.decrees": "game.model.restraints",
    "game.gods.decrees:OPEN_TO_THE_FROZEN": "_command_lists:OPEN_TO_THE_FROZEN",
    "game.gods.decrees:SPEECH": "_command_lists:SPEECH",
    "game.gods.decrees:objection_by_decree": "game.parsing.interpreter:objection_by_decree",
    "game.gods.naming": "game.gods.lookup",
    "game.gods.ruling": "game.gods.players",
    "game.gods.setting": "game.gods.set_command",
    "game.hearing": "game.core.hearing",
    "game.hirelings": "game.services.hirelings",
    "game.hooks": "game.core.hooks",
    "game.hooks:stir": "game.core.hooks:tick",
    "game.interpreter": "game.parsing.interpreter",
    "game.labels": "game.services.shop_labels",
    "game.latches": "game.items.locks",
    "game.lights": "game.items.lights",
    "game.liquids": "game.items.liquids",
    "game.looking": "game.rooms.looking",
    "game.magic.workings": "game.magic.templates",
    "game.messages": "game.core.messages",
    "game.missiles": "game.fighting.missiles",
    "game.mobs.foes": "game.mobs.tactics",
    "game.mobs.habits": "game.mobs.act_flags",
    "game.mobs.temper": "game.mobs.readiness",
    "game.money": "game.items.money",
    "game.outfit": "game.fighting.equipment",
    "game.owners": "game.players.owners",
    "game.parties": "game.characters.parties",
    "game.peoples": "game.model.traits",
    "game.phrases": "game.parsing.phrases",
    "game.placement": "game.core.placement",
    "game.post.chronicle": "game.post.news",
    "game.quests.catalogue": "game.model.quest_index",
    "game.quests.dealings": "game.quests.givers",
    "game.quests.sites": "game.quests.contest_sites",
    "game.quests.winning": "game.quests.contest_kinds",
    "game.recovery": "game.characters.recovery",
    "game.remedies": "game.services.healers",
    "game.rent": "game.services.rent",
    "game.respawn": "game.rooms.respawn",
    "game.routes": "game.rooms.pathfinding",
    "game.senses": "game.core.senses",
    "game.settings": "game.model.settings",
    "game.shops": "game.services.shops",
    "game.socials": "game.parsing.socials",
    "game.stowing": "game.items.capacity",
    "game.terrain": "game.rooms.terrain",
    "game.topics": "game.parsing.help_topics",
    "game.traps": "game.fighting.traps",
    "game.travel": "game.rooms.movement",
    "game.truce": "game.fighting.hostility",
    "game.views": "game.model.views",
    "game.vocabulary": "_command_lists",
    "game.wearing": "game.items.slots",
    "game.weather": "game.rooms.weather",
    "game.world": "game.model.world",
    "node.editors.bench": "node.editors.menu",
    "node.editors.bench:Bench": "node.editors.menu:EditSession",
    "node.editors.ledger": "node.editors.saving",
    "node.gods.zones": "node.editors.zones",
    "node.regulars": "node.character_list",
    "node.regulars:Regular": "node.character_list:ListedCharacter",
    "share.duty": "share.pulse_runner",
    "share.scribe": "share.disk_writer",
    "share.scribe:Scribe": "share.disk_writer:DiskWriter",
    "share.seat": "share.node_slot",
    "share.seat:Seat": "share.node_slot:NodeSlot",
    "share.workshop": "share.world_edits",
    "share.workshop:Workshop": "share.world_edits:WorldEdits",
}


class _Loader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_PACKAGE)
        moved = sys.modules[module.__name__] = resolve_name(f"{_PACKAGE}{_MOVED[old]}:")
        for key, new in _MOVED.items():
            path, _, name = key.partition(":")
            if name and path == old:
                setattr(moved, name, resolve_name(_PACKAGE + new))


def spec_for(name: str) -> ModuleSpec | None:
    return ModuleSpec(name, _Loader()) if name.removeprefix(_PACKAGE) in _MOVED else None
