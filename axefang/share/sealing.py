"""Encrypts a notification, since any program may be listening on a dead node's port.

Python has no cipher, so this is the SIV construction over BLAKE2: a keyed tag of the text is also
the nonce of a key stream in counter mode. Padding hides the length of a line.
"""

from hashlib import blake2b
from hmac import compare_digest

_TAG_BYTES = 16
_BLOCK_BYTES = 320
_END = b"\x80"


def sealed(secret: bytes, text: bytes) -> bytes:
    padded = text + _END + bytes(~len(text) % _BLOCK_BYTES)
    tag = _tag(secret, padded)
    return tag + _masked(secret, tag, padded)


def unsealed(secret: bytes, data: bytes) -> bytes | None:
    """None unless it was encrypted with this secret and is intact."""
    tag = data[:_TAG_BYTES]
    padded = _masked(secret, tag, data[_TAG_BYTES:])
    return padded.rpartition(_END)[0] if compare_digest(tag, _tag(secret, padded)) else None


def _tag(secret: bytes, text: bytes) -> bytes:
    return blake2b(text, key=secret, digest_size=_TAG_BYTES).digest()


def _masked(secret: bytes, tag: bytes, text: bytes) -> bytes:
    starts = range(0, len(text), blake2b.MAX_DIGEST_SIZE)
    stream = b"".join([blake2b(secret + tag + at.to_bytes(4)).digest() for at in starts])
    return (int.from_bytes(text) ^ int.from_bytes(stream[: len(text)])).to_bytes(len(text))
