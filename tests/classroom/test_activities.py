"""The five activities, on a real server."""

import json
from collections import Counter

import pytest

from tests.support.classes import Classroom
from webapp.engine.count import HI_LO

SOFT_17_WINS = "AS 9D 6H 10C 8S 5D"
SOFT_18 = "AH 9C 7S 10D 2H"


def felt(room):
    view = room["table"]["view"]
    return [hand["cards"] for hand in view["seats"][0]["hands"]], view["dealer"]["cards"]


def votes(room):
    return {bar["key"]: bar["votes"] for bar in room["question"]["results"]["bars"]}


def right_keys(room):
    return [bar["key"] for bar in room["question"]["results"]["bars"] if bar["right"]]


def belief(room):
    return room["question"]["results"]["commonest_wrong"]["misconception"]["name"]


def test_a_demo_deals_one_card_a_press_and_steps_back_through_the_same_positions(teacher):
    positions = [teacher.start("demo", stack=SOFT_17_WINS)["table"]["view"]]
    for _ in range(7):
        assert (
            len([step for step in teacher.next()["table"]["steps"] if step["kind"] in ("card", "hole")]) == 1
        )
        positions.append(teacher.room["table"]["view"])
    assert felt(teacher.room) == ([["AS", "6H", "8S", "5D"]], ["9D", "10C"])
    assert [view["count"]["running"] for view in positions] == [0, -1, -1, 0, 0, 0, 1, 0]
    assert positions[-1]["seats"][0]["chips"] == 101000

    for earlier in reversed(positions[:-1]):
        assert teacher.do("back")["table"]["view"] | {"legal": []} == earlier | {"legal": []}
    assert not teacher.next_step["can_go_back"]
    assert teacher.next(7)["table"]["view"] == positions[-1]


def test_the_teacher_may_play_the_hand_against_the_chart_but_not_against_the_rules(teacher):
    teacher.start("demo", stack=SOFT_17_WINS)
    assert teacher.next(4)["table"]["view"]["legal"] == ["hit", "stand", "double"]
    assert teacher.send("play", cue=teacher.next_step["cue"], move="split")["code"] == "not_now"
    assert felt(teacher.do("play", move="stand")) == ([["AS", "6H"]], ["9D", "10C"])


def test_a_demo_shows_the_values_of_a_decision_and_the_edge_through_the_shoe(room, teacher):
    teacher.start("demo", stack=SOFT_17_WINS)
    teacher.next(4)
    explanation = teacher.sees(lambda seen: seen["front"]["explanation"])["front"]["explanation"]
    assert explanation["ev"] == pytest.approx(room.server.post("odds", player="AS 6H", up="9D")[1]["ev"])
    teacher.next(3)
    outlook = teacher.sees(lambda seen: seen["front"]["outlook"]["trend"][-1]["edge"])["front"]["outlook"]
    assert [(point["dealt"], point["true_count"]) for point in outlook["trend"]] == [(0, 0), (6, 0)]
    assert outlook["trend"][0]["edge"] == pytest.approx(room.server.post("edge")[1]["player_ev"])


@pytest.mark.slow
def test_a_set_pace_deals_by_itself_and_stops_at_the_end_of_the_step(teacher):
    teacher.start("demo", stack=SOFT_17_WINS, rounds=1)
    teacher.do("pace", seconds=0.3)
    assert felt(teacher.sees(lambda seen: seen["front"]["next"]["kind"] == "begin"))[1] == ["9D", "10C"]


@pytest.mark.slow
def test_back_stops_a_pace_that_dealt_on_while_it_was_on_its_way_and_acts_once(teacher):
    teacher.start("demo", stack=SOFT_17_WINS, rounds=1)
    cue = teacher.next_step["cue"]
    teacher.do("pace", seconds=0.3)
    dealt = teacher.sees(lambda seen: seen["front"]["next"]["kind"] == "begin")

    stopped = teacher.do("back", cue=cue)
    assert stopped["front"]["next"]["pace"] is None
    assert stopped["table"]["view"] != dealt["table"]["view"]
    assert teacher.send("back", cue=cue)["code"] == "stale"
    assert teacher.room["table"] == stopped["table"]


def test_a_pace_does_not_revive_a_back_that_was_meant_for_another_shoe(teacher):
    teacher.start("demo")
    cue = teacher.next_step["cue"]
    teacher.do("stage", cards=SOFT_17_WINS)
    teacher.next()
    teacher.do("pace", seconds=60)
    assert teacher.send("back", cue=cue)["code"] == "stale"


