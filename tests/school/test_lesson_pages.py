"""An assigned lesson's page, its call and its end, on a real server."""

import html
import json
import re

import pytest

from tests.support.authors import Author, lesson_file
from tests.support.school.assigned import sign_out
from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import Server
from webapp.classroom.stored_lessons import LESSON
from webapp.lessons.catalogue import BUILT_IN
from webapp.lessons.files import read_file
from webapp.school.tasks import LessonTask, ShoeTask
from webapp.store.own_lessons.history import LessonHistory
from webapp.store.own_lessons.lessons import LessonStore
from webapp.store.school.assignments import AssignmentStore
from webapp.web.callers import owner_of

TWO_HANDS = lesson_file(
    more="""
notes = ["For the teacher alone"]
link = "/play?stack=AS"
link_label = "Try it"
[[step]]
id = "soft"
type = "hand"
title = "Soft one"
cards = "AS 7H"
up = "9D"
notes = ["For the teacher alone"]
[[step]]
id = "hard"
type = "hand"
title = "Hard one"
cards = "10S 6H"
up = "7D"
"""
)
MINE = read_file(TWO_HANDS.encode())


class Learner(Browser):
    def __init__(self, server, token, path):
        super().__init__(server, token)
        self.path = path

    def show(self):
        return self.call(f"/api/page{self.path}")

    def send(self, command, value):
        shown = self.show()
        seen = {"step": shown["step"], "revision": shown["revision"]}
        return self.call(f"/api/page{self.path}", command=command, value=value, **seen)

    def answer(self, **by_step):
        for step, move in by_step.items():
            self.send("go", step)
            self.send("move", move)
        return self

    def end(self):
        """Its words."""
        main = re.search("<main.*</main>", self.get(f"{self.path}/end").text, re.DOTALL)[0]
        return " ".join(html.unescape(re.sub("<.*?>", " ", main)).split())


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database)


def at_work(server, group, assignment, name="Ada"):
    (member,) = group.add(name)
    return member, Learner(
        server, group.sign_in(member), f"/work/{group.begin(member, assignment).id}/lesson"
    )


def test_it_is_carried_on_at_another_device_and_its_end_says_what_is_open_and_then_the_score(server, group):
    member, phone = at_work(server, group, assignment := group.give(LessonTask(MINE)))
    assert "2 steps are still open Soft one Hard one" in phone.end()
    phone.answer(hard="stand")
    assert phone.end().startswith("Not handed in yet Ada · 9b Aces")
    assert phone.end().endswith("1 step is still open Soft one")

    tablet = Learner(server, group.sign_in(member), phone.path)
    assert tablet.show() == phone.show()
    assert tablet.show()["screen"]["feedback"]["verdict"] == "mistake"
    assert tablet.answer(soft="hit").end().startswith("Handed in Ada · 9b Aces Your score 1/2")

    phone.send("go", "hard")
    phone.send("repeat", "")
    assert "Your score 1/2" in phone.answer(hard="hit").end()
    phone.path = f"/work/{group.begin(member, assignment).id}/lesson"
    assert phone.show()["done"] == []
    assert re.search("Your score 2/2 .* counts: 1/2", phone.answer(soft="hit", hard="hit").end())


def test_slides_alone_end_without_a_score_and_late_work_says_so(server, group):
    slides = read_file(lesson_file(more='[[step]]\nid = "bye"\ntitle = "Goodbye"').encode())
    _, learner = at_work(server, group, group.give(LessonTask(slides), due_at=1))
    assert learner.end().endswith("1 step is still open Goodbye")
    learner.send("go", "bye")
    assert learner.end().startswith("Handed in Ada · 9b Aces Done Late")


