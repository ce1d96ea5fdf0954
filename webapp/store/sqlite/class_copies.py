"""Takes out of a copy what its classes no longer hold. The database of today is attached as `live`."""

import sqlite3
from collections.abc import Sequence

# Only in classes that the live database has or had: one that was started afresh must not empty a copy.
_FOLLOWED = "class_id IN (SELECT id FROM temp.followed)"
_GONE = {
    "tries": f"member_id IN (SELECT id FROM main.members WHERE {_FOLLOWED}) "
    "AND (id, member_id) NOT IN (SELECT id, member_id FROM live.tries)",
    "sign_ins": f"{_FOLLOWED} AND (owner, member_id) NOT IN (SELECT owner, member_id FROM live.sign_ins)",
    "members": f"{_FOLLOWED} AND id NOT IN (SELECT id FROM live.members)",
    "assignments": f"{_FOLLOWED} AND id NOT IN (SELECT id FROM live.assignments)",
    "class_rooms": f"{_FOLLOWED} AND room_id NOT IN (SELECT room_id FROM live.class_rooms)",
    "class_teachers": f"{_FOLLOWED} AND class_id NOT IN (SELECT id FROM live.classes)",
    "classes": "id IN (SELECT id FROM temp.followed) AND id NOT IN (SELECT id FROM live.classes)",
}


def follow(copy: sqlite3.Connection, deleted: Sequence[str]) -> None:
    """`deleted` are the ids of classes. Names and codes that have changed since are changed here too."""
    copy.execute("CREATE TEMP TABLE followed AS SELECT id FROM live.classes")
    for class_id in deleted:
        copy.execute("INSERT INTO temp.followed VALUES (?)", [class_id])
    for kind, key in ("progress", "owner"), ("attempts", "try_id"):
        copy.execute(
            f"DELETE FROM main.{kind} WHERE {key} IN (SELECT id FROM main.tries WHERE {_GONE['tries']})"
        )
    for kind, gone in _GONE.items():
        copy.execute(f"DELETE FROM main.{kind} WHERE {gone}")
    for kind, column in ("classes", "name"), ("members", "name"), ("members", "code"):
        today = f"(SELECT {column} FROM live.{kind} today WHERE today.id = {kind}.id)"
        copy.execute(f"UPDATE main.{kind} SET {column} = {today} WHERE {column} != {today}")
