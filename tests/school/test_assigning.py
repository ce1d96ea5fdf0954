"""A teacher starts a class, and gives it assignments."""

import json
import re
from datetime import UTC, date, datetime

import pytest

from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import Server
from webapp.school import assignments
from webapp.school.assignments import give, new_id, sources_of
from webapp.school.due_dates import day_in, read_due
from webapp.school.standing import standing_of
from webapp.school.tasks import TASK, ShoeTask
from webapp.store.school.assignments import AssignmentStore
from webapp.store.school.classes import ClassStore
from webapp.store.school.tries import Attempt
from webapp.text import InputError

SHOE = ShoeTask("any", 1)


class Teacher(Browser):
    def __init__(self, server):
        super().__init__(server)
        self.home = self.call("/api/page/classes", name=" 9b\tmaths ", zone="Europe/Rome")["page"]
        self.id, self.calls = self.home.split("/")[-1], f"/api/page{self.home}/assignments"

    def given(self):
        """Each assignment as the gradebook knows it, with its task."""
        with database_of(self.server) as database:
            store, group = AssignmentStore(database), ClassStore(database).find(self.id)
            return [(each, TASK.decode(store.document(each.id))) for each in sources_of(store, group)]


@pytest.fixture
def teacher(server):
    return Teacher(server)


@pytest.mark.parametrize(
    ("day", "zone", "first_late_moment"),
    [
        ("2027-01-15", "Europe/Berlin", "2027-01-15T23:00"),
        # The days on which the clocks change have 23 and 25 hours.
        ("2027-03-28", "Europe/Berlin", "2027-03-28T22:00"),
        ("2027-10-31", "Europe/Berlin", "2027-10-31T23:00"),
        (" 2027-01-15 ", "America/Los_Angeles", "2027-01-16T08:00"),
        ("2027-01-15", "Asia/Calcutta", "2027-01-15T18:30"),
        # The next day has no midnight there.
        ("2026-09-05", "America/Santiago", "2026-09-06T04:00"),
    ],
)
def test_work_is_due_by_the_end_of_the_teachers_day(day, zone, first_late_moment):
    due_at = read_due(day, zone)
    assert due_at == datetime.fromisoformat(first_late_moment).replace(tzinfo=UTC).timestamp()
    assert day_in(zone, due_at - 1) == date.fromisoformat(day.strip()) < day_in(zone, due_at)


def test_a_program_starts_a_class_and_its_link_opens_it_in_a_browser(server):
    status, started = server.post("classes", name="Year 9")
    assert (status, sorted(started)) == (200, ["code", "grades_csv_url", "join_url", "teacher_url", "token"])
    home, browser = started["teacher_url"].partition("?")[0], Browser(server)
    assert "Year 9" in server.request("GET", home, Authorization=f"Bearer {started['token']}").text
    browser.get(f"{home}?key=wrong")
    assert browser.get(home).status == 403
    assert browser.get(started["teacher_url"]).headers["Location"] == home
    assert started["code"] in browser.get(home).text
    assert "Year 9" in browser.get("/class").text


@pytest.mark.parametrize("body", [{}, {"name": " \u200b"}, {"name": "x" * 61}, {"name": 9}])
def test_a_class_needs_a_name(server, body):
    status, reply = server.post("classes", **body)
    assert status == 400
    assert "name" in reply["error"]["message"]


def test_a_request_that_comes_twice_starts_one_class_and_gives_one_assignment(teacher):
    assert teacher.call("/api/page/classes", name="9b maths")["page"] == teacher.home
    [key] = re.findall(r'name="key" value="(\w+)"', teacher.get(f"{teacher.home}/assign").text)
    assert len({teacher.call(teacher.calls, kind="shoe", key=key)["page"] for _ in range(2)}) == 1
    assert len(teacher.given()) == 1


def test_each_kind_is_given_as_it_was_chosen(teacher):
    teacher.call(teacher.calls, kind="lesson", lesson="learn/counting", due="2027-01-15", zone="Asia/Tokyo")
    teacher.call(teacher.calls, kind="drill", drill="strategy", hands="soft", rules="two-decks", goal=" 15 ")
    teacher.call(teacher.calls, kind="shoe", level="3")
    teacher.call(teacher.calls, kind="shoe", level="3")
    (lesson, _), (drill, drilled), (_, shoe), (_, other_shoe) = teacher.given()
    assert (lesson.kind, lesson.due_on, lesson.zone) == ("lesson", date(2027, 1, 15), "Asia/Tokyo")
    assert (drilled.goal, drilled.setup.options.hands, drilled.setup.rules.decks) == (15, "soft", 2)
    assert re.fullmatch(r".*, Soft.*: 15 right answers", str(drill.title))
    assert (shoe.level, drill.due_at) == (3, None)
    assert shoe.shoe != other_shoe.shoe


