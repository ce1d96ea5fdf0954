"""Questions for the misconceptions that no other exercise, and no hand under the usual rules, can show."""

from dataclasses import replace
from random import Random

from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import cards, tagged
from webapp.exercises.kinds.asked import Asked, of_question
from webapp.exercises.model import Materials
from webapp.exercises.screen import Board, CardRow
from webapp.questions.kinds.play import BestPlay
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.kinds.true_count import TrueCount
from webapp.questions.marking import NumberEntry
from webapp.text import Text


def with_surrender(hand_and_upcard: str, materials: Materials) -> Asked:
    rules = replace(DEFAULT_RULES, surrender="late")
    case = BestPlay.made_up(rules, materials.odds, Random(0), cards(hand_and_upcard))
    prompt = Text("At this table you may surrender, and lose just half your bet. What is the best play?")
    return of_question(replace(case.question, prompt=prompt))


def count_with_aces(materials: Materials) -> Asked:
    shown = cards("4S AH 6D 9C 2H AC 5S")
    prompt = Text("A new shoe, so the count is 0. What is the running count after these cards?")
    why = Text("2 to 6 count +1 each, and 7 to 9 count 0. Tens and aces count −1.")
    question = replace(RunningCount("hi-lo", 0, shown, whole=True).question, prompt=prompt, reasons=(why,))
    return Asked(Board((CardRow(shown),)), question, Board((tagged(shown),)))


def with_remainder(materials: Materials) -> Asked:
    return of_question(replace(TrueCount(7, 2, "floor").question, read=NumberEntry(whole=True)))
