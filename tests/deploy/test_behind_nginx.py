"""The installation that `deploy/` describes: nginx with TLS, two servers, and PostgreSQL."""

import csv
import json
import shlex
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice, product

import pytest
import segno

from tests.support import programs
from tests.support.classes import Classroom
from tests.support.load.crowd import GONE
from tests.support.postgresql import Cluster, sql
from tests.support.proxy import NAME, Proxy
from tests.support.school.stored_class import Browser
from tests.support.servers import ROOT, Server, eventually
from webapp.school.classes import MOST_MEMBERS
from webapp.school.codes import grouped

pytestmark = pytest.mark.skipif(
    not (programs.find("nginx") and programs.find("postgres")), reason="needs nginx and PostgreSQL"
)
HANDS = ["AS 6H", "10S 7H", "AS 6H 10D"]
GUESSES = 60
FEW_GUESSES = f"""from webapp.web import limits
limits.WRONG_CODES = limits.Limit(limits.WRONG_CODES.person, address=limits.Rate(0.0001, {GUESSES}))"""


@pytest.fixture(scope="module")
def cluster():
    """Of its own, as it is made to crash."""
    with Cluster() as running:
        yield running


@pytest.fixture(scope="module")
def site(cluster, tmp_path_factory):
    """The servers take their flags from the service unit."""
    folder, url = tmp_path_factory.mktemp("site"), cluster.new_database()
    proxy, unit = Proxy(folder), (ROOT / "deploy/soft17@.service").read_text("utf-8")
    [command] = [line for line in unit.splitlines() if line.startswith("ExecStart=")]
    _program, _serve, *flags = shlex.split(
        command.replace("%i", "0").replace("${SOFT17_PUBLIC_URL}", proxy.url)
    )
    a, b = (Server(folder / name, *flags, db=url, prelude=FEW_GUESSES) for name in "ab")
    with a, b:
        proxy.behind = a, b
        with proxy:
            yield proxy
    assert "Traceback" not in a.output + b.output


def is_connected(person):
    try:
        return bool(person.catch_up())
    except GONE:
        return False


def test_a_hand_is_played_over_tls_and_the_cookie_never_travels_without(site):
    assert site.sit(stack="AS 9D 9H 10C").play("bet stand").view["seats"][0]["chips"] == 101000
    assert "; Secure" in site.request("GET", "/").headers["Set-Cookie"]
    assert "Secure" not in site.behind[0].request("GET", "/").headers["Set-Cookie"]
    with closing(HTTPConnection("127.0.0.1", site.plain_port)) as plain:
        plain.request("GET", "/join?code=ABC", headers={"Host": NAME})
        assert plain.getresponse().headers["Location"] == f"https://{NAME}/join?code=ABC"


def test_only_the_public_name_and_its_own_pages_are_served(site):
    assert site.request("GET", "/healthz", Origin=site.url).status == 200
    assert site.request("GET", "/healthz", Host="elsewhere.example.org").status == 403
    assert site.request("GET", "/healthz", Origin="https://elsewhere.example.org").status == 403


def test_the_projector_shows_the_public_address_however_it_was_reached(site):
    room = Classroom(site)
    code = segno.make_qr(f"{site.url}{room.opened['join_url']}", error="m").svg_inline(border=3)
    modules = code.split(' d="')[1].split('"')[0]
    for server in site, site.behind[0]:
        page = server.request("GET", room.opened["projector_url"]).text
        assert f"{NAME}:{site.port}/join" in page
        assert modules in page


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_limits_count_against_the_real_client_whatever_it_claims(site):
    room = Classroom(site)
    site.source, body = "127.0.0.2", '{"code": "WRONG", "name": "Al"}'
    claims = (
        {"X-Forwarded-For": f"127.1.{n // 250}.{n % 250}", "Cookie": f"soft17={n:043}"}
        for n in range(2 * GUESSES + 1)
    )
    assert 429 in (site.request("POST", "/api/page/join", body, **claim).status for claim in claims)
    site.source = "127.0.0.1"
    assert {room.knock("Al", code="WRONG")[0].status for _ in range(50)} == {404}