@pytest.mark.parametrize("lesson", [MINE, *BUILT_IN.values()], ids=["mine", *BUILT_IN])
def test_the_page_names_the_student_and_has_no_notes_and_no_start_again(server, group, lesson):
    _, learner = at_work(server, group, group.give(LessonTask(lesson)), "<i>Ada")
    page = learner.get(learner.path).text
    assert "&lt;i&gt;Ada</b>" in page
    assert 'class="button quiet restart"' not in page
    sent = html.unescape(page) + learner.end() + json.dumps(learner.show(), ensure_ascii=False)
    assert [note for step in lesson.steps for note in step.notes if str(note) in sent] == []


def test_editing_or_deleting_the_teachers_lesson_changes_nothing(server, group):
    teacher = Author(server, group.token)
    key = teacher.upload(TWO_HANDS)
    Browser(server, group.token).call(f"/api/page/classes/{group.id}/assignments", kind="lesson", lesson=key)
    (assignment,) = AssignmentStore(group.database).of_class(group.id)
    _, early = at_work(server, group, assignment)
    early.send("go", "soft")
    before = early.show()

    record = LessonStore(group.database).find(key, owner_of(group.token))
    edited = read_file(TWO_HANDS.replace("Aces", "Other").replace("AS 7H", "AS 9H").encode())
    LessonHistory(group.database).change(record, LESSON.encode(edited), False)
    assert teacher.download(key)["title"] == "Other"
    assert early.show() == before
    assert teacher.send(f"lessons/{key}/delete", "{}")[0] == 200
    assert teacher.get(f"/lessons/{key}").status == 404
    _, late = at_work(server, group, assignment, "Ben")
    late.send("go", "soft")
    assert late.show() == early.show() == before
    assert "Aces Your score 2/2" in late.answer(soft="hit", hard="hit").end()


def test_free_study_of_the_same_lesson_in_the_same_browser_is_apart(server, group):
    _, assigned = at_work(server, group, group.give(LessonTask(BUILT_IN["learn/soft-and-hard"])))
    free = Learner(server, assigned.token, "/learn/soft-and-hard").answer(**{"soft-18": "stand"})
    assert (assigned.show()["done"], group.scored()[0].answered) == ([], 0)
    assigned.answer(**{"free-card": "stand"})
    assert free.show()["done"] == ["soft-18"]
    free.send("restart", "")
    assert (assigned.show()["done"], group.scored()[0].answered) == (["free-card"], 1)


@pytest.mark.parametrize("why", ["signed out", "taken back", "a classmate", "the teacher", "not a lesson"])
def test_it_is_closed_to_all_but_its_student_while_it_is_set(server, group, why):
    member, learner = at_work(server, group, assignment := group.give(LessonTask(MINE)))
    shown = learner.send("go", "soft")
    match why:
        case "signed out":
            sign_out(group, learner.token)
        case "taken back":
            AssignmentStore(group.database).delete(assignment)
        case "a classmate":
            group.sign_in(*group.add("Ben"), learner.token)
        case "the teacher":
            learner = Learner(server, group.token, learner.path)
        case _:
            learner.path = f"/work/{group.begin(member, group.give(ShoeTask('x', 1))).id}/lesson"
    move = {"command": "move", "value": "hit", "step": "soft", "revision": shown["revision"]}
    status, reply = learner.post(f"/api/page{learner.path}", **move)
    assert (status, reply["error"]["code"]) == (403, "not_your_work")
    assert not any(each.answered for each in group.scored())
    for page in learner.get(learner.path), learner.get(f"{learner.path}/end"):
        assert page.status == 403
        assert '<a class="button primary" href="/work">' in page.text
        assert not re.search("Ada|Aces", page.text)


def test_it_works_with_lessons_only_and_links_to_no_table(tmp_path):
    with Server(tmp_path, "--lessons-only") as server, database_of(server) as database:
        group = StoredClass(database)
        _, learner = at_work(server, group, group.give(LessonTask(MINE)))
        assert learner.show()["link"] is None
        assert "Your score 2/2" in learner.answer(soft="hit", hard="hit").end()
        for path in learner.path, f"{learner.path}/end":
            assert not re.search('href="/(play|")', learner.get(path).text)
