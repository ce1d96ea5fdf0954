"""Starts a class, and adds students to it."""

import secrets
import time
from collections.abc import Sequence

from webapp.classroom.room.codes import new_code, with_free_code
from webapp.school.codes import CLASS_CODE_LENGTH, PERSONAL_CODE_LENGTH
from webapp.store.school.classes import ClassRecord, ClassStore
from webapp.store.school.members import Member
from webapp.text import InputError, Plural, Text
from webapp.text.names import each_distinct, tidied

LONGEST_CLASS_NAME = 60
MOST_MEMBERS = 500
CLASS_FULL = Plural(
    "A class has at most %(count)s student.", "A class has at most %(count)s students.", count=MOST_MEMBERS
)
_REPEAT_SECONDS = 120


def read_class_name(typed: str) -> str:
    """Raises InputError."""
    if not (name := tidied(typed)):
        raise InputError("bad_name", Text("Type a name for the class."))
    if len(name) > LONGEST_CLASS_NAME:
        problem = Plural(
            "A class name has at most %(count)s character.",
            "A class name has at most %(count)s characters.",
            count=LONGEST_CLASS_NAME,
        )
        raise InputError("bad_name", problem)
    return name


def start_class(store: ClassStore, owner: str, typed_name: str, zone: str = "UTC") -> ClassRecord:
    """Raises InputError or StorageError."""
    name, now = read_class_name(typed_name), int(time.time())

    def create(code: str) -> ClassRecord:
        store.create(record := ClassRecord(secrets.token_hex(9), code, owner, name, zone, True, now, now))
        return record

    return with_free_code(create, CLASS_CODE_LENGTH)


def start_class_once(store: ClassStore, owner: str, typed_name: str, zone: str) -> ClassRecord:
    """A request that is sent again, since its answer was lost, finds the class that it started."""
    name, since = read_class_name(typed_name), time.time() - _REPEAT_SECONDS
    same = (each for each in store.taught_by(owner) if each.name == name and each.created_at > since)
    return next(same, None) or start_class(store, owner, name, zone)


def newcomers(class_id: str, names: Sequence[str], present: Sequence[Member]) -> list[Member]:
    """For names that have been read. A second Al becomes Al (2). Raises InputError if they do not fit."""
    require_space(len(present) + len(names))
    now = int(time.time())
    return [
        Member(secrets.token_hex(32), class_id, label, new_code(PERSONAL_CODE_LENGTH), now)
        for label in each_distinct(names, (member.name for member in present))
    ]


def require_space(members: int) -> None:
    """Raises InputError."""
    if members > MOST_MEMBERS:
        raise InputError("class_full", CLASS_FULL)