def test_a_bad_stack_changes_nothing_and_a_good_one_is_dealt_next(teacher):
    before = teacher.start("demo", by_card=False)
    assert teacher.send("stage", cards="AS 1H")["code"] == "bad_card"
    assert teacher.room["table"] == before["table"]
    teacher.do("stage", cards="as, 9d, kh, 7c")
    assert felt(teacher.next()) == ([["AS", "KH"]], ["9D", "7C"])


@pytest.mark.parametrize("target", [2, 5])
def test_skipping_ahead_stops_between_rounds_at_a_high_count(teacher, target):
    teacher.start("demo")
    teacher.next(2)
    seen = teacher.do("skip", true_count=target)
    view, trend = seen["table"]["view"], seen["front"]["outlook"]["trend"]
    assert view["phase"] == "betting"
    assert view["count"]["true"] == trend[-1]["true_count"] >= target
    assert len(trend) == view["round"] + 1


def test_a_shuffling_machine_has_no_high_count_to_skip_to(server):
    teacher = Classroom(server, rules={"reshuffle_below": 1}).teacher
    teacher.start("demo")
    assert teacher.send("skip", true_count=3)["code"] == "count_too_high"


def test_the_majority_bets_and_plays_even_when_it_is_wrong(room, teacher):
    ada, bo, cy = map(room.join, ("Ada", "Bo", "Cy"))
    teacher.start("class-plays", stack=SOFT_18, rounds=1)
    teacher.next()
    for student, stake in (ada, "4000"), (bo, "4000"), (cy, "1000"):
        student.answer(stake)
    bars = teacher.next()["question"]["results"]["bars"]
    edge = room.server.post("edge")[1]["player_ev"]
    assert [bar["value"] for bar in bars] == pytest.approx([edge * bet for bet in (1000, 2000, 4000, 8000)])
    assert teacher.next_step["label"] == "Play it: Bet 40"

    teacher.next()
    for student, play in (ada, "hit"), (ada, "stand"), (bo, "stand"), (cy, "hit"):
        student.answer(play)
    revealed = teacher.next()
    exact = room.server.post("odds", player="AH 7S", up="9C")[1]["ev"]
    values = {bar["key"]: bar["value"] / 4000 for bar in revealed["question"]["results"]["bars"]}
    assert values == pytest.approx(exact)
    assert (votes(revealed), right_keys(revealed)) == ({"hit": 1, "stand": 2, "double": 0}, ["hit"])
    assert belief(revealed) == "Soft 18 always stands"
    assert teacher.next()["table"]["view"]["seats"][0]["chips"] == 96000
    assert [student.catch_up().you["score"] for student in (ada, bo, cy)] == [0, 0, 1]


def test_a_tied_vote_goes_to_basic_strategy(room, teacher):
    ada, bo = room.join("Ada"), room.join("Bo")
    teacher.start("class-plays", stack="10S 6D 3H 10C", bets=False)
    teacher.next()
    ada.answer("hit")
    bo.answer("stand")
    assert teacher.next()["question"]["results"]["chosen"] == "stand"


@pytest.mark.parametrize("rules", [{}, {"reshuffle_below": 1}, {"decks": 1, "hole_card": "none"}])
def test_a_count_check_asks_for_the_cards_that_the_class_saw(server, rules):
    room = Classroom(server, rules=rules)
    teacher, ada = room.teacher, room.join("Ada")
    teacher.start("count-check", checks=4, rounds=3)
    count, fresh = 0, []
    for _ in range(4):
        while teacher.next_step["kind"] != "ask":
            hands, dealer = felt(seen := teacher.next())
            if [step["kind"] for step in seen["table"]["steps"]] == ["shuffle"]:
                count, fresh = 0, []
            else:
                fresh += [*(card for hand in hands for card in hand), *dealer]
        teacher.next()
        start, count = count, count + sum(HI_LO.tags[card] for card in fresh)
        assert ada.answer(f" {count:+} ".replace("-", "−"))["answer"] == str(count)
        revealed = teacher.next()
        recount = revealed["question"]["results"]["recount"]
        assert (recount["start"], Counter(recount["cards"])) == (start, Counter(fresh))
        assert (right_keys(revealed), revealed["table"]["view"]["count"]["running"]) == ([str(count)], count)
        fresh = []
    assert (ada.catch_up().you["score"], teacher.next_step["kind"]) == (4, "begin")


