"""The systemd unit that runs `axefang serve`."""

import re
import sys
from collections.abc import Mapping

from axefang.files.game_dir import GameDir
from axefang.share.errors import ShareError

_UNIT = """\
# Save as /etc/systemd/system/axefang.service, then: systemctl enable --now axefang
[Unit]
Description=Axe & Fang
After=network.target

[Service]
User={user}
ExecStart={command}
Restart=on-failure
# Signal the server alone. Any other mode drops the callers' lines when it stops or dies.
KillMode=process
TimeoutStopSec=45
{capability}
[Install]
WantedBy=multi-user.target
"""


def systemd_unit(game: GameDir, user: str, addresses: Mapping[str, str]) -> str:
    """`addresses` has each of serve's flags with its [HOST:]PORT."""
    words = [sys.executable, "-P", "-m", "axefang", "serve", "--dir", str(game.root)]
    ports = []
    for flag, address in addresses.items():
        port = address.rpartition(":")[2]
        if not (re.fullmatch(r"[0-9]{1,5}", port) and 0 < int(port) < 65536):
            raise ShareError(f"{flag} takes [HOST:]PORT, such as 0.0.0.0:2323, not {address!r}.")
        words += [flag, address]
        ports.append(int(port))
    if not all(each.isprintable() for each in (user, *words)):
        raise ShareError("A unit cannot hold a name with a control character in it.")
    is_privileged = any(port < 1024 for port in ports)
    return _UNIT.format(
        user=user.replace("%", "%%"),
        command=" ".join(map(_quoted, words)),
        capability="AmbientCapabilities=CAP_NET_BIND_SERVICE\n" if is_privileged else "",
    )


def _quoted(word: str) -> str:
    """By systemd's rules, which are not the shell's."""
    word = re.sub(r'[\\"]', r"\\\g<0>", word).replace("%", "%%").replace("$", "$$")
    return word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"'
