import re
from contextlib import closing
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.challenge_players import perfect, play_out, running_count
from tests.support.coaching import LocalOdds
from tests.support.school.assigned import AssignedShoe, attempts_of, opened_work, set_work, sign_out
from tests.support.school.stored_class import Browser, StoredClass, database_of
from tests.support.servers import Server
from webapp.challenge import grading
from webapp.challenge.shoes import Shoes
from webapp.drills.catalogue import DRILLS
from webapp.engine.legal import legal_actions
from webapp.engine.rules import DEFAULT_RULES
from webapp.jobs.worker import WorkerError
from webapp.questions.chart_hands import DealtHand
from webapp.school.doing.shoe import challenger_of, dealt, grade_shoes, question_title
from webapp.school.tasks import ShoeTask
from webapp.school.work import Work
from webapp.store.opening import open_database
from webapp.store.progress import ProgressStore
from webapp.store.school.roster import RosterStore
from webapp.store.school.tries import Attempt, TryStore
from webapp.web.callers import owner_of


class NoOdds:
    def __getattr__(self, name):
        raise WorkerError("the worker died")


@pytest.fixture(autouse=True)
def the_same_cards(monkeypatch):
    monkeypatch.setattr(Shoes, "seed", lambda _, code: code)


def move_at(challenger, seen, dice=None):
    """From a page that shows `seen`. With dice, some moves are by chance."""
    table, is_wild = seen.table(), dice and dice.random() < 0.3
    if seen.stage(table) == "counting":
        count = running_count(table.shoe.shown) + bool(is_wild)
        return challenger.count(seen.id, seen.turn, str(count))
    action, stake = perfect(seen.level, table)
    if is_wild and table.in_round:
        action = dice.choice(legal_actions(table, 0))
    elif is_wild and seen.level == 3:
        stake = dice.choice((1000, 4000, 8000))
    return challenger.play(seen.id, seen.turn, action, stake)


def finish(work, task, odds=LocalOdds):
    dealt(work, task, odds)
    challenger = challenger_of(work, odds)
    while move_at(challenger, challenger.latest().value).stage != "over":
        pass


