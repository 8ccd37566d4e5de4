"""The SSH host key. It needs the extra `axefang[ssh]`."""

import asyncssh

from axefang.files.disk import PRIVATE_MODE, read_bytes, write_file
from axefang.files.errors import FileError
from axefang.files.game_dir import GameDir


def host_key(game: GameDir) -> asyncssh.SSHKey:
    """It is made once and never replaced, since callers' clients refuse a changed one."""
    path = game.host_key
    if not path.exists():
        key = asyncssh.generate_private_key("ssh-ed25519")
        write_file(path, key.export_private_key(), PRIVATE_MODE)
    try:
        return asyncssh.import_private_key(read_bytes(path))
    except ValueError as error:
        raise FileError(
            f"{path}: is no private key that can be read without a passphrase ({error})."
            " Copy it from a backup, or delete it for a new one, which callers will be warned of."
        ) from None
