import json
from pathlib import Path

import pytest

from tests.support.games import play, sit_down
from webapp.engine.decide import Act, ChangeRules, Deal, Sit
from webapp.engine.legal import Refusal
from webapp.engine.rules import Rules

CASES = json.loads((Path(__file__).parent.parent / "data" / "rounds.json").read_text(encoding="utf-8"))


def reasons(game):
    return [str(reason) for reason in game.view.dealer.reasons]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_staged_round(case):
    game = sit_down(case["stack"], chips=case["chips"] / 100, **case["rules"]).act("bet", amount=case["bet"])
    for action in case["actions"]:
        if action.startswith("!"):
            assert action[1:] not in game.view.legal
            assert isinstance(game.attempt(Act(0, action[1:])), Refusal)
        else:
            game.act(action)

    assert game.view.phase == "betting"
    assert game.table.seats[0].chips - case["chips"] == case["net"]
    assert game.view.shoe.size - game.view.shoe.left == len(case["stack"].split())
    if "running_count" in case:
        assert game.view.count.running == case["running_count"]


def test_soft_17_turns_hard_and_loses_its_double():
    game = play("AS 9D 6H 10C 8S 2D")
    hand = game.view.seats[0].hands[0]
    assert (hand.total, hand.soft, hand.values) == (17, True, (11, 6))
    assert game.view.legal == ("hit", "stand", "double")

    hand = game.act("hit").view.seats[0].hands[0]
    assert (hand.total, hand.soft, hand.values) == (15, False, (1, 6, 8))
    assert game.view.legal == ("hit", "stand")


def test_the_hole_card_is_unseen_and_uncounted_until_it_is_turned():
    game = play("10S 9D 9H 5C 7C")
    assert game.view.dealer.cards == ("9D", None)
    assert (game.view.shoe.left, game.view.shoe.unseen, game.view.count.running) == (308, 309, -1)
    assert game.view.count.true == pytest.approx(-52 / 309)
    assert game.act("stand").view.count.running == 0


@pytest.mark.parametrize(
    ("stack", "actions", "rules", "expected"),
    [
        ("10S 10D 9H 6C 2C", "stand", {}, ["16: must draw", "18: must stand"]),
        ("10S 6D 9H AC", "stand", {}, ["Soft 17: must stand"]),
        ("10S 6D 9H AC KC", "stand", {"hit_soft_17": True}, ["Soft 17: must draw", "17: must stand"]),
        ("10S 10D 9H 6C KC", "stand", {}, ["16: must draw", "26: dealer busts"]),
        ("10S 10D 9H 6C KC", "hit", {}, ["No bet depends on it: dealer does not draw"]),
        ("10S 10D 9H 6C", "", {}, ["Dealer peeked: no blackjack"]),
        ("10S 10D 9H AC", "", {}, ["Dealer has blackjack"]),
    ],
)
def test_the_dealer_gives_reasons(stack, actions, rules, expected):
    assert reasons(play(stack, actions, **rules)) == expected


@pytest.mark.parametrize(("pays", "net"), [("3:2", 1.5), ("6:5", 1.2), ("1:1", 1)])
def test_a_blackjack_on_one_chip_is_paid_exactly(pays, net):
    assert play("AS 9D KH 7C", bet=1, blackjack_pays=pays).net == net


def test_without_a_hole_card_insurance_waits_for_the_dealers_second_card():
    assert play("10S AD 9H KC KD", "insure hit", hole_card="none").net == 0


def test_insurance_is_not_offered_to_a_seat_that_cannot_afford_it():
    assert play("10S AD 9H 7C", chips=14).view.phase == "playing"
    assert play("10S AD 9H 7C", chips=15).view.legal == ("insure", "decline")


def test_split_aces_may_be_hit_where_the_house_allows_but_never_doubled():
    assert play("AS 9D AH 8C 5C", "split", hit_split_aces=True).view.legal == ("hit", "stand")


def test_a_resplittable_ace_may_only_stand_or_split():
    assert play("AS 9D AH 8C AC", "split", resplit_aces=True).view.legal == ("stand", "split")


@pytest.mark.parametrize("amount", [0, -100, 50, 150, 50100, 10**30])
def test_a_bad_bet_is_refused(amount):
    assert sit_down().attempt(Act(0, "bet", amount)).code == "bad_bet"


def test_a_player_who_is_out_of_chips_can_rebuy_and_nobody_else():
    game = sit_down("10S 10D 7H 9C", chips=10)
    assert game.attempt(Act(0, "rebuy")).code == "has_chips"
    assert game.bet(10).act("stand").view.legal == ("rebuy",)
    assert game.act("rebuy").table.seats[0].chips == 1000
    assert game.net == -10


def test_seats_are_dealt_and_play_in_order():
    game = sit_down("2S 3S 9D 4S 5S 8D", seats=3).bet(1, seat=0).bet(1, seat=2)
    game.attempt(Deal())
    assert [hand.cards for hand in game.table.hands] == [("2S", "4S"), ("3S", "5S")]
    assert game.attempt(Act(2, "hit")).code == "not_your_turn"
    assert game.act("stand").table.turn == (2, 0)


def test_there_is_no_eighth_seat():
    assert sit_down(seats=7).attempt(Sit(100)).code == "table_full"


def test_rules_change_only_between_rounds_and_bring_a_new_shoe():
    game = play("10S 10D 9H 9C")
    assert game.attempt(ChangeRules(Rules(decks=2))).code == "round_in_progress"
    game.act("stand").attempt(ChangeRules(Rules(decks=2)))
    assert (game.view.shoe.left, game.view.count.running, game.net) == (104, 0, 0)


@pytest.mark.parametrize(("chips", "allowed"), [(20, {"double", "split"}), (19.99, set())])
def test_a_bet_can_be_matched_with_the_very_last_chip(chips, allowed):
    assert set(play("8S 6D 8H 10C", bet=10, chips=chips).view.legal) - {"hit", "stand"} == allowed


@pytest.mark.parametrize(("bet", "taken"), [(4, False), (5, True), (50, True), (51, False)])
def test_the_table_limits_are_themselves_legal_bets(bet, taken):
    outcome = sit_down(min_bet=500, max_bet=5000).attempt(Act(0, "bet", 100 * bet))
    assert isinstance(outcome, list) == taken


def test_a_split_hand_cannot_surrender():
    game = play("8S 10D 8H 9C 7S", surrender="late")
    assert "surrender" in game.view.legal
    assert game.act("split").attempt(Act(0, "surrender")).code == "not_first_decision"


@pytest.mark.parametrize(("buy_in", "after"), [(10, 10), (9, 1009)])
def test_a_rebuy_repeats_the_buy_in_unless_that_covers_no_bet(buy_in, after):
    game = sit_down("10S 10D 7H 9C", chips=buy_in, min_bet=1000)
    if "bet" in game.view.legal:
        game.bet(10).act("stand")
    assert game.act("rebuy").view.seats[0].chips == 100 * after


@pytest.mark.parametrize(
    ("rules", "not_offered"),
    [({}, ("surrender",)), ({"surrender": "late"}, ()), ({"max_hands": 1}, ("split", "surrender"))],
)
def test_the_view_names_the_plays_that_even_a_fresh_pair_is_refused(rules, not_offered):
    view = play("8S 9D 8H 10C", **rules).view
    assert view.not_offered == not_offered
    assert {"hit", "stand", "double", "split", "surrender"} - set(view.legal) == set(not_offered)
