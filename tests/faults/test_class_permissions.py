"""Every route of a class, its work and its rooms, tried by everyone who has to do with a class."""

import json
import re

import pytest

from tests.faults.asking import APP, BODIES, attempt
from tests.support.school.full_class import FullClass
from tests.support.school.stored_class import Browser, StoredClass, database_of

# The console is a device to which the teacher has handed the class's room.
ANYONE = ("stranger", "projector", "console", "other student", "classmate", "other teacher")
ANYONE += ("student", "teacher")
TEACHER, STUDENT, DRIVERS = ("teacher",), ("student",), ("console", "teacher")


def _each(allowed, **views):
    return {f"{blueprint}.{view}": allowed for blueprint, names in views.items() for view in names.split()}


CLASS_ROUTES = {
    # These start something new, or show the asker only what is their own.
    **_each(ANYONE, classes="start start_for_a_program", work="page who leave"),
    **_each(TEACHER, classes="page", assigning="page assign move_due_date delete"),
    **_each(TEACHER, roster="students manage slips set_door set_origin preview"),
    **_each(TEACHER, roster="add rename renew merge remove", class_rooms="open_room matching add take_out"),
    **_each(TEACHER, grades="page spreadsheet review student one_try"),
    **_each(TEACHER, class_settings="page rename keep delete"),
    **_each(STUDENT, work="begin_try enter_room", work_lesson="page end step"),
    **_each(STUDENT, work_drill="page calls.question calls.start calls.answer"),
    **_each(STUDENT, work_shoe="page calls.look calls.play calls.count calls.review"),
}
ROUTES_OF_ITS_ROOM = {
    **_each(ANYONE, teaching="projector show_way_in"),
    **_each(DRIVERS, teaching="console choose_way_in rename new_key shut_out delete"),
    **_each(DRIVERS, reports="report roster_csv questions_csv", room_sockets="front_socket"),
    **_each(STUDENT, joining="room", room_sockets="student_socket"),
}
ROUTES = CLASS_ROUTES | ROUTES_OF_ITS_ROOM
TAKES_AWAY = re.compile(r"\.(delete|leave|renew|merge|remove|shut_out)$")
# The body that they are sent is about no move or page, so this refusal shows that the asker was let in.
REFUSED_LATER = {
    **dict.fromkeys(_each((), work_shoe="calls.look calls.play calls.count calls.review"), "no_such_try"),
    "class_rooms.add": "changed",
    "roster.set_origin": "no_such_network",
}


@pytest.fixture(scope="module")
def database(server):
    with database_of(server) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared(server, database):
    return set_up(server, database)


def set_up(server, database):
    """A class, and everyone's token."""
    group = FullClass(server, database)
    other, console = StoredClass(group.database), Browser(server)
    link = group.teacher.call(f"/api/page/rooms/{group.room_id}/key")["link"]
    console.get(link[link.index("/class/") :])
    assert console.get(f"/class/{group.room_id}").status == 200
    return group, {
        "stranger": Browser(server).token,
        "projector": "",
        "console": console.token,
        "other student": other.sign_in(*other.add("Olga")),
        "classmate": group.classmate.token,
        "other teacher": other.token,
        "student": group.student.token,
        "teacher": group.token,
    }


def request_for(group, endpoint):
    [rule] = APP.url_map.iter_rules(endpoint)
    kind = re.match(r"work_(\w+)", endpoint)
    values = {
        "class_id": group.id,
        "member_id": group.member.id,
        "assignment_id": group.late.id,
        "try_id": (group.tries[kind[1]] if kind else group.handed_in).id,
        "room_id": group.earlier_id if endpoint.startswith("class_rooms.") else group.room_id,
        "code": group.room_code,
        "role": "teacher",
    }
    body = BODIES.get(endpoint, {}) | {
        "roster.merge": {"other": group.other_member.id},
        "work.begin_try": {"member": group.member.id, "assignment": group.late.id},
        "work.enter_room": {"member": group.member.id, "code": group.room_code},
    }.get(endpoint, {})
    return rule, rule.build(values, append_unknown=False)[1], json.dumps(body)


@pytest.mark.parametrize("endpoint", ROUTES)
def test_a_route_admits_whom_it_says(server, database, shared, endpoint):
    group, tokens = set_up(server, database) if TAKES_AWAY.search(endpoint) else shared
    (rule, path, body), allowed = request_for(group, endpoint), ROUTES[endpoint]
    for who in sorted(ANYONE, key=allowed.__contains__):
        cookie = {"Cookie": f"soft17={tokens[who]}"}
        if who not in allowed:
            for proof in cookie, {"Authorization": f"Bearer {tokens[who]}"}:
                assert attempt(server, rule, path, proof, body)[0] == 403, who
            continue
        status, text = attempt(server, rule, path, cookie, body)
        if endpoint in REFUSED_LATER:
            assert json.loads(text)["error"]["code"] == REFUSED_LATER[endpoint]
        elif endpoint == "teaching.delete" and who == "teacher":
            assert status == 404
        else:
            assert status < 400 or (who == "projector" and "no_cookie" in text), (who, text)


def test_only_the_token_that_started_a_class_is_its_key(server, shared):
    group, tokens = shared
    for who, key in tokens.items():
        visitor = Browser(server)
        visitor.get(f"/classes/{group.id}?key={key}")
        assert visitor.get(f"/classes/{group.id}").status == (200 if who == "teacher" else 403), who


def test_a_program_starts_a_class_and_reads_its_grades_and_its_rooms(server):
    _, started = server.post("classes", name="9b")
    key, teacher = {"Authorization": f"Bearer {started['token']}"}, Browser(server)
    Browser(server).call("/api/page/join", code=started["code"], name="Ada")
    assert server.request("GET", started["grades_csv_url"], **key).text.split() == ["\ufeffname", "Ada"]
    home = teacher.get(started["teacher_url"]).headers["Location"]
    console = teacher.call(f"/api/page{home}/rooms")["page"]
    assert server.request("GET", f"{console}/roster.csv", **key).status == 200
