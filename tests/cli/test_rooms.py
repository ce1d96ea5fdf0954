"""`soft17 rooms`, beside a running server."""

import re
import subprocess
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.support.classes import Classroom
from tests.support.devices import Device
from tests.support.histories import ROUGH_MATERIALS
from tests.support.postgresql import sql
from tests.support.school.stored_class import Browser, database_of
from tests.support.school.taught_class import TaughtClass
from tests.support.servers import PATIENCE, SOFT17, Server, eventually
from tests.support.stored_lessons import AWKWARD, store_lesson
from webapp.classroom.room.rooms import Rooms
from webapp.engine.rules import DEFAULT_RULES
from webapp.lessons.library import entry_of
from webapp.store.opening import open_database
from webapp.store.rooms import RoomStore

NAME = "Zebedee Quillfeather"
HASTY = (
    "from gevent import monkey; monkey.patch_all()\n"
    "from webapp.store.sqlite import scrubbing; scrubbing.GATHERING_SECONDS = 0"
)


def rooms(db, *arguments, typed=""):
    command = [*SOFT17, "rooms", *arguments, "--db", str(db)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE)


def is_on_disk(folder):
    return any(NAME.encode() in file.read_bytes() for file in folder.glob("soft17.db*"))


@pytest.fixture
def running(location, tmp_path):
    with Server(tmp_path, db=location, prelude=HASTY) as server:
        yield server
    assert "Traceback" not in server.output


def test_a_teacher_who_lost_the_cookie_gets_the_room_back(running):
    today, lost, other = time.strftime("%Y-%m-%d"), Device(running).under("127.0.0.1"), Classroom(running)
    room_id = lost.open_room(plan="counting")
    for name in "Ann", "Ben":
        other.join(name)

    _heading, *lines = rooms(running.db, "list").stdout.splitlines()
    listed = {name: [*rest, code] for code, name, *rest in (re.split(" {2,}", line) for line in lines)}
    date, students, code = listed["Why counting works"]
    assert (date[:10] in (today, time.strftime("%Y-%m-%d")), students) == (True, "0")
    assert listed["Without a plan"][1:] == ["2", other.code]

    [path] = rooms(running.db, "recover", code.lower()).stdout.splitlines()
    found = Device(running)
    assert found.open(path).status == 200
    assert urlsplit(found.visited[-1]).path == f"/class/{room_id}"
    assert code in found.open("/class").text
    assert found.open(f"/class/{other.id}").status == Device(running).open(path).status == 403
    assert lost.open(f"/class/{room_id}").status == 200


def listed_lessons(db):
    """By title, each with its code and its number of steps."""
    _heading, *lines = rooms(db, "list").stdout.split("\n\n")[1].splitlines()
    return {title: (code, steps) for code, title, _date, steps in (re.split(" {2,}", line) for line in lines)}


def test_lessons_come_back_with_a_room_or_by_their_own_code_and_can_then_be_erased(running):
    lost, roomless, phone, found = (Device(running).under("127.0.0.1") for _ in range(4))
    with_room, alone = (each.post("lessons", copy_of="counting")["page"] for each in (lost, roomless))
    room_id = lost.open_room()
    [(code,)] = sql(running.db, "SELECT code FROM rooms")
    phone.open(lost.post(f"rooms/{room_id}/key")["link"])
    assert phone.open(f"{with_room}/lesson.toml").status == 404

    [path] = rooms(running.db, "recover", code).stdout.splitlines()
    assert phone.open(path).status == phone.open(f"{with_room}/lesson.toml").status == 200
    assert phone.open(f"{alone}/lesson.toml").status == 404
    phone.post("history/erase", confirmed=True)

    [(code, _steps)] = listed_lessons(running.db).values()
    [path] = rooms(running.db, "recover", code.lower()).stdout.splitlines()
    found.open(path)
    assert "Why counting works" in found.open(found.post("moving/accept")["page"]).text
    found.post("history/erase", confirmed=True)
    assert sql(running.db, "SELECT id FROM lessons") == []


