"""Exercises on what the next card does to a hand. They use one deck, so that it can be counted by hand."""

from dataclasses import replace

from webapp.engine.cards import Cards, card_value
from webapp.engine.cards_left import CardsLeft, cards_left
from webapp.exercises.boards import TEN_RANKS, cards
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Materials
from webapp.exercises.screen import Board, Reading, ShoePicture
from webapp.odds.model import full_shoe, without
from webapp.questions import misconceptions
from webapp.questions.marking import NumberEntry
from webapp.questions.model import Question
from webapp.text import Plural, Text
from webapp.text.numbers import percent

_SIXTEEN, _SOFT_17, _UP = cards("10S 6H"), cards("AS 6H"), cards("9D")
_LOW_CARDS = cards("2C 2D 3C 3D 4C 4D 5C 5D")


def _left(held: Cards, gone: Cards = ()) -> CardsLeft:
    unseen = without(full_shoe(1), [card_value(card) for card in (*held, *_UP, *gone)])
    return cards_left(unseen, 1, held)


def _unmarked(left: CardsLeft) -> ShoePicture:
    return ShoePicture(cards_left(left.unseen, 1))


def _bust_chance(left: CardsLeft) -> float:
    return left.cards_that("bust") / sum(left.unseen)


def which_cards_bust(materials: Materials) -> Prediction:
    left = _left(_SIXTEEN)
    busting = (count for count, draw in zip(left.unseen, left.draws, strict=True) if draw == "bust")
    prompt = Plural(
        "You hold 10, 6 against a 9. The bars show the other %(count)s card of one deck. "
        "How many of them would bust you?",
        "You hold 10, 6 against a 9. The bars show the other %(count)s cards of one deck. "
        "How many of them would bust you?",
        count=sum(left.unseen),
    )
    why = Text(
        "A 6 or more busts it: %(counts)s. Each unseen card is as likely to come as any other.",
        counts=" + ".join(map(str, busting)),
    )
    entry = NumberEntry(with_sign=False)
    question = Question(prompt, (entry.option(left.cards_that("bust"), "right"),), entry, reasons=(why,))
    return Prediction(Board(shoe=_unmarked(left)), question, Board(shoe=ShoePicture(left)))


def once_cards_have_gone(materials: Materials) -> Prediction:
    was, now = _left(_SIXTEEN), _left(_SIXTEEN, _LOW_CARDS)
    figures = Reading(Text("Before"), percent(_bust_chance(was), 1)), Reading(Text("Now"), "?")
    why = Plural(
        "The same %(count)s card busts it, but now out of %(now)s, not %(was)s. "
        "The cards that are left set every chance.",
        "The same %(count)s cards bust it, but now out of %(now)s, not %(was)s. "
        "The cards that are left set every chance.",
        count=now.cards_that("bust"),
        now=sum(now.unseen),
        was=sum(was.unseen),
    )
    return by_choice(
        Board(figures=figures, shoe=replace(_unmarked(now), marked=tuple({*map(card_value, _LOW_CARDS)}))),
        Text(
            "You hold 10, 6 against a 9, and %(gone)s low cards have now left the deck. "
            "What is the chance that one more card busts you?",
            gone=len(_LOW_CARDS),
        ),
        {"higher": Text("Higher"), "same": Text("The same"), "lower": Text("Lower")},
        "higher" if _bust_chance(now) > _bust_chance(was) else "lower",
        Board(shoe=ShoePicture(now)),
        why,
        misconceptions.NO_MEMORY,
        leads_to=["same"],
    )


def which_cards_lower(materials: Materials) -> Prediction:
    left = _left(_SOFT_17)
    first, *_, last = (rank for rank, draw in zip(TEN_RANKS, left.draws, strict=True) if draw == "worse")
    span = Text("%(first)s to %(last)s")
    return by_choice(
        Board(shoe=_unmarked(left)),
        Text(
            "You hold A, 6 against a 9. The bars show the rest of one deck. "
            "No card busts your soft 17, but which leave a lower total?"
        ),
        {
            "none": Text("None", context="cards"),
            "some": span.filled(first=first, last=last),
            "tens": span.filled(first=first, last=TEN_RANKS[-1]),
        },
        "some",
        Board(shoe=ShoePicture(left)),
        Text("They make the ace drop, and leave hard 12 to 16. A ten leaves 17 again, but hard."),
        misconceptions.NO_BUST_NO_HARM,
        leads_to=["none"],
    )
