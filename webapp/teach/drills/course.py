"""The six drills behind one door: their items, how a question is put, and how it is marked."""

from collections.abc import Sequence
from typing import TypeGuard, assert_never

from webapp.engine.count import SYSTEMS
from webapp.engine.hand import counted_values, is_natural, value_of
from webapp.engine.numbers import signed
from webapp.engine.text import Plural, Text
from webapp.odds.model import Chart
from webapp.teach.drills import decks_left, index_plays, running_count, strategy, totals, true_count
from webapp.teach.drills.decks_left import TrayQuestion
from webapp.teach.drills.hands import PlayQuestion
from webapp.teach.drills.items import Item, Marking
from webapp.teach.drills.running_count import CountQuestion
from webapp.teach.drills.setup import DrillName, Setup
from webapp.teach.drills.totals import TotalQuestion
from webapp.teach.drills.true_count import TrueCountQuestion

NumberQuestion = TotalQuestion | CountQuestion | TrayQuestion | TrueCountQuestion
Question = NumberQuestion | PlayQuestion


def needs_chart(drill: DrillName, setup: Setup) -> bool:
    return drill in ("strategy", "index-plays") or (drill, setup.options.deal) == ("running-count", "rounds")


def items(drill: DrillName, setup: Setup, chart: Chart | None) -> Sequence[Item[Question]]:
    """Only where there is no `obstacle`."""
    rules, options = setup.rules, setup.options
    match drill:
        case "total":
            return totals.items()
        case "strategy":
            assert chart
            return strategy.items(rules, chart, options.hands, setup.chosen_cells)
        case "running-count":
            return running_count.items(rules, options.system, options.deal, chart)
        case "decks-left":
            return decks_left.items(rules)
        case "true-count":
            return true_count.items(rules, options.system, options.rounding)
        case "index-plays":
            assert chart
            return index_plays.items(rules, chart)
    assert_never(drill)


def is_timed(question: Question) -> TypeGuard[CountQuestion]:
    return isinstance(question, CountQuestion) and question.held_back > 0


def mark(question: NumberQuestion, given: str) -> Marking:
    """Raises InputError, which means ask again."""
    match question:
        case TotalQuestion():
            return totals.mark(question, given)
        case CountQuestion():
            return running_count.mark(question, given)
        case TrayQuestion():
            return decks_left.mark(question, given)
        case TrueCountQuestion():
            return true_count.mark(question, given)
    assert_never(question)


def presentation(question: Question) -> dict[str, object]:
    """What the page needs beside the question, which gives nothing away."""
    match question:
        case TotalQuestion():
            hint = Text("Type the total. Then press Soft if an ace counts 11, or Hard if none does.")
            return {"prompt": Text("What is this hand?"), "hint": hint}
        case PlayQuestion():
            return _of_play(question)
        case CountQuestion():
            return {
                "prompt": Text("What is the running count?"),
                "hint": _counting_hint(question),
                "key": running_count.tag_key(question.system),
            }
        case TrayQuestion():
            if decks_left.precision(question.decks) < 0.5:
                hint = Text(
                    "The tray holds the cards already played. Judge the rest, to within a quarter of a deck."
                )
            else:
                hint = Text("The tray holds the cards already played. Judge the rest, to within half a deck.")
            return {"prompt": Text("How many decks are left to deal?"), "hint": hint}
        case TrueCountQuestion():
            return {"prompt": Text("What is the true count?"), "hint": true_count.HOW[question.rounding]}
    assert_never(question)


def _of_play(question: PlayQuestion) -> dict[str, object]:
    if question.short_of_chips:
        hint = Text("You have too few chips left to double or split.")
    elif question.standard == "exact":
        hint = Text("You were playing to the exact shoe. Choose the best play with the cards that were left.")
    elif question.standard == "index":
        hint = Text("Some plays change at a certain Hi-Lo true count, called their index.")
    else:
        hint = Text("Choose the play that does best in the long run. A miss comes back soon.")
    hand = value_of(question.cards)
    return {
        "prompt": Text("Do you take insurance?") if question.insurance else Text("What is your play?"),
        "hint": hint,
        "hand": {"total": hand.total, "soft": hand.soft, "blackjack": is_natural(question.cards)},
        "values": counted_values(question.cards),
        "why_not": question.why_not,
        "standard": question.standard,
    }


def _counting_hint(question: CountQuestion) -> Text:
    system = SYSTEMS[question.system]
    if question.held_back:
        hint: Text = Plural(
            "One deck against the clock, with %(count)s card held back. Start at %(start)s.",
            "One deck against the clock, with %(count)s cards held back. Start at %(start)s.",
        )
    elif not question.fresh:
        hint = Text("You join a shoe where the count is %(start)s. Add each card’s tag to that.")
    elif system.balanced:
        hint = Text(
            "A new shoe starts at %(start)s. Every card has a tag, such as +1. Add them up in your head."
        )
    else:
        hint = Text(
            "%(system)s is unbalanced, and starts this shoe at %(start)s. Add each card’s tag to that."
        )
    return hint.filled(start=signed(question.start), count=question.held_back, system=system.title)
