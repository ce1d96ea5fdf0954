"""Makes a new SQLite database of all that can be read in a damaged one, and keeps the damaged files."""

import re
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from webapp.store import schema, versions
from webapp.store.errors import DamagedError, StorageError
from webapp.store.sqlite import private, salvaged_classes, sqlite_file
from webapp.store.sqlite.raw_rows import Value, rows_in
from webapp.store.upkeep.copying import up_to_date
from webapp.store.upkeep.erasing import OF_A_LESSON

# A page does not say which table it belongs to, so a row is known by its types and the form of its keys.
_TABLE, _CLASS, _LESSON, _ROOM, _HASH = (re.compile(f"[0-9a-f]{{{size}}}") for size in (16, 18, 20, 24, 64))
_FORMS = {"table_id": _TABLE, "tables.id": _TABLE, "room_id": _ROOM, "rooms.id": _ROOM}
_FORMS |= dict.fromkeys(("lesson_id", "lessons.id"), _LESSON)
_FORMS |= dict.fromkeys(("owner", "creator", "alias", "giver"), _HASH)
_FORMS |= dict.fromkeys(("class_id", "classes.id"), _CLASS)
_FORMS |= dict.fromkeys(("member_id", "members.id", "try_id", "tries.id"), _HASH)
# Otherwise a sign-in would pass for progress.
_FORMS["topic"] = re.compile(f"(?!{_CLASS.pattern}$).*", re.DOTALL)
# A long one lies on several pages, of which one may be wiped.
_FORMS["document"] = re.compile(r"\{[^\x00-\x1f]*\}")
_TYPES = {"TEXT": (str,), "DOUBLE": (float, int), "FLOAT": (float, int)}
# These are made again from the logs, and half of one would be wrong.
_CACHES = (schema.snapshots, schema.room_snapshots, schema.bookmarks, schema.rounds, schema.cells)
# A link that has been used must not come back from a backup.
_DROPPED = (*_CACHES, schema.chores, schema.moving_links)
_KEPT = [kind.name for kind in schema.metadata.sorted_tables if kind not in _DROPPED]
_LOST = "lesson_id NOT IN (SELECT id FROM main.lessons)"
# Each log with its key, its heads, and what is numbered by its entries.
_LOGS = (
    ("log", "table_id", "tables", ("reviews", "seq")),
    ("room_log", "room_id", "rooms", ("students", "student")),
)


@dataclass(frozen=True, slots=True)
class Salvaged:
    tables: int
    rooms: int
    incomplete: int
    """Tables and rooms that are known to have lost something, or to be lost."""
    lessons: int
    lost_lessons: int
    """Those of which only a trace was found."""
    classes: int
    lost_classes: int
    incomplete_tries: int
    """Those that are known to have lost an answer, or to be lost."""
    damaged_files: Path


class _Column(NamedTuple):
    name: str
    types: tuple[type, ...]
    form: re.Pattern[str] | None
    nullable: bool
    has_default: bool

    def takes(self, value: Value) -> bool:
        if value is None:
            return self.nullable
        return isinstance(value, self.types) and (not self.form or bool(self.form.fullmatch(str(value))))


