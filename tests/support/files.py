"""What a database leaves on disk."""

import json
import sqlite3
from contextlib import closing, suppress

from tests.support.faults import PATCHED
from tests.support.servers import ROOT

RELEASED = ROOT / "tests/data/stored/0008.sql"


def as_released(folder):
    """A database that the next start migrates, and what its `.json` says of it."""
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "soft17.db")) as database:
        database.executescript(RELEASED.read_text("utf-8"))
        database.execute("PRAGMA journal_mode = WAL")
    return json.loads(RELEASED.with_suffix(".json").read_text("utf-8"))


def scrubbing_with(**settings):
    """A server's prelude."""
    changes = "".join(f"; scrubbing.{name} = {value}" for name, value in settings.items())
    return f"{PATCHED}from webapp.store import scrubbing{changes}"


def bytes_of(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.db*")}


def files_holding(folder, *words):
    holding = []
    for file in folder.glob("*.db*"):
        # A journal comes and goes.
        with suppress(FileNotFoundError):
            if any(word.encode() in file.read_bytes() for word in words):
                holding.append(file.name)
    return sorted(holding)
