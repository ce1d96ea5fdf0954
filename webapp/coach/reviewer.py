"""Grades the moves that have been filed, and adds them to their seat's totals."""

from webapp.coach.figures import figures_of, if_enough_cards
from webapp.coach.marks import MARK, mark_of
from webapp.coach.moves import MOVE, Bet
from webapp.coach.summary import bet_totals, decision_totals
from webapp.jobs.odds import Odds
from webapp.odds.published_indices import published_list
from webapp.store.reviews import Review, ReviewStore, Tally


def edge_of(bet: Bet, odds: Odds) -> float | None:
    return if_enough_cards(lambda: odds.edge(bet.rules, bet.unseen))


def tally_some(reviews: ReviewStore, odds: Odds) -> bool:
    """Grades the oldest moves that are waiting, and adds them to the totals. False if there were none."""
    if tallies := [tally_of(review, odds) for review in reviews.untallied()]:
        reviews.tally(tallies)
    return bool(tallies)


def tally_of(review: Review, odds: Odds) -> Tally:
    move = MOVE.decode(review.move)
    if isinstance(move, Bet):
        edge = edge_of(move, odds) if review.edge is None else review.edge
        return Tally(review, bet_totals(move, edge, odds.edge(move.rules)), edge=edge)
    figures = figures_of(move, odds, published_list(move.rules, move.system))
    mark = mark_of(move, figures, odds.chart(move.rules))
    return Tally(review, decision_totals(move, figures), mark=MARK.encode(mark))
