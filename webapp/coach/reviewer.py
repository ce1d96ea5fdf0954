"""Grades the moves that have been filed, and adds them to their seat's totals. It never waits for a list."""

from typing import NamedTuple

from webapp.coach.figures import RecentFigures, figures_of, if_enough_cards
from webapp.coach.marks import MARK, mark_of
from webapp.coach.moves import MOVE, Bet, Decision, Game
from webapp.coach.summary import bet_totals, decision_totals
from webapp.jobs.odds import Odds
from webapp.odds.indices import IndexList
from webapp.odds.published_indices import published_list
from webapp.store.reviews import ReviewStore, Tally


class Ungraded(NamedTuple):
    """A decision under index plays whose list is not made yet."""

    seat: int
    game: Game


class Reviewer:
    def __init__(self, reviews: ReviewStore, odds: Odds) -> None:
        self._reviews = reviews
        self._odds = odds
        self._reached = 0
        self.ungraded: dict[int, Ungraded] = {}
        """By `seq`, oldest first. They are passed over, so that they hold up no other move."""

    def catch_up(self, until: int | None = None) -> None:
        """Grades all that it can, at least up to that `seq`."""
        if any(self._odds.indices.if_ready(*game) for game in {each.game for each in self.ungraded.values()}):
            self._reached, self.ungraded = 0, {}
        while (batch := self._reviews.untallied(self._reached)) and (until is None or batch[0].seq <= until):
            outcomes = {
                row.seq: tally_of(row.seq, row.seat, MOVE.decode(row.move), self._odds, row.edge)
                for row in batch
            }
            self._reviews.tally([each for each in outcomes.values() if isinstance(each, Tally)])
            self.ungraded |= {seq: each for seq, each in outcomes.items() if isinstance(each, Ungraded)}
            self._reached = batch[-1].seq

    def awaited_by(self, seat: int) -> list[Game]:
        """One for each of the seat's ungraded decisions."""
        return [each.game for each in self.ungraded.values() if each.seat == seat]


def edge_of(bet: Bet, odds: Odds) -> float | None:
    return if_enough_cards(lambda: odds.edge(bet.rules, bet.unseen))


def list_for(decision: Decision, odds: Odds) -> IndexList | None:
    """Under index plays, None means that it is not made yet.

    The books are kept by every standard. Under any other, a generated list is left out even if it is there,
    so that what is stored does not depend on what somebody else has asked for.
    """
    find = odds.indices.if_ready if decision.standard == "index" else published_list
    return find(decision.rules, decision.system)


def tally_of(
    seq: int,
    seat: int,
    move: Bet | Decision,
    odds: Odds,
    edge: float | None = None,
    recent: RecentFigures | None = None,
) -> Tally | Ungraded:
    """`edge` is a bet's, if it is known."""
    if isinstance(move, Bet):
        edge = edge_of(move, odds) if edge is None else edge
        return Tally(seq, seat, bet_totals(move, edge, odds.edge(move.rules)), edge=edge)
    indices = list_for(move, odds)
    if move.standard == "index" and not indices:
        return Ungraded(seat, (move.rules, move.system))
    figures = (recent.of if recent else figures_of)(move, odds, indices)
    mark = mark_of(move, figures, odds.chart(move.rules))
    return Tally(seq, seat, decision_totals(move, figures), mark=MARK.encode(mark))
