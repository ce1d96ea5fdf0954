"""Adding, renaming, renewing and merging, on both databases."""

import secrets
import threading
import time
from contextlib import closing

import gevent
import pytest
from sqlalchemy import insert, select

from tests.support.school.stored_class import StoredClass
from webapp.school.roster import add_names, renew_code, sort_out
from webapp.store import schema
from webapp.store.errors import ConflictError
from webapp.store.opening import open_database
from webapp.store.postgresql.connections import engine_for
from webapp.store.school.members import MemberStore
from webapp.store.school.roster import RosterStore
from webapp.store.school.tries import Attempt, recording
from webapp.text import InputError
from webapp.web.callers import owner_of


@pytest.fixture
def group(location):
    with closing(open_database(location)) as database:
        yield StoredClass(database)


def put(group, table, **row):
    group.database.write(lambda connection: connection.execute(insert(table), row))


def a_try(group, member, number, started_at, right=0, source="homework"):
    try_id = secrets.token_hex(32)
    place = {"member_id": member.id, "source": source, "number": number, "started_at": started_at}
    put(group, schema.tries, id=try_id, done=0, length=0, **place)
    group.database.write(
        recording(try_id, [Attempt(f"q{n}", "a", "right") for n in range(right)], right, 9, False)
    )
    return try_id


def a_room(group, room_id, *places):
    put(group, schema.rooms, id=room_id, code=room_id, creator="teacher", created_at=1)
    put(group, schema.class_rooms, room_id=room_id, class_id=group.id, title="{}", filed_seq=7)
    for student, (owner, member_id, name) in enumerate(places, 2):
        put(
            group,
            schema.students,
            room_id=room_id,
            student=student,
            owner=owner,
            member_id=member_id,
            name=name,
        )


def places(group, room_id):
    columns = (schema.students.c[name] for name in ("owner", "member_id", "name", "active"))
    return [
        tuple(row)
        for row in group.database.read(select(*columns).filter_by(room_id=room_id).order_by("student"))
    ]


def listed(group):
    return [member.name for member in MemberStore(group.database).of_class(group.id)]


def test_a_list_that_is_sent_twice_at_once_doubles_nobody_but_has_both_its_namesakes(group):
    store = MemberStore(group.database)
    group.add("ZOË")
    names = ["Al", "Zoë", "al"]
    sent = [gevent.spawn(add_names, store, group.id, names) for _ in range(2)]
    assert sorted(len(each.get()) for each in sent) == [0, 2]
    assert listed(group) == ["Al", "al (2)", "ZOË"]
    assert sort_out([*names, "Al"], store.of_class(group.id)) == (["Al (3)"], ["Al", "Zoë", "al (2)"])


def test_a_class_holds_500_and_a_list_that_would_pass_that_adds_nobody(group):
    store = MemberStore(group.database)
    add_names(store, group.id, ["Al"] * 499)
    with pytest.raises(InputError, match="at most 500"):
        add_names(store, group.id, ["Bo", "Cy"])
    assert len(add_names(store, group.id, ["Al"] * 500)) == 1
    assert set(listed(group)) == {"Al", *(f"Al ({n})" for n in range(2, 501))}


def test_a_new_name_reaches_the_places_in_rooms_and_may_not_be_a_classmates(group):
    al, _ = group.add("Al", "Bo")
    a_room(group, "MONDAY", (al.id, al.id, "Al"), ("browser", None, "Alba"))
    store = RosterStore(group.database)
    with pytest.raises(InputError, match="Another student has that name"):
        store.rename(al, "BO")
    assert store.rename(al, "Alba") == ["MONDAY"]
    assert listed(group) == ["Alba", "Bo"]
    assert [place[2] for place in places(group, "MONDAY")] == ["Alba (2)", "Alba"]


def test_a_renewed_code_signs_out_that_student_alone_and_keeps_their_work(group):
    al, bo = group.add("Al", "Bo")
    store, tokens = MemberStore(group.database), [group.sign_in(each) for each in (al, al, bo)]
    a_try(group, al, 1, 100, right=2)
    renew_code(RosterStore(group.database), al)
    assert [len(store.signed_in(owner_of(token))) for token in tokens] == [0, 0, 1]
    assert store.with_code(al.code) is None
    with pytest.raises(ConflictError):
        group.sign_in(al)
    assert [each.right for each in group.scored(al)] == [2]


