"""The coach of one seat. It follows the table in the background, so play never waits for it."""

from collections.abc import Callable

from msgspec.structs import replace

from webapp.coach.betting import BetExplanation, explain_bet, ramp_call
from webapp.coach.explanations import explain
from webapp.coach.figures import figures_of
from webapp.coach.moves import BET, DECISION, Bet, Decision, next_move
from webapp.coach.reviewer import edge_of, tally_some
from webapp.coach.summary import summarise
from webapp.engine.count import SYSTEMS
from webapp.engine.decide import Act
from webapp.engine.table import Table
from webapp.engine.view import Viewer, unseen_composition, view
from webapp.jobs.odds import Odds
from webapp.live.messages import CoachFailed, Explanations, Message, Outlook, TrendPoint
from webapp.live.refresher import Refresher
from webapp.live.settings import Settings
from webapp.odds.published_indices import published_list
from webapp.odds.ramps import read_ramp
from webapp.store.database import Write
from webapp.store.reviews import ReviewStore
from webapp.store.table_log import TableState

_FEWEST_CARDS_A_ROUND = 3


class Coach:
    def __init__(self, seat: int, books: ReviewStore, odds: Odds, send: Callable[[Message], None]) -> None:
        self._seat = seat
        self._books = books
        self._odds = odds
        self._send = send
        self._state = TableState()
        self._settings = Settings()
        # Two, so that advice on a hand never waits for the edge of a whole shoe.
        self._refreshers = [
            Refresher(work, self._publish, self._fail) for work in (self._explain, self._sum_up)
        ]

    def follow(self, state: TableState, settings: Settings) -> None:
        self._state, self._settings = state, settings
        for refresher in self._refreshers:
            refresher.refresh()

    def filing(self, before: Table, seq: int, act: Act) -> Write | None:
        """The record of a move that is about to be committed."""
        stakes = act.stakes if act.action == "bet" else ()
        move = self._next_move(before, stakes)
        if isinstance(move, Decision):
            kind, made = "decision", DECISION.encode(replace(move, chosen=act.action))
        elif move and act.action in ("bet", "sit_out"):
            # A round that is sat out is filed too, since the trend has a point for it.
            kind, made = "bet", BET.encode(replace(move, stake=sum(stakes), spots=len(stakes)))
        else:
            return None
        return self._books.filing(seq, self._seat, kind, made)

    def _explain(self) -> Message | None:
        state, settings = self._state, self._settings
        if settings.coach == "off":
            return None
        standard, ahead = settings.standard_under(state.table.rules), self._next_move(state.table)
        advice = review = None
        for row in self._books.latest(self._seat, "decision", 1):
            taken = DECISION.decode(row.move)
            review = explain(
                taken,
                figures_of(taken, self._odds, published_list(taken.rules, taken.system)),
                standard,
                settings.hide_count,
            )
        if settings.coach == "before" and isinstance(ahead, Decision):
            advice = explain(
                ahead,
                figures_of(ahead, self._odds, published_list(ahead.rules)),
                standard,
                settings.hide_count,
            )
        elif isinstance(ahead, Decision) and review is None:
            # Wakes the workers while the player thinks, so that the first grade is not late.
            figures_of(ahead, self._odds)
        bet = self._explain_bet(None if state.table.seats[self._seat].next_bets else ahead, settings)
        return Explanations(state.seq, advice, review, bet, standard)

    def _explain_bet(self, ahead: Bet | Decision | None, settings: Settings) -> BetExplanation | None:
        if not settings.ramp:
            return None
        if settings.coach == "before" and isinstance(ahead, Bet):
            return explain_bet(ahead, settings.hide_count)
        rows = self._books.latest(self._seat, "bet", 1)
        return explain_bet(BET.decode(rows[0].move), settings.hide_count) if rows else None

    def _sum_up(self) -> Message | None:
        state, settings = self._state, self._settings
        # The books are kept with the coach off as well, so that the summary always covers the whole game.
        while tally_some(self._books, self._odds):
            pass
        if settings.coach == "off":
            return None
        table, totals = state.table, self._books.totals(self._seat)
        summary = summarise(totals, table.seats[self._seat].result, settings.standard_under(table.rules))
        trend = None if settings.hide_count else self._trend(table)
        edge = trend[-1].edge if trend else None
        ramp_bets, ramp_misses = (int(totals.get(name, 0)) for name in ("ramp.bets", "ramp.misses"))
        return Outlook(state.seq, summary, self._odds.edge(table.rules), edge, trend, ramp_bets, ramp_misses)

    def _trend(self, table: Table) -> list[TrendPoint]:
        most_bets = len(table.shoe.shown) // _FEWEST_CARDS_A_ROUND + 1
        rows = reversed(self._books.latest(self._seat, "bet", most_bets))
        bets = [(BET.decode(row.move), row.edge) for row in rows]
        if isinstance(ahead := self._next_move(table), Bet):
            bets.append((ahead, edge_of(ahead, self._odds)))
        points = (
            TrendPoint(table.size - sum(bet.unseen), bet.true_count, edge)
            for bet, edge in bets
            if bet.shoe_number == table.shoe.number
        )
        # With friends, a seat may answer more than once before a deal.
        return list({point.dealt: point for point in points}.values())

    def _next_move(self, table: Table, stakes: tuple[int, ...] = ()) -> Bet | Decision | None:
        settings = self._settings
        move = next_move(view(table, Viewer(self._seat)), unseen_composition(table))
        if not isinstance(move, Bet):
            return move and replace(move, standard=settings.standard_under(table.rules))
        call = None
        if settings.ramp:
            own_count = view(table, Viewer(self._seat, system=SYSTEMS[settings.system]))
            call = ramp_call(own_count, read_ramp(settings.ramp), settings.unit, stakes)
        return replace(move, system=settings.system, ramp=call)

    def _publish(self, message: Message | None) -> None:
        if message:
            self._send(message)

    def _fail(self) -> None:
        if self._settings.coach != "off":
            self._send(CoachFailed(self._state.seq))
