"""The odds that the projector shows beside the felt. They follow in the background, so no press waits."""

from collections.abc import Callable
from contextlib import suppress

from webapp.classroom.dealing import decision_at
from webapp.classroom.messages import Outlook
from webapp.classroom.plays import blind_figures
from webapp.classroom.room import Room
from webapp.classroom.steps import Demo
from webapp.classroom.views import count_is_shown, reel_on_show
from webapp.engine.cards import Composition
from webapp.engine.rules import Rules
from webapp.engine.text import InputError
from webapp.jobs.odds import Odds
from webapp.live.messages import TrendPoint
from webapp.live.refresher import Refresher
from webapp.live.reviewer import figures_of
from webapp.odds.model import full_shoe
from webapp.teach.lessons import Lesson, lesson
from webapp.teach.moves import Decision


class Commentary:
    """It is always asked for the room as it is now, and leaves out what it has not yet worked out."""

    def __init__(self, room: Room, odds: Odds, on_news: Callable[[], None]) -> None:
        self._room = room
        self._odds = odds
        self._on_news = on_news
        self._edges: dict[tuple[Rules, Composition], float | None] = {}
        self._lessons: dict[tuple[Decision, bool], Lesson] = {}
        self._refresher = Refresher(self._work_out, lambda _done: None, lambda: None)

    def refresh(self) -> None:
        self._refresher.refresh()

    def outlook(self) -> Outlook | None:
        if not (count_is_shown(self._room) and (reel := reel_on_show(self._room))):
            return None
        rules, edges = reel.shown.rules, self._edges if self._room.switches.odds else {}
        trend = [
            TrendPoint(lull.dealt, lull.true_count, edges.get((rules, lull.unseen))) for lull in reel.lulls
        ]
        return Outlook(trend, edges.get((rules, full_shoe(rules.decks))))

    def lesson(self) -> Lesson | None:
        return self._lessons.get(moment) if (moment := self._moment()) else None

    def _moment(self) -> tuple[Decision, bool] | None:
        room, reel = self._room, self._room.reel
        if not (reel and reel.shows_a_decision and room.switches.odds and isinstance(room.activity, Demo)):
            return None
        return decision_at(reel.shown), count_is_shown(room)

    def _shoes(self) -> list[tuple[Rules, Composition]]:
        """The latest first, since its edge is the figure on show."""
        room = self._room
        if not (room.switches.odds and count_is_shown(room) and (reel := reel_on_show(room))):
            return []
        rules = reel.shown.rules
        return [(rules, full_shoe(rules.decks)), *((rules, lull.unseen) for lull in reversed(reel.lulls))]

    def _work_out(self) -> None:
        while True:
            shoes = self._shoes()
            if (moment := self._moment()) and moment not in self._lessons:
                self._lessons = {moment: self._lesson_on(*moment)}
            elif shoe := next((shoe for shoe in shoes if shoe not in self._edges), None):
                self._edges = {known: self._edges[known] for known in shoes if known in self._edges}
                self._edges[shoe] = self._edge_of(*shoe)
            else:
                return
            self._on_news()

    def _lesson_on(self, decision: Decision, count_shown: bool) -> Lesson:
        if count_shown:
            return lesson(decision, figures_of(decision, self._odds), "basic")
        return lesson(decision, blind_figures(decision, self._odds), "blind", count_hidden=True)

    def _edge_of(self, rules: Rules, unseen: Composition) -> float | None:
        """None once the cards could run out within the round."""
        with suppress(InputError):
            return self._odds.edge(rules, unseen)
        return None
