from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.engine.calculator import calculate
from webapp.engine.cards import DECK, card_value
from webapp.text import InputError

seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("cards", "working", "soft", "blackjack", "aces"),
    [
        ("AS", [11], True, False, (1, 0)),
        ("AS 10H", [21], True, True, (1, 0)),
        ("AS 7D 3C", [21], True, False, (1, 0)),
        ("AS 7D 8C", [26, 16], False, False, (0, 1)),
        ("AS AD 9C", [31, 21], True, False, (1, 1)),
        ("AS AD AH 8C", [41, 31, 21], True, False, (1, 2)),
        ("KS QS AS AD", [42, 32, 22], False, False, (0, 2)),
    ],
)
def test_aces_drop_one_at_a_time(cards, working, soft, blackjack, aces):
    report = calculate(cards, 1)
    assert [line.total for line in report.working] == working
    assert (report.total, report.soft, report.blackjack) == (working[-1], soft, blackjack)
    assert (report.aces_as_eleven, report.aces_as_one) == aces
    assert report.bust == (working[-1] > 21)


def test_a_hand_may_hold_every_card_of_the_decks():
    report = calculate(" ".join(DECK * 8), 8)
    assert (report.card_count, report.total, report.aces_as_one) == (416, 2720, 32)


def test_case_and_separators_mean_nothing():
    assert calculate("\ufeff ;as,,\t10h\u00a0\r\nKd; ", 1).cards == ("AS", "10H", "KD")


@pytest.mark.parametrize(
    ("cards", "code", "words"),
    [
        ("A", "bad_card", ['Card 1, "A"', "AS"]),
        ("KS 1H", "bad_card", ['Card 2, "1H"', "AH"]),
        ("11H", "bad_card", ['"11H"', "AH"]),
        ("TH", "bad_card", ["Did you mean 10H?"]),
        ("A♠", "bad_card", ["Did you mean AS?"]),
        ("ASKD", "bad_card", ["Did you mean AS KD?"]),
        ("A\u017f", "bad_card", ["Did you mean AS?"]),
        ("A\x00S", "bad_card", [r"A\x00S"]),
        (" , ", "no_cards", ["No cards"]),
        ("KS 2D ks", "too_many_copies", ['Card 3, "KS"', "one deck"]),
    ],
)
def test_an_error_says_what_is_wrong_and_where(cards, code, words):
    with pytest.raises(InputError) as raised:
        calculate(cards, 1)
    assert raised.value.code == code
    assert all(word in str(raised.value) for word in words)


@seeded
@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=8))
def test_the_total_is_the_best_of_every_way_to_count_the_aces(cards):
    choices = [(1, 11) if card_value(card) == 1 else (card_value(card),) for card in cards]
    totals = set(map(sum, product(*choices)))
    best = max((total for total in totals if total <= 21), default=min(totals))
    assert calculate(" ".join(cards), 8).total == best