def test_a_merge_keeps_every_try_and_the_first_with_work_in_it_counts(group):
    kept, twin, other = group.add("Al", "Al", "Bo")
    opened, later = a_try(group, kept, 1, 100), a_try(group, twin, 2, 300, right=1)
    first, drill = a_try(group, twin, 1, 200, right=3), a_try(group, twin, 1, 50, right=2, source="drill")
    own_drill = a_try(group, kept, 1, 40, right=4, source="drill")
    a_try(group, other, 1, 10, right=5)
    before = group.scored(other)
    RosterStore(group.database).merge(kept, twin)
    assert {each.id: (each.number, each.right) for each in group.scored(kept)} == {
        first: (1, 3),
        later: (2, 1),
        opened: (3, 0),
        own_drill: (1, 4),
        drill: (2, 2),
    }
    assert group.scored(other) == before


def test_after_a_merge_both_devices_are_the_one_student_and_one_code_is_left(group):
    kept, twin = group.add("Al", "Ali")
    store, token = MemberStore(group.database), group.sign_in(twin)
    RosterStore(group.database).merge(kept, twin)
    (signed_in,) = store.signed_in(owner_of(token))
    assert (signed_in.id, signed_in.name, signed_in.code) == (kept.id, "Al", kept.code)
    assert signed_in.entered_at
    assert store.with_code(twin.code) is None


def test_a_merge_moves_places_and_has_their_rooms_filed_again(group):
    kept, twin = group.add("Al", "Ali")
    a_room(group, "BOTH", (kept.id, kept.id, "Al"), (twin.id, twin.id, "Ali"))
    a_room(group, "EARLY", ("browser", twin.id, "Ali"))
    a_room(group, "OWN", (kept.id, kept.id, "Al"))
    for member, room_id in (kept, "BOTH"), (twin, "BOTH"), (twin, "EARLY"), (kept, "OWN"):
        a_try(group, member, 1, 100, right=1, source=room_id)
    assert RosterStore(group.database).merge(kept, twin) == ["BOTH", "EARLY"]
    assert places(group, "BOTH") == [(kept.id, kept.id, "Al (2)", False), (kept.id, kept.id, "Al", True)]
    assert places(group, "EARLY") == [("browser", kept.id, "Al", True)]
    filed = group.database.read(select(schema.class_rooms.c.room_id, schema.class_rooms.c.filed_seq))
    assert dict(map(tuple, filed)) == {"BOTH": 0, "EARLY": 0, "OWN": 7}
    assert [each.source for each in group.scored()] == ["OWN"]


def test_of_merges_that_cross_one_acts_and_nobody_merges_with_themselves(group):
    al, ali = group.add("Al", "Ali")
    a_try(group, al, 1, 100, right=1)
    a_try(group, ali, 1, 200, right=2)
    store = RosterStore(group.database)

    def merge(kept, given_up):
        try:
            store.merge(kept, given_up)
        except InputError as error:
            return error.code
        return "merged"

    merges = [gevent.spawn(merge, *pair) for pair in ((al, al), (al, ali), (al, ali), (ali, al))]
    assert [each.get() for each in merges] == ["same_student", "merged", "no_such_student", "no_such_student"]
    assert [(each.member_id, each.right) for each in group.scored()] == [(al.id, 1), (al.id, 2)]


def test_a_merge_waits_for_an_answer_that_another_server_is_saving(postgresql):
    location, saving = postgresql.new_database(), threading.Event()

    def answer_once_the_merge_waits():
        engine = engine_for(location)
        with engine.begin() as connection:
            recording(answered, [Attempt("q", "a", "right")], 1, 9, False)(connection)
            saving.set()
            while not connection.exec_driver_sql("SELECT 1 FROM pg_locks WHERE NOT granted").first():
                time.sleep(0.01)
        engine.dispose()

    with closing(open_database(location)) as database:
        group = StoredClass(database)
        kept, twin = group.add("Al", "Ali")
        answered, _ = a_try(group, twin, 1, 100), a_try(group, kept, 1, 200, right=2)
        other_server = threading.Thread(target=answer_once_the_merge_waits, daemon=True)
        other_server.start()
        assert saving.wait(30)
        RosterStore(database).merge(kept, twin)
        assert [(each.number, each.right) for each in group.scored(kept)] == [(1, 1), (2, 2)]
        other_server.join()
