"""What a database leaves on disk."""

import json
import sqlite3
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.faults import PATCHED
from tests.support.servers import ROOT
from webapp.store.opening import open_database


def empty_database(folder):
    """A copy, since running the migrations takes longer than most tests do."""
    path = folder / "soft17.db"
    path.write_bytes(_migrated_bytes())
    return path


@cache
def _migrated_bytes():
    with TemporaryDirectory() as folder:
        path = Path(folder, "soft17.db")
        open_database(path).close()
        return path.read_bytes()


def as_released(folder, name="0008"):
    """A database that the next start migrates, and what its `.json` says of it."""
    dump = ROOT / f"tests/data/stored/{name}.sql"
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "soft17.db")) as database:
        database.executescript(dump.read_text("utf-8"))
        database.execute("PRAGMA journal_mode = WAL")
    return json.loads(dump.with_suffix(".json").read_text("utf-8"))


def scrubbing_with(**settings):
    """A server's prelude."""
    changes = "".join(f"; scrubbing.{name} = {value}" for name, value in settings.items())
    return f"{PATCHED}from webapp.store.sqlite import scrubbing{changes}"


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
