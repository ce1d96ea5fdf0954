"""With no hole card, a stack is the first cards, the upcard, the second cards, and then the draws."""

import pytest

from tests.support.games import play, sit_down
from webapp.engine.decide import Act

EARLY = {"hole_card": "none", "surrender": "early"}
EARLY_TEN = {"hole_card": "none", "surrender": "early-ten"}


def dealers_cards(game):
    return " ".join(game.table.dealer.cards)


@pytest.mark.parametrize(
    ("rules", "stack", "actions"),
    [
        (EARLY, "10S AD 6H KC", "decline surrender"),
        (EARLY, "10S KD 6H AC", "surrender"),
        (EARLY, "10S 2D 6H AC", "surrender"),
        (EARLY_TEN, "10S KD 6H AC", "surrender"),
        (EARLY_TEN, "10S 9D 6H AC", "surrender"),
    ],
)
def test_half_comes_back_and_the_dealer_takes_no_card(rules, stack, actions):
    game = play(stack, actions, **rules)
    assert (game.net, game.table.in_round, len(game.table.dealer.cards)) == (-5, False, 1)


def test_early_ten_refuses_it_against_an_ace_and_keeps_its_button():
    game = play("10S AD 6H KC", "decline", **EARLY_TEN)
    assert (
        str(game.attempt(Act(0, "surrender")).text) == "This table does not allow surrender against an ace."
    )
    assert game.view.not_offered == ()


@pytest.mark.parametrize(
    ("stack", "actions", "code"),
    [
        ("10S AD 6H", "", "insurance_first"),
        ("10S AD 2H 4C", "decline hit", "not_first_decision"),
        ("8S KD 8H 7C", "split", "not_first_decision"),
    ],
)
def test_it_is_the_first_decision_after_insurance(stack, actions, code):
    assert play(stack, actions, **EARLY).attempt(Act(0, "surrender")).code == code


@pytest.mark.parametrize(("second", "net"), [("KC", -5 + 10), ("2C", -5 - 5)])
def test_insurance_outlives_the_hand_and_brings_just_the_dealers_second_card(second, net):
    game = play(f"10S AD 6H {second}", "insure surrender", **EARLY)
    assert (game.net, dealers_cards(game), game.table.in_round) == (net, f"AD {second}", False)


def test_a_blackjack_takes_all_from_the_spot_that_played_on_and_half_from_the_other():
    game = play("10S 6S KD 6H 5H 9C AC", "surrender double", [10, 20], **EARLY_TEN)
    assert [(hand.outcome, hand.net) for hand in game.view.seats[0].hands] == [
        ("surrender", -500),
        ("lose", -4000),
    ]


def test_a_friends_insurance_is_settled_when_everyone_has_surrendered():
    game = sit_down("10S 9S AD 6H 7H KC", seats=2, **EARLY).bet(10).bet(20, seat=1).act("decline")
    assert game.attempt(Act(0, "surrender")).code == "insurance_first"
    game.act("insure", seat=1).act("surrender").act("surrender", seat=1)
    assert [seat.result for seat in game.table.seats] == [-500, -1000 + 2000]
    assert dealers_cards(game) == "AD KC"
