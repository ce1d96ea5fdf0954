"""Opening a room for a class, who is missing from it, and adding an earlier room."""

import csv
import io
import json
import re
from contextlib import closing

import pytest
from sqlalchemy import select, update

from tests.support.classes import Person, Student, Teacher
from tests.support.files import as_released
from tests.support.histories import ROUGH_MATERIALS
from tests.support.long_rooms import Teaching
from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import Server
from webapp.classroom.room.rooms import Rooms
from webapp.school.earlier_rooms import NEW, add_room, guess, matching_for
from webapp.school.erasing import remove_member
from webapp.store import schema
from webapp.store.access.teachers import Teachers
from webapp.store.opening import open_database
from webapp.store.rooms import RoomStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.members import MemberStore
from webapp.text import InputError
from webapp.web.callers import owner_of


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database)


@pytest.fixture
def teacher(server, group):
    return Browser(server, group.token)


def open_room(browser, path="/api/page/rooms", **wishes):
    return browser.call(path, **wishes)["page"].split("/")[-1]


def console_of(browser, room_id):
    return Teacher(browser.server, f"/api/page/rooms/{room_id}/teacher/socket", Cookie=browser.cookie)


def earlier_room(teacher, group, answers):
    """Its id, and each student's browser."""
    room_id = open_room(teacher, plan="soft-and-hard")
    code, console = RoomStore(group.database).find(room_id).code, console_of(teacher, room_id)
    console.do("go", step=3)
    browsers = {name: Browser(teacher.server) for name in answers}
    for name, browser in browsers.items():
        browser.call("/api/page/join", code=code, name=name)
        Student(teacher.server, f"/api/page/room/{code}/socket", Cookie=browser.cookie).answer(answers[name])
    console.next()
    return room_id, browsers


def form_of(teacher, group, room_id, **choices):
    """As the page would send it, with those names' choices changed."""
    page = teacher.get(f"/classes/{group.id}/rooms/{room_id}").text
    form = {"seen": re.search(r'name="seen" value="(\w+)"', page)[1]}
    for number, name, options in re.findall(r'"place-(\d+)"><bdi>(.*?)</bdi>(.*?)</select>', page, re.S):
        chosen = re.search(r'value="(\w+)" +selected', options)
        form[number] = choices.get(name, chosen[1] if chosen else "")
    return form


def figures(group):
    names = {member.id: member.name for member in MemberStore(group.database).of_class(group.id)}
    return {names[each.member_id]: (each.right, each.answered) for each in group.scored()}


def test_a_guest_browser_runs_the_room_that_it_opens_but_cannot_erase_it(server, group, teacher):
    guest, store = Browser(server), RoomStore(group.database)
    ClassStore(group.database).admit(group.id, owner_of(guest.token))
    room_id = open_room(guest, f"/api/page/classes/{group.id}/rooms", plan="")
    assert console_of(guest, room_id).room["plan"] is None
    guest.call("/api/page/history/erase", confirmed=True)
    assert [room.id for room in store.created_by(group.record.creator)] == [room_id]
    assert teacher.get(f"/class/{room_id}").status == 200


def test_only_its_teacher_opens_a_room_for_a_class(server, group, teacher):
    stranger, path = Browser(server), f"/api/page/classes/{group.id}/rooms"
    assert stranger.post(path)[0] == stranger.post("/api/page/rooms", **{"class": group.id})[0] == 403
    assert teacher.post(path, plan="nothing")[0] == 404
    for chosen, expected in (group.id, group.record), ("", None):
        room_id = open_room(teacher, plan="counting", **{"class": chosen})
        assert ClassStore(group.database).of_room(room_id) == expected


def test_a_phone_with_the_console_gets_the_room_and_never_the_class(server, group, teacher):
    room_id, phone = open_room(teacher, **{"class": group.id}), Browser(server)
    phone.get("/class/" + teacher.call(f"/api/page/rooms/{room_id}/key")["link"].split("/class/")[1])
    for page in "", "/report":
        shown = phone.get(f"/class/{room_id}{page}")
        assert (shown.status, ">9b<" in shown.text, group.id in shown.text) == (200, True, False)
        assert f'href="/classes/{group.id}"' in teacher.get(f"/class/{room_id}{page}").text
    assert phone.get(f"/classes/{group.id}").status == 403
    assert "leave the class’s gradebook" in teacher.get(f"/class/{room_id}/report").text


