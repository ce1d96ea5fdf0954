"""A rule that the table offers cannot be ignored by the odds."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import webapp
from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rules import CHOICES, DEFAULT_RULES, RULE_TYPES
from webapp.odds.exact import player_ev


def test_the_forms_offer_every_rule_and_every_value_of_its_type():
    assert RULE_FIELDS.keys() == RULE_TYPES.keys()
    assert {name: RULE_FIELDS[name].offered for name in CHOICES} == CHOICES


@pytest.mark.parametrize("name", [name for name, field in RULE_FIELDS.items() if field.affects_play])
def test_each_value_of_a_rule_has_an_edge_of_its_own(name):
    """With a peek and with no hole card, since some values go with only one of them."""
    tried = set()
    for hole_card in CHOICES["hole_card"]:
        base = replace(DEFAULT_RULES, hole_card=hole_card)
        games = [replace(base, **{name: value}) for value in RULE_FIELDS[name].offered]
        games = [rules for rules in games if rules.surrender_fits_hole_card]
        assert len({round(player_ev(rules), 9) for rules in games}) == len(games)
        tried |= {getattr(rules, name) for rules in games}
    assert tried == set(RULE_FIELDS[name].offered)


def test_only_the_rules_read_the_spelling_of_their_choices():
    reading = re.compile(rf"\.({'|'.join(CHOICES)})( [!=]= | in | not in |\.)")
    package = Path(webapp.__file__).parent
    readers = {path.name for path in package.rglob("*.py") if reading.search(path.read_text("utf-8"))}
    assert readers == {"rules.py"}
