import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.support.servers import Server, soft17
from tests.support.simulations import run_of, simulated
from webapp.odds.ramps import USUAL_RAMP

pytestmark = pytest.mark.slow


def test_the_command_prints_what_the_api_returns(server):
    status, answer = server.post(
        "simulate", rounds=3_000_000, seed=7, ramp=USUAL_RAMP, indices=True, rules={"decks": 4}, seats=2
    )
    flags = (
        f"--rounds 3,000,000 --seed 7 --ramp {USUAL_RAMP} --indices --decks 4 --seats 2 --workers 1 --json"
    )
    assert (status, answer) == (200, json.loads(soft17("simulate", *flags.split()).stdout))
    rows = answer["by_true_count"]
    assert sum(row["frequency"] for row in rows) == pytest.approx(1)
    ev = sum(row["frequency"] * row["player_ev"] * row["bet"] for row in rows)
    assert (answer["rounds"], answer["ev_per_round"]) == (3_000_000, pytest.approx(ev))
    assert [row["bet"] for row in rows if 0 <= row["true_count"] <= 6] == [1, 1, 2, 4, 6, 8, 8]


@pytest.mark.parametrize(
    ("form", "used"),
    [({}, None), ({"indices": True}, "published"), ({"indices": True, "system": "ko"}, "generated")],
)
def test_the_answer_says_which_list_of_index_plays_was_followed(server, form, used):
    _, answer = server.post("simulate", rounds=100_000, seed=1, **form)
    expected = simulated(run_of(100_000, **form)).ev_per_round
    assert (answer["index_list"], answer["ev_per_round"]) == (used, expected)


def test_an_unbalanced_system_has_no_true_count_and_a_picked_seed_repeats_the_run(server):
    _, answer = server.post("simulate", rounds=10_000, system="ko")
    assert answer["by_true_count"] == []
    assert max(answer["by_running_count"], key=lambda row: row["frequency"])["running_count"] in range(
        -21, -17
    )
    assert server.post("simulate", rounds=10_000, system="ko", seed=answer["seed"])[1] == answer


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rounds": 100_000_001}, "bad_simulation"),
        ({"rounds": "many"}, "bad_request"),
        ({"rounds": 10**30}, "bad_simulation"),
        ({"seed": True}, "bad_request"),
        ({"bankroll": 0}, "bad_simulation"),
        ({"system": "hilo2"}, "bad_simulation"),
        ({"ramp": "1:1,1:2"}, "bad_ramp"),
        ({"strategy": "copy-dealer", "indices": True}, "bad_simulation"),
        ({"rules": {"deks": 2}}, "unknown_rule"),
        ({"workers": 2}, "bad_request"),
    ],
)
def test_bad_input_is_refused(server, body, code):
    status, answer = server.post("simulate", **body)
    assert (status, answer["error"]["code"]) == (400, code)


def test_a_full_simulator_says_so_while_tables_and_odds_carry_on(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(9) as pool:
        calls = [pool.submit(server.post, "simulate", rounds=100_000_000, seats=7) for _ in range(9)]
        status, refused = next(as_completed(calls)).result()
        assert (status, refused["error"]["code"]) == (429, "busy")
        assert server.sit().play("bet").state["seq"] > 0
        assert server.post("edge")[0] == 200
        assert sum(call.done() for call in calls) == 1
        server.process.terminate()
        assert Counter(call.result()[0] for call in calls) == {429: 1, 503: 8}
    assert "Traceback" not in server.output


def test_the_ramp_is_the_same_from_the_command_and_every_time_and_others_take_it(server):
    status, answer = server.post("ramp", spread=8, rounds=3_000_000, rules={"decks": 2}, sit_out=True)
    flags = "--spread 8 --rounds 3e6 --decks 2 --sit-out --workers 1"
    assert (status, answer) == (200, json.loads(soft17("ramp", *flags.split(), "--json").stdout))
    assert answer["verdict"] == "wins"
    assert answer["bands"]["score"]["low"] < answer["score"] < answer["bands"]["score"]["high"]
    _, again = server.post("simulate", ramp=answer["ramp"], rounds=3_000_000, rules={"decks": 2}, seed=1)
    del again["standard_error"]
    assert again.items() <= answer.items()
    shown = soft17("ramp", *flags.split()).stdout
    assert shown.startswith("3,000,000 rounds, seed 1. This ramp wins.")
    assert f"As text: {answer['ramp']}\n" in shown


def test_a_ramp_is_found_with_a_generated_list(server):
    form = {"spread": 12, "rounds": 100_000, "system": "ko"}
    with_list, without = (server.post("ramp", indices=indices, **form)[1] for indices in (True, False))
    assert (with_list["index_list"], without["index_list"]) == ("generated", None)
    assert with_list["by_running_count"] != without["by_running_count"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({}, "bad_request"),
        ({"spread": 2.5}, "bad_request"),
        ({"spread": 0}, "bad_simulation"),
        ({"spread": 501}, "bad_ramp"),
        ({"spread": 8, "rounds": 100_000_001}, "bad_simulation"),
        ({"spread": 8, "rounds_per_hour": 0}, "bad_simulation"),
        ({"spread": 8, "bankroll": 0}, "bad_simulation"),
        ({"spread": 8, "ramp": "1:1"}, "bad_request"),
    ],
)
def test_a_bad_search_is_refused(server, body, code):
    status, answer = server.post("ramp", **body)
    assert (status, answer["error"]["code"]) == (400, code)
