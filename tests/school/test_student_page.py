"""What a student sees of their assignments, and how they begin one."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.dates import format_date

from tests.support.school.stored_class import Browser, StoredClass, database_of
from webapp.drills.setup import DrillSetup
from webapp.school.due_dates import day_in, read_due
from webapp.school.tasks import DrillTask
from webapp.store.school.tries import Attempt

BEGIN = "/api/page/work/begin"


@pytest.fixture
def group(server):
    with database_of(server) as database:
        yield StoredClass(database, zone="Pacific/Auckland")


def give(group, goal, day=""):
    return group.give(DrillTask("total", DrillSetup(), goal), read_due(day, group.record.zone))


def answers(*verdicts):
    return [Attempt(str(number), "17", verdict) for number, verdict in enumerate(verdicts)]


def rows(browser):
    """The words of each, from the goal in its title on."""
    found = re.findall("<li>(.*?)</li>", browser.get("/work").text, re.S)
    return [" ".join(re.sub("<.*?>", " ", row).split()).partition(": ")[2] for row in found]


def test_open_work_comes_soonest_first_and_finished_work_has_its_first_score(server, group):
    ann, ben = group.add("Ann", "Ben")
    give(group, 1)
    begun = give(group, 2, "2100-03-01")
    give(group, 3, "2020-01-06")
    late, in_time = give(group, 4, "2020-01-06"), give(group, 5, "2100-03-01")
    group.hand_in(ann, begun, answers("right"), is_finished=False)
    group.hand_in(ann, late, answers("right", "mistake", "mistake"))
    group.hand_in(ann, late, answers("right", "right"))
    group.hand_in(ann, in_time, answers("close"))
    group.begin(ann, in_time)
    group.hand_in(ben, begun, answers("right"))
    late_on, in_time_on = (
        format_date(day_in(group.record.zone, each.given_at), "long", "en") for each in (late, in_time)
    )
    assert rows(Browser(server, group.sign_in(ann))) == [
        "3 right answers Overdue Due Monday, January 6, 2020 Start",
        "2 right answers Begun Due Monday, March 1, 2100 Carry on",
        "1 right answer No due date Start",
        f"5 right answers 1/1 Assigned {in_time_on} Carry on with try 2",
        f"4 right answers 1/3 Late Assigned {late_on} Try 2: 2/2 Try again",
    ]


def test_a_double_click_or_a_stale_page_begins_no_second_try(server, group):
    (ann,), assignment = group.add("Ann"), give(group, 1)
    browser = Browser(server, group.sign_in(ann))

    def press(number):
        return browser.call(BEGIN, member=ann.id, assignment=assignment.id, number=number)["page"]

    with ThreadPoolExecutor(6) as pool:
        (first,) = set(pool.map(press, ["1"] * 6))
    group.hand_in(ann, assignment, answers("right"))
    assert press("1") == first
    assert press("2") == press("2") != first
    assert [each.number for each in group.scored()] == [1, 2]


def test_nobody_begins_anothers_work_or_that_of_another_class(server, group):
    (ann, ben), other = group.add("Ann", "Ben"), StoredClass(group.database)
    browser = Browser(server, group.sign_in(ann))
    assert browser.post(BEGIN, member=ben.id, assignment=give(group, 1).id)[0] == 403
    assert browser.post(BEGIN, member=ann.id, assignment=give(other, 1).id)[1]["error"]["code"] == "withdrawn"
    assert group.scored() == []


def test_only_a_student_who_is_signed_in_is_led_to_their_work(server, group):
    student = Browser(server, group.sign_in(*group.add("Ann")))
    for path in "/join", "/learn":
        assert 'href="/work"' in student.get(path).text
        assert 'href="/work"' not in Browser(server).get(path).text
