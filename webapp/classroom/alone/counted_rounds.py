"""Basic strategy plays some rounds from a new shoe, and the learner is asked for the running count."""

from dataclasses import dataclass, replace
from itertools import pairwise

from webapp.classroom.alone.shoe import SeededShoe
from webapp.engine.count import HI_LO
from webapp.exercises.boards import tagged
from webapp.exercises.kinds.asked import verdict_for
from webapp.exercises.model import BoardQuestion, MarkedMove, Moves, not_on_offer
from webapp.exercises.screen import Board, CardRow, Reading, Screen, Shows
from webapp.jobs.odds import Odds
from webapp.questions.controls import Controls, action_keys, controls_for
from webapp.questions.kinds.running_count import RunningCount
from webapp.questions.marking import NumberEntry, mark
from webapp.text import Text
from webapp.text.numbers import signed


@dataclass(frozen=True, slots=True)
class CountedRounds:
    """Its moves are a `bet` for each round, and then the count."""

    shoe: SeededShoe
    rounds: int
    odds: Odds
    shows: Shows = ()

    @property
    def questions(self) -> tuple[BoardQuestion]:
        shoes = [self.shoe.table(moves).shoe for moves in self._line()]
        # After a skip, the shuffle may come before the last round.
        shown = [shoe.shown for shoe in shoes if shoe.number == shoes[0].number]
        rows = tuple(
            CardRow(after[len(before) :], Text("Round %(number)s", number=number))
            for number, (before, after) in enumerate(pairwise(shown), start=1)
        )
        counts = tuple(signed(HI_LO.running(cards, 1)) for cards in shown)
        sums = tuple(
            Text("After round %(number)s: %(count)s.", number=number, count=counts[number])
            for number in range(max(1, len(rows) - 3), len(rows) + 1)
        )
        skipped = shown[0]
        case = RunningCount("hi-lo", HI_LO.running(skipped, 1), shown[-1][len(skipped) :], whole=True)
        start = (Reading(Text("Count before these cards"), counts[0]),)
        with_tags = tuple(replace(tagged(row.cards), label=row.label) for row in rows)
        board = Board(with_tags if self.shows else rows, start)
        return (BoardQuestion(board, replace(case.question, reasons=sums), Board(with_tags, start)),)

    def take(self, moves: Moves, move: str) -> Moves:
        if len(moves) == self.rounds:
            return (*moves, NumberEntry(whole=True)(move).key)
        if len(moves) > self.rounds or move != "bet":
            raise not_on_offer()
        return (*moves, move)

    def last_answer(self, moves: Moves) -> MarkedMove | None:
        return MarkedMove(mark(self.questions[0].question, moves[-1])) if len(moves) > self.rounds else None

    def screen(self, moves: Moves) -> Screen:
        line, dealt, question = self._line(), len(moves), self.questions[0].question
        if dealt > self.rounds:
            board = Board(felt=self.shoe.felt(line[-1], ("tags", "count"), animated=0))
            return Screen(board, question.prompt, None, verdict_for(question, moves[-1]), done=True)
        last_round = len(line[dealt]) - len(line[max(dealt - 1, 0)])
        board = Board(felt=self.shoe.felt(line[dealt], self.shows, animated=last_round))
        if dealt == self.rounds:
            return Screen(board, question.prompt, controls_for(question))
        if dealt:
            prompt = Text("Count these cards, and keep the number in your head. Then deal the next round.")
        else:
            prompt = Text(
                "A new shoe, so the count is 0. Deal, and count every card that you see, the dealer’s too."
            )
        return Screen(board, prompt, Controls("table", action_keys(["bet"], ["bet"])))

    def _line(self) -> list[Moves]:
        return [(), *self.shoe.basic_line(self.rounds, self.odds.chart)]
