import secrets
from itertools import permutations

import pytest

from tests.support.games import sit_down, with_cards_left
from webapp.engine.cards import DECK
from webapp.engine.decide import Act
from webapp.engine.steps import steps
from webapp.engine.view import Viewer
from webapp.live.shuffling import Shuffler


def steps_of(game, action):
    before = game.table
    return steps(before, game.attempt(Act(0, action)), Viewer(0))


@pytest.mark.parametrize(("left_after", "next_shoe", "count"), [(78, 78, -4), (77, 312, 0)])
def test_six_decks_play_on_at_78_cards_and_shuffle_at_77(left_after, next_shoe, count):
    game = with_cards_left(sit_down("10S 10D KH KC"), left_after + 4).bet(1).act("stand")
    assert (game.view.shoe.left, game.view.count.running) == (next_shoe, count)
    assert game.view.dealer.cards == ("10D", "KC")


def test_the_last_round_of_a_shoe_still_shows_its_closing_count():
    game = sit_down("10S 10D KH KC", reshuffle_below=1).bet(1)
    counts = [(step.kind, step.count.running) for step in steps_of(game, "stand") if step.count]
    assert counts == [("hole", -4), ("discard", -4), ("shuffle", 0)]


def test_a_shoe_that_runs_dry_is_refilled_from_the_discards_alone():
    game = with_cards_left(sit_down("2S 9D 2H 8C 2D 2C", decks=1, reshuffle_below=0.1), 6)
    game.bet(1).act("hit hit")

    refill, card = steps_of(game, "hit")[:2]

    assert (refill.kind, refill.shoe.left, refill.count.running) == ("refill", 46, 0)
    assert card.kind == "card"
    assert not {"2S", "9D", "2H", "8C", "2D", "2C"} & set(game.table.shoe.undealt)


def test_bets_go_back_if_every_card_is_on_the_table():
    game = sit_down("2S 9D 2H 8C 2D 2C", decks=1, reshuffle_below=0.1)
    with_cards_left(game, 6, keep_discards=False).bet(10).act("hit hit hit")
    assert (game.view.seats[0].hands[0].outcome, game.net, game.view.shoe.left) == ("void", 0, 52)


def test_a_seed_repeats_its_shoes_and_no_seed_never_does():
    assert Shuffler("7").order(DECK, 0) == Shuffler("7").order(DECK, 0)
    assert Shuffler("7").order(DECK, 0) != Shuffler("7").order(DECK, 1)
    assert Shuffler().order(DECK, 0) != Shuffler().order(DECK, 0)


def test_a_real_shuffle_draws_on_the_systems_randomness(monkeypatch):
    monkeypatch.setattr("random._urandom", bytes)
    assert Shuffler().order(DECK, 0) == Shuffler().order(DECK, 0)


def test_each_secure_draw_gives_an_order_of_its_own(monkeypatch):
    cards, draws = DECK[:4], iter(range(24))
    monkeypatch.setattr(secrets, "randbelow", lambda orders: orders == 24 and next(draws))
    assert {Shuffler().order(cards, 1) for _ in range(24)} == set(permutations(cards))
