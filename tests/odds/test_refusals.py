"""Questions that have no answer get a code and a sentence."""

import pytest

from tests.odds.deals import counts
from webapp.engine.rules import Rules
from webapp.odds.exact import dealer_outcomes, hand_odds, player_ev
from webapp.odds.model import Position, full_shoe, without
from webapp.odds.positions import fresh_position, insurance_value
from webapp.text import InputError, Text

ONE_DECK = Rules(decks=1)
HALF_A_DECK = (2,) * 9 + (8,)


def refusal(question, *arguments):
    with pytest.raises(InputError) as raised:
        question(*arguments)
    assert isinstance(raised.value.text, Text)
    assert str(raised.value).endswith(".")
    return raised.value.code


@pytest.mark.parametrize(
    ("player", "up", "hands"),
    [
        pytest.param((), 5, 1, id="no cards"),
        pytest.param((9,), 5, 1, id="one card"),
        pytest.param((10, 9, 3), 5, 1, id="bust"),
        pytest.param((0, 9), 5, 1, id="no such card"),
        pytest.param((10, 6), 11, 1, id="no such upcard"),
        pytest.param((10, 6), 5, 0, id="no hands"),
        pytest.param((10, 6), 5, 5, id="too many hands"),
        pytest.param((1, 2, 3), 5, 2, id="a split ace that was hit"),
    ],
)
def test_a_bad_hand(player, up, hands):
    assert refusal(hand_odds, ONE_DECK, Position(player, up, HALF_A_DECK, hands)) == "bad_hand"
    assert refusal(fresh_position, ONE_DECK, player, up, hands) == "bad_hand"


@pytest.mark.parametrize(
    "unseen", [(), (2,) * 9, (2,) * 11, (-1, *HALF_A_DECK[1:]), (2.5,) * 10, (5,) * 10, (10**30,) * 10]
)
def test_an_impossible_shoe(unseen):
    assert refusal(hand_odds, ONE_DECK, Position((10, 6), 5, unseen)) == "impossible_shoe"
    assert refusal(dealer_outcomes, ONE_DECK, 5, unseen, False) == "impossible_shoe"
    assert refusal(player_ev, ONE_DECK, unseen) == "impossible_shoe"


def test_the_cards_on_the_table_count_against_the_shoe():
    assert refusal(hand_odds, ONE_DECK, Position((10, 6), 5, full_shoe(1))) == "impossible_shoe"
    assert refusal(fresh_position, ONE_DECK, (2, 2, 2, 2), 2) == "impossible_shoe"
    assert refusal(fresh_position, ONE_DECK, (2, 2), 2, 3) == "impossible_shoe"


def test_a_peek_cannot_have_missed_a_certain_blackjack():
    position = Position((9, 9), 1, counts((10,) * 8))
    assert refusal(hand_odds, ONE_DECK, position) == "impossible_shoe"
    assert refusal(dealer_outcomes, ONE_DECK, 1, position.unseen, True) == "impossible_shoe"
    european = hand_odds(Rules(hole_card="none"), position)
    assert european.ev == pytest.approx({"stand": -1, "hit": -1, "double": -2, "split": -2})


@pytest.mark.parametrize("shoe", [(), (2,), (2, 2, 3)])
def test_a_shoe_that_the_dealer_would_use_up(shoe):
    assert refusal(hand_odds, ONE_DECK, Position((10, 6), 5, counts(shoe))) == "shoe_too_short"
    assert refusal(dealer_outcomes, ONE_DECK, 5, counts(shoe), False) == "shoe_too_short"
    assert refusal(player_ev, ONE_DECK, counts(shoe)) == "shoe_too_short"


def test_a_split_needs_cards_for_both_hands_and_the_dealer():
    assert refusal(hand_odds, ONE_DECK, Position((8, 8), 7, counts((10, 10)))) == "shoe_too_short"
    assert hand_odds(ONE_DECK, Position((8, 8), 7, counts((10, 10, 10)))).ev["split"] == pytest.approx(2)


def test_insurance_breaks_even_when_a_third_of_the_cards_are_tens():
    assert insurance_value(counts((5, 6, 10))) == 0
    assert insurance_value(counts((10,))) == 1
    assert insurance_value(without(full_shoe(1), (1, 5, 6))) == pytest.approx(16 / 49 - 33 / 49 / 2)
    assert refusal(insurance_value, counts(())) == "shoe_too_short"
