"""A rehearsal and a preview on a real server."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.authors import Author, lesson_file
from tests.support.classes import Person

WORDS = "43% of <b>hands</b> {0} %(x)s"
QUESTION = f"""notes = ["{WORDS}"]
[[step]]
id = "mine"
type = "choice"
prompt = "{WORDS}"
choices = ["Yes", "No"]
right = 1
"""


class Rehearser(Person):
    """`room` is the projector's view."""

    def __init__(self, author, key, step=""):
        super().__init__(author.server, f"/api/page/lessons/{key}/try/socket?step={step}", **author.cookie)

    def receive(self):
        projectors = self.room
        if (message := super().receive())["type"] == "room" and not message["front"]:
            self.room = projectors
        return message

    def next(self):
        assert self.send("next", cue=self.room["front"]["next"]["cue"])["type"] == "done"
        return self


def every_row(server):
    with closing(sqlite3.connect(server.db)) as database:
        return list(database.iterdump())


def test_a_whole_rehearsal_and_a_preview_leave_the_database_as_it_was(own_server):
    author = Author(own_server)
    key = author.upload(lesson_file(WORDS, QUESTION))
    before = every_row(own_server)
    assert author.get(f"/lessons/{key}/try").status == 200
    status, shown = author.send(f"lessons/{key}/preview", json.dumps({"step": "mine"}))
    assert (status, shown["moments"][0]["phone"]["question"]["prompt"]) == (200, WORDS)
    teacher = Rehearser(author, key).next().next()
    assert teacher.heard[0]["steps"][0]["notes"] == [WORDS]
    assert teacher.send("answer", phone=True, question=1, answer="2")["label"] == "No"
    assert sum(bar["votes"] for bar in teacher.next().room["question"]["results"]["bars"]) == 13
    assert teacher.next().room["phase"] == "ended"
    report = teacher.send("report")["page"]
    assert "Robot 12" in report
    assert "43% of &lt;b&gt;hands&lt;/b&gt; {0} %(x)s" in report
    assert every_row(own_server) == before


def test_a_rehearsal_begins_at_the_step_that_is_named_and_can_begin_again(server):
    teacher = Rehearser(Author(server), "learn-soft-and-hard", "before")
    assert teacher.room["plan"]["place"] == 1
    teacher.send("begin", at="a-step-that-has-gone", phoneless=True)
    assert (teacher.room["phase"], teacher.room["switches"]["phoneless"]) == ("waiting", True)
    for bad in [
        {"action": "answer"},
        {"action": "next", "phone": True, "cue": 0},
        {"action": "begin", "at": 1},
    ]:
        assert teacher.send(**bad)["code"] == "bad_message"


def test_a_draft_with_faults_is_told_what_is_missing(server):
    author = Author(server)
    path = f"/api/page/lessons/{author.make('lessons')}/try/socket"
    with closing(server.open_socket(path, author.cookie)) as line:
        halted = json.loads(line.recv())
        assert halted["faults"] == ["Give the lesson a title.", "A lesson needs at least one step."]
        line.send(json.dumps({"id": "1", "action": "next", "cue": 0}))
        assert json.loads(line.recv())["code"] == "no_rehearsal"


def test_a_fifth_rehearsal_sets_the_first_aside_until_it_is_asked_for_again(server):
    author = Author(server)
    first, second, *_ = (Rehearser(author, "counting") for _ in range(5))
    assert "set aside" in first.wait_for(lambda message: message["type"] == "halted")["reason"]
    first.send("begin", at="cards-left")
    assert first.room["plan"]["place"] == 1
    assert second.send("report")["code"] == "no_rehearsal"


@pytest.mark.parametrize(
    ("path", "framing"),
    [
        ("/class", "frame-ancestors 'none'"),
        ("/lessons/counting", "frame-src 'self'; frame-ancestors 'none'"),
        ("/lessons/counting/try", "frame-src 'self'; frame-ancestors 'none'"),
        ("/frames/preview/phone", "frame-ancestors 'self'"),
        ("/frames/rehearsal/projector", "frame-ancestors 'self'"),
    ],
)
def test_only_the_frames_may_be_framed_and_only_their_holders_may_frame(server, path, framing):
    policy = Author(server).get(path).headers["Content-Security-Policy"]
    assert policy[policy.index("frame-") :] == framing