def test_only_the_console_and_the_report_say_who_is_missing(server, group, teacher):
    zoe, bo, _ada = group.add("Zoë", "Bo", "Ádám")
    room_id = open_room(teacher, **{"class": group.id})
    rooms = Rooms(RoomStore(group.database), ROUGH_MATERIALS)
    record = rooms.store.find(room_id)
    rooms.running(record).join(bo.id, bo.name, from_elsewhere=True, member_id=bo.id)
    console = console_of(teacher, room_id)
    projector = Person(server, f"/api/page/rooms/{room_id}/projector/socket")
    assert console.room["console"]["missing"] == ["Ádám", "Zoë"]
    group.add("Cy")
    remove_member(rooms, zoe)
    console.sees(lambda room: room["console"]["missing"] == ["Ádám", "Cy"])
    all_along = update(schema.members).filter_by(class_id=group.id).values(added_at=1)
    group.database.write(lambda connection: connection.execute(all_along))
    assert "<bdi>Ádám</bdi> · <bdi>Cy</bdi>" in teacher.get(f"/class/{room_id}/report").text
    assert console.send("rename", student=2, name="Bob")["code"] == "named_by_class"
    assert console.do("remove", student=2)["console"]["missing"] == ["Ádám", "Bo", "Cy"]
    public = json.dumps(projector.catch_up().heard, ensure_ascii=False)
    assert "Ádám" not in public + teacher.get(f"/class/{room_id}/projector").text


@pytest.mark.parametrize(
    ("typed", "known", "expected"),
    [
        (["ZOE", "al"], ["Zoë", "Al Meier"], ["Zoë", "Al Meier"]),
        (["Al Meier"], ["Meier, Al", "Al Meier Roth"], ["Meier, Al"]),
        (["Al"], ["Al Meier", "Al Roth"], [None]),
        (["Al", "Meier"], ["Al Meier"], [None, None]),
        (["Al", "Al Meier"], ["Al Meier"], [None, "Al Meier"]),
        (["Al", "Al (2)"], ["Al (2)", "Al"], ["Al", "Al (2)"]),
        (["Ali", "...", "מאיה"], ["Alice", "מאיה כהן"], [None, None, "מאיה כהן"]),
    ],
)
def test_names_are_matched_only_where_there_is_no_doubt(typed, known, expected):
    assert guess(typed, {name: name for name in known}) == expected


def test_an_earlier_room_is_added_matched_anew_and_taken_out(group, teacher):
    _ada, bo = group.add("Ada Lovelace", "Bo")
    room_id, _browsers = earlier_room(teacher, group, {"ada": "soft", "Cy": "hard", "xX": "soft"})
    path = f"/api/page/classes/{group.id}/rooms/{room_id}"
    assert f"/classes/{group.id}/rooms/{room_id}" in teacher.get(f"/class/{room_id}/report").text
    form = form_of(teacher, group, room_id, Cy=NEW)
    assert teacher.post(path, **{**form, "seen": ""})[0] == teacher.post(path, seen=form["seen"])[0] == 400
    teacher.call(path, **form)
    assert teacher.post(path, **form)[1]["error"]["code"] == "changed"
    assert figures(group) == {"Ada Lovelace": (1, 1), "Cy": (0, 1)}
    teacher.call(path, **form_of(teacher, group, room_id, ada="", xX=bo.id[:12]))
    assert figures(group) == {"Bo": (1, 1), "Cy": (0, 1)}
    for _ in range(2):
        teacher.call(f"{path}/take-out")
    assert figures(group) == {}
    assert len(MemberStore(group.database).of_class(group.id)) == RoomStore(group.database).size(room_id) == 3


def test_a_browser_can_still_erase_its_place_in_an_added_room(group, teacher):
    room_id, browsers = earlier_room(teacher, group, {"Ada": "soft", "Bo": "hard"})
    teacher.call(f"/api/page/classes/{group.id}/rooms/{room_id}", **form_of(teacher, group, room_id))
    assert figures(group) == {"Ada": (1, 1), "Bo": (0, 1)}
    goes, _rest = browsers["Bo"].call("/api/page/history/erasure-plan")["groups"]
    assert (goes["heading"], goes["items"][0]["name"]) == ("Names in rooms that this browser joined", "Bo")
    browsers["Bo"].call("/api/page/history/erase", confirmed=True)
    assert figures(group) == {"Ada": (1, 1)}
    assert list(RoomStore(group.database).names(room_id).values()) == ["Ada"]


