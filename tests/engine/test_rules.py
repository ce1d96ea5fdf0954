from functools import reduce

import pytest

from webapp.engine.rules import Rules, read_rules, read_rules_text
from webapp.text import InputError


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"decks": 0}, "from 1 to 8"),
        ({"decks": 9}, "from 1 to 8"),
        ({"decks": True}, "whole number"),
        ({"decks": 2.5}, "whole number"),
        ({"decks": None}, "whole number"),
        ({"reshuffle_below": 0.09}, "written 0.1 to 1"),
        ({"reshuffle_below": float("nan")}, "written 0.1 to 1"),
        ({"reshuffle_below": 10**400}, "written 0.1 to 1"),
        ({"hit_soft_17": 1}, "true or false"),
        ({"blackjack_pays": ["3:2"]}, "one of 3:2, 6:5, 1:1"),
        ({"decks": reduce(lambda inner, _: [inner], range(5000), [])}, "whole number"),
        ({"min_bet": 150}, "500 for 5 chips"),
        ({"min_bet": 60000}, "above the maximum"),
        ({"surrender": "late", "hole_card": "none"}, "needs a hole card"),
        ({"surrender": "early"}, "hole card must be none"),
        ({"surrender": "early-ten", "hole_card": "peek"}, "hole card must be none"),
        ({"dekcs": 2}, "Did you mean decks?"),
    ],
)
def test_a_bad_rule_is_explained(given, words):
    with pytest.raises(InputError, match=words):
        read_rules(given)


def test_rules_are_read_from_a_link():
    given = {"decks": " 2", "hit_soft_17": "TRUE", "reshuffle_below": "1", "surrender": "Late"}
    assert read_rules_text(given) == Rules(decks=2, hit_soft_17=True, reshuffle_below=1.0, surrender="late")
