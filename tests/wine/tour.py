"""A teacher's day on the Windows build. It runs only by name: `scripts/test tests/wine/tour.py`."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.support.classes import Classroom, Teacher
from tests.support.devices import Device
from tests.support.faults import OLDEST_FORMAT
from tests.support.servers import PATIENCE, eventually, heard
from tests.wine import windows
from tests.wine.windows import ConsoleServer, WindowsServer, as_seen_from_windows, soft17

NAMES = ["Zoë", "Łukasz", "李明"]
GREETING = re.compile("Soft 17 is at |On this network: |This computer is on no network|Games are saved in ")


@pytest.fixture(scope="module", autouse=True)
def installed(tmp_path_factory):
    windows.install(tmp_path_factory.mktemp("wheel"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in windows.SETTINGS.items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def folder(tmp_path):
    """With a space and accents, as many a teacher's has."""
    (made := tmp_path / "Jürgen Groß").mkdir()
    return made


@pytest.fixture
def file_named(folder):
    return lambda name: as_seen_from_windows(folder / name)


@pytest.fixture
def serving(tmp_path):
    @contextmanager
    def serve(db, *flags, kind=WindowsServer):
        earlier = workers()
        with kind(tmp_path, db, *flags) as server:
            yield server
            if server.process.poll() is None:
                server.press_ctrl_c()
                assert server.process.wait(PATIENCE) == 0
                eventually(lambda: workers() <= earlier)
        assert [line for line in server.output.splitlines() if not GREETING.match(line)] == []

    return serve


def workers():
    """Wine starts them as nobody's children, so they are known by their command."""
    commands = {each.pid: " ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])}
    ours = as_seen_from_windows(windows.PYTHON)
    return {pid for pid, command in commands.items() if ours in command and "webapp.jobs" in command}


def test_the_commands_give_the_figures_that_they_give_here(server):
    assert soft17("hand", "AS", "7D", "8C").startswith("AS 7D 8C: Hard 16")
    odds = json.loads(soft17("odds", "8S", "8H", "--up", "10D", "--json"))
    assert odds["ev"] == pytest.approx(server.post("odds", player="8S 8H", up="10D")[1]["ev"], abs=1e-9)


def test_pages_a_coached_hand_and_a_simulation(serving, file_named):
    with serving(file_named("game.db"), "--lan") as server:
        for page in "/", "/learn", "/drills", "/lab", "/strategy?lang=de", "/class", "/history":
            response = Device(server).open(page)
            files = re.findall(r'(?:href|src)="(/static/[^"#]+)', response.text)
            kinds = {server.request("GET", file).headers.get_content_type() for file in files}
            assert response.status == 200
            assert (
                {"text/css", "text/javascript"} <= kinds <= {"text/css", "text/javascript", "image/svg+xml"}
            )

        player = server.sit(stack="AS 9D 9H 10C", coach=True).play("bet")
        assert heard(player, "odds")["advice"]["advised"] == "stand"
        assert workers()
        assert player.play("stand").view["seats"][0]["chips"] == 101000
        heard(player, "outlook")

        status, simulated = server.post("simulate", rounds=20_000, seed=1)
        assert (status, simulated["rounds"]) == (200, 20_000)


def test_a_lesson_is_backed_up_while_it_runs_and_goes_on_after_a_restore(serving, file_named):
    db, backup, restored = map(file_named, ["game.db", "monday.db", "new.db"])
    with serving(db, "--lan") as server:
        player, room = server.sit(stack="AS 9D 9H 10C").play("bet"), Classroom(server)
        students = [room.join(name) for name in NAMES]
        assert "/join" in server.request("GET", room.opened["projector_url"]).text
        room.teacher.start("questions", kind="soft-or-hard", hands=["AS 6H"])
        for student, answer in zip(students, ["soft", "soft", "hard"], strict=True):
            student.answer(answer)
        room.teacher.catch_up().press_until("reveal")
        room.teacher.next()
        assert soft17("backup", backup, "--db", db) == f"Backed up to {backup}\n"
        assert room.code in soft17("rooms", "list", "--db", db)
        server.kill()

    # After the kill, the last moves in `db` are only in its -wal.
    soft17("restore", backup, "--db", restored)
    for each in db, restored:
        with serving(each) as server:
            roster = Teacher(server, room.teacher.path, **room.key).room["console"]["roster"]
            assert {line["name"]: line["score"] for line in roster} == dict(
                zip(NAMES, [1, 1, 0], strict=True)
            )
            assert server.sit(player.table).play("stand").view["seats"][0]["chips"] == 101000


def test_an_old_database_is_upgraded_and_a_deleted_room_leaves_no_name(serving, file_named, folder):
    def is_on_disk():
        return any(b"Quillfeather" in file.read_bytes() for file in folder.iterdir())

    with closing(sqlite3.connect(folder / "game.db")) as old:
        old.executescript(OLDEST_FORMAT.read_text("utf-8"))
    with serving(db := file_named("game.db")) as server:
        (room := Classroom(server)).join("Quillfeather")
        assert is_on_disk()
        soft17("rooms", "delete", room.code, "--yes", "--db", db)
        eventually(lambda: not is_on_disk())


def test_a_damaged_database_is_salvaged(serving, file_named, folder):
    with serving(db := file_named("game.db")) as server:
        Classroom(server)
        soft17("backup", file_named("monday.db"), "--db", db)
        server.kill()
    (folder / "game.db").write_bytes(b"")
    assert "Rooms kept: 1." in soft17("salvage", "--db", db, "--backup", file_named("monday.db"))


def test_a_port_that_is_in_use_is_named(serving, file_named):
    with serving(file_named("game.db")) as server:
        second = windows.attempt(
            "serve", "--no-browser", "--port", str(server.port), "--db", file_named("b.db")
        )
    assert second.stderr.startswith(f"soft17: Port {server.port} is in use.")


def test_ctrl_c_says_goodbye_to_the_players_and_prints_nothing(serving, file_named):
    with serving(file_named("game.db"), kind=ConsoleServer) as server:
        player = server.sit()
        assert server.post("odds", player="8S 8H", up="9D")[0] == 200
        server.press_ctrl_c()
        assert player.socket.recv_frame().data[:2] == (1001).to_bytes(2)
        assert server.process.wait(PATIENCE) == 0