def test_index_plays_are_given_for_any_game_and_system(teacher):
    teacher.call(teacher.calls, kind="drill", drill="index-plays", rules="two-decks", system="zen", goal="5")
    ((given, task),) = teacher.given()
    assert str(given.title) == "Index plays, Zen, Two-deck game: 5 right answers"
    assert task.setup.rules.decks == 2


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        *(({"drill": "total", "goal": goal}, "bad_goal") for goal in ("", "0", "201", "2,5", "many")),
        ({"drill": "true-count", "system": "ko", "goal": "5"}, "bad_drill"),
        ({"drill": "juggling", "goal": "5"}, "unknown_drill"),
        ({"kind": "lesson", "lesson": "0" * 20}, "no_such_lesson"),
        ({"kind": "shoe", "due": "1/2/2027", "zone": "UTC"}, "bad_date"),
        ({"kind": "shoe", "due": "0027-01-02", "zone": "UTC"}, "bad_date"),
        ({"kind": "shoe", "due": "2027-01-02", "zone": "../UTC"}, "bad_zone"),
    ],
)
def test_what_cannot_be_done_is_not_given(teacher, fields, code):
    assert teacher.post(teacher.calls, **{"kind": "drill"} | fields)[1]["error"]["code"] == code
    assert not teacher.given()


def test_only_ones_own_lesson_is_given_and_it_outlives_its_original(server, teacher):
    key = teacher.call("/api/page/lessons", copy_of="counting")["page"].split("/")[-1]
    other = Teacher(server)
    assert other.post(other.calls, kind="lesson", lesson=key)[0] == 404
    teacher.call(teacher.calls, kind="lesson", lesson=key)
    before = teacher.given()
    teacher.call(f"/api/page/lessons/{key}/delete")
    assert teacher.given() == before


def test_a_due_date_moves_and_an_assignment_is_taken_back_only_within_its_class(server, teacher):
    teacher.call(teacher.calls, kind="shoe", due="2027-01-15", zone="Europe/Rome")
    [(given, _)], other = teacher.given(), Teacher(server)
    assert other.post(f"{other.calls}/{given.id}/due")[0] == 404
    other.call(f"{other.calls}/{given.id}/delete")
    for typed, day in ("2027-02-01", date(2027, 2, 1)), ("", None):
        teacher.call(f"{teacher.calls}/{given.id}/due", due=typed, zone="Europe/Rome")
        assert teacher.given()[0][0].due_on == day
    for _double_click in range(2):
        teacher.call(f"{teacher.calls}/{given.id}/delete")
    assert not teacher.given()


def test_the_first_page_counts_finished_first_tries_and_taking_back_erases_them(store):
    group = StoredClass(store.database)
    (ann, ben, _cy), given, kept = group.add("Ann", "Ben", "Cy"), group.give(SHOE), group.give(SHOE)
    for member, assignment, is_finished in (ann, given, 1), (ann, given, 1), (ben, given, 0), (ben, kept, 0):
        group.hand_in(member, assignment, [Attempt("q", "a", "right")], is_finished)
    standing = standing_of(store.database, group.record)
    assert standing.students == 3
    assert [(source.id, done) for source, done in standing.assignments] == [(kept.id, 0), (given.id, 1)]
    AssignmentStore(store.database).delete(given)
    assert [each.source for each in group.scored()] == [kept.id]


def test_a_class_takes_only_so_many_assignments(store, monkeypatch):
    monkeypatch.setattr(assignments, "MOST_ASSIGNMENTS", 1)
    group, key = StoredClass(store.database), new_id()
    assert len({give(AssignmentStore(store.database), group.record, SHOE, key=key) for _ in range(2)}) == 1
    with pytest.raises(InputError, match="at most"):
        group.give(SHOE)


def test_the_form_says_where_it_works_before_anything_is_assigned(teacher, tmp_path):
    form = f"{teacher.home}/assign"
    assert re.search(r"(?s)In class only.*soft17 serve --lan.*>Assign<", teacher.get(form).text)
    with Server(tmp_path, "--public-url", "https://cards.example.org") as school:
        started = json.loads(school.request("POST", "/api/v1/classes", '{"name": "9b"}').text)
        form = started["teacher_url"].partition("?")[0] + "/assign"
        page = school.request("GET", form, Authorization=f"Bearer {started['token']}").text
    assert re.search(r"(?s)Homework works here.*https://cards.example.org.*>Assign<", page)
    assert "In class only" not in page


def test_a_rooms_name_heads_its_column_and_is_not_shown_to_students(server, teacher):
    console = teacher.call(f"/api/page{teacher.home}/rooms", plan="counting")["page"]
    teacher.call(f"/api/page/rooms/{console.split('/')[-1]}/name", name="The noisy half")
    with database_of(server) as database:
        code = ClassStore(database).find(teacher.id).code
    (student := Browser(server)).call("/api/page/join", code=code, name="Ann")
    assert "The noisy half" in teacher.get(f"{teacher.home}/grades").text
    own_page = student.get("/work").text
    assert ("Why counting works" in own_page, "The noisy half" in own_page) == (True, False)
