"""The codes that students type to join."""

import secrets
import unicodedata

# No vowels, so that none is a word, and none of 0/O/D/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B and U/V.
ALPHABET = "CFHJKMNPRTWXY3479"
LENGTH = 6


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """Without case, spaces or dashes."""
    return "".join(char for char in unicodedata.normalize("NFKC", typed).upper() if char.isalnum())
