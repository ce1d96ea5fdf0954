"""The codes that students type to join."""

import secrets
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from webapp.store.errors import ConflictError

Made = TypeVar("Made")

# No vowels, so that none is a word, and none of 0/O/D/Q, 1/I/L, 2/Z, 5/S, 6/G, 8/B and U/V.
ALPHABET = "CFHJKMNPRTWXY3479"
LENGTH = 6
_TRIES_FOR_A_FREE_CODE = 10


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def with_free_code(store: Callable[[str], Made], length: int = LENGTH) -> Made:
    """`store` is given new codes until it raises no ConflictError."""
    for _ in range(_TRIES_FOR_A_FREE_CODE):
        with suppress(ConflictError):
            return store(new_code(length))
    raise ConflictError("no code is free")


def read_code(typed: str) -> str:
    """Without case, spaces or dashes."""
    return "".join(char for char in unicodedata.normalize("NFKC", typed).upper() if char.isalnum())
