"""Makes classes whole again in a salvaged database, which is opened without foreign keys."""

import sqlite3
from itertools import groupby
from operator import itemgetter

_SOURCES = "SELECT id FROM assignments UNION SELECT room_id FROM class_rooms"
_TRACED = " UNION ".join(
    f"SELECT class_id FROM {kind}" for kind in ("class_teachers", "members", "assignments", "class_rooms")
)
# In this order, since each may have lost what those before it lose.
_ORPHANS = {
    "members": "class_id NOT IN (SELECT id FROM classes)",
    "assignments": "class_id NOT IN (SELECT id FROM classes)",
    "class_rooms": "class_id NOT IN (SELECT id FROM classes) OR room_id NOT IN (SELECT id FROM rooms)",
    "sign_ins": "member_id NOT IN (SELECT id FROM members)",
    "tries": f"member_id NOT IN (SELECT id FROM members) OR source NOT IN ({_SOURCES})",
    "progress": "owner IN (SELECT id FROM temp.traced_tries) AND owner NOT IN (SELECT id FROM tries)",
    "attempts": "try_id NOT IN (SELECT id FROM tries)",
}


def hold_back_access(target: sqlite3.Connection) -> None:
    """From the backup, `earlier`. No device that has been signed out or shut out since may come back."""
    target.execute("DELETE FROM earlier.sign_ins")
    target.execute(
        "DELETE FROM earlier.class_teachers WHERE class_id IN (SELECT class_id FROM main.class_teachers)"
    )


def settle(target: sqlite3.Connection) -> tuple[int, int, int]:
    """Counts the classes that are kept, those that are lost, and the tries that are cut short or lost."""
    [(lost,)] = target.execute(f"SELECT count(*) FROM ({_TRACED} EXCEPT SELECT id FROM classes)")
    target.execute("INSERT OR IGNORE INTO class_teachers SELECT id, creator FROM classes")
    target.execute("CREATE TEMP TABLE traced_tries AS SELECT id FROM tries UNION SELECT try_id FROM attempts")
    for kind, is_orphan in _ORPHANS.items():
        target.execute(f"DELETE FROM {kind} WHERE {is_orphan}")
    target.execute("UPDATE students SET member_id = NULL WHERE member_id NOT IN (SELECT id FROM members)")
    # A room's attempts are filed again from what is left of its log.
    target.execute("UPDATE class_rooms SET filed_seq = 0")
    [(kept,)] = target.execute("SELECT count(*) FROM classes")
    [(lost_tries,)] = target.execute(
        "SELECT count(*) FROM traced_tries WHERE id NOT IN (SELECT id FROM tries)"
    )
    return kept, lost, lost_tries + _close_gaps(target)


def _close_gaps(target: sqlite3.Connection) -> int:
    """The next try or attempt is numbered by counting, and would clash. Counts the tries that had a gap."""
    tries = target.execute("SELECT member_id || source, rowid, number FROM tries ORDER BY 1, 3").fetchall()
    attempts = target.execute("SELECT try_id, rowid, number FROM attempts ORDER BY 1, 3").fetchall()
    gapped = set()
    for kind, rows in ("tries", tries), ("attempts", attempts):
        for key, series in groupby(rows, itemgetter(0)):
            for place, (_key, row_id, number) in enumerate(series, 1):
                if number != place:
                    target.execute(f"UPDATE {kind} SET number = ? WHERE rowid = ?", [place, row_id])
                    gapped.add(key)
    return len(gapped & {try_id for try_id, *_rest in attempts})