@pytest.mark.parametrize("level", [1, 2, 3])
def test_two_devices_that_repeat_themselves_make_one_attempt_for_each_decision(location, level):
    dice, task = Random(level), ShoeTask("shoe", level)
    with closing(open_database(location)) as database:
        work = opened_work(group := StoredClass(database), task)
        challenger, devices = challenger_of(work, LocalOdds), [dealt(work, task, LocalOdds)] * 2
        while challenger.under_way():
            device = dice.randrange(2)
            move_at(challenger, devices[device], dice)
            if dice.random() < 0.7:
                devices[device] = dealt(work, task, LocalOdds)
        played = challenger.latest().value
        for _ in devices:
            challenger.review(played.id, played.turn)
            grade_shoes(database, LocalOdds, group.id)
        (card,), (scored,), made = challenger.record().value.scorecards, group.scored(), attempts_of(work)
        assert (scored.right, scored.answered) == (card.score.right, card.score.asked)
        assert card.score.right < card.score.asked == len(made)

        def answers(kind, *verdicts):
            asked = (each for each in made if each.question.startswith(kind))
            return [each.answer for each in asked if each.verdict in verdicts or not verdicts]

        assert answers("play") == [move.action for move in played.moves if move.action != "bet"]
        assert answers("bet") == [
            str(move.stake // 100) for move in played.moves if move.stake and level == 3
        ]
        assert answers("count") == [str(count.given) for count in played.counts]
        assert answers("count", "right") == [str(n.given) for n in played.counts if n.given == n.running]
        wrong = [question_title(task, each.question) for each in made if each.verdict == "mistake"]
        assert {str(play.cell.label) for play in card.wrong_plays} <= set(map(str, wrong))
        assert str(task.title) not in {str(question_title(task, each.question)) for each in made}


def test_a_mistake_has_the_belief_behind_it():
    stood = play_out(2, stack="10S 10D 4H 9C", first=[("bet", 1000), ("stand", 0)])
    first, *rest = grading.decisions(stood, LocalOdds)
    assert (first.about, first.verdict, first.misconception.key) == (
        "play:hard 14:T",
        "mistake",
        "never-bust",
    )
    assert not any(each.misconception or each.verdict == "mistake" for each in rest)


def test_a_count_with_its_signs_swapped_is_known_by_the_cards_since_the_last():
    played = play_out(2)
    before, count = next(pair for pair in pairwise(played.counts) if 0 != pair[0].running != pair[1].running)
    swapped = replace(count, given=2 * before.running - count.running)
    slipped = replace(played, counts=tuple(swapped if each == count else each for each in played.counts))
    beliefs = [each.misconception.key for each in grading.decisions(slipped, LocalOdds) if each.misconception]
    assert beliefs == ["high-cards-seen-are-good"]


def test_following_the_chart_against_an_index_shows_no_belief():
    hand = DealtHand(DEFAULT_RULES, ("10S", "KD"), "6H", count=8)
    marking = DRILLS["index-plays"].mark(hand, "stand", LocalOdds)
    assert (marking.verdict, marking.misconception) == ("mistake", None)


def test_the_last_move_hands_it_in_without_odds_and_it_is_graded_later(store, monkeypatch):
    task = ShoeTask("shoe", 1)
    work = opened_work(group := StoredClass(store.database), task)
    finish(work, task, NoOdds())
    grade_shoes(store.database, NoOdds(), group.id)
    (waiting,) = group.scored()
    assert (bool(waiting.finished_at), waiting.answered) == (True, 0)
    monkeypatch.setattr("time.time", lambda: waiting.finished_at + 86400)
    grade_shoes(store.database, LocalOdds, group.id)
    (graded,), made = group.scored(), attempts_of(work)
    assert graded.right == graded.answered == len(made) > 0
    assert {graded.finished_at, *(each.answered_at for each in made)} == {waiting.finished_at}
    assert TryStore(store.database).ungraded_shoes(group.id) == []


def test_first_tries_share_the_shoe_and_a_later_one_has_its_own(store):
    task = ShoeTask("shoe", 1)
    ada = opened_work(group := StoredClass(store.database), task)
    finish(ada, task)
    bens, adas = (
        dealt(
            Work(store.database, member, ada.assignment, group.begin(member, ada.assignment)), task, NoOdds()
        )
        for member in (*group.add("Ben"), ada.member)
    )
    assert dealt(ada, task, NoOdds()).opening == bens.opening != adas.opening


@pytest.mark.parametrize("level", [1, 3])
def test_how_far_it_has_come_is_told_except_in_the_full_test(store, level):
    task = ShoeTask("shoe", level)
    work = opened_work(group := StoredClass(store.database), task)
    challenger, seen = challenger_of(work, NoOdds()), dealt(work, task, NoOdds())
    while seen:
        (scored,), table = group.scored(), seen.table()
        drawn = min(312 - len(table.shoe.undealt), 234)
        moves = len(seen.moves)
        assert (scored.done, scored.length) == ((drawn, 235) if moves and level != 3 else (moves, 0))
        move_at(challenger, seen)
        seen = challenger.under_way()


def test_a_server_for_lessons_deals_it_through_a_kill_and_never_names_the_shoe(tmp_path):
    with Server(tmp_path, "--lessons-only", "--no-rate-limit") as server, database_of(server) as database:
        task = ShoeTask(Shoes.of(database).new_code(), 2)
        token, path = set_work(group := StoredClass(database), task, due_at=1)
        ada = AssignedShoe(server, token, path).until("counting")
        sent = [ada.get(path).text, str(ada.screen)]
        ada.finish()
        server.kill()
        server.start()
        sent.append(card := ada.scorecard())
        (scored,) = group.scored()
        assert f"{scored.right} of {scored.answered} decisions right" in card
        assert re.search(f'"result">{scored.right}/{scored.answered}</b>\\s*<span class="state late">', card)
        for text in sent:
            assert not re.search(f'{task.shoe}|"/challenge|data-level|class="[^"]*give-up', text)
        assert ProgressStore(database, owner_of(token)).topics() == []
    assert "Traceback" not in server.output


def test_only_its_student_can_play_a_shoe_and_not_through_free_play(server):
    with database_of(server) as database:
        task = ShoeTask(Shoes.of(database).new_code(), 1)
        token, path = set_work(group := StoredClass(database), task)
        classmate, _ = set_work(group, task, "Ben")
        ada = AssignedShoe(server, token, path)
        assert ada.browser.post("/api/page/challenge/look", id=ada.id)[0] == 400
        ada.browser.call("/api/page/challenge/give-up", id=ada.id)
        ada.browser.call("/api/page/challenge/start", level=2, giving_up=ada.id)
        assert ada.call("look", id=ada.id) == ada.screen
        sign_out(group, token)
        for other in (Browser(server, each) for each in (token, classmate, group.token)):
            assert other.get(path).status == 403
            for route in ("look", "play", "count", "review"):
                assert other.post(f"/api/page{path}/{route}", id=ada.id)[0] == 403


@pytest.mark.parametrize("level", [1, 3])
@pytest.mark.parametrize("moves", [0, 1])
def test_after_a_merge_a_shoe_that_was_played_first_counts_though_it_is_unfinished(store, level, moves):
    group, task = StoredClass(store.database), ShoeTask("a-shoe", level)
    peek = opened_work(group, task)
    seen = dealt(peek, task, LocalOdds)
    if moves:
        move_at(challenger_of(peek, LocalOdds), seen)
    (twin,) = group.add("Twin")
    second = group.hand_in(twin, peek.assignment, [Attempt("count#1", "0", "right")])
    RosterStore(group.database).merge(peek.member, twin)
    assert group.scored(peek.member)[0].id == (peek.current.id if moves else second.id)
