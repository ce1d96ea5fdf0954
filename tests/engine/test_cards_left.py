"""The unseen cards, against a count by hand."""

from collections import Counter
from itertools import takewhile

import pytest

from tests.support.games import play, random_game, sit_down
from webapp.engine.cards import card_value
from webapp.engine.decide import Act
from webapp.engine.events import CardDealt, DealerDrew, Shuffled
from webapp.engine.steps import steps
from webapp.engine.view import Viewer, view
from webapp.odds.exact import hand_odds
from webapp.odds.model import Position

WATCHER = Viewer(0, sees_shoe=True)


def left_in(game):
    return view(game.table, WATCHER).cards_left


def values_that(left, draw):
    return [value for value, each in enumerate(left.draws, start=1) if each == draw]


def test_29_of_49_bust_ten_six_against_a_nine_from_one_deck():
    left = left_in(play("10S 9D 6H 7C", decks=1))
    assert left.unseen == (4, 4, 4, 4, 4, 3, 4, 4, 3, 15)
    assert left.fresh == (4, 4, 4, 4, 4, 4, 4, 4, 4, 16)
    assert values_that(left, "bust") == [6, 7, 8, 9, 10]
    assert (left.cards_that("bust"), sum(left.unseen), left.soft, left.ruled_out) == (29, 49, False, None)


@pytest.mark.parametrize(
    ("second", "worse"), [("6H", [5, 6, 7, 8, 9]), ("2H", [9]), ("9H", [2, 3, 4, 5, 6, 7, 8, 9]), ("AH", [])]
)
def test_nothing_busts_a_soft_hand_but_some_ranks_lower_it(second, worse):
    left = left_in(play(f"AS 9D {second} 7C"))
    assert (left.soft, values_that(left, "bust"), values_that(left, "worse")) == (True, [], worse)


def test_it_says_nothing_of_the_hole_card():
    assert left_in(play("10S 9D 6H 7C")) == left_in(play("10S 9D 6H AC"))
    assert left_in(play("10S AD 6H 7C")) == left_in(play("10S AD 6H KC"))


@pytest.mark.parametrize(
    ("up", "answer", "ruled_out"), [("9D", "", None), ("KD", "", 1), ("AD", "decline", 10)]
)
def test_the_fraction_is_the_coachs_figure_unless_the_dealer_has_peeked(up, answer, ruled_out):
    game = play(f"10S {up} 6H 7C", answer, decks=1)
    left = left_in(game)
    exact = hand_odds(game.table.rules, Position((10, 6), card_value(up), left.unseen)).bust_chance
    assert left.ruled_out == ruled_out
    assert (left.cards_that("bust") / 49 == pytest.approx(exact)) == (ruled_out is None)


def test_it_changes_as_each_card_lands_and_follows_the_hand_in_play():
    game = sit_down("8S 9D 8H 10C 2S 10H", decks=1)
    before = game.table
    dealt = [step.cards_left for step in steps(before, game.attempt(Act(0, "bet", 100)), WATCHER)]
    assert [sum(left.unseen) for left in dealt if left][-4:] == [51, 50, 49, 49]
    assert values_that(left_in(game.act("split")), "bust") == []
    assert values_that(left_in(game.act("stand")), "bust") == [4, 5, 6, 7, 8, 9, 10]
    assert left_in(game.act("stand")).draws == ()


@pytest.mark.parametrize("viewer", [Viewer(0), Viewer(0, sees_count=False, sees_shoe=True)])
def test_only_someone_who_may_see_the_count_and_the_shoe_gets_it(viewer):
    game = sit_down("10S 9D 6H 7C")
    before = game.table
    moves = steps(before, game.attempt(Act(0, "bet", 100)), viewer)
    assert {each.cards_left for each in (*moves, view(game.table, viewer))} == {None}


@pytest.mark.parametrize("seed", range(12))
def test_it_is_every_card_of_the_shoe_that_has_not_been_shown(seed):
    """But while a hole card outlives its shoe, which cannot be just any of them."""
    for game, _move in random_game(seed):
        table, left = game.table, left_in(game)
        if table.dealer.hole_down and table.dealer.hole_from_old_shoe:
            assert left is None
            continue
        since_shuffle = takewhile(lambda event: not isinstance(event, Shuffled), reversed(game.history))
        dealt = Counter(event.card for event in since_shuffle if isinstance(event, CardDealt | DealerDrew))
        shown = dealt - Counter(table.dealer.cards[1:] if table.dealer.hole_down else ())
        by_hand = Counter(map(card_value, (Counter(table.shoe.order) - shown).elements()))
        assert left.unseen == tuple(by_hand[value] for value in range(1, 11))
        assert sum(left.unseen) == game.view.shoe.unseen
