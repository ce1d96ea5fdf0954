"""The gradebook's page, its spreadsheet and a student's page, against a count of their own."""

import csv
import html
import re
from contextlib import contextmanager
from itertools import compress

import gevent
import pytest
from sqlalchemy import Engine, event

from tests.support.histories import Browser, open_lobby
from tests.support.school.class_rooms import ClassTeaching
from tests.support.school.terms import DAY, FIRST_DAY, Term, moment
from webapp.classroom.activities.quick_questions import Questions
from webapp.classroom.room import requests
from webapp.lessons.catalogue import PLANS
from webapp.lessons.library import Library
from webapp.questions.misconceptions import BY_KEY
from webapp.school.due_dates import read_due
from webapp.school.tasks import LessonTask
from webapp.store.own_lessons.lessons import LessonStore
from webapp.text import Words

RIGHT, WRONG = ("right", None, "scored"), ("mistake", "two-elevens", "scored")


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def parts(tag, markup):
    return re.findall(rf"(?s)<{tag}\b[^>]*>(.*?)</{tag}>", markup)


class Teacher(Browser):
    def __init__(self, lobby, seed=1, **about):
        self.term = Term(lobby.store.database, seed, **about)
        super().__init__(lobby, self.term.token)
        self.home = f"/classes/{self.term.id}"

    def get(self, path):
        response = self.client.get(f"{self.home}/{path}")
        assert response.status_code == 200, response.text
        return response.text

    def table(self):
        """Without the headings, and with the oldest column first."""
        rows = [
            list(map(words, parts("t[hd]", row)))
            for row in parts("tr", parts("table", self.get("grades"))[0])
        ]
        return {name: cells[::-1] for name, *cells in rows[1:]}

    def sheet(self, language="en", delimiter=","):
        content = self.get(f"grades.csv?lang={language}")
        assert content.startswith("\ufeff")
        return list(csv.reader(content[1:].splitlines(), delimiter=delimiter))

    def review(self, language="en"):
        return self.client.post(f"/api/page{self.home}/review?lang={language}", json={})


@pytest.fixture
def lobby(tmp_path):
    with open_lobby(tmp_path / "soft17.db") as opened:
        yield opened


@pytest.fixture
def teacher(lobby):
    return Teacher(lobby)


def tries_at(term, member, source):
    return [each for each in term.tries if (each.member_id, each.source) == (member.id, source)]


def counted(term, member, source):
    """Right, answered and the status of the first try, and the scores of all."""
    own = tries_at(term, member, source)
    marks = [[verdict for verdict, _, role in term.tries[each] if role == "scored"] for each in own]
    scores = [(len(given) - given.count("mistake"), len(given)) for given in marks]
    if source in term.rooms:
        status = "present" if own else "absent"
    elif own and own[0].finished_at:
        status = "late" if term.due[source] and own[0].finished_at >= term.due[source] else "finished"
    else:
        status = ("begun" if own else "not-begun") + (" overdue" if term.due[source] else "")
    return *(scores[0] if own else (0, 0)), status, scores


def marks_in(text):
    return re.findall(r"\b(?:Begun(?! on)|Late|Overdue|Absent)\b", text)


