import pytest

from tests.support.coaching import LocalLists
from tests.support.simulations import run_of, trips_of
from webapp.odds.published_indices import published_list
from webapp.sim.model import SetupForm, read_setup
from webapp.text import InputError


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"ramp": ""}, "never bets"),
        ({"ramp": "1-8"}, "not a count and its units"),
        ({"ramp": "0:1,3:0", "sit_out_below": 3}, "sits out at every count"),
        ({"ramp": "0:1,3:8", "rules": {"min_bet": 1000, "max_bet": 5000}}, "5 times the lowest"),
        ({"seats": 8}, "from 1 to 7"),
        ({"sit_out_below": 61}, "from -60 to 60"),
        ({"system": "hilo"}, "one of hi-lo, ko"),
        ({"strategy": "hunch"}, "one of basic"),
        ({"indices": True, "strategy": "copy-dealer"}, "basic strategy"),
        ({"seed": -1}, r"\(seed\) must be"),
        ({"rounds": 999}, "from 1,000 to 1,000,000,000"),
    ],
)
def test_a_run_that_makes_no_sense_is_refused(form, words):
    with pytest.raises(InputError, match=words):
        run_of(**{"rounds": 1000} | form)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"betting": "martingale", "ramp": "0:1,2:4"}, "its own bets"),
        ({"betting": "martingale", "sit_out_below": 0}, "its own bets"),
        ({"ramp": "0:101"}, "smallest bet"),
        ({"players": 5001}, r"\(players\) must be"),
        ({"players": 5000, "rounds": 200_001}, "to 200,000"),
    ],
)
def test_trips_that_make_no_sense_are_refused(changes, words):
    with pytest.raises(InputError, match=words):
        trips_of(**{"rounds": 100, "bankroll": 100, "players": 10} | changes)


def test_a_ramp_may_be_exactly_as_wide_as_the_table():
    assert read_setup(SetupForm(ramp="0:0.29,1:145", system=" Hi-Lo ")).bets == {0.29, 145}


def test_index_plays_are_the_published_ones_where_they_apply_and_otherwise_those_to_learn():
    hi_lo, ko = (read_setup(SetupForm(indices=True, system=system)) for system in ("hi-lo", "ko"))
    assert (hi_lo.awaits_list, hi_lo.index_list) == (False, published_list(hi_lo.rules))
    assert ko.awaits_list
    assert ko.with_list(LocalLists.generated).index_list == LocalLists.generated(ko.rules, "ko").to_learn
