"""The odds that the projector shows beside the felt. They follow in the background, so no press waits."""

from collections.abc import Callable
from functools import partial

from webapp.classroom.room.dealing import decision_at
from webapp.classroom.room.messages import ShoeTrend
from webapp.classroom.room.state import Room
from webapp.classroom.room.views import count_is_shown, playback_on_show
from webapp.coach.explanations import Explanation, explain
from webapp.coach.figures import blind_figures, figures_of, if_enough_cards
from webapp.coach.moves import Decision
from webapp.engine.cards import Composition
from webapp.engine.rules import Rules
from webapp.jobs.odds import Odds
from webapp.live.messages import TrendPoint
from webapp.live.refresher import Refresher
from webapp.odds.model import full_shoe


class Commentary:
    """It is always asked for the room as it is now, and leaves out what it has not yet worked out."""

    def __init__(self, room: Room, odds: Odds, on_news: Callable[[], None]) -> None:
        self._room = room
        self._odds = odds
        self._on_news = on_news
        self._edges: dict[tuple[Rules, Composition], float | None] = {}
        self._explanations: dict[tuple[Decision, bool], Explanation] = {}
        self._refresher = Refresher(self.work_out, lambda _done: None, lambda: None)

    def refresh(self) -> None:
        self._refresher.refresh()

    def outlook(self) -> ShoeTrend | None:
        if not (count_is_shown(self._room) and (playback := playback_on_show(self._room))):
            return None
        rules, edges = playback.shown.rules, self._edges if self._room.switches.odds else {}
        trend = [
            TrendPoint(point.dealt, point.true_count, edges.get((rules, point.unseen)))
            for point in playback.points
        ]
        return ShoeTrend(trend, edges.get((rules, full_shoe(rules.decks))))

    def explanation(self) -> Explanation | None:
        return self._explanations.get(moment) if (moment := self._moment()) else None

    def _moment(self) -> tuple[Decision, bool] | None:
        room, playback = self._room, self._room.playback
        if not (playback and playback.shows_a_decision and room.switches.odds and room.table_use.explain):
            return None
        return decision_at(playback.shown), count_is_shown(room)

    def _shoes(self) -> list[tuple[Rules, Composition]]:
        """The latest first, since its edge is the figure on show."""
        room = self._room
        if not (room.switches.odds and count_is_shown(room) and (playback := playback_on_show(room))):
            return []
        rules = playback.shown.rules
        return [
            (rules, full_shoe(rules.decks)),
            *((rules, point.unseen) for point in reversed(playback.points)),
        ]

    def work_out(self) -> None:
        """Waits for all that is to be shown. Raises WorkerError."""
        while True:
            shoes = self._shoes()
            if (moment := self._moment()) and moment not in self._explanations:
                self._explanations = {moment: self._explain(*moment)}
            elif shoe := next((shoe for shoe in shoes if shoe not in self._edges), None):
                self._edges = {known: self._edges[known] for known in shoes if known in self._edges}
                self._edges[shoe] = if_enough_cards(partial(self._odds.edge, *shoe))
            else:
                return
            self._on_news()

    def _explain(self, decision: Decision, count_shown: bool) -> Explanation:
        if count_shown:
            return explain(decision, figures_of(decision, self._odds), "basic")
        return explain(decision, blind_figures(decision, self._odds), "blind", count_hidden=True)
