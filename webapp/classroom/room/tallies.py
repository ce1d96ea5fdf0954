"""Reads what a teacher takes down for a class without phones: its choice, or a show of hands."""

from collections import Counter
from contextlib import suppress

from webapp.classroom.room.events import Tallied
from webapp.classroom.room.polls import QUESTION_CLOSED, Poll
from webapp.classroom.room.requests import Tally
from webapp.questions.marking import mark
from webapp.questions.model import Option
from webapp.text import InputError, Text
from webapp.text.numbers import read_number

MAX_HANDS = 500


def read_tally(poll: Poll | None, request: Tally) -> Tallied:
    """Raises InputError."""
    if not (poll and poll.number == request.question and poll.open):
        raise InputError("too_late", QUESTION_CLOSED)
    given = [(_option(poll, answer), typed) for answer, typed in request.answers]
    if len(given) == 1 and not given[0][1].strip():
        return Tallied(choice=given[0][0].key)
    hands = Counter[str]()
    for option, typed in given:
        hands[option.key] += _hands_for(option, typed)
    if hands.total() > MAX_HANDS:
        raise InputError("bad_tally", Text("Together, the hands can be at most %(most)s.", most=MAX_HANDS))
    return Tallied(tuple((+hands).items()))


def _option(poll: Poll, answer: str) -> Option:
    if not answer.strip():
        raise InputError("bad_tally", Text("Type the number that those hands went up for."))
    return mark(poll.question, answer)


def _hands_for(option: Option, typed: str) -> int:
    with suppress(InputError):
        if (count := read_number(typed)).is_integer() and 0 <= count <= MAX_HANDS:
            return int(count)
    problem = Text("Hands for “%(answer)s”: type a whole number from 0 to %(most)s.")
    raise InputError("bad_tally", problem.filled(answer=option.label, most=MAX_HANDS))
