import csv
import json

import pytest

from tests.support.servers import ROOT, soft17


def test_odds_list_only_the_legal_actions(server):
    _, pair = server.post("odds", player="8S 8H", up="AD", rules={"surrender": "late"})
    assert (set(pair["ev"]), pair["best"]) == ({"stand", "hit", "double", "split", "surrender"}, "split")
    assert pair["insurance"] == pytest.approx((3 * 96 - 309) / (2 * 309))
    _, three_cards = server.post("odds", player="2S 3H 4D", up="6D")
    assert (set(three_cards["ev"]), three_cards["insurance"]) == ({"stand", "hit"}, None)


@pytest.mark.parametrize(("surrender", "worth"), [("early", -0.5), ("early-ten", None)])
def test_early_surrender_against_an_ace(server, surrender, worth):
    _, odds = server.post(
        "odds", player="2S 3H", up="AD", rules={"surrender": surrender, "hole_card": "none"}
    )
    assert (odds["ev"].get("surrender"), odds["best"]) == (worth, "surrender" if worth else "hit")


def test_odds_from_a_shoe_of_nothing_but_tens(server):
    _, odds = server.post("odds", player="5S 6H", up="6D", unseen=[0] * 9 + [20])
    assert odds["ev"] == pytest.approx({"stand": 1, "hit": 1, "double": 2})
    assert odds["dealer"]["bust"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"player": ""}, "no_cards"),
        ({"player": "AS"}, "bad_hand"),
        ({"player": "KS QS 5D"}, "bad_hand"),
        ({"up": "1"}, "bad_card"),
        ({"up": "9D 9S"}, "bad_card"),
        ({"up": "10S", "rules": {"decks": 1}}, "too_many_copies"),
        ({"unseen": [1, 2]}, "impossible_shoe"),
        ({"unseen": [-1] + [4] * 9}, "impossible_shoe"),
        ({"unseen": [10**30] * 10}, "impossible_shoe"),
        ({"unseen": [0] * 10}, "shoe_too_short"),
        ({"unseen": [0, 1] + [0] * 8}, "shoe_too_short"),
        ({"unseen": [1.5] * 10}, "bad_request"),
        ({"rules": {"decks": 9}}, "bad_rule"),
    ],
)
def test_a_question_with_no_answer_is_explained(server, changes, code):
    status, answer = server.post("odds", **{"player": "10S 6H", "up": "9D", **changes})
    assert (status, answer["error"]["code"]) == (400, code)


def test_the_chart_is_spelt_as_the_reference_is(server):
    with (ROOT / "tests/data/reference/basic_strategy.csv").open(encoding="utf-8") as file:
        expected = {(row["hand"], row["up"]) for row in csv.DictReader(file)}
    assert {(cell["hand"], cell["up"]) for cell in server.post("chart")[1]["cells"]} == expected


@pytest.mark.parametrize(
    ("command", "body"),
    [("odds as 7h --up 2d", {"player": "AS 7H", "up": "2D"}), ("edge", {}), ("chart", {})],
)
def test_a_command_prints_what_its_route_returns(server, command, body):
    flags = "--json --decks 2 --hit-soft-17 --no-double-after-split --blackjack-pays 6:5"
    rules = {"decks": 2, "hit_soft_17": True, "double_after_split": False, "blackjack_pays": "6:5"}
    printed = soft17(*command.split(), *flags.split())
    assert (json.loads(printed.stdout), printed.stderr) == (
        server.post(command.split()[0], rules=rules, **body)[1],
        "",
    )
