"""The coach of one seat. It follows the table in the background, so play never waits for it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from webapp.coach.betting import BetExplanation, explain_bet, ramp_call
from webapp.coach.explanations import Explanation, explain
from webapp.coach.figures import figures_of
from webapp.coach.moves import BET, DECISION, Bet, Decision, Game, count_in, next_move
from webapp.coach.reviewer import Reviewer, edge_of, list_for
from webapp.coach.summary import summarise
from webapp.coach.words import list_in_force
from webapp.engine.count import SYSTEMS
from webapp.engine.decide import Act
from webapp.engine.table import Table
from webapp.engine.view import Viewer, unseen_composition, view
from webapp.jobs.odds import Odds
from webapp.live.messages import CoachFailed, Explanations, IndexPlays, Message, Outlook, TrendPoint
from webapp.live.refresher import Refresher
from webapp.live.settings import Settings
from webapp.odds.ramps import read_ramp
from webapp.store.database import Write
from webapp.store.reviews import ReviewStore
from webapp.store.table_log import TableState

_FEWEST_CARDS_A_ROUND = 3


class Coach:
    def __init__(
        self,
        seat: int,
        books: ReviewStore,
        odds: Odds,
        send: Callable[[Message], None],
        has_a_program: Callable[[], bool],
    ) -> None:
        self._seat = seat
        self._books = books
        self._odds = odds
        self._send = send
        self._has_a_program = has_a_program
        self._reviewer = Reviewer(books, odds)
        self._state = TableState()
        self._settings = Settings()
        self._announced: Game | None = None
        self._asked_for: Game | None = None
        # Apart, so that advice on a hand never waits for the edge of a whole shoe, nor a list for either.
        self._advice, self._outlook, self._lists = (
            Refresher(work, self._publish, self._fail)
            for work in (self._explain, self._sum_up, self._announce)
        )

    def follow(self, state: TableState, settings: Settings) -> None:
        self._state, self._settings = state, settings
        if settings.standard == "index":
            self._lists.refresh()
        self._advice.refresh()
        self._outlook.refresh()

    def make_list(self) -> None:
        """The page has seen the awaited list made. If that was on another machine, it is made here too."""
        self._asked_for = self._announced
        self.follow(self._state, self._settings)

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

    def _awaited(self) -> Game | None:
        """The first list that is missing: for the game as it is, and then for earlier moves."""
        if self._settings.standard != "index":
            return None
        games = [(self._state.table.rules, self._settings.system), *self._reviewer.awaited_by(self._seat)]
        return next((game for game in dict.fromkeys(games) if not self._odds.indices.if_ready(*game)), None)

    def _make_lists(self) -> None:
        """A page has its lists made itself, so that it can stop them. A program hears the coach later."""
        lists = self._odds.indices
        while (game := self._awaited()) and (game == self._asked_for or self._has_a_program()):
            (lists.for_programs if self._has_a_program() else lists).progress(*game)
        self._asked_for = None

    def _announce(self) -> Message | None:
        self._make_lists()
        self._announced = self._awaited()
        if self._settings.standard != "index":
            return None
        return IndexPlays(list_in_force(self._state.table.rules, self._settings.system), self._announced)

    def _explain(self) -> Message | None:
        self._make_lists()
        state, settings = self._state, self._settings
        if settings.coach == "off":
            return None
        ahead = self._next_move(state.table)
        taken = next(
            (DECISION.decode(row.move) for row in self._books.latest(self._seat, "decision", 1)), None
        )
        asked = ahead if isinstance(ahead, Decision) and settings.coach == "before" else None
        review, advice = (self._explanation(each, settings) if each else None for each in (taken, asked))
        if isinstance(ahead, Decision) and not (taken or asked):
            # Wakes the workers while the player thinks, so that the first grade is not late.
            figures_of(ahead, self._odds)
        bet = self._explain_bet(None if state.table.seats[self._seat].next_bets else ahead, settings)
        unexplained = (taken and not review) or (asked and not advice)
        waiting = bool(unexplained and self._awaited())
        # The last decision may be from before a change of rules or system.
        told = asked if advice else taken if review else None
        name = list_in_force(told.rules, told.system) if told and settings.standard == "index" else None
        return Explanations(state.seq, advice, review, bet, settings.graded_by, name, waiting)

    def _explanation(self, decision: Decision, settings: Settings) -> Explanation | None:
        """By the standard that is chosen now, so none by index plays without their list."""
        standard, indices = settings.graded_by, list_for(decision, self._odds)
        if standard == "index" and not indices:
            return None
        return explain(decision, figures_of(decision, self._odds, indices), standard, settings.hide_count)

    def _explain_bet(self, ahead: Bet | Decision | None, settings: Settings) -> BetExplanation | None:
        if not settings.ramp:
            return None
        if settings.coach == "before" and isinstance(ahead, Bet):
            return explain_bet(ahead, settings.hide_count)
        rows = self._books.latest(self._seat, "bet", 1)
        return explain_bet(BET.decode(rows[0].move), settings.hide_count) if rows else None

    def _sum_up(self) -> Message | None:
        # The books are kept with the coach off as well, so that the summary always covers the whole game.
        self._keep_books()
        state, settings = self._state, self._settings
        if settings.coach == "off":
            return None
        table, totals = state.table, self._books.totals(self._seat)
        summary = summarise(totals, table.seats[self._seat].result, settings.graded_by)
        trend = None if settings.hide_count else self._trend(table)
        edge = trend[-1].edge if trend else None
        ramp_bets, ramp_misses = (int(totals.get(name, 0)) for name in ("ramp.bets", "ramp.misses"))
        full_shoe, ungraded = self._odds.edge(table.rules), len(self._reviewer.awaited_by(self._seat))
        return Outlook(state.seq, summary, full_shoe, edge, trend, ramp_bets, ramp_misses, ungraded)

    def _keep_books(self) -> None:
        self._reviewer.catch_up()
        if self._reviewer.ungraded:
            self._make_lists()
            self._reviewer.catch_up()
            if self._awaited() != self._announced:
                self._lists.refresh()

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
        own_count = partial(view, table, Viewer(self._seat, system=SYSTEMS[settings.system]))
        if isinstance(move, Decision):
            count = move.count if settings.system == move.system else count_in(own_count())
            return replace(move, standard=settings.graded_by, system=settings.system, count=count)
        if move is None:
            return None
        call = (
            ramp_call(own_count(), read_ramp(settings.ramp), settings.unit, stakes) if settings.ramp else None
        )
        return replace(move, system=settings.system, ramp=call)

    def _publish(self, message: Message | None) -> None:
        if message:
            self._send(message)

    def _fail(self) -> None:
        if self._settings.coach != "off":
            self._send(CoachFailed(self._state.seq))
