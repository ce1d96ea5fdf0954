"""Classes are kept whole by backups and repairs, and are never cleared away."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import update

from tests.support.histories import ROUGH_MATERIALS, contents
from tests.support.postgresql import sql
from tests.support.school.taught_class import TaughtClass
from tests.support.stored_lessons import AWKWARD, store_lesson
from webapp.classroom.room.rooms import Rooms
from webapp.engine.rules import DEFAULT_RULES
from webapp.school.room_results import catch_up
from webapp.store import schema
from webapp.store.opening import open_database
from webapp.store.rooms import RoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.store.school.tries import Attempt, TryStore, recording
from webapp.store.sqlite import salvage as salvaging
from webapp.store.upkeep import abandoned
from webapp.store.upkeep.copying import back_up, restore
from webapp.web.callers import owner_of

GUEST = "a" * 64


def prepare(place):
    with closing(open_database(place)) as database:
        group = TaughtClass(database, AWKWARD, ["Aloysius", "מאיה 😀"])
        group.add("Not yet in")
        ClassStore(database).admit(group.id, GUEST)
        store_lesson(database, group.owner, "Short")
        return group


def stored_in(place, group):
    with closing(open_database(place)) as database:
        catch_up(Rooms(RoomStore(database), ROUGH_MATERIALS), group.id)
        return contents(database)


def salvaged(path, *losses, backup=None):
    for loss in losses:
        with closing(sqlite3.connect(path)) as careless, careless:
            careless.execute("PRAGMA secure_delete = ON")
            careless.execute(f"DELETE FROM {loss}")
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    saved = salvaging.salvage(path, backup)
    assert sql(path, "PRAGMA foreign_key_check") == []
    return saved.classes, saved.lost_classes, saved.incomplete_tries


@pytest.fixture
def path(tmp_path):
    return tmp_path / "soft17.db"


def test_a_backup_restores_them_into_the_other_kind_of_database(location, postgresql, tmp_path):
    group = prepare(location)
    back_up(location, tmp_path / "copy.db")
    other = tmp_path / "new.db" if isinstance(location, str) else postgresql.new_database()
    restore(tmp_path / "copy.db", other)
    assert stored_in(other, group) == stored_in(location, group)


def test_salvage_keeps_every_row_and_no_row_fits_two_tables(path):
    group = prepare(path)
    stored = stored_in(path, group)
    with closing(sqlite3.connect(path)) as file:
        kinds = {name: salvaging._columns(file, name) for name in salvaging._KEPT}
        for name in kinds:
            for row in file.execute(f"SELECT * FROM {name}"):
                assert [kind for kind, columns in kinds.items() if salvaging._fits(row, columns)] == [name]
    assert salvaged(path) == (1, 0, 0)
    assert stored_in(path, group) == stored


@pytest.mark.parametrize("loss", ["assignments", "tries", "members", "classes"])
def test_work_goes_with_what_it_belonged_to_and_is_counted(path, loss):
    prepare(path)
    classes, lost, tries = salvaged(path, loss)
    assert (classes, lost, tries >= 2) == (loss != "classes", loss == "classes", True)
    assert sql(path, "SELECT * FROM progress") == sql(path, "SELECT * FROM attempts") == []


def test_a_try_that_lost_an_answer_keeps_the_rest_and_goes_on(path):
    group = prepare(path)
    begun = group.tries[0].id
    assert salvaged(path, f"attempts WHERE try_id = '{begun}' AND number = 1", "class_teachers") == (1, 0, 1)
    with closing(open_database(path)) as database:
        database.write(recording(begun, [Attempt("q3", "x", "mistake")], 4, 4, True))
        scores = {each.id: (each.right, each.answered) for each in TryStore(database).scored(group.id)}
        assert scores[begun] == (2, 3)
        assert ClassStore(database).is_taught_by(group.id, group.owner)


def test_a_backup_fills_gaps_but_brings_back_no_old_code_or_device(path, tmp_path):
    group = prepare(path)
    back_up(path, monday := tmp_path / "monday")
    first, second = group.members
    sql(path, f"UPDATE members SET code = 'RENEWED' WHERE id = '{first.id}'")
    since = f"sign_ins WHERE member_id = '{first.id}'", f"class_teachers WHERE owner = '{GUEST}'"
    assert salvaged(path, *since, "attempts", "assignments", backup=monday) == (1, 0, 0)
    with closing(open_database(path)) as database:
        members = MemberStore(database)
        assert members.with_code(first.code) is None
        signed_in = [[each.id for each in members.signed_in(owner_of(token))] for token in group.tokens]
        assert signed_in == [[], [second.id]]
        assert not ClassStore(database).is_taught_by(group.id, GUEST)
        assert sum(each.right for each in TryStore(database).scored(group.id)) == 6


def test_a_classs_unused_room_is_never_cleared_away(store, monkeypatch):
    monkeypatch.setattr(abandoned, "NEWEST_KEPT", 0)
    group = TaughtClass(store.database)
    unused = group.open_room(group.owner)
    group.rooms.open_room(DEFAULT_RULES, group.owner)
    store.database.write(lambda connection: connection.execute(update(schema.rooms).values(created_at=1)))
    abandoned.clear(store.database)
    assert {room.id for room in group.rooms.store.every_room()} == {group.room.id, unused.id}
