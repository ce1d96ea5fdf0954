"""A best time has to be earned."""

import json
import time
from collections import Counter

import pytest

from tests.support.drills import Learner
from webapp.web.loopback import merge_progress

TIMED = {"deal": "countdown"}


@pytest.fixture
def learner(server):
    return Learner(server, "running-count")


def count_of(started):
    ranks = [hands[0][0][:-1] for hands in started["question"]["showings"]]
    return sum((rank in "23456") - (rank in "10JQKA") for rank in ranks)


def backdate(learner, seconds):
    """As if the open deck had been started that much earlier."""
    record = json.loads(learner.stored("drills/running-count"))
    record["asked"]["began"] -= seconds
    learner.store("drills/running-count", json.dumps(record))


def count_down(learner, seconds=0, off_by=0):
    asked = learner.question(options=TIMED)
    count = count_of(learner.call("running-count/start", id=asked["id"]))
    backdate(learner, seconds)
    return learner.answer(asked, str(count + off_by))


def test_a_best_time_is_the_slowest_of_three_right_decks_in_a_row(learner):
    decks = [(0, 0), (0, 0), (0, 1), (4000, 0), (6000, 0), (3000, 0), (2000, 0), (1000, 0), (9000, 0), (0, 1)]
    bests = [count_down(learner, *deck)["best_seconds"] for deck in decks]
    assert [best and round(best, -3) for best in bests] == [*[None] * 5, 6000, 6000, 3000, 3000, 3000]
    assert learner.question(options={**TIMED, "system": "ko"})["best_seconds"] is None


@pytest.mark.slow
def test_no_final_count_is_a_good_guess(learner):
    ends = Counter()
    for _ in range(70):
        asked = learner.question(options=TIMED)
        ends[count_of(learner.call("running-count/start", id=asked["id"]))] += 1
        learner.answer(asked, "0")
    # 32 are expected. Were the cards held back at random, it would be 6.
    assert sum(times for end, times in ends.items() if abs(end) >= 4) > 12


def test_no_card_is_seen_off_the_clock_and_nothing_sets_it_back(learner):
    asked = learner.question(options=TIMED)
    assert asked["question"]["showings"] == []
    first = learner.call("running-count/start", id=asked["id"])
    backdate(learner, 500)
    for options in TIMED, {**TIMED, "move_on": True}:
        again = learner.question(options=options)
        assert again["question"]["showings"] == []
        assert learner.call("running-count/start", id=again["id"]) == first
    assert "error" in learner.answer(asked, str(count_of(first)), seconds=1)
    assert learner.answer(asked, str(count_of(first)))["seconds"] > 500


def test_a_deck_that_was_left_cannot_be_taken_up_again(learner):
    asked = learner.question(options=TIMED)
    first = learner.call("running-count/start", id=asked["id"])
    learner.question(options={"deal": "singles"})
    assert learner.call("running-count/start", id=learner.question(options=TIMED)["id"]) != first
    assert learner.call("running-count/start", id=asked["id"]) == {"stale": True}


def test_a_clock_that_is_set_back_gives_no_time(learner):
    marked = count_down(learner, seconds=-time.time())
    assert (marked["marking"]["verdict"], marked["seconds"], marked["in_a_row"]["right"]) == (
        "right",
        None,
        0,
    )


def test_a_stored_time_of_one_deck_is_shown_as_that_and_need_not_be_beaten(learner):
    learner.store("drills/running-count", '{"answers":1,"best_seconds":{"hi-lo:countdown":2.5}}')
    shown = learner.question(options=TIMED)
    assert (shown["best_seconds"], shown["best_is_of_one_deck"]) == (2.5, True)
    *_, third = (count_down(learner, 1000) for _ in range(3))
    assert (round(third["best_seconds"], -3), third["best_is_of_one_deck"]) == (1000, False)
    assert json.loads(learner.stored("drills/running-count"))["best_seconds"] == {"hi-lo:countdown": 2.5}


def test_a_browser_known_under_two_cookies_keeps_its_quicker_times():
    one = {"answers": 9, "times": {"a": {"best": 40}, "b": {"run": [5]}, "c": {"best": 20}}}
    other = {"answers": 3, "times": {"a": {"best": 30}, "b": {"best": 50}, "c": {"best": 25}}}
    merged = json.loads(merge_progress("drills/running-count", json.dumps(one), json.dumps(other)))
    assert {key: times["best"] for key, times in merged["times"].items()} == {"a": 30, "b": 50, "c": 20}