def test_nginx_quotes_no_key_when_it_runs_out_of_connections(site, tmp_path):
    """Its two ports and the client take all three, so asking a server raises an `alert`."""
    opened = Classroom(site).opened
    full = Proxy(tmp_path, connections=3)
    full.behind = site.behind
    with full:
        assert full.request("GET", opened["teacher_url"]).status == 500
        eventually(lambda: " GET 500 " in (tmp_path / "soft17.log").read_text())
    assert opened["token"] in opened["teacher_url"]
    assert [file.name for file in tmp_path.glob("*.log") if opened["token"] in file.read_text()] == []


def test_the_longest_list_is_let_through_and_no_log_holds_a_slips_code_or_a_classs_key(site):
    status, started = site.post("classes", name="9b")
    assert status == 200, started
    teacher, student = Browser(site, started["token"]), Browser(site)
    assert Browser(site).get(started["teacher_url"]).status == 303
    [(class_id,)] = sql(site.behind[0].db, "SELECT id FROM classes")
    names = [
        f"Zoë {''.join(letters).title()}" for letters in islice(product("абвгдежз", repeat=3), MOST_MEMBERS)
    ]
    # Notes in another alphabet, which JSON may spell with six bytes to a letter.
    pasted = "Name\tNotes\n" + "\n".join(f"{name}\t{'ж' * 150}" for name in names)
    calls = f"/api/page/classes/{class_id}"
    assert names[-1] in teacher.call(f"{calls}/list-preview", text=pasted)["markup"]
    assert f"added={MOST_MEMBERS}" in teacher.call(f"{calls}/students", names="\n".join(names))["page"]

    [(code,)] = sql(site.behind[0].db, "SELECT code FROM members LIMIT 1")
    assert student.get(f"/join?code={code}").status == 200
    assert student.call("/api/page/join", code=code)["page"] == "/work"
    assert student.get(f"/nowhere?code={code}").status == 404
    eventually(lambda: " GET 404 " in (site.folder / "soft17.log").read_text())
    logs = "".join(file.read_text() for file in site.folder.rglob("*.log"))
    for secret in code, grouped(code), class_id, started["code"], teacher.token, student.token:
        assert secret not in logs


def test_a_lesson_outlives_a_killed_server_and_then_a_crash_of_the_database(site, cluster):
    room = Classroom(site)
    teacher, projector = room.teacher, room.projector()
    students = [room.join(f"Student {number}") for number in range(8)]
    everyone, player = [teacher, projector, *students], site.sit(stack="AS 9D 9H 10C").play("bet")
    teacher.start("questions", kind="soft-or-hard", hands=HANDS)

    def answer(some, number, key):
        for student in some:
            student.sees(lambda seen: seen["question"] and seen["question"]["number"] == number)
            assert student.answer(key)["answer"] == key

    def move_on():
        for front in teacher, projector:
            front.sees(lambda seen: seen["front"]["answered"] == len(students))
        teacher.press_until("reveal")
        teacher.next(2)

    answer(students[:5], 1, "soft")
    site.behind[0].kill()
    dropped = [person for person in everyone if not is_connected(person)]
    assert 0 < len(dropped) < len(everyone)
    assert site.request("GET", room.opened["teacher_url"]).status == 303
    for person in dropped:
        person.connect(site)
    answer(students[5:], 1, "hard")
    move_on()

    site.behind[0].start()
    for student in students[::2]:
        student.connect(site)
    answer(students[:4], 2, "hard")
    cluster.stop(crash=True)
    for student in students[4:]:
        student.socket.send(json.dumps({"id": "late", "action": "answer", "question": 2, "answer": "hard"}))
    eventually(lambda: "out of reach" in site.behind[1].output)
    cluster.start()
    for student in students[4:]:
        if student.wait_for(lambda message: message.get("ack") == "late")["type"] == "refused":
            answer([student], 2, "hard")
    move_on()
    answer(students, 3, "hard")
    move_on()

    scores = [line["score"] for line in teacher.room["console"]["roster"]]
    assert scores == [3] * 5 + [2] * 3
    assert [student.connect(site).you["score"] for student in students] == scores
    assert len(list(csv.reader(room.fetch("roster.csv").splitlines()))) == 1 + len(students)
    assert site.sit(player.table).play("stand").view["seats"][0]["chips"] == 101000

    logs = "".join(file.read_text() for file in site.folder.rglob("*.log"))
    assert " GET 303 " in logs
    cookies = [student.headers["Cookie"].partition("=")[2] for student in students]
    for secret in room.opened["token"], room.id, room.code, player.table["token"], cluster.password, *cookies:
        assert secret not in logs