def scores_in(text):
    return [(int(right), int(answered)) for right, answered in re.findall(r"(\d+)/(\d+)", text)]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_page_and_the_spreadsheet_agree_with_a_count(location, seed):
    with open_lobby(location) as lobby:
        Term(lobby.store.database, "another class").fill(3, 5)
        teacher = Teacher(lobby, seed)
        term = teacher.term.fill(12, 10, questions=8)
        table, sheet = teacher.table(), {name: cells for name, *cells in teacher.sheet()[1:]}
        assert (
            [*table]
            == [*sheet, "Whole class"]
            == [*sorted(each.name for each in term.members), "Whole class"]
        )
        statuses = set()
        for member in term.members:
            listed = parts("li", parts("ul", teacher.get(f"students/{member.id}").partition("<main")[2])[0])[
                ::-1
            ]
            their_own = Browser(lobby, term.sign_in(member)).client.get("/work").text
            for at, source in enumerate(term.sources):
                right, answered, status, scores = counted(term, member, source)
                statuses.add(status)
                later, cell = len(scores[1:]), table[member.name][at]
                written = [str(right), str(answered)] if answered else ["", ""]
                assert sheet[member.name][4 * at : 4 * at + 4] == [*written, status, str(later or "")]
                assert scores_in(cell) == ([(right, answered)] if answered else [])
                assert re.findall(r"\+(\d) tr", cell) == ([str(later)] if later else [])
                assert scores_in(words(listed[at])) == [score for score in scores if score[1]]
                marks = marks_in(status.title().replace("Not-Begun", ""))
                assert marks_in(cell) == marks_in(words(listed[at])) == marks
                # A student sees a score once its try is finished, and no room that they missed.
                keys = "|".join([f"source-{source}", *(each.id for each in tries_at(term, member, source))])
                seen = words("".join(row for row in parts("li", their_own) if re.search(keys, row)))
                handed_in = [each.finished_at for each in tries_at(term, member, source)]
                assert scores_in(seen) == [score for score in compress(scores, handed_in) if score[1]]
                assert marks_in(seen) == [mark for mark in marks if mark != "Absent"]
        assert statuses >= {"finished", "late", "not-begun overdue", "present", "absent"}
        for source, line in zip(term.sources, table["Whole class"], strict=True):
            right, answered, states, _ = zip(
                *(counted(term, each, source) for each in term.members), strict=True
            )
            finished = sum(state in ("finished", "late", "present") for state in states)
            label = "Present" if source in term.rooms else "Handed in"
            assert line == f"{sum(right) / sum(answered):.0%} {label}: {finished}"


@pytest.mark.parametrize(
    ("day", "last_second"),
    [
        ("2026-01-15", "2026-01-15T22:59:59"),
        # The clocks change on these days.
        ("2026-03-29", "2026-03-29T21:59:59"),
        ("2026-10-25", "2026-10-25T22:59:59"),
    ],
)
def test_work_is_on_time_until_midnight_in_the_class_s_zone(teacher, day, last_second):
    term = teacher.term
    al, bo, _cy = term.enrol("Al", "Bo", "Cy")
    source = term.set(due_at=read_due(day, "Europe/Berlin"))
    term.work(al, source, [RIGHT], moment(last_second))
    term.work(al, source, [WRONG], moment(last_second) + DAY, number=2)
    term.work(bo, source, [RIGHT], moment(last_second) + 1)
    assert [*teacher.table().values()][:3] == [["1/1 +1 try"], ["1/1 Late"], ["Overdue"]]
    assert [row[3] for row in teacher.sheet()[1:]] == ["finished", "late", "not-begun overdue"]
    date = int(day[-2:])
    assert re.search(
        rf"Due \w+ {date}, 2026 1/1 Handed in on \w+ {date}, 2026, 11:59 PM", own_page(teacher, al)
    )
    assert re.search(rf"Late Handed in on \w+ {date + 1}, 2026, 12:00 AM", own_page(teacher, bo))


def own_page(teacher, member):
    return words(teacher.get(f"students/{member.id}"))


def test_only_a_student_who_could_have_come_is_absent(teacher):
    term = teacher.term
    al, _bo = term.enrol("Al", "Bo")
    room = term.hold_room(FIRST_DAY)
    term.enrol("Cy", at=FIRST_DAY + DAY)
    term.work(al, room, [], FIRST_DAY + 2 * DAY)
    [di] = term.enrol("Di", at=FIRST_DAY + 3 * DAY)
    term.hold_room(FIRST_DAY + 4 * DAY)
    nothing = "– No result"
    assert [*teacher.table().values()][:4] == [
        [cell, nothing] for cell in ("Present", "Absent", "Absent", nothing)
    ]
    assert [row[3::4] for row in teacher.sheet()[1:]] == [
        [cell, ""] for cell in ("present", "absent", "absent", "")
    ]
    assert "Absent" not in own_page(teacher, di)
    assert f'href="/class/{room}/report"' in teacher.get("grades")


