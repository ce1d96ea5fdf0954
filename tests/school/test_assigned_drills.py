from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from sqlalchemy import select

from tests.support.challenge_players import running_count
from tests.support.coaching import LocalOdds
from tests.support.drills import Learner, total_of
from tests.support.school.assigned import attempts_of, opened_work, set_work, sign_out
from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import Server
from webapp.drills.catalogue import DRILLS
from webapp.drills.practice import Reached, Stale
from webapp.drills.setup import DrillOptions, DrillSetup
from webapp.engine.hand import value_of
from webapp.school.doing.drill import practice_of, question_title
from webapp.school.tasks import DrillTask
from webapp.store.errors import StorageError
from webapp.store.opening import open_database
from webapp.store.schema import progress
from webapp.text import InputError
from webapp.web.callers import owner_of

TOTALS = DrillTask("total", DrillSetup(), 12)


def named(asked, is_right):
    hand = value_of(asked["question"].cards)
    return f"{'soft' if hand.soft else 'hard'} {hand.total + (not is_right)}"


@pytest.mark.parametrize("seed", range(4))
def test_two_devices_that_repeat_themselves_make_one_attempt_for_each_answer(location, seed):
    dice, drill = Random(seed), DRILLS["total"]
    with closing(open_database(location)) as database:
        group = StoredClass(database)
        work = opened_work(group, TOTALS)
        practice = practice_of(work, TOTALS, LocalOdds)
        devices, first_answers = [practice.ask(drill, TOTALS.setup)] * 2, {}
        for _ in range(400):
            device, is_right = dice.randrange(2), dice.random() < 0.6
            asked = devices[device]
            if dice.random() < 0.4:
                reply = practice.ask(drill, TOTALS.setup)
                if not isinstance(reply, Reached):
                    assert asked["id"] in (reply["id"], *first_answers)
                    devices[device] = reply
            elif not isinstance(practice.answer(drill, asked["id"], named(asked, is_right)), Stale):
                first_answers.setdefault(asked["id"], (named(asked, is_right), is_right))
            right, (scored,) = sum(was_right for _, was_right in first_answers.values()), group.scored()
            assert (scored.right, scored.answered) == (right, len(first_answers))
            assert (scored.done, scored.length, bool(scored.finished_at)) == (right, 12, right == 12)
        assert right == 12
        made = [(each.answer, each.verdict == "right", each.role) for each in attempts_of(work)]
        assert made == [(*answer, "scored") for answer in first_answers.values()]


def test_an_answer_whose_attempt_cannot_be_written_is_not_taken(store, monkeypatch):
    work, drill = opened_work(StoredClass(store.database), TOTALS), DRILLS["total"]
    practice = practice_of(work, TOTALS, LocalOdds)
    asked = practice.ask(drill, TOTALS.setup)
    with pytest.raises(InputError):
        practice.answer(drill, asked["id"], "seventeen")

    def fail(_connection):
        raise StorageError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("webapp.school.doing.drill.recording", lambda *_: fail)
        with pytest.raises(StorageError):
            practice.answer(drill, asked["id"], named(asked, False))
    assert practice.answer(drill, asked["id"], named(asked, True)).goal.right == 1
    assert [each.verdict for each in attempts_of(work)] == ["right"]


def slip(name, task):
    """An answer, and the belief behind it if it is wrong. None where the question suits no such slip."""
    if name == "total":
        hand = value_of(task.cards)
        has_no_ace = not any(card.startswith("A") for card in task.cards)
        return (f"soft {hand.total}", "low-is-soft") if has_no_ace and hand.total < 12 else None
    if name == "running-count":
        cards = [card for showing in task.showings for hand in showing for card in hand]
        return f"{task.start - running_count(cards):g}", "high-cards-seen-are-good"
    if name == "true-count":
        return (str(int(task.exact) + 1), "rounds-up") if task.exact > 0 and task.exact % 1 else None
    if name == "strategy" and "double" in task.legal and value_of(task.cards).total < 9:
        return "double", "rash-double"
    return ("insure", "insurance-protects") if task.insurance else None


@pytest.mark.parametrize("name", ["total", "strategy", "running-count", "true-count", "index-plays"])
def test_a_wrong_answer_records_the_belief_behind_it(store, name):
    task, drill, dice = DrillTask(name, DrillSetup(), 1), DRILLS[name], Random(1)
    items = drill.items(task.setup, LocalOdds)
    for question in (item.ask(dice) for item in items * 20):
        if (found := slip(name, question)) and not drill.mark(question, found[0], LocalOdds).correct:
            break
    work = opened_work(StoredClass(store.database), task)
    practice = practice_of(work, task, LocalOdds)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(drill, "items", lambda *_: [replace(items[0], ask=lambda _: question)])
        practice.answer(drill, practice.ask(drill, task.setup)["id"], found[0])
    assert [(each.answer, each.misconception) for each in attempts_of(work)] == [found]