def test_a_room_is_added_only_by_whoever_opened_it_and_only_to_their_class(server, group, teacher):
    room_id, _browsers = earlier_room(teacher, group, {"Ada": "soft"})
    other, second = StoredClass(group.database), StoredClass(group.database, token=group.token)
    colleague, form = Browser(server, other.token), form_of(teacher, group, room_id)
    Teachers(group.database, room_id).add(other.record.creator)
    assert "Add this room" not in colleague.get(f"/class/{room_id}/report").text

    def assert_refused(browser, host):
        path = f"/classes/{host.id}/rooms/{room_id}"
        assert browser.get(path).status == browser.post(f"/api/page{path}", **form)[0] == 403
        assert browser.post(f"/api/page{path}/take-out")[0] == 403

    for browser, host in (colleague, other), (colleague, group), (teacher, other):
        assert_refused(browser, host)
    teacher.call(f"/api/page/classes/{group.id}/rooms/{room_id}", **form)
    assert_refused(teacher, second)


def test_a_room_is_matched_on_either_database_and_not_to_a_student_who_has_gone(location):
    with closing(open_database(location)) as database:
        lesson, group = Teaching(database, 2), StoredClass(database)
        lesson.ask_questions(3)
        [gone] = group.add("Gone")
        seen = matching_for(database, group.record, lesson.record).seating.version
        remove_member(lesson.rooms, gone)
        with pytest.raises(InputError):
            add_room(lesson.rooms, group.record, lesson.record, seen, {"2": NEW, "3": gone.id[:12]})
        assert MemberStore(database).of_class(group.id) == []
        add_room(lesson.rooms, group.record, lesson.record, seen, {"2": NEW, "3": NEW})
        lines = lesson.room.reporter.report().students
        assert figures(group) == {line.name: (line.score.right, 3) for line in lines}


@pytest.mark.parametrize("name", ["0008", "0008-full", "0010", "0011", "0012"])
def test_a_stored_room_brings_the_figures_of_its_report_and_its_own_times(tmp_path, name):
    answered = 0
    stored = as_released(tmp_path, name)
    with Server(tmp_path, "--no-rate-limit") as server, database_of(server) as database:
        for room in stored["rooms"]:
            if "Authorization" not in room["key"]:
                token = room["key"]["Cookie"].partition("=")[2]
            else:
                token = room["key"]["Authorization"].removeprefix("Bearer ")
            room_id, teacher = room["socket"].split("/")[4], Browser(server, token)
            group, places = StoredClass(database, token=token), select(schema.students.c.owner)
            owners = sorted(database.read(places))
            teacher.call(f"/api/page/classes/{group.id}/rooms/{room_id}", **form_of(teacher, group, room_id))
            lines = csv.DictReader(io.StringIO(teacher.get(f"/class/{room_id}/roster.csv").text[1:]))
            reported = {
                line["name"].lstrip("'"): (int(line["right"]), int(line["answered"])) for line in lines
            }
            assert figures(group) == reported
            assert sorted(database.read(places)) == owners
            times = select(schema.attempts.c.answered_at).join(schema.tries).filter_by(source=room_id)
            logged = RoomStore(database).entry_times(room_id).values()
            assert {row.answered_at for row in database.read(times)} <= set(logged)
            answered += sum(count for _right, count in reported.values())
    assert answered


def test_a_report_calls_missing_only_those_whom_the_gradebook_calls_absent(group, teacher):
    _ada, bo, cy, di = group.add("Ada", "Bo", "Cy", "Di")
    room_id, _browsers = earlier_room(teacher, group, {"Ada": "soft"})
    teacher.call(f"/api/page/classes/{group.id}/rooms/{room_id}", **form_of(teacher, group, room_id))
    later = update(schema.members).where(schema.members.c.id.in_([cy.id, di.id])).values(added_at=2**32)
    group.database.write(lambda connection: connection.execute(later))

    def assert_missing(*names):
        [line] = re.findall('class="missing">(.*)', teacher.get(f"/class/{room_id}/report").text)
        rows = csv.reader(io.StringIO(teacher.get(f"/classes/{group.id}/grades.csv").text))
        assert re.findall("<bdi>(.*?)<", line) == [row[0] for row in rows if "absent" in row] == [*names]

    assert_missing("Bo")
    # A student has been in the class since the earlier of their two entries.
    teacher.call(f"/api/page/classes/{group.id}/students/{di.id}/merge", other=bo.id)
    assert_missing("Di")


def test_a_student_never_gets_the_place_that_a_classmate_left_on_their_device(group, teacher):
    ada, _bo = group.add("Ada", "Bo")
    room_id, browsers = earlier_room(teacher, group, {"Bo": "soft"})
    tablet, code = browsers["Bo"], RoomStore(group.database).find(room_id).code
    group.sign_in(ada, tablet.token)
    teacher.call(f"/api/page/classes/{group.id}/rooms/{room_id}", **form_of(teacher, group, room_id))
    tablet.call("/api/page/work/room", member=ada.id, code=code)
    assert Student(teacher.server, f"/api/page/room/{code}/socket", Cookie=tablet.cookie).you["name"] == "Ada"