def test_a_room_is_read_up_to_its_last_reveal(lobby):
    lesson = ClassTeaching(lobby.store.database)
    lesson.do(requests.Start, Questions("soft-or-hard", hands=("AS 6H 10D",)))
    lesson.answer("Ada", "hard")
    lesson.answer("Bo", "soft")
    lesson.do(requests.Next)
    page = words(Browser(lobby, lesson.group.token).client.get(f"/classes/{lesson.group.id}/grades").text)
    assert "Ada 1/1 Bo 0/1 Cy Absent Whole class 50% Present: 2" in page
    assert "“A soft hand stays soft”" in page


def titled(title):
    lesson = PLANS["counting"]
    return LessonTask(type(lesson)(Words(title), lesson.summary, lesson.steps))


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("de", ";")])
def test_people_s_words_stay_words_in_the_spreadsheet(lobby, language, delimiter):
    teacher = Teacher(lobby, name='9b/ü "x"')
    teacher.term.enrol("7/10", "=1+1", "Ng, Al;@x")
    for title in "=SUM(A1)", "3/4", '50% "sure", or <b>', "3/4":
        teacher.term.set(titled(title))
    heading, *rows = teacher.sheet(language, delimiter)
    assert heading[:5] == [
        "name",
        *(f"'=SUM(A1) (2025-09-08): {name}" for name in ("right", "answered", "status", "later_tries")),
    ]
    assert heading[5::4] == [
        "'3/4 (2025-09-08): right",
        '50% "sure", or <b> (2025-09-08): right',
        "'3/4 (2025-09-08 #2): right",
    ]
    assert {row[0] for row in rows} == {"'7/10", "'=1+1", "Ng, Al;'@x"}
    assert "or <b>" not in teacher.get("grades")
    headers = teacher.client.get(f"{teacher.home}/grades.csv").headers
    assert "filename=soft17-9b-u-x-grades.csv" in headers["Content-Disposition"]
    assert headers["Cache-Control"] == "no-store"


def test_a_program_s_token_opens_its_empty_spreadsheet(lobby):
    client = Browser(lobby).client
    started = client.post("/api/v1/classes", json={"name": "9b"}).json
    response = client.get(started["grades_csv_url"], headers={"Authorization": f"Bearer {started['token']}"})
    assert (response.mimetype, response.text) == ("text/csv", "\ufeffname\r\n")


def test_an_empty_gradebook_leads_to_the_next_step(teacher):
    assert "Add students" in teacher.get("grades")
    [al] = teacher.term.enrol("Al")
    assert "New assignment" in teacher.get("grades")
    assert "None so far" in own_page(teacher, al)
    teacher.term.set()
    assert "five-minute" not in teacher.get("grades")
    assert teacher.review().status_code == 400


def test_a_try_s_answers_are_listed_in_order(teacher):
    term = teacher.term
    [al], source = term.enrol("Al"), term.set()
    term.work(al, source, [("close", None, "check"), WRONG, ("right", None, "again"), RIGHT])
    [path] = re.findall(r'(students/\w+/tries/\w+)"', teacher.get(f"students/{al.id}"))
    page = teacher.get(path).partition("<main")[2]
    assert "Try 1: 1/2" in words(page)
    assert list(map(words, parts("li", page))) == [
        "1. Name the total A check, not part of the score Right",
        "2. Name the total “Two aces can both count 11” Wrong",
        "3. Name the total Answered again, not part of the score Right",
        "4. Name the total Right",
    ]


