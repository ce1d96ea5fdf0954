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
    values = RULE_FIELDS[name].offered
    edges = {round(player_ev(replace(DEFAULT_RULES, **{name: value})), 9) for value in values}
    assert len(edges) == len(values)


def test_only_the_rules_read_the_spelling_of_their_choices():
    reading = re.compile(rf"\.({'|'.join(CHOICES)})( [!=]= | in | not in |\.)")
    package = Path(webapp.__file__).parent
    readers = {path.name for path in package.rglob("*.py") if reading.search(path.read_text("utf-8"))}
    assert readers == {"rules.py"}
