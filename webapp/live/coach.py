"""The coach of one seat. It follows the table in the background, so play never waits for it."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from webapp.engine.count import SYSTEMS
from webapp.engine.legal import Action
from webapp.engine.table import Table
from webapp.engine.view import Viewer, unseen_composition, view
from webapp.jobs.odds import Odds
from webapp.live.messages import CoachFailed, Lessons, Message, Outlook, TrendPoint
from webapp.live.refresher import Refresher
from webapp.live.reviewer import edge_of, figures_of, tally_some
from webapp.live.settings import Settings
from webapp.odds.ramps import read_ramp
from webapp.store.database import Write
from webapp.store.ledger import Ledger
from webapp.store.reviews import ReviewStore
from webapp.teach.betting import BetLesson, bet_lesson, ramp_call
from webapp.teach.lessons import lesson
from webapp.teach.moves import Bet, Decision, next_move
from webapp.teach.summary import summarise

_FEWEST_CARDS_A_ROUND = 3


class Coach:
    def __init__(self, seat: int, books: ReviewStore, odds: Odds, send: Callable[[Message], None]) -> None:
        self._seat = seat
        self._books = books
        self._odds = odds
        self._send = send
        self._ledger = Ledger()
        self._settings = Settings()
        # Two, so that advice on a hand never waits for the edge of a whole shoe.
        self._refreshers = [Refresher(work, self._publish, self._fail) for work in (self._teach, self._look)]

    def follow(self, ledger: Ledger, settings: Settings) -> None:
        self._ledger, self._settings = ledger, settings
        for refresher in self._refreshers:
            refresher.refresh()

    def filing(self, before: Table, seq: int, action: Action, amount: int) -> Write | None:
        """The record of a move that is about to be committed."""
        move = self._next_move(before)
        if isinstance(move, Decision):
            kind, made = "decision", msgspec.json.encode(replace(move, chosen=action))
        elif move and action == "bet":
            kind, made = "bet", msgspec.json.encode(replace(move, stake=amount))
        else:
            return None
        return self._books.filing(seq, self._seat, kind, made.decode())

    def _teach(self) -> Message | None:
        ledger, settings = self._ledger, self._settings
        if settings.coach == "off":
            return None
        standard, ahead = settings.standard_under(ledger.table.rules), self._next_move(ledger.table)
        advice = review = None
        for row in self._books.latest(self._seat, "decision", 1):
            taken = msgspec.json.decode(row.move, type=Decision)
            review = lesson(taken, figures_of(taken, self._odds), standard, settings.hide_count)
        if settings.coach == "before" and isinstance(ahead, Decision):
            advice = lesson(ahead, figures_of(ahead, self._odds), standard, settings.hide_count)
        elif isinstance(ahead, Decision) and review is None:
            # Wakes the workers while the player thinks, so that the first grade is not late.
            figures_of(ahead, self._odds)
        return Lessons(ledger.seq, advice, review, self._bet_lesson(ahead, settings), standard)

    def _bet_lesson(self, ahead: Bet | Decision | None, settings: Settings) -> BetLesson | None:
        if not settings.ramp:
            return None
        if settings.coach == "before" and isinstance(ahead, Bet):
            return bet_lesson(ahead, settings.hide_count)
        rows = self._books.latest(self._seat, "bet", 1)
        return bet_lesson(msgspec.json.decode(rows[0].move, type=Bet), settings.hide_count) if rows else None

    def _look(self) -> Message | None:
        ledger, settings = self._ledger, self._settings
        # The books are kept with the coach off as well, so that the summary always covers the whole game.
        while tally_some(self._books, self._odds):
            pass
        if settings.coach == "off":
            return None
        table, totals = ledger.table, self._books.totals(self._seat)
        summary = summarise(totals, table.seats[self._seat].result, settings.standard_under(table.rules))
        trend = None if settings.hide_count else self._trend(table)
        edge = trend[-1].edge if trend else None
        ramp_bets, ramp_misses = (int(totals.get(name, 0)) for name in ("ramp.bets", "ramp.misses"))
        return Outlook(ledger.seq, summary, self._odds.edge(table.rules), edge, trend, ramp_bets, ramp_misses)

    def _trend(self, table: Table) -> list[TrendPoint]:
        most_bets = len(table.shoe.shown) // _FEWEST_CARDS_A_ROUND + 1
        rows = reversed(self._books.latest(self._seat, "bet", most_bets))
        bets = [(msgspec.json.decode(row.move, type=Bet), row.edge) for row in rows]
        if isinstance(ahead := self._next_move(table), Bet):
            bets.append((ahead, edge_of(ahead, self._odds)))
        return [
            TrendPoint(table.size - sum(bet.unseen), bet.true_count, edge)
            for bet, edge in bets
            if bet.shoe_number == table.shoe.number
        ]

    def _next_move(self, table: Table) -> Bet | Decision | None:
        settings = self._settings
        move = next_move(view(table, Viewer(self._seat)), unseen_composition(table))
        if not isinstance(move, Bet):
            return move and replace(move, standard=settings.standard_under(table.rules))
        call = None
        if settings.ramp:
            own_count = view(table, Viewer(self._seat, system=SYSTEMS[settings.system]))
            call = ramp_call(own_count, read_ramp(settings.ramp), settings.unit)
        return replace(move, system=settings.system, ramp=call)

    def _publish(self, message: Message | None) -> None:
        if message:
            self._send(message)

    def _fail(self) -> None:
        if self._settings.coach != "off":
            self._send(CoachFailed(self._ledger.seq))
