"""One class through two real servers on one real PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.support.classes import Student
from tests.support.drills import total_of
from tests.support.postgresql import sql
from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import eventually
from webapp.drills.setup import DrillSetup
from webapp.school.tasks import DrillTask

WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
LEFT_BEHIND = """
SELECT owner FROM progress WHERE owner NOT IN (SELECT id FROM tries)
UNION SELECT id FROM tries WHERE source NOT IN (SELECT id FROM assignments UNION SELECT id FROM rooms)
UNION SELECT member_id FROM students WHERE member_id NOT IN (SELECT id FROM members)
"""


class Term:
    """The teacher is on the first server. Ada is on both, with a drill."""

    def __init__(self, servers, database):
        self.db, self.group = servers[0].db, StoredClass(database)
        self.ada, self.twin = self.group.add("Ada", "Ada L")
        self.assignment = self.group.give(DrillTask("total", DrillSetup(), 20))
        self.devices = [Browser(server, self.group.sign_in(self.ada)) for server in servers]
        self.teacher = Browser(servers[0], self.group.token)
        room_id = self.teach("rooms")["page"].split("/")[-1]
        [(self.room_code,)] = sql(self.db, f"SELECT code FROM rooms WHERE id = '{room_id}'")

    def teach(self, path, **body):
        return self.teacher.call(f"/api/page/classes/{self.group.id}/{path}", **body)

    def begin(self, device):
        """The start of its calls' addresses."""
        wish = {"member": self.ada.id, "assignment": self.assignment.id}
        return "/api/page" + device.call("/api/page/work/begin", **wish)["page"]

    def enter_room(self):
        return self.devices[1].post("/api/page/work/room", member=self.ada.id, code=self.room_code)

    def collide(self, *calls):
        """Each goes as far as it can while Ada's try is locked, and then all go on. Gives their replies."""
        with ThreadPoolExecutor(len(calls)) as pool, psycopg.connect(self.db) as holder:
            holder.execute("SELECT 1 FROM tries WHERE member_id = %s FOR UPDATE", [self.ada.id])
            sent = []
            for call in calls:
                sent.append(pool.submit(call))
                eventually(
                    lambda: len(sql(self.db, WAITING)) + sum(each.done() for each in sent) >= len(sent)
                )
        return [each.result() for each in sent]


@pytest.fixture
def term(servers, postgresql):
    # A commit that loses a deadlock is tried again, so only PostgreSQL's log tells.
    deadlocks = postgresql.output.count("deadlock detected")
    with database_of(servers[0]) as database:
        yield Term(servers, database)
    assert postgresql.output.count("deadlock detected") == deadlocks
    assert sql(servers[0].db, LEFT_BEHIND) == []


def test_answers_through_both_at_once_make_one_try_and_one_attempt_each(term):
    with ThreadPoolExecutor(2) as pool:
        [drill] = set(pool.map(term.begin, term.devices))
        given = []
        for _ in range(5):
            [asked, same] = pool.map(lambda device: device.call(f"{drill}/question"), term.devices)
            assert asked["id"] == same["id"]
            calls = [
                partial(device.call, f"{drill}/answer", id=asked["id"], answer=answer)
                for device, answer in zip(term.devices, (total_of(asked), "hard 2"), strict=True)
            ]
            first, second = term.collide(*(calls[::-1] if len(given) % 2 else calls))
            assert first == second
            given.append(first["marking"]["answer"])
    [only] = term.group.scored()
    assert (only.right, only.answered) == (3, 5)
    stored = sql(term.db, f"SELECT answer FROM attempts WHERE try_id = '{only.id}' ORDER BY number")
    assert [answer for (answer,) in stored] == given


def test_a_code_renewed_on_one_closes_the_rooms_socket_on_the_other(term):
    term.enter_room()
    device = term.devices[1]
    student = Student(device.server, f"/api/page/room/{term.room_code}/socket", Cookie=device.cookie)
    term.teach(f"students/{term.ada.id}/renew")
    student.wait_for(lambda message: message["type"] == "gone")
    with pytest.raises(ConnectionError):
        student.receive()
    assert term.enter_room()[0] == 403


@pytest.mark.parametrize("is_answer_first", [False, True])
@pytest.mark.parametrize("change", ["merge", "remove", "take back"])
def test_an_answer_that_meets_a_change_is_kept_or_erased_whole(term, change, is_answer_first):
    device = term.devices[1]
    drill = term.begin(device)
    asked = device.call(f"{drill}/question")
    answer = partial(device.post, f"{drill}/answer", id=asked["id"], answer=total_of(asked))
    press = {
        "merge": partial(term.teach, f"students/{term.twin.id}/merge", other=term.ada.id),
        "remove": partial(term.teach, f"students/{term.ada.id}/remove"),
        "take back": partial(term.teach, f"assignments/{term.assignment.id}/delete"),
    }[change]
    status, reply = term.collide(answer, press)[0] if is_answer_first else term.collide(press, answer)[1]
    assert (status, "marking" in reply) == (200, is_answer_first or change == "merge")
    kept = [(each.member_id, each.answered) for each in term.group.scored()]
    assert kept == ([(term.twin.id, 1)] if change == "merge" else [])


def test_a_first_question_that_meets_a_taking_back_is_refused_as_any_later_one(term):
    ask = partial(term.devices[1].post, f"{term.begin(term.devices[1])}/question")
    _, refusal = term.collide(partial(term.teach, f"assignments/{term.assignment.id}/delete"), ask)
    assert refusal == ask()
    assert refusal[0] == 403


def test_a_student_who_enters_a_room_during_their_merge_leaves_no_place_behind(term):
    term.begin(term.devices[1])
    merge = partial(term.teach, f"students/{term.twin.id}/merge", other=term.ada.id)
    _, (status, reply) = term.collide(merge, term.enter_room)
    assert (status, reply["error"]["code"]) == (400, "no_such_student")