def test_nobody_else_reads_the_gradebook(lobby, teacher):
    other = Teacher(lobby, 2)
    ours, theirs = (next(iter(each.term.fill(3, 1).tries)) for each in (teacher, other))
    paths = [
        "grades",
        "grades.csv",
        f"students/{ours.member_id}",
        f"students/{ours.member_id}/tries/{ours.id}",
    ]
    student = Browser(lobby, teacher.term.sign_in(teacher.term.members[0]))
    for stranger in other, student, Browser(lobby):
        assert {stranger.client.get(f"{teacher.home}/{path}").status_code for path in paths} == {403}
        assert stranger.client.post(f"/api/page{teacher.home}/review", json={}).status_code == 403
    for path in (
        theirs.member_id,
        f"{theirs.member_id}/tries/{theirs.id}",
        f"{ours.member_id}/tries/{theirs.id}",
    ):
        assert teacher.client.get(f"{teacher.home}/students/{path}").status_code == 404


def test_a_student_s_page_has_only_their_own_misconceptions(teacher):
    term = teacher.term
    (al, bo), source = term.enrol("Al", "Bo"), term.set()
    term.work(al, source, [WRONG, WRONG, RIGHT, RIGHT])
    term.work(bo, source, [WRONG, ("mistake", "low-is-soft", "check"), RIGHT, RIGHT])
    assert "2 students · 3 wrong answers Share of all answers: Two aces can both count 11 38% Sep 8" in words(
        teacher.get("grades")
    )
    assert "2 wrong answers Share of all answers: Two aces can both count 11 50% Sep 8" in own_page(
        teacher, al
    )
    assert "A low hand" not in own_page(teacher, al)


def test_presses_make_one_review_until_the_commonest_change(lobby, teacher):
    term, library = teacher.term, Library(LessonStore(lobby.store.database), teacher.owner)
    (al, bo), source = term.enrol("Al", "Bo"), term.set()
    term.work(al, source, [WRONG])
    presses = gevent.joinall([gevent.spawn(teacher.review) for _ in range(2)], raise_error=True)
    [entry] = library.own()
    assert {press.value.json["page"] for press in presses} == {f"{teacher.home}/assign?lesson={entry.key}"}
    assert "Review for 9b, " in teacher.get(f"assign?lesson={entry.key}")

    term.work(bo, source, [("mistake", "low-is-soft", "scored")] * 2)
    key = teacher.review().json["page"].partition("=")[2]
    assert teacher.review().json["page"].endswith(key)
    assert len(library.own()) == 2
    corrections = [str(BY_KEY[each].correction) for each in ("low-is-soft", "two-elevens")]
    assert list(map(str, library.ready(key).steps[-1].points)) == corrections
    german = library.ready(teacher.review("de").json["page"].partition("=")[2])
    assert not set(map(str, german.steps[-1].points)) & set(corrections)


@contextmanager
def queries():
    made = []

    def note(_connection, _cursor, statement, values, *_rest):
        made.append((statement, values))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield made
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def test_the_number_of_queries_does_not_grow_with_the_class(location):
    with open_lobby(location) as lobby:
        counts = []
        for students, columns in (2, 5), (40, 60):
            teacher = Teacher(lobby, students)
            member = teacher.term.fill(students, columns, questions=2).members[0]
            # A first request also finds out that it comes from a teacher.
            teacher.get("grades.csv")
            for path in "grades", "grades.csv", f"students/{member.id}":
                with queries() as made:
                    teacher.get(path)
                counts.append(len(made))
        assert counts[:3] == counts[3:]
        assert 0 < min(counts) <= max(counts) < 30


def test_sqlite_scans_no_table(lobby, teacher):
    member = teacher.term.fill(8, 5).members[0]
    with queries() as made:
        teacher.get("grades")
        teacher.get(f"students/{member.id}")
    with lobby.store.database._reader.engine.connect() as connection:
        plans = [
            connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values).all() for query, values in made
        ]
    steps = {step.detail for plan in plans for step in plan}
    assert any(step.startswith("SEARCH attempts") for step in steps)
    assert {step for step in steps if step.startswith("SCAN") or "AUTOMATIC" in step} <= {"SCAN CONSTANT ROW"}
