"""The coach of one seat. It follows the table in the background, so play never waits for it."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from webapp.engine.legal import Action
from webapp.engine.table import Table
from webapp.engine.view import Viewer, unseen_composition, view
from webapp.jobs.odds import Odds
from webapp.live.messages import CoachFailed, Lessons, Message, Outlook, Settings, TrendPoint
from webapp.live.refresher import Refresher
from webapp.live.reviewer import edge_of, figures_of, totals_of
from webapp.store.database import Write
from webapp.store.ledger import Ledger
from webapp.store.reviews import ReviewStore
from webapp.teach.grading import Standard
from webapp.teach.lessons import lesson
from webapp.teach.moves import Bet, Decision, next_move
from webapp.teach.summary import summarise

# Eight decks at three cards a round.
_MOST_ROUNDS_IN_A_SHOE = 140
_read_move = msgspec.json.Decoder[Bet | Decision](Bet | Decision).decode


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
        standard, ahead = _standard(settings), self._next_move(ledger.table)
        advice = review = None
        for row in self._books.latest(self._seat, "decision", 1):
            taken = msgspec.json.decode(row.move, type=Decision)
            review = lesson(taken, figures_of(taken, self._odds), standard)
        if settings.coach == "before" and isinstance(ahead, Decision):
            advice = lesson(ahead, figures_of(ahead, self._odds), standard)
        elif isinstance(ahead, Decision) and review is None:
            # Wakes the workers while the player thinks, so that the first grade is not late.
            figures_of(ahead, self._odds)
        return Lessons(ledger.seq, advice, review)

    def _look(self) -> Message | None:
        ledger, settings = self._ledger, self._settings
        # The books are kept with the coach off as well, so that the summary always covers the whole game.
        while untallied := self._books.untallied():
            for row in untallied:
                self._books.tally(row, *totals_of(_read_move(row.move), self._odds))
        if settings.coach == "off":
            return None
        table, seat = ledger.table, ledger.table.seats[self._seat]
        result = seat.chips + seat.staked - seat.bought
        summary = summarise(self._books.totals(self._seat), result, _standard(settings))
        trend = None if settings.hide_count else self._trend(table)
        edge = trend[-1].edge if trend else None
        return Outlook(ledger.seq, summary, self._odds.edge(table.rules), edge, trend)

    def _trend(self, table: Table) -> list[TrendPoint]:
        rows = reversed(self._books.latest(self._seat, "bet", _MOST_ROUNDS_IN_A_SHOE))
        bets = [(msgspec.json.decode(row.move, type=Bet), row.edge) for row in rows]
        if isinstance(ahead := self._next_move(table), Bet):
            bets.append((ahead, edge_of(ahead, self._odds)))
        return [
            TrendPoint(table.size - sum(bet.unseen), bet.true_count, edge)
            for bet, edge in bets
            if bet.shoe_number == table.shoe.number
        ]

    def _next_move(self, table: Table) -> Bet | Decision | None:
        return next_move(view(table, Viewer(self._seat)), unseen_composition(table))

    def _publish(self, message: Message | None) -> None:
        if message:
            self._send(message)

    def _fail(self) -> None:
        if self._settings.coach != "off":
            self._send(CoachFailed(self._ledger.seq))


def _standard(settings: Settings) -> Standard:
    return "blind" if settings.hide_count else settings.standard
