"""Encrypts a notification, since any program may be listening on a dead node's port.

Python has no cipher, so this is the SIV construction over BLAKE2: a keyed tag of the text is also
the nonce of a key stream in counter mode. Padding hides the length of a line.
"""

from hashlib import blake2b
from hmac import compare_digest

_TAG_BYTES = 16
_BLOCK_BYTES = 128
_END = b"\x80"


def encrypted(key: bytes, text: bytes) -> bytes:
    padded = text + _END + bytes(~len(text) % _BLOCK_BYTES)
    tag = _tag(key, padded)
    return tag + _masked(key + tag, padded)


def decrypted(key: bytes, data: bytes) -> bytes | None:
    """None unless it was encrypted with this key and is intact."""
    tag = data[:_TAG_BYTES]
    padded = _masked(key + tag, data[_TAG_BYTES:])
    return padded.rpartition(_END)[0] if compare_digest(tag, _tag(key, padded)) else None


def _tag(key: bytes, text: bytes) -> bytes:
    return blake2b(text, key=key, digest_size=_TAG_BYTES).digest()


def _masked(seed: bytes, text: bytes) -> bytes:
    stream, size = b"", len(text)
    for start in range(0, size, blake2b.MAX_DIGEST_SIZE):
        stream += blake2b(seed + start.to_bytes(4)).digest()
    return (int.from_bytes(text) ^ int.from_bytes(stream[:size])).to_bytes(size)
