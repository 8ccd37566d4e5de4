"""Encrypts a notification, since any program may be listening on a dead node's port.

Python has no cipher, so this is the SIV construction: a keyed BLAKE2 tag of the text is also the
nonce of a SHAKE key stream. Padding hides the length of a line.
"""

from hashlib import blake2b, shake_128
from hmac import compare_digest

_TAG_BYTES = 16
_BLOCK_BYTES = 168  # what SHAKE makes in one step
_END = b"\x80"


class Cipher:
    def __init__(self, key: bytes) -> None:
        # Copying a keyed hash is quicker than making one.
        self._tagger = blake2b(key=key, digest_size=_TAG_BYTES)
        self._stream = shake_128(key)

    def encrypt(self, text: bytes) -> bytes:
        padded = text + _END + bytes(~len(text) % _BLOCK_BYTES)
        tag = self._tag(padded)
        return tag + self._masked(tag, padded)

    def decrypt(self, data: bytes) -> bytes | None:
        """None unless it was encrypted with this key and is intact."""
        tag = data[:_TAG_BYTES]
        padded = self._masked(tag, data[_TAG_BYTES:])
        return padded.rpartition(_END)[0] if compare_digest(tag, self._tag(padded)) else None

    def _tag(self, text: bytes) -> bytes:
        tagger = self._tagger.copy()
        tagger.update(text)
        return tagger.digest()

    def _masked(self, tag: bytes, text: bytes) -> bytes:
        stream, size = self._stream.copy(), len(text)
        stream.update(tag)
        return (int.from_bytes(text) ^ int.from_bytes(stream.digest(size))).to_bytes(size)
