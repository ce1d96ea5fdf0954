"""The coach of one seat. It follows the table in the background, so play never waits for it."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from webapp.coach.betting import BetExplanation, explain_bet, ramp_call
from webapp.coach.explanations import Explanation, explain
from webapp.coach.figures import RecentFigures
from webapp.coach.moves import MOVE, Bet, Decision, Game, count_in, kind_of, next_move
from webapp.coach.reviewer import edge_of, list_for
from webapp.coach.summary import summarise
from webapp.coach.words import list_in_force
from webapp.engine.count import SYSTEMS
from webapp.engine.decide import Act
from webapp.engine.table import Table
from webapp.engine.view import View, Viewer, unseen_composition, view
from webapp.jobs.odds import Odds
from webapp.live.books import Books, point_of
from webapp.live.messages import CoachFailed, Explanations, IndexPlays, Message, Outlook, TrendPoint
from webapp.live.refresher import OvertakenError, Refresher
from webapp.live.settings import Settings
from webapp.odds.ramps import read_ramp
from webapp.store.database import Write
from webapp.store.reviews import ReviewStore
from webapp.store.table_log import TableState


class Coach:
    def __init__(
        self,
        seat: int,
        store: ReviewStore,
        odds: Odds,
        send: Callable[[Message], None],
        has_a_program: Callable[[], bool],
    ) -> None:
        self._seat = seat
        self._store = store
        self._odds = odds.watched_while(self._is_heard)
        self._odds_for_advice = odds.watched_while(self._is_advice_watched)
        self._send = send
        self._has_a_program = has_a_program
        self._figures = RecentFigures()
        self._books = Books(seat, store, self._odds, self._figures)
        self._has_watchers = False
        self._state = TableState()
        self._settings = Settings()
        self._ahead: tuple[Table, Settings, Bet | Decision | None] | None = None
        self._reviewed: tuple[Decision, Settings, Explanation] | None = None
        self._announced: Game | None = None
        self._asked_for: Game | None = None
        # Apart, so that advice on a hand never waits for the edge of a whole shoe, nor a list for either.
        self._advice, self._outlook, self._lists = (
            Refresher(work, self._publish, self._fail)
            for work in (self._explain, self._sum_up, self._announce)
        )

    def follow(self, state: TableState, settings: Settings) -> None:
        """For a seat that has a connection."""
        self._state, self._settings, self._has_watchers = state, settings, True
        self._books.follow(state)
        if settings.standard == "index":
            self._lists.refresh()
        self._advice.refresh()
        self._outlook.refresh()

    def look_ahead(self, table: Table, seen: View) -> None:
        """After `follow`. The view that the seat is sent usually spares the coach one of its own."""
        if seen.cards_left and self._settings.system == "hi-lo" and not self._settings.ramp:
            move = next_move(seen, seen.cards_left.unseen)
            if isinstance(move, Decision):
                move = replace(move, standard=self._settings.graded_by)
            self._ahead = table, self._settings, move

    def close_books(self) -> None:
        """The seat's last connection has gone."""
        self._has_watchers = False
        self._outlook.refresh()

    def make_list(self) -> None:
        """The page has seen the awaited list made. If that was on another machine, it is made here too."""
        self._asked_for = self._announced
        self.follow(self._state, self._settings)

    def move_of(self, before: Table, act: Act) -> Bet | Decision | None:
        """What is to be filed of a command, if anything."""
        stakes = act.stakes if act.action == "bet" else ()
        # Only a ramp's call depends on the stakes.
        move = self._next_move(before, stakes) if stakes and self._settings.ramp else self._ahead_of(before)
        if isinstance(move, Decision):
            return replace(move, chosen=act.action)
        if move and act.action in ("bet", "sit_out"):
            # A round that is sat out is filed too, since the trend has a point for it.
            return replace(move, stake=sum(stakes), spots=len(stakes))
        return None

    def filing(self, before: TableState, move: Bet | Decision) -> Write:
        """To share the move's commit."""
        return self._store.filing(before.seq + 1, self._seat, kind_of(move), MOVE.encode(move))

    def filed(self, before: TableState, move: Bet | Decision) -> None:
        self._books.add(before, move)

    def _is_heard(self) -> bool:
        """Then even an edge that the table has overtaken is awaited, since the next outlook includes it."""
        return self._has_watchers and self._settings.coach != "off"

    def _is_advice_watched(self) -> bool:
        if self._advice.is_outdated:
            raise OvertakenError
        return self._is_heard()

    def _awaited(self) -> Game | None:
        """The first list that is missing: for the game as it is, and then for earlier moves."""
        if self._settings.standard != "index":
            return None
        games = [(self._state.table.rules, self._settings.system), *self._books.awaited()]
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
        ahead, taken = self._ahead_of(state.table), self._books.latest("decision")
        assert not isinstance(taken, Bet)
        asked = ahead if isinstance(ahead, Decision) and settings.coach == "before" else None
        review = self._review(taken, settings) if taken else None
        advice = self._explanation(asked, settings) if asked else None
        if isinstance(ahead, Decision) and not asked:
            # While the player thinks, so that the grade leaves with the reply to the move.
            self._figures.of(ahead, self._odds_for_advice)
        bet = self._explain_bet(None if state.table.seats[self._seat].next_bets else ahead, settings)
        unexplained = (taken and not review) or (asked and not advice)
        waiting = bool(unexplained and self._awaited())
        # The last decision may be from before a change of rules or system.
        told = asked if advice else taken if review else None
        name = list_in_force(told.rules, told.system) if told and settings.standard == "index" else None
        return Explanations(state.seq, advice, review, bet, settings.graded_by, name, waiting)

    def _review(self, decision: Decision, settings: Settings) -> Explanation | None:
        """It stands until the next decision."""
        if self._reviewed and self._reviewed[:2] == (decision, settings):
            return self._reviewed[2]
        if review := self._explanation(decision, settings):
            self._reviewed = decision, settings, review
        return review

    def _explanation(self, decision: Decision, settings: Settings) -> Explanation | None:
        """By the standard that is chosen now, so none by index plays without their list."""
        standard = settings.graded_by
        indices = list_for(decision, self._odds) if standard == "index" else None
        if standard == "index" and not indices:
            return None
        figures = self._figures.of(decision, self._odds_for_advice, indices)
        return explain(decision, figures, standard, settings.hide_count)

    def _explain_bet(self, ahead: Bet | Decision | None, settings: Settings) -> BetExplanation | None:
        if not settings.ramp:
            return None
        bet = ahead if settings.coach == "before" and isinstance(ahead, Bet) else self._books.latest("bet")
        return explain_bet(bet, settings.hide_count) if isinstance(bet, Bet) else None

    def _sum_up(self) -> Message | None:
        # The books are kept with the coach off as well, so that the summary always covers the whole game.
        self._keep_books()
        state, settings = self._state, self._settings
        if not self._has_watchers:
            self._books.write()
            return None
        if settings.coach == "off":
            return None
        table, totals = state.table, self._books.totals
        summary = summarise(totals, table.seats[self._seat].result, settings.graded_by)
        trend = None if settings.hide_count else self._trend(table)
        edge = trend[-1].edge if trend else None
        ramp_bets, ramp_misses = (int(totals.get(name, 0)) for name in ("ramp.bets", "ramp.misses"))
        full_shoe, ungraded = self._odds.edge(table.rules), len(self._books.awaited())
        return Outlook(state.seq, summary, full_shoe, edge, trend, ramp_bets, ramp_misses, ungraded)

    def _keep_books(self) -> None:
        self._books.catch_up(self._state)
        if self._books.awaited():
            self._make_lists()
            self._books.catch_up(self._state)
            if self._awaited() != self._announced:
                self._lists.refresh()

    def _trend(self, table: Table) -> list[TrendPoint]:
        if isinstance(ahead := self._ahead_of(table), Bet):
            return self._books.trend(table, point_of(ahead, edge_of(ahead, self._odds)))
        return self._books.trend(table)

    def _ahead_of(self, table: Table) -> Bet | Decision | None:
        """The advice, the outlook and the next move's record all start from it."""
        if not (self._ahead and self._ahead[0] is table and self._ahead[1] is self._settings):
            self._ahead = table, self._settings, self._next_move(table)
        return self._ahead[2]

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
