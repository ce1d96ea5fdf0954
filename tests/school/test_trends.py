"""Misconceptions over time."""

from datetime import date

import pytest

from tests.support.histories import open_lobby
from tests.support.school.terms import DAY, FIRST_DAY, Term, moment
from webapp.school.gradebook.trends import trends_of
from webapp.store.school.attempts import AttemptStore, LikeAnswers

ACES, LOW = "two-elevens", "low-is-soft"


def week(number, answers, member="al", role="scored", **beliefs):
    at, keys = FIRST_DAY + 7 * DAY * number, {"aces": ACES, "low": LOW}
    wrong = [LikeAnswers(member, keys[name], role, at, times) for name, times in beliefs.items()]
    return [*wrong, LikeAnswers(member, None, role, at, answers - sum(beliefs.values()))]


def stored_trends(term, zone):
    return trends_of(AttemptStore(term.database).first_answers(term.id), zone)


def test_the_figures_are_those_of_first_answers_in_first_tries(location):
    with open_lobby(location) as lobby:
        Term(lobby.store.database, "another class").fill(3, 5)
        term = Term(lobby.store.database).fill(9, 12, questions=10, days=40)
        trends = stored_trends(term, "UTC")
    monday = moment("2025-09-08")
    answers = [
        ((each.started_at - monday) // (7 * DAY), each.member_id, belief)
        for each, made in term.tries.items()
        for _, belief, role in made
        if each.number == 1 and role != "again"
    ]
    assert {trend.misconception.key for trend in trends.commonest} == {each[2] for each in answers} - {None}
    for trend in trends.commonest:
        shown = [(number, member) for number, member, belief in answers if belief == trend.misconception.key]
        recent = [member for number, member in shown if trends.starts[number] >= trends.lately]
        assert (trend.times, trend.students) == (len(shown), len({member for _, member in shown}))
        assert (trend.times_lately, trend.students_lately) == (len(recent), len(set(recent)))
        assert trend.shares == [
            sum(each[0] == number for each in shown) / sum(each[0] == number for each in answers)
            for number in range(6)
        ]


@pytest.mark.parametrize(
    ("zone", "monday", "midnight"),
    [
        # The clocks went forward on the Sunday.
        ("Europe/Berlin", date(2026, 3, 30), "2026-03-29T22:00"),
        ("Asia/Kathmandu", date(2026, 3, 30), "2026-03-29T18:15"),
    ],
)
def test_a_week_begins_on_monday_in_the_class_s_zone(store, zone, monday, midnight):
    term = Term(store.database)
    (al, bo), source = term.enrol("Al", "Bo"), term.set()
    term.work(al, source, [("mistake", ACES, "scored")], moment(midnight) - 1)
    term.work(bo, source, [("right", None, "scored")], moment(midnight))
    trends = stored_trends(term, zone)
    assert (trends.starts[1], trends.commonest[0].shares) == (monday, [1, 0])


@pytest.mark.parametrize(
    ("last", "weeks", "periods"), [(0, 1, 1), (7, 1, 8), (8, 2, 5), (15, 2, 8), (51, 7, 8)]
)
def test_a_long_span_has_longer_periods(last, weeks, periods):
    trends = trends_of(week(0, 10, aces=1) + week(last, 10, aces=1), "UTC")
    assert (trends.weeks, len(trends.starts)) == (weeks, periods)
    assert trends.commonest[0].shares[1:-1] == [None] * (periods - 2)


@pytest.mark.parametrize(
    ("answers", "times", "change"),
    [
        (1000, 200, "unclear"),
        (100, 15, "unclear"),
        (100, 5, "falling"),
        (1000, 50, "falling"),
        (50, 20, "rising"),
    ],
)
def test_a_change_is_one_of_shares_and_beyond_chance(answers, times, change):
    [trend] = trends_of(week(0, 100, aces=20) + week(1, answers, aces=times), "UTC").commonest
    assert trend.change == change


def test_what_most_students_showed_lately_comes_first():
    lately = week(2, 50, "al", low=1, aces=9) + week(2, 50, "bo", low=1)
    early = [tally for member in ("al", "bo", "cy") for tally in week(0, 50, member, aces=20)]
    trends = trends_of(early + lately + week(5, 3, "cy"), "UTC")
    assert [trend.misconception.key for trend in trends.commonest] == [LOW, ACES]
    assert trends.lately == date(2025, 9, 22)


def test_mistakes_in_duplicate_are_counted_but_are_no_share():
    [trend] = trends_of(week(0, 10, aces=1) + week(0, 5, "bo", "game", aces=5), "UTC").commonest
    assert (trend.students, trend.times, trend.shares, trend.change) == (2, 6, [0.1], None)
    assert trends_of(week(0, 5, role="game", aces=5), "UTC").commonest[0].shares == [None]