@pytest.mark.parametrize(
    ("kind", "hand", "right", "wrong", "behind_it"),
    [
        ("soft-or-hard", "10S 2D AC", "hard", "soft", "Any hand with an ace is soft"),
        ("soft-or-hard", "AH 5S 9C", "hard", "soft", "A soft hand stays soft"),
        ("soft-or-hard", "3C 4H AS", "soft", "hard", "A hard hand can never turn soft"),
        ("total", "AC AD 7S", "19", "29", "Two aces can both count 11"),
        ("total", "AS 2H 5D", "18", "8", "An ace counts 1"),
        ("total", "KS 4H", "14", "17", "Jack, queen and king count 11, 12 and 13"),
        ("play", "AS 6H 9D", "hit", "stand", "Only the total matters"),
        ("play", "10S 4H 9D", "hit", "stand", "Never risk a bust"),
        ("play", "10S 4H 5D", "stand", "hit", "The aim is to get near 21"),
        ("play", "AS 9H 5D", "stand", "hit", "A draw that cannot bust cannot hurt"),
        ("play", "KS QH 6D", "stand", "split", "Every pair should be split"),
        ("play", "8S 8H 6D", "split", "stand", "A pair is just a total"),
    ],
)
def test_a_reveal_names_the_belief_behind_the_commonest_wrong_answer(
    room, kind, hand, right, wrong, behind_it
):
    ada = room.join("Ada")
    room.teacher.start("questions", kind=kind, hands=[hand])
    ada.answer(wrong)
    revealed = room.teacher.next()
    assert (right_keys(revealed), belief(revealed)) == ([right], behind_it)
    assert ada.catch_up().you["misconception"]["name"] == behind_it


@pytest.mark.parametrize("kind", ["soft-or-hard", "total", "play", "true-count"])
def test_made_up_questions_each_have_an_answer_and_a_reason(teacher, kind):
    teacher.start("questions", kind=kind, count=8)
    for number in range(1, 9):
        revealed = teacher.next()
        assert revealed["step"]["progress"] == [number, 8]
        assert right_keys(revealed)
        assert revealed["question"]["results"]["reasons"]
        teacher.next()


@pytest.mark.parametrize("typed", ["", "many", "1.5", "1000", "1e3"])
def test_nonsense_is_asked_again_and_not_marked(room, teacher, typed):
    ada = room.join("Ada")
    teacher.start("questions", kind="total", hands=["AS 6H"])
    assert ada.answer(typed)["type"] == "refused"
    assert votes(teacher.next()) == {"17": 0}


def test_duplicate_ranks_by_decisions_and_not_by_chips(room, teacher):
    careful, lucky, absent = map(room.join, ("Careful", "Lucky", "Absent"))
    teacher.start("duplicate", rounds=1, stack="10S 10D 8H 10C 3S")
    for student, moves in (careful, "bet stand"), (lucky, "bet hit"):
        for move in moves.split():
            student.move(move)
    assert careful.move("bet")["code"] == "game_over"
    assert teacher.sees(lambda seen: seen["front"]["answered"] == 2)["board"]["lines"] == []

    lines = teacher.next()["board"]["lines"]
    ranks = [(name, line["rank"], line["chips_rank"], line["net"]) for name, line in lines]
    assert ranks == [("Careful", 1, 2, -1000), ("Lucky", 2, 1, 1000)]
    exact = room.server.post("odds", player="10S 8H", up="10D")[1]["ev"]
    [mistake] = lucky.catch_up().you["table"]["mistakes"]
    assert mistake["cost"] == pytest.approx(1000 * (exact["stand"] - exact["hit"]))
    assert absent.move("bet")["code"] == "game_over"
    hidden = teacher.do("switch", name="names", on=False)["board"]["lines"]
    assert [name for name, _ in hidden] == ["Player 1", "Player 2"]


def test_everyone_in_duplicate_gets_the_same_cards_through_a_shuffle(server):
    room = Classroom(server, rules={"decks": 1})
    students = [room.join(name) for name in "AB"]
    room.teacher.start("duplicate", rounds=12)
    for student in students:
        while legal := student.catch_up().you["table"]["view"]["legal"]:
            student.move(next(move for move in ("bet", "decline", "stand") if move in legal))
    one, other = (student.you["table"]["view"] for student in students)
    assert one == other
    assert one["shoe"]["number"] > 1


def test_an_exercise_is_worked_over_the_sockets_and_leaves_a_students_own_lessons_alone(room, teacher):
    ada = room.join("Ada")
    step = teacher.start("exercise", lesson="soft-and-hard", step="build-soft")["exercise"]["teachers"][
        "step"
    ]
    assert ada.send("work", step=step, turn=0, move="6" * 65)["code"] == "bad_message"
    ada.send("work", step=step, turn=0, move="6")
    teacher.sees(lambda seen: seen["front"]["answered"] == 1)
    assert ada.connect(room.server).you["work"]["screen"]["done"]
    own = json.loads(room.server.request("POST", "/api/page/learn/soft-and-hard", "{}", **ada.headers).text)
    assert (own["step"], own["revision"], own["done"]) == ("opening", 0, [])
