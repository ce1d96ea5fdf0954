"""A school behind one address, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.support.classes import Classroom
from tests.support.drills import Learner
from tests.support.servers import Server, eventually, heard
from webapp.web.identity import new_token

PATCHED = "from gevent import monkey; monkey.patch_all()\n"
PERSON, ADDRESS = 3, 10


def tight(folder, limit):
    """A server on which that limit is small, and all but never refills."""
    rates = f"limits.Rate(0.0001, {PERSON}), limits.Rate(0.0001, {ADDRESS})"
    return Server(folder, prelude=f"from webapp.web import limits; limits.{limit} = limits.Limit({rates})")


def cookie():
    return {"Cookie": f"soft17={new_token()}"}


def test_with_default_limits_a_school_drills_past_what_one_person_may_ask(own_server):
    learners = [Learner(own_server) for _ in range(150)]
    with ThreadPoolExecutor(30) as pool:
        answers = list(pool.map(Learner.question, learners * 12))
    assert [answer for answer in answers if "error" in answer] == []


@pytest.mark.parametrize(
    ("limit", "call", "success"),
    [
        ("API_CALLS", ("POST", "/api/page/drills/total/question", "{}"), 200),
        ("API_CALLS", ("POST", "/api/v1/hand", '{"cards": "AS 6H"}'), 200),
        ("NEW_TABLES", ("GET", "/play"), 303),
        ("NEW_TABLES", ("POST", "/api/page/challenge/start", '{"level": 1}'), 200),
        ("NEW_ROOMS", ("POST", "/api/page/rooms", "{}"), 200),
        ("WRONG_CODES", ("POST", "/api/page/join", '{"code": "AAAAAA", "name": "Al"}'), 404),
    ],
)
def test_a_flood_spends_only_its_own_share_and_made_up_cookies_meet_the_guard(tmp_path, limit, call, success):
    flooder = cookie()
    with tight(tmp_path, limit) as server:
        flood = [server.request(*call, **flooder) for _ in range(2 * ADDRESS)]
        others = [server.request(*call, **cookie()).status for _ in range(ADDRESS)]
    assert [each.status for each in flood] == [success] * PERSON + [429] * (2 * ADDRESS - PERSON)
    assert int(flood[-1].headers["Retry-After"]) > 0
    assert others == [success] * (ADDRESS - PERSON) + [429] * PERSON


def test_an_addresss_programs_share_one_limit_which_keeps_no_newcomer_out(tmp_path):
    with tight(tmp_path, "NEW_TABLES") as server:
        tokens = ({"Authorization": f"Bearer {new_token()}"} for _ in range(PERSON + 1))
        programs = [server.request("POST", "/api/v1/tables", **token) for token in tokens]
        newcomers = [server.request("GET", "/play").status for _ in range(PERSON + 1)]
    assert [response.status for response in programs] == [200] * PERSON + [429]
    assert json.loads(programs[-1].text)["error"]["code"] == "rate_limited"
    assert int(programs[-1].headers["Retry-After"]) > 0
    assert newcomers == [303] * PERSON + [429]


def test_the_console_opens_when_the_whole_address_is_refused(tmp_path):
    teacher = cookie()
    with tight(tmp_path, "API_CALLS") as server:
        console = json.loads(server.request("POST", "/api/page/rooms", "{}", **teacher).text)["page"]
        assert [server.request("GET", "/lab", **cookie()).status for _ in range(ADDRESS)][-1] == 429
        assert server.request("GET", console, **teacher).status == 200


@pytest.mark.parametrize(
    "stuck",
    [
        "lanes.students.turnstile.acquire()",
        "lanes.students.odds._for_hands._turn.acquire(); lobby._odds._for_hands._turn.acquire()",
        "server._turns._any.acquire()",
    ],
    ids=["calls", "odds", "requests"],
)
def test_a_teacher_works_on_while_the_students_queue_stands_still(tmp_path, stuck):
    prelude = PATCHED + (
        "from webapp.web import services\nfrom webapp.web.pages import waiting\n"
        "from webapp.web.transport import http_server\n"
        "real = http_server.HttpServer.start\n"
        "def start(self):\n    global server; server = self; real(self)\n"
        "http_server.HttpServer.start = start\n"
        "@waiting.blueprint.get('/jam')\n"
        "def jam():\n    lanes, lobby = services.services().lanes, services.services().lobby\n"
        f"    {stuck}\n    return ''\n"
    )
    with ThreadPoolExecutor(1) as pool, Server(tmp_path, prelude=prelude) as server:
        room = Classroom(server)
        room.fetch("report")
        assert server.request("GET", "/jam").status == 200
        hand = "POST", "/api/v1/odds", '{"player": "8S 8H", "up": "6D"}'
        student = pool.submit(server.request, *hand, **cookie())
        assert server.request(*hand, **room.key).status == 200
        assert room.teacher.start("questions", kind="play")["question"]
        assert not student.done()


@pytest.mark.parametrize("own_server", [{"warm": True}], ids=["warm"], indirect=True)
def test_the_workers_start_with_the_server_and_a_first_lesson_starts_no_more(own_server):
    def workers():
        return {child.pid for child in psutil.Process(own_server.process.pid).children()}

    eventually(workers)
    own_server.wait_until_warm()
    started = workers()
    assert Classroom(own_server).teacher.start("questions", kind="play")["question"]
    assert Learner(own_server, "strategy").question()["question"]
    assert heard(own_server.sit(coach=True).play("bet"), "outlook")
    assert workers() <= started
