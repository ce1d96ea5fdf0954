import html
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.drills import Learner, total_of
from webapp.drills.catalogue import DRILLS

PLAY = (
    "rules cards up short_of_chips count insurance at_table system "
    "standard hand values why_not count_is_running index_list"
)


@pytest.mark.parametrize(
    ("drill", "sent"),
    [
        ("total", "cards"),
        ("strategy", PLAY),
        ("running-count", "system start showings fresh held_back key"),
        ("decks-left", "decks filled"),
        ("true-count", "running decks_left rounding"),
        ("index-plays", PLAY),
    ],
)
def test_a_question_carries_no_answer_and_nonsense_leaves_it_open(server, drill, sent):
    learner = Learner(server, drill)
    asked = learner.question()
    usual = {"id", "question", "type", "prompt", "hint", "notice", "progress"}
    usual |= {"best_seconds", "best_is_of_one_deck", "in_a_row", "goal"}
    assert {*asked, *asked["question"]} - usual == set(sent.split())
    for nonsense in "", "banana", "1e9", "nan", "\x00", "x" * 101:
        assert set(learner.answer(asked, nonsense)) == {"error"}
    assert learner.question() == asked


def test_answers_that_race_are_marked_once(server):
    learner = Learner(server)
    with ThreadPoolExecutor(6) as tabs:
        questions = list(tabs.map(lambda _: learner.question(), range(6)))
        asked = questions[0]
        replies = list(tabs.map(lambda given: learner.answer(asked, given), [total_of(asked), "40 soft"] * 3))
    assert questions == [asked] * 6
    assert replies == [replies[0]] * 6
    # A second right answer would have made it learnt.
    assert (replies[0]["progress"]["met"], replies[0]["progress"]["learnt"]) == (1, 0)
    following = learner.question()
    assert learner.answer(asked, total_of(asked)) == {"stale": True}
    assert Learner(server).answer(following, "17 soft") == {"stale": True}
    assert learner.question() == following


def test_a_miss_comes_back_after_a_restart(own_server):
    learner = Learner(own_server)
    (weak,) = learner.answer(learner.question(), "40 soft")["progress"]["weakest"]
    open_question = learner.question()
    own_server.kill()
    own_server.start()

    assert learner.question() == open_question
    for _ in range(3):
        asked = learner.question()
        progress = learner.answer(asked, total_of(asked))["progress"]
    assert (progress["met"], progress["weakest"]) == (3, [weak])


def test_rules_are_remembered_unless_a_link_gives_its_own(server):
    learner = Learner(server, "strategy")
    chosen = ["decks", "hands"]
    learner.question(rules={"decks": 2}, options={"hands": "soft"}, cells="hard 16:T", chosen=chosen)

    remembered = learner.setup_at("drill=strategy")
    assert (remembered["rules"]["decks"], remembered["options"]["hands"], remembered["cells"]) == (
        2,
        "soft",
        "",
    )
    assert learner.setup_at("drill=strategy&hit_soft_17=true")["rules"]["decks"] == 6
    linked = learner.setup_at("drill=strategy&cells=hard+16:T,soft+12:9,pair+8:A")
    assert (linked["rules"]["decks"], linked["cells"]) == (6, "hard 16:T,soft 12:9,pair 8:A")


@pytest.mark.parametrize("link", ["hit_soft_17=true", "drill=strategy&decks=8", "cells=hard+16:T"])
def test_a_link_leaves_what_is_remembered_and_only_a_choice_changes_it(server, link):
    learner = Learner(server, "strategy")
    learner.question(rules={"decks": 2, "surrender": "late"}, chosen=["decks", "surrender"])
    own, linked = learner.setup_at(""), learner.setup_at(link)
    learner.call("progress", **linked)
    learner.question(**linked)
    assert learner.setup_at("") == own

    for name, value in ("hole_card", "none"), ("double_on", "9-11"):
        assert "id" in learner.question(
            **{**linked, "rules": {**linked["rules"], name: value}}, chosen=[name]
        )
    # No hole card would clash with the learner's own surrender.
    assert learner.setup_at("")["rules"] == {**own["rules"], "double_on": "9-11"}


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("drill=poker", 'no drill "poker"'),
        ("drill=strategy&cells=hard+22:T", 'no cell "hard 22:T"'),
        ("drill=total&cells=hard+16:T", "Only the strategy drill"),
        ("cells=insurance:9", 'no cell "insurance:9"'),
        ("drill=strategy&decks=9", "(decks) must be"),
        ("drill=strategy&deck=2", "Did you mean decks?"),
        ("drill=total&drill=strategy", "twice"),
    ],
)
def test_a_bad_link_says_what_is_wrong(server, query, said):
    page = server.request("GET", f"/drills?{query}")
    assert page.status == 400
    assert said in html.unescape(page.text)


@pytest.mark.parametrize("setup", [{"rules": {"decks": 0}}, {"options": {"system": "x"}}, {"cells": "x"}])
def test_a_bad_setup_is_refused_and_not_remembered(server, setup):
    learner = Learner(server)
    assert set(learner.question(**setup, chosen=["decks", "system"])) == {"error"}
    assert learner.setup_at("") == Learner(server).setup_at("")


def test_the_overview_holds_the_drills_begun_whatever_the_rules_are_now(server):
    learner = Learner(server, "true-count")
    assert learner.call("progress") == {}
    learner.answer(learner.question(), "99")
    overview = learner.call("progress", rules={"reshuffle_below": 1}, options={"system": "ko"})
    assert {drill: overview[drill]["progress"]["weak"] for drill in DRILLS if drill in overview} == {
        "true-count": 1
    }


def test_the_first_stored_format_still_opens(server):
    learner = Learner(server)
    asked = '{"id":"a1","item":"dropped","setup":{},"question":{"type":"total","cards":["AS","6H","9D"]}}'
    memories = '{"dropped":{"level":2,"turn":1,"misses":1}}'
    learner.store(
        "drills/total", f'{{"answers":20,"memories":{memories},"best_seconds":{{}},"asked":{asked}}}'
    )
    assert learner.answer(learner.question(), "16 hard")["progress"]["learnt"] == 1


def test_a_near_tie_is_not_listed_as_something_to_work_on(server):
    learners = (Learner(server, "strategy") for _ in range(50))
    # On some three cards, standing is better than the chart's play, and so is no near tie.
    replies = (each.answer(each.question(cells="hard 16:T"), "stand") for each in learners)
    marked = next(reply for reply in replies if reply["marking"]["verdict"] == "close")
    assert (marked["progress"]["met"], marked["progress"]["weak"]) == (1, 0)


def test_a_link_may_name_the_system_for_one_visit(server):
    learner = Learner(server, "index-plays")
    assert learner.setup_at("drill=index-plays&system=Red-7")["options"]["system"] == "red-7"
    assert learner.setup_at("drill=index-plays")["options"]["system"] == "hi-lo"
    assert learner.get("/drills?drill=index-plays&system=lucky").status == 400
