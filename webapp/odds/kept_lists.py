"""Keeps generated lists in $SOFT17_LISTS or the user's cache, where every command and server finds them."""

import hashlib
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from webapp.engine.count import SystemName
from webapp.engine.rules import Rules
from webapp.odds.generated_indices import GeneratedList

MOST_KEPT = 200
"""Of about 150 KB each."""


def kept_list(rules: Rules, system: SystemName) -> GeneratedList | None:
    """A file that is missing or damaged only means making the list again."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file(rules, system).read_bytes(), type=GeneratedList)
    return None


def keep_list(rules: Rules, generated: GeneratedList) -> None:
    file = _file(rules, generated.system)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        # Another process may be reading the same list.
        draft = file.with_suffix(f".{os.getpid()}.json")
        draft.write_bytes(msgspec.json.encode(generated))
        draft.replace(file)
        for old in sorted(file.parent.glob("*.json"), key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
            old.unlink()


def _file(rules: Rules, system: SystemName) -> Path:
    key = hashlib.sha256(_sources() + msgspec.json.encode([rules, system])).hexdigest()[:24]
    folder = os.environ.get("SOFT17_LISTS") or user_cache_path("soft17", appauthor=False) / "indices"
    return Path(folder, f"{key}.json")


@cache
def _sources() -> bytes:
    """A change to the code that makes a list retires every list that is kept."""
    webapp = Path(__file__).parents[1]
    files = sorted(file for package in ("engine", "odds") for file in (webapp / package).rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()
