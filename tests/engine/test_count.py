from statistics import correlation

import pytest

from tests.support.games import play, sit_down, with_cards_left
from webapp.engine.cards import DECK, card_value
from webapp.engine.count import SYSTEMS, whole_count
from webapp.engine.decide import ChangeRules
from webapp.engine.rules import read_rules
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.view import Viewer, unseen_composition, view
from webapp.odds.exact import effects_of_removal

# Each system's published betting correlation, and where it starts with six decks.
PUBLISHED = {
    "hi-lo": (0.97, 0),
    "ko": (0.98, -20),
    "red-7": (0.98, -12),
    "hi-opt-1": (0.88, 0),
    "hi-opt-2": (0.91, 0),
    "omega-2": (0.92, 0),
    "zen": (0.96, 0),
    "halves": (0.99, 0),
}


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_tags_follow_the_effects_of_removal_as_closely_as_published(name):
    effects = effects_of_removal(read_rules({"decks": 1}))
    tags = [SYSTEMS[name].tags[card] for card in DECK]
    measured = correlation(tags, [effects[card_value(card) - 1] for card in DECK])
    assert measured == pytest.approx(PUBLISHED[name][0], abs=0.015)
    assert SYSTEMS[name].start(6) == PUBLISHED[name][1]


@pytest.mark.parametrize(("name", "ends_at"), [("ko", 4), ("red-7", 0), ("halves", 0), ("omega-2", 0)])
@pytest.mark.parametrize("decks", [1, 2, 8])
def test_a_whole_shoe_ends_at_the_same_count_whatever_its_size(name, ends_at, decks):
    assert SYSTEMS[name].running(DECK * decks, decks) == ends_at


@pytest.mark.parametrize(
    ("name", "running", "true", "tags"),
    [
        ("hi-lo", 1, 52 / 309, (0, 0)),
        ("ko", -17, None, (1, 1)),
        ("red-7", -10, None, (1, 0)),
        ("halves", 2.5, 2.5 * 52 / 309, (0.5, 0.5)),
    ],
)
def test_a_view_counts_in_the_viewers_system_and_never_divides_an_unbalanced_one(name, running, true, tags):
    seen = view(play("7H 5D 7S KC").table, Viewer(0, system=SYSTEMS[name]))
    assert (seen.count.running, seen.count.true, seen.seats[0].hands[0].tags) == (running, true, tags)


@pytest.mark.parametrize(
    ("true", "floored", "truncated", "rounded"),
    [(2.96, 2, 2, 3), (2.5, 2, 2, 3), (0.5, 0, 0, 1), (-0.3, -1, 0, 0), (-2.5, -3, -2, -3), (-2, -2, -2, -2)],
)
def test_whole_counts(true, floored, truncated, rounded):
    assert [whole_count(true, way) for way in ("floor", "truncate", "round")] == [floored, truncated, rounded]


def test_red_7_counts_the_red_sevens_alone():
    assert [SYSTEMS["red-7"].tags[card] for card in ("7H", "7D", "7C", "7S")] == [1, 1, 0, 0]


def test_the_count_in_a_run_of_steps_starts_again_when_the_rules_change():
    game = play("2S 3D 4H 5C 10S", "stand")
    game.attempt(ChangeRules(read_rules({"decks": 2})))
    last = [(step.kind, step.count.running) for step in steps(Table(), game.history, Viewer(0))[-3:]]
    assert last == [("discard", 3), ("clear", 0), ("shuffle", 0)]


def test_a_hole_card_that_outlives_its_shoe_is_not_taken_for_any_unseen_card():
    game = with_cards_left(sit_down("2S 9D 2H 8C 2D 2C", decks=1, reshuffle_below=0.1), 6)
    assert unseen_composition(game.bet(1).act("hit hit").table) == (0, 0, 0, 0, 0, 0, 0, 1, 0, 0)
    assert unseen_composition(game.act("hit").table) is None