def test_a_teachers_words_are_listed_on_one_line_and_cannot_steer_the_terminal(tmp_path):
    sly = "Year\n9\x1b[2J\x9b\u202e  \u2028 Zoë"
    with closing(open_database(db := tmp_path / "soft17.db")) as database:
        lessons = [store_lesson(database, "teacher", title, steps=2) for title in (sly, AWKWARD, "", "Torn")]
        opened = Rooms(store := RoomStore(database), ROUGH_MATERIALS)
        for name, lesson in (sly, None), ("Period 3", entry_of(lessons[1]).lesson):
            store.rename(opened.open_room(DEFAULT_RULES, "teacher", lesson and "key", lesson).id, name)
    sql(db, f"UPDATE lessons SET document = 'torn' WHERE id = '{lessons[3].id}'")

    names = {re.split(" {2,}", line)[1] for line in rooms(db, "list").stdout.splitlines()[1:3]}
    assert names == {"Year 9[2J Zoë", f"Period 3: {AWKWARD}"}
    titles = {title: steps for title, (_code, steps) in listed_lessons(db).items()}
    assert titles == {"Year 9[2J Zoë": "2", AWKWARD: "2", "Untitled lesson": "2", "(damaged)": "0"}
    unknown = rooms(db, "recover", "0000000000")
    assert (unknown.returncode, unknown.stdout, "No lesson has" in unknown.stderr) == (2, "", True)


def test_deleting_asks_first_and_reaches_the_running_server(running, tmp_path):
    room, kept = Classroom(running), Classroom(running)
    present = [room.join(NAME), room.teacher, room.projector()]
    room.server.request("POST", f"/api/page/rooms/{room.id}/key", "{}", **room.key)
    for typed in "n\n", "":
        declined = rooms(running.db, "delete", room.code, typed=typed)
        assert (declined.returncode, room.code in declined.stdout) == (1, True)
    assert NAME in room.fetch("roster.csv")

    assert rooms(running.db, "delete", room.code, typed="y\n").returncode == 0
    for person in present:
        person.wait_for(lambda message: message["type"] == "gone")
    assert running.request("GET", room.opened["roster_csv_url"], **room.key).status == 404
    assert kept.join("Ann").you["name"] == "Ann"
    eventually(lambda: not is_on_disk(tmp_path))


def test_without_a_server_the_names_are_gone_when_the_command_ends(own_server, tmp_path):
    room = Classroom(own_server)
    room.join(NAME)
    own_server.kill()
    assert is_on_disk(tmp_path)
    sql(own_server.db, "UPDATE room_log SET events = 'torn'")
    assert "(damaged)" in rooms(own_server.db, "delete", room.code, typed="n\n").stdout

    assert rooms(own_server.db, "delete", room.code, "--yes").returncode == 0
    assert not is_on_disk(tmp_path)
    assert rooms(own_server.db, "list").stdout == "There are no rooms.\n"
    unknown = rooms(own_server.db, "recover", room.code)
    assert (unknown.returncode, unknown.stdout, "No room has" in unknown.stderr) == (2, "", True)


def test_a_mistyped_database_is_not_created(tmp_path):
    done = rooms(tmp_path / "typo.db", "list")
    assert (done.returncode, "no database" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_class_is_listed_recovered_and_deleted_by_its_code(running, tmp_path):
    with database_of(running) as database:
        group = TaughtClass(database, "Year 9", [NAME, "Al"])
    *_rooms, gap, heading, line = rooms(running.db, "list").stdout.splitlines()
    code, name, _date, students = re.split(" {2,}", line)
    assert (gap, heading.split()) == ("", ["Code", "Class", "Date", "Students"])
    assert (code, name, students) == (group.code, "Year 9", "2")

    [path] = rooms(running.db, "recover", code.lower()).stdout.splitlines()
    found = Browser(running)
    found.get(path)
    found.call("/api/page/moving/accept")
    pages = f"/classes/{group.id}/settings", f"/class/{group.room.id}"
    assert [found.get(page).status for page in pages] == [200, 200]

    asked = rooms(running.db, "delete", group.room.code, typed="n\n").stdout
    assert "with all its names and its results in the gradebook of Year 9, for good?" in asked
    refused = rooms(running.db, "delete", code, typed="n\n")
    assert f"Delete class {code} (Year 9" in refused.stdout
    assert (refused.returncode, found.get(pages[0]).status) == (1, 200)
    assert rooms(running.db, "delete", code, "--yes").stdout == f"Deleted class {code}.\n"
    assert [found.get(page).status for page in pages] == [404, 404]
    assert eventually(lambda: not is_on_disk(tmp_path))
    assert "No class has the code" in rooms(running.db, "recover", code).stderr
