"""Fetches the odds that a move needs, and hands them to `teach`."""

from collections.abc import Callable
from typing import TypeVar

import msgspec

from webapp.engine.text import InputError
from webapp.jobs.odds import Odds
from webapp.store.reviews import Review, ReviewStore, Tally
from webapp.teach.figures import Figures, insurance_figures, play_figures
from webapp.teach.history import mark_of
from webapp.teach.moves import Bet, Decision
from webapp.teach.summary import bet_totals, decision_totals, with_count

Answer = TypeVar("Answer")

read_move = msgspec.json.Decoder[Bet | Decision](Bet | Decision).decode


def figures_of(decision: Decision, odds: Odds) -> Figures:
    if decision.about_insurance:
        return insurance_figures(decision)
    rules = decision.rules
    this_shoe = _if_enough_cards(lambda: odds.hand(rules, decision.position)) if decision.unseen else None
    return play_figures(decision, this_shoe, odds.hand(rules, decision.off_the_top), odds.chart(rules))


def edge_of(bet: Bet, odds: Odds) -> float | None:
    return _if_enough_cards(lambda: odds.edge(bet.rules, bet.unseen))


def tally_some(books: ReviewStore, odds: Odds) -> bool:
    """Grades the oldest moves that are waiting, and adds them to the totals. False if there were none."""
    if tallies := [tally_of(review, odds) for review in books.untallied()]:
        books.tally(tallies)
    return bool(tallies)


def tally_of(review: Review, odds: Odds) -> Tally:
    move = read_move(review.move)
    if isinstance(move, Bet):
        edge = edge_of(move, odds) if review.edge is None else review.edge
        return Tally(review, bet_totals(move, edge, odds.edge(move.rules)), edge=edge)
    figures = figures_of(with_count(move), odds)
    mark = mark_of(move, figures, odds.chart(move.rules))
    return Tally(review, decision_totals(move, figures), mark=msgspec.json.encode(mark).decode())


def _if_enough_cards(ask: Callable[[], Answer]) -> Answer | None:
    try:
        return ask()
    except InputError:
        return None
