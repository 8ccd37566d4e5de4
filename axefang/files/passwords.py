"""Salted password hashes, as `scrypt$N$r$p$salt$hash`."""

import hashlib
import hmac
import os
import unicodedata

_COST = (2**14, 8, 5)
_MOST_MEMORY = 256 * 1024 * 1024


def hash_password(password: str) -> str:
    salt = os.urandom(16)
    return "$".join(["scrypt", *map(str, _COST), salt.hex(), _scrypt(password, salt, *_COST).hex()])


def password_matches(password: str, hash: str) -> bool:
    """Up to 2.1.0, a password typed in UTF-8 through a BBS was stored as its bytes in CP437."""
    misread = password.encode(errors="surrogatepass").decode("cp437")
    return _matches(password, hash) or (misread != password and _matches(misread, hash))


def _matches(password: str, hash: str) -> bool:
    try:
        scheme, n, r, p, salt, expected = hash.split("$")
        return scheme == "scrypt" and hmac.compare_digest(
            _scrypt(password, bytes.fromhex(salt), int(n), int(r), int(p)), bytes.fromhex(expected)
        )
    except (ValueError, TypeError, OverflowError):
        return False


def _scrypt(password: str, salt: bytes, n: int, r: int, p: int) -> bytes:
    # Terminals differ in whether an accent is a character of its own.
    typed = unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
    return hashlib.scrypt(typed, salt=salt, n=n, r=r, p=p, maxmem=_MOST_MEMORY, dklen=32)
