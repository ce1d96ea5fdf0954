"""Lessons and rooms' names are kept whole by backups and repairs, and leave no byte when erased."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import update

from tests.support.files import files_holding
from tests.support.histories import ROUGH_MATERIALS, contents
from tests.support.postgresql import sql
from tests.support.stored_lessons import AWKWARD, document, store_lesson
from webapp.classroom.room.rooms import Rooms
from webapp.engine.rules import DEFAULT_RULES
from webapp.store import owners, schema
from webapp.store.access.moving import Moving
from webapp.store.opening import open_database
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonStore
from webapp.store.progress import ProgressStore
from webapp.store.rooms import RoomStore
from webapp.store.sqlite import backups, scrubbing
from webapp.store.sqlite.salvage import salvage
from webapp.store.upkeep import abandoned, erasing
from webapp.store.upkeep.copying import back_up, restore

HOME, CLASS, ALIAS, LINK = (digit * 64 for digit in "abcd")
PAGE = 4096


def named_room(database, name):
    record = Rooms(store := RoomStore(database), ROUGH_MATERIALS).open_room(DEFAULT_RULES, HOME)
    store.rename(record.id, name)
    return record.id


def prepare(place):
    """All that is stored. One lesson lies on many pages, and some rows look like a lesson's."""
    with closing(open_database(place)) as database:
        named_room(database, f"{AWKWARD} מאיה 😀")
        store_lesson(database, HOME, f"{AWKWARD} \x00 \x01 מאיה 😀", steps=300)
        store_lesson(database, HOME, "Short")
        ProgressStore(database, HOME).save("drills/total", "{}", None)
        owners.merge(database, ALIAS, HOME, combine=None)
        Moving(database, HOME).offer(LINK, 3600)
        Moving(database, CLASS).claim(LINK)
        Moving(database, CLASS).spend_claim()
        return contents(database)


def stored_in(place):
    with closing(open_database(place)) as database:
        return contents(database)


def wipe(path, start):
    data = path.read_bytes()
    path.write_bytes(data[:start] + bytes(PAGE) + data[start + PAGE :])


def test_a_backup_restores_them_into_the_other_kind_of_database(location, postgresql, tmp_path):
    stored = prepare(location)
    back_up(location, tmp_path / "copy.db")
    other = tmp_path / "new.db" if isinstance(location, str) else postgresql.new_database()
    restore(tmp_path / "copy.db", other)
    assert stored_in(other) == stored


def test_salvage_keeps_them_and_takes_no_other_row_for_one_of_theirs(tmp_path):
    stored = prepare(path := tmp_path / "soft17.db")
    wipe(path, 0)
    saved = salvage(path, None)
    assert (saved.lessons, saved.lost_lessons, saved.incomplete) == (2, 0, 0)
    assert stored_in(path) == stored


def test_a_lesson_that_has_lost_its_authors_still_opens_for_its_creator(tmp_path):
    prepare(path := tmp_path / "soft17.db")
    sql(path, "DELETE FROM authors")
    wipe(path, 0)
    salvage(path, None)
    assert sql(path, "SELECT owner FROM authors") == [(HOME,), (HOME,)]


@pytest.mark.parametrize("has_backup", [True, False])
def test_a_lesson_with_a_wiped_page_comes_from_the_backup_or_is_counted_as_lost(tmp_path, has_backup):
    prepare(path := tmp_path / "soft17.db")
    back_up(path, monday := tmp_path / "monday")
    with closing(open_database(path)) as database:
        history, lessons = LessonHistory(database), LessonStore(database).written_by(HOME)
        short, long = sorted(lessons, key=lambda record: len(record.document))
        history.change(long, document("Tuesday", steps=300))
        history.undo(short)
        undone = LessonStore(database).find(short.id, HOME)
    wipe(path, path.read_bytes().index(b"Tuesday 299") // PAGE * PAGE)
    wipe(path, 0)

    saved = salvage(path, monday if has_backup else None)

    assert (saved.lessons, saved.lost_lessons) == ((2, 0) if has_backup else (1, 1))
    with closing(open_database(path)) as database:
        assert set(LessonStore(database).written_by(HOME)) == ({undone, long} if has_backup else {undone})
        earlier = [len(LessonHistory(database).earlier(record.id)) for record in (short, long)]
        assert earlier == [0, has_backup]


@pytest.mark.parametrize("most_bytes", [2**30, 0], ids=["small", "large"])
def test_what_is_erased_or_renamed_leaves_the_copy_from_before_an_upgrade(tmp_path, monkeypatch, most_bytes):
    monkeypatch.setattr(scrubbing, "MOST_BYTES_TO_REWRITE", most_bytes)
    with closing(open_database(path := tmp_path / "soft17.db")) as database:
        lesson, _kept = (
            store_lesson(database, HOME, "Aloysius", steps=300),
            store_lesson(database, HOME, "Stays"),
        )
        renamed, deleted = named_room(database, "Bonifacio"), named_room(database, "Cyprianus")
        Moving(database, CLASS).offer("Dorothea", 3600)
        backups.back_up(path, "0012")
        for word, erase in {
            "Aloysius": lambda: LessonStore(database).delete(lesson.id),
            "Bonifacio": lambda: RoomStore(database).rename(renamed, "Renata"),
            "Cyprianus": lambda: RoomStore(database).delete(deleted),
            "Dorothea": lambda: erasing.disown(database, CLASS),
        }.items():
            assert "soft17.db.0012.bak" in files_holding(tmp_path, word)
            erase()
            scrubbing.scrub(database, playing=True)
            assert files_holding(tmp_path, word) == []
    for word in "Stays", "Renata":
        assert set(files_holding(tmp_path, word)) == {"soft17.db", "soft17.db.0012.bak"}


def test_a_large_file_keeps_no_stray_copy_of_a_lesson_or_a_rooms_name(tmp_path, monkeypatch):
    """SQLite leaves one only now and then, as it moves rows, so these are planted."""
    monkeypatch.setattr(scrubbing, "MOST_BYTES_TO_REWRITE", 0)
    with closing(open_database(path := tmp_path / "soft17.db")) as database:
        for words in "Zenobia", "Stays":
            store_lesson(database, HOME, words)
            named_room(database, f"{words} and her class")
        with closing(sqlite3.connect(path)) as careless, careless:
            careless.execute("PRAGMA secure_delete = OFF")
            for kind in "lessons", "lesson_history", "lesson_editions":
                careless.execute(f"DELETE FROM {kind} WHERE document LIKE '%Zenobia%'")
            careless.execute("DELETE FROM rooms WHERE name LIKE 'Zenobia%'")
        database.write(erasing.ask_for_scrub)
        scrubbing.scrub(database, playing=True)
        assert files_holding(tmp_path, "Zenobia") == []
        assert len(LessonStore(database).written_by(HOME)) == 1


def test_a_room_with_a_name_is_never_cleared_away(store, monkeypatch):
    monkeypatch.setattr(abandoned, "NEWEST_KEPT", 0)
    database = store.database
    named, _unnamed = named_room(database, "Period 3"), named_room(database, None)
    database.write(lambda connection: connection.execute(update(schema.rooms).values(created_at=1)))
    abandoned.clear(database)
    # As if it had been named just as it was being cleared.
    database.write(lambda connection: abandoned._delete(connection, abandoned._ROOMS, [named]))
    assert [room.id for room in RoomStore(database).taught_by(HOME)] == [named]
