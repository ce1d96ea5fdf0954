"""Removing a student or deleting a class takes all of it, and nothing else."""

from contextlib import closing
from itertools import count

import pytest

from tests.support.files import files_holding
from tests.support.histories import contents
from tests.support.postgresql import sql
from tests.support.school.taught_class import TaughtClass
from webapp.school.erasing import delete_class, remove_member
from webapp.school.room_results import catch_up
from webapp.store.errors import ConflictError
from webapp.store.opening import open_database
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.store.school.tries import recording
from webapp.store.sqlite import backups, scrubbing
from webapp.store.upkeep.erasing import ask_for_scrub
from webapp.text import InputError

COPY = "soft17.db.0013.bak"


@pytest.fixture
def database(location):
    with closing(open_database(location)) as opened:
        yield opened


def rows(database):
    return {(kind, *row) for kind, held in contents(database).items() if kind != "chores" for row in held}


def test_a_removed_student_leaves_no_row_and_the_others_keep_theirs(database):
    group = TaughtClass(database)
    (gone, stays), running = group.members, group.rooms.running(group.room)
    theirs = {gone.id, *(each.id for each in group.scored(gone))}
    others = {row for row in rows(database) if not theirs & set(row) and row[0] != "class_rooms"}
    remove_member(group.rooms, gone)
    catch_up(group.rooms, group.id)
    assert [row for row in rows(database) if theirs & set(row)] == []
    assert others <= rows(database)
    assert list(running.state.names.values()) == [stays.name]


def test_what_was_under_way_cannot_bring_a_removed_student_back(database):
    group = TaughtClass(database)
    gone = group.members[0]
    remove_member(group.rooms, gone)
    after = rows(database)
    with pytest.raises(ConflictError):
        database.write(recording(group.tries[0].id, [], 1, 3, False))
    with pytest.raises(ConflictError):
        group.sign_in(gone)
    with pytest.raises(InputError):
        database.write(group.rooms.store.enrolling(group.room.id, 99, gone.id, gone.name, gone.id))
    assert rows(database) == after


def test_a_damaged_room_does_not_keep_a_student_in_the_class(database, location):
    group = TaughtClass(database)
    sql(location, "UPDATE room_log SET events = 'nonsense'")
    remove_member(TaughtClass(database, "Other").rooms, group.members[0])
    assert list(group.rooms.store.names(group.room.id).values()) == ["Zenobia"]


@pytest.mark.parametrize("erase", [delete_class, remove_member])
def test_after_a_stop_at_any_commit_the_next_press_finishes(database, monkeypatch, erase):
    write = database.write
    for commits in count():
        before, group, allowed = rows(database), TaughtClass(database), iter(range(commits))
        store, doomed = (
            (ClassStore, group.record) if erase is delete_class else (MemberStore, group.members[0])
        )

        def dying(*parts, allowed=allowed, **options):
            if next(allowed, None) is None:
                raise KeyboardInterrupt
            write(*parts, **options)

        with monkeypatch.context() as patch:
            patch.setattr(database, "write", dying)
            try:
                erase(group.rooms, doomed)
                break
            except KeyboardInterrupt:
                assert store(database).find(doomed.id)
        erase(group.rooms, doomed)
        assert [row for row in rows(database) if doomed.id in row] == []
        assert erase is remove_member or rows(database) == before
    assert commits >= 2


def test_a_student_who_is_added_during_the_deletion_goes_too(database, monkeypatch):
    TaughtClass(database, "Other")
    before, group, read = rows(database), TaughtClass(database), database.read
    late = ["Latecomer"]

    def reading(query, values=None):
        found = read(query, values)
        if late and "FROM members" in str(query):
            group.add(late.pop())
        return found

    monkeypatch.setattr(database, "read", reading)
    delete_class(group.rooms, group.record)
    assert (late, rows(database)) == ([], before)


@pytest.mark.parametrize("most_bytes", [2**30, 0], ids=["small", "large"])
def test_no_byte_stays_in_the_file_its_wal_or_a_copy(tmp_path, monkeypatch, most_bytes):
    monkeypatch.setattr(scrubbing, "MOST_BYTES_TO_REWRITE", most_bytes)
    with closing(open_database(path := tmp_path / "soft17.db")) as database:
        group, other = TaughtClass(database), TaughtClass(database, "Remains", ["Cyprianus"])
        ClassStore(database).change(group.id, name="Ludovica")
        backups.back_up(path, "0013")
        first, second = group.members
        for words, erase in (
            (["Ludovica"], lambda: ClassStore(database).change(group.id, name="Renata")),
            (group.words_of(first), lambda: remove_member(group.rooms, first)),
            (["Remains homework"], lambda: AssignmentStore(database).delete(other.assignment)),
            (
                [*group.words_of(second), group.code, "Quintana"],
                lambda: delete_class(group.rooms, group.record),
            ),
        ):
            assert all(COPY in files_holding(tmp_path, word) for word in words)
            erase()
            scrubbing.scrub(database, playing=True)
            assert files_holding(tmp_path, *words) == []
    assert files_holding(tmp_path, "Renata") == []
    for word in "Remains in school", "Cyprianus", other.code, other.members[0].code:
        assert files_holding(tmp_path, word) == ["soft17.db", COPY]


def test_a_large_file_keeps_no_stray_copy(tmp_path, monkeypatch):
    """SQLite leaves one only now and then, as it moves rows, so these are planted."""
    monkeypatch.setattr(scrubbing, "MOST_BYTES_TO_REWRITE", 0)
    with closing(open_database(path := tmp_path / "soft17.db")) as database:
        group, _other = TaughtClass(database), TaughtClass(database, "Remains", ["Cyprianus"])
        group.rooms.store.database.write(
            lambda connection: [
                connection.exec_driver_sql(statement)
                for statement in (
                    "PRAGMA secure_delete = OFF",
                    "UPDATE members SET name = 'x', code = rowid WHERE name != 'Cyprianus'",
                    "UPDATE students SET name = 'x' WHERE name != 'Cyprianus'",
                    "UPDATE classes SET name = 'x' WHERE name = 'Quintana'",
                    "UPDATE class_rooms SET title = 'x'",
                    "UPDATE assignments SET title = 'x', document = 'x'",
                )
            ],
            ask_for_scrub,
        )
        scrubbing.scrub(database, playing=True)
        assert files_holding(path.parent, "Aloysius", group.members[0].code, "Quintana homework") == []


def test_a_database_that_was_started_afresh_leaves_an_earlier_ones_copy_alone(tmp_path):
    with closing(open_database(path := tmp_path / "soft17.db")) as database:
        TaughtClass(database)
        backups.back_up(path, "0013")
    path.unlink()
    with closing(open_database(path)) as database:
        database.write(ask_for_scrub)
        scrubbing.scrub(database, playing=True)
    assert sql(tmp_path / COPY, "SELECT count(*) FROM members") == [(2,)]
