"""`soft17 rooms`, beside a running server."""

import re
import subprocess
import time
from urllib.parse import urlsplit

import pytest

from tests.support.classes import Classroom
from tests.support.devices import Device
from tests.support.postgresql import sql
from tests.support.servers import PATIENCE, SOFT17, Server, eventually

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
    assert listed["Your own lesson"][1:] == ["2", other.code]

    [path] = rooms(running.db, "recover", code.lower()).stdout.splitlines()
    found = Device(running)
    assert found.open(path).status == 200
    assert urlsplit(found.visited[-1]).path == f"/class/{room_id}"
    assert code in found.open("/class").text
    assert found.open(f"/class/{other.id}").status == Device(running).open(path).status == 403
    assert lost.open(f"/class/{room_id}").status == 200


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
