"""The BBS side: node configs, drop files and the line to the caller."""

from axefang.door.answering import Line, answer, console
from axefang.door.caller import Caller
from axefang.door.config import NodeConfig, config_text, read_config
from axefang.door.dropfile import read_drop_file
from axefang.door.errors import DoorError
from axefang.door.link import Link, LinkChoice

__all__ = [
    "Caller",
    "DoorError",
    "Line",
    "Link",
    "LinkChoice",
    "NodeConfig",
    "answer",
    "config_text",
    "console",
    "read_config",
    "read_drop_file",
]