def salvage(path: Path, backup: Path | None) -> Salvaged:
    """What the backup holds fills the gaps. Raises StorageError, and has then changed nothing."""
    _require_damaged(path)
    path = path.resolve()
    with (
        sqlite_file.alone_on(path),
        sqlite_file.explained(path),
        tempfile.TemporaryDirectory(prefix=".soft17-", dir=path.parent) as folder,
    ):
        private.create(new := Path(folder, path.name), owned_like=path if path.exists() else path.parent)
        _fill(new, path)
        if backup:
            with up_to_date(backup) as earlier:
                _add_backup(new, earlier)
        lessons, lost_lessons = _settle_lessons(new)
        tables, rooms, incomplete = _make_consistent(new)
        classes = _settle_classes(new)
        if _is_empty(new):
            raise StorageError(
                f"Nothing of Soft 17's can be read in {path}. Add --backup FILE, or choose another with --db."
                " To start afresh, move it and the files whose names begin like it to another folder."
            )
        sqlite_file.flush(new)
        aside = Path(tempfile.mkdtemp(prefix=f"damaged-{path.stem}-", dir=path.parent))
        for file in (Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")):
            if file.exists():
                file.rename(aside / file.name)
        new.rename(path)
        sqlite_file.flush(path)
    return Salvaged(tables, rooms, incomplete, lessons, lost_lessons, *classes, aside)


def _require_damaged(path: Path) -> None:
    if not sqlite_file.exists(path):
        raise StorageError(f"There is no database at {path}.")
    try:
        with sqlite_file.examined(path):
            pass
    except DamagedError:
        return
    raise StorageError(f"{path} is not damaged, and was left as it is.")


def _fill(new: Path, damaged: Path) -> None:
    """In the format that the rows were written in, and then brought up to date."""
    with sqlite_file.connect(new, writes=True) as connection, connection.begin():
        known = versions.newest_first(connection)
        stated = (row[0] for row in rows_in(damaged) if len(row) == 1 and row[0] in known)
        versions.migrate(connection, str(next(stated, known[0])))
    with closing(_unchecked(new)) as target, target:
        target.execute("BEGIN")
        kinds = {name: columns for name in _KEPT if (columns := _columns(target, name))}
        for row in rows_in(damaged):
            if name := next((name for name, columns in kinds.items() if _fits(row, columns)), None):
                names = ", ".join(column.name for column in kinds[name][: len(row)])
                places = ", ".join("?" * len(row))
                target.execute(f"INSERT OR IGNORE INTO {name} ({names}) VALUES ({places})", row)
    with sqlite_file.connect(new, writes=False) as connection, connection.begin():
        connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
        versions.migrate(connection, "head")


def _unchecked(path: Path) -> sqlite3.Connection:
    """A row may come before the one that it refers to, or without it."""
    driver = sqlite_file.connect_driver(path)
    driver.execute("PRAGMA foreign_keys = OFF")
    return driver


def _columns(target: sqlite3.Connection, kind: str) -> list[_Column]:
    return [
        _Column(
            name,
            _TYPES.get(declared, (int,)),
            _FORMS.get(f"{kind}.{name}", _FORMS.get(name)),
            not required,
            default is not None,
        )
        for _place, name, declared, required, default, _key in target.execute(f"PRAGMA table_info({kind})")
    ]


def _fits(row: Sequence[Value], columns: Sequence[_Column]) -> bool:
    """A row lacks the columns that were added after it was written."""
    return (
        len(row) <= len(columns)
        and all(map(_Column.takes, columns, row))
        and all(column.nullable or column.has_default for column in columns[len(row) :])
    )


def _add_backup(new: Path, backup: Path) -> None:
    with closing(_unchecked(new)) as target:
        target.execute("ATTACH ? AS earlier", [str(backup)])
        # A lesson's history comes from where the lesson does, or Undo would jump between two pasts.
        target.execute("DELETE FROM earlier.lesson_history WHERE lesson_id IN (SELECT id FROM main.lessons)")
        restored = f"{_LOST} AND lesson_id IN (SELECT id FROM earlier.lessons)"
        target.execute(f"DELETE FROM main.lesson_history WHERE {restored}")
        salvaged_classes.hold_back_access(target)
        for kind in _KEPT:
            names = ", ".join(column.name for column in _columns(target, kind))
            target.execute(f"INSERT OR IGNORE INTO main.{kind} ({names}) SELECT {names} FROM earlier.{kind}")


def _settle_lessons(new: Path) -> tuple[int, int]:
    """Every lesson opens for its creator. Counts as in `Salvaged`."""
    traced = " UNION ".join(f"SELECT lesson_id FROM {kind.name} WHERE {_LOST}" for kind in OF_A_LESSON)
    with closing(_unchecked(new)) as target:
        target.execute("INSERT OR IGNORE INTO authors SELECT id, creator FROM lessons")
        [(kept, lost)] = target.execute(f"SELECT (SELECT count(*) FROM lessons), count(*) FROM ({traced})")
    return kept, lost


def _make_consistent(new: Path) -> tuple[int, int, int]:
    """A log ends at its first gap. Counts as in `Salvaged`."""
    kept, incomplete = [], 0
    with closing(_unchecked(new)) as target, target:
        target.execute("BEGIN")
        for log, key, heads, (numbered, number) in _LOGS:
            known = f"SELECT {key} FROM {log} UNION SELECT id FROM {heads}"
            broken = set()
            for (one,) in target.execute(known).fetchall():
                stored = target.execute(f"SELECT seq FROM {log} WHERE {key} = ? ORDER BY seq", [one])
                last = sum(seq == place for place, (seq,) in enumerate(stored, 1))
                if not target.execute(f"SELECT 1 FROM {heads} WHERE id = ?", [one]).fetchall():
                    last = 0
                for kind, column in (log, "seq"), (numbered, number):
                    cut = target.execute(f"DELETE FROM {kind} WHERE {key} = ? AND {column} > ?", [one, last])
                    if cut.rowcount or not last:
                        broken.add(one)
                if not last:
                    target.execute(f"DELETE FROM {heads} WHERE id = ?", [one])
            incomplete += len(broken)
            kept += target.execute(f"SELECT count(*) FROM {heads}").fetchone()
    return kept[0], kept[1], incomplete


def _settle_classes(new: Path) -> tuple[int, int, int]:
    """And drops whatever else refers to something that is lost. Counts as in `Salvaged`."""
    with closing(_unchecked(new)) as target, target:
        target.execute("BEGIN")
        counts = salvaged_classes.settle(target)
        for kind, row_id, *_parent in target.execute("PRAGMA foreign_key_check").fetchall():
            target.execute(f"DELETE FROM {kind} WHERE rowid = ?", [row_id])
    return counts


def _is_empty(new: Path) -> bool:
    with closing(sqlite_file.connect_driver(new)) as target:
        return not any(target.execute(f"SELECT 1 FROM {kind} LIMIT 1").fetchall() for kind in _KEPT)
