import pytest

from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rule_sets import RULE_SETS
from webapp.engine.rules import DEFAULT_RULES, Rules, read_rules, read_rules_text
from webapp.text import InputError


def test_no_two_sets_are_alike_and_the_first_is_the_default():
    games = [read_rules(each.changes) for each in RULE_SETS.values()]
    assert games[0] == DEFAULT_RULES
    assert len(set(games)) == len(games) == 6


@pytest.mark.parametrize("key", RULE_SETS)
def test_a_set_names_only_rules_of_play_that_differ_and_that_the_list_has_words_for(key):
    for name, value in RULE_SETS[key].changes.items():
        assert RULE_FIELDS[name].affects_play
        assert value != getattr(DEFAULT_RULES, name)
        assert any(each.term for each in RULE_FIELDS[name].values if each.value == value)


@pytest.mark.parametrize("written", ["atlantic-city", " Atlantic City ", "ATLANTIC_CITY"])
def test_a_link_names_a_set(written):
    assert read_rules_text({"rules": written}) == Rules(decks=8, surrender="late")


def test_single_rules_change_a_set():
    given = {"decks": "4", "rules": "atlantic-city", "min_bet": "500"}
    assert read_rules_text(given) == Rules(decks=4, surrender="late", min_bet=500)


def test_a_change_that_a_set_cannot_take_is_refused():
    with pytest.raises(InputError, match="needs a hole card"):
        read_rules_text({"rules": "european", "surrender": "late"})


@pytest.mark.parametrize("written", ["reno", ""])
def test_an_unknown_set_is_refused_with_the_list(written):
    with pytest.raises(InputError, match="The sets are default, vegas-strip, two-decks, "):
        read_rules_text({"rules": written})