@pytest.mark.parametrize("deal", ["singles", "rounds", "countdown"])
@pytest.mark.parametrize("name", DRILLS)
def test_every_question_is_worded_as_its_item_is(name, deal):
    task = DrillTask(name, DrillSetup(options=DrillOptions(deal=deal)), 1)
    for item in DRILLS[name].items(task.setup, LocalOdds):
        assert str(question_title(task, f"{item.key}#3")) == str(item.label).removesuffix(", on three cards")


def test_the_page_sets_nothing_and_free_drills_stay_apart(server):
    task = DrillTask("strategy", DrillSetup(options=DrillOptions(hands="pair")), 5)
    with database_of(server) as database:
        token, path = set_work(group := StoredClass(database), task)
        ada, free = Browser(server, token), Learner(server, "strategy")
        asked = ada.call(f"/api/page{path}/question", options={"hands": "soft"}, chosen=["hands"])
        assert "split" not in asked["why_not"]
        assert ada.call(f"/api/page{path}/question", rules={"decks": 1}, cells="hard 16:T") == asked
        ada.call(f"/api/page{path}/answer", id=asked["id"], answer="stand")
        assert not database.read(select(progress).filter_by(owner=owner_of(token)))
        free.token = token
        own = free.question()
        assert own["progress"]["met"] == 0
        assert ada.call(f"/api/page{path}/answer", id=own["id"], answer="stand") == {"stale": True}
        free.answer(own, "stand")
        assert [each.answered for each in group.scored()] == [1]


def test_only_its_student_can_open_a_drill_and_only_while_signed_in(server):
    with database_of(server) as database:
        token, path = set_work(group := StoredClass(database), TOTALS)
        classmate, _ = set_work(group, TOTALS, "Ben")
        asked = Browser(server, token).call(f"/api/page{path}/question")
        assert Browser(server, token).get(path.replace("drill", "shoe")).status == 403
        sign_out(group, token)
        for other in (Browser(server, each) for each in (token, classmate, group.token)):
            assert other.get(path).status == 403
            assert other.post(f"/api/page{path}/question")[0] == 403
            assert other.post(f"/api/page{path}/start", id=asked["id"])[0] == 403
            assert other.post(f"/api/page{path}/answer", id=asked["id"], answer=total_of(asked))[0] == 403
        assert [each.answered for each in group.scored()] == [0, 0]


def test_a_timed_deck_is_given_out_when_its_clock_starts(server):
    task = DrillTask("running-count", DrillSetup(options=DrillOptions(deal="countdown")), 1)
    with database_of(server) as database:
        token, path = set_work(group := StoredClass(database), task)
        ada = Browser(server, token)
        asked = ada.call(f"/api/page{path}/question")
        assert asked["question"]["showings"] == []
        showings = ada.call(f"/api/page{path}/start", id=asked["id"])["question"]["showings"]
        assert [each.answered for each in group.scored()] == [0]
        count = running_count(card for showing in showings for hand in showing for card in hand)
        ada.call(f"/api/page{path}/answer", id=asked["id"], answer=str(count))
        assert 'data-testid="result">1/1<' in ada.get(path).text


def test_a_class_that_opens_index_plays_at_once_shares_one_list(tmp_path, own_lists):
    task = DrillTask("index-plays", DrillSetup(options=DrillOptions(system="ko")), 1)
    told = (
        "import webapp.jobs.index_lists as lists\n"
        "lists.keep_list = lambda *_: print('made a list', flush=True)\n"
    )
    with (
        Server(tmp_path, prelude=told) as server,
        database_of(server) as database,
    ):
        group = StoredClass(database)
        students = [set_work(group, task, f"Student {number}") for number in range(30)]

        def work(student):
            browser, calls = Browser(server, student[0]), f"/api/page{student[1]}"
            while wanted := (asked := browser.call(f"{calls}/question")).get("wanted"):
                while browser.call("/api/page/indices/progress", **wanted)["progress"] < 1:
                    pass
            given = "decline" if asked["question"]["insurance"] else "stand"
            browser.call(f"{calls}/answer", id=asked["id"], answer=given)
            return asked["index_list"]["name"]

        with ThreadPoolExecutor(len(students)) as phones:
            assert set(phones.map(work, students)) == {"Worked out for these rules and KO"}
        assert server.output.count("made a list") == 1
        assert [each.answered for each in group.scored()] == [1] * 30
