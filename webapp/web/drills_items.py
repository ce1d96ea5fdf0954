"""Fetches the odds and the history that a drill needs, and hands them to `teach`."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.engine.text import Text
from webapp.live.mistakes import Mistakes
from webapp.live.reviewer import figures_of
from webapp.teach.drills import course, index_plays, missed, strategy
from webapp.teach.drills.hands import PlayQuestion
from webapp.teach.drills.items import Item, Marking
from webapp.teach.drills.setup import DrillName, Obstacle, Setup, obstacle
from webapp.web.identity import own_seat
from webapp.web.services import lane, services

_HELD_BACK = Text(
    "Mistakes that would give away your hidden count wait until the next shuffle, "
    "or until you show the count."
)


@dataclass(frozen=True, slots=True)
class Syllabus:
    items: Sequence[Item[course.Question]]
    """Where there is an obstacle, those of the setup that it offers instead."""
    obstacle: Obstacle | None = None
    notice: Text | None = None


def own_mistakes(table_id: str) -> Mistakes:
    """Raises RequestError for a table that is not the asker's."""
    lobby, (_record, seat) = services().lobby, own_seat(table_id)
    lobby.chronicler.catch_up(table_id, patience=None)
    return Mistakes(lobby.store, lobby.chronicler.chronicle(table_id), seat)


def syllabus(drill: DrillName, setup: Setup) -> Syllabus:
    if drill == "strategy" and setup.table:
        return _of_mistakes(setup)
    if blocked := obstacle(drill, setup):
        return Syllabus(syllabus(drill, blocked.setup).items, blocked)
    chart = lane().odds.chart(setup.rules) if course.needs_chart(drill, setup) else None
    return Syllabus(course.items(drill, setup, chart))


def marking(question: course.Question, given: str) -> Marking:
    """Raises InputError, which means ask again."""
    if not isinstance(question, PlayQuestion):
        return course.mark(question, given)
    odds, rules = lane().odds, question.rules
    if question.standard == "index":
        return index_plays.mark(question, given, odds.chart(rules))
    if question.at_table:
        decision = missed.decision_of(question, given)
        return missed.mark(decision, figures_of(decision, odds))
    return strategy.mark(question, given, odds.chart(rules), odds.hand(rules, question.position))


def _of_mistakes(setup: Setup) -> Syllabus:
    misses = own_mistakes(setup.table).in_rounds(setup.rounds, setup.chosen_cells)
    found = missed.revision(misses, lane().odds.chart)
    notice = _HELD_BACK if found.held_back else None
    if found.items:
        return Syllabus(found.items, notice=notice)
    reason = notice or Text("You have made no mistake with these hands at this table.")
    return Syllabus([], Obstacle(reason, Text("Try again"), setup))
