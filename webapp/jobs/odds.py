"""Exact odds from workers. Recent answers are kept, and equal questions share one job."""

from collections import OrderedDict, defaultdict
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from gevent.event import AsyncResult

from webapp.engine.cards import Composition
from webapp.engine.rule_fields import RULE_FIELDS
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.jobs.index_lists import IndexLists
from webapp.jobs.line import IsWatched, Line
from webapp.jobs.worker import Worker
from webapp.odds.model import Chart, HandOdds, Position, Prospects, full_shoe

_KEPT = {"hand_odds": 8192, "player_ev": 2048, "prospects": 2048, "chart": 32}
"""Hands have the most room, so that those from a full shoe outlast the many that come up only once."""
_USUAL = {name: getattr(DEFAULT_RULES, name) for name, field in RULE_FIELDS.items() if not field.affects_play}


class Odds:
    """Each method waits for its answer, and raises InputError or WorkerError."""

    def __init__(self, for_hands: Worker, for_shoes: Worker, indices: IndexLists) -> None:
        """Given two workers, advice on a hand, which also needs the chart, never queues behind edges."""
        self.indices = indices
        self._for_hands = for_hands
        self._for_shoes = for_shoes
        self._answers: dict[str, OrderedDict[object, AsyncResult[Any]]] = defaultdict(OrderedDict)
        self._lines = {for_hands: Line(), for_shoes: Line()}
        self._is_watched: IsWatched | None = None

    def watched_while(self, is_watched: IsWatched) -> "Odds":
        """The same workers and answers, for an asker who gives way to others when nobody is watching."""
        odds = copy(self)
        odds._is_watched = is_watched
        return odds

    def hand(self, rules: Rules, position: Position) -> HandOdds:
        return cast(HandOdds, self._ask(self._for_hands, "hand_odds", _of_play(rules), position))

    def edge(self, rules: Rules, unseen: Composition | None = None) -> float:
        shoe = unseen or full_shoe(rules.decks)
        return cast(float, self._ask(self._for_shoes, "player_ev", _of_play(rules), shoe))

    def prospects(self, rules: Rules, unseen: Composition) -> Prospects:
        return cast(Prospects, self._ask(self._for_shoes, "prospects", _of_play(rules), unseen))

    def chart(self, rules: Rules) -> Chart:
        return cast(Chart, self._ask(self._for_hands, "chart", _of_play(rules)))

    def warm_up(self) -> None:
        """Starts the workers, which compile the kernels unless an earlier start has."""
        self._for_hands.run("warm_up")
        self.chart(DEFAULT_RULES)
        self.edge(DEFAULT_RULES)

    def close(self) -> None:
        self._for_hands.close()
        self._for_shoes.close()

    def _ask(self, worker: Worker, function: str, *arguments: object) -> object:
        if self._is_watched and arguments not in self._answers[function]:
            # A question is not shared while it stands in line, so a watcher who asks it too goes ahead.
            with self._lines[worker].turn(self._is_watched):
                return self._answer(worker, function, arguments)
        return self._answer(worker, function, arguments)

    def _answer(self, worker: Worker, function: str, arguments: tuple[object, ...]) -> object:
        answers = self._answers[function]
        if (known := answers.get(arguments)) is not None:
            answers.move_to_end(arguments)
            return known.get()
        answer = answers[arguments] = AsyncResult()
        try:
            answer.set(worker.run(function, *arguments))
        except Exception as error:
            answers.pop(arguments, None)
            answer.set_exception(error)
        while len(answers) > _KEPT[function]:
            answers.popitem(last=False)
        return answer.get()


@lru_cache(maxsize=256)
def _of_play(rules: Rules) -> Rules:
    """Without the rules that change no odds, so that more tables share answers."""
    return replace(rules, **_USUAL)
