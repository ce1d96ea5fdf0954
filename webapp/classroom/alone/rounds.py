"""Rounds that the learner plays on the felt. Whatever they choose is played, and marked as in a room."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.classroom.alone.counted_rounds import CountedRounds
from webapp.classroom.alone.shoe import SeededShoe
from webapp.classroom.room import dealing
from webapp.coach.explanations import explain
from webapp.coach.figures import blind_figures, if_enough_cards
from webapp.coach.moves import Standard
from webapp.coach.words import VERBS, kind_and_total
from webapp.engine.cards import DECK, composition, rank_of
from webapp.engine.chips import CHIP
from webapp.engine.count import HI_LO
from webapp.engine.hand import value_of
from webapp.engine.legal import Action, legal_actions
from webapp.engine.table import Table
from webapp.exercises.kinds.asked import of_question
from webapp.exercises.kinds.guided_hand import ALL_BUTTONS
from webapp.exercises.model import BoardQuestion, MarkedMove, Moves, not_on_offer
from webapp.exercises.screen import Board, Feedback, Reading, Screen, Shows
from webapp.jobs.odds import Odds
from webapp.questions.controls import Controls, action_keys, controls_for
from webapp.questions.kinds.bet import BetVote
from webapp.questions.kinds.play import BestPlay
from webapp.questions.marking import mark
from webapp.text import Plural, Text
from webapp.text.numbers import number, signed

_INSURANCE: tuple[Action, ...] = ("insure", "decline")
_NEAR_TIE = Text("It is a near tie with basic strategy’s play.")


@dataclass(frozen=True, slots=True)
class Rounds:
    shoe: SeededShoe
    rounds: int
    odds: Odds
    shows: Shows = ()
    units: tuple[int, ...] = ()
    """The bets to choose from, if there is a choice."""

    @property
    def questions(self) -> tuple[BoardQuestion, ...]:
        """Basic strategy's decisions, priced from a full shoe, since paper shows no other cards.

        Rounds that are dealt to be counted ask for the count instead, and those at a high count for a bet.
        """
        if "tags" in self.shows and not self.shoe.stack:
            return CountedRounds(self.shoe, self.rounds, self.odds, self.shows).questions
        if self.units and self.shoe.skip_to:
            return (self._first_bet(),)
        line = self.shoe.basic_line(self.rounds, self.odds.chart)[-1]
        decisions = (dealing.decision_at(table) for table, _ in self._decisions(line))
        cases = (BestPlay(each, blind_figures(each, self.odds), "blind") for each in decisions)
        return tuple(of_question(case.question) for case in cases)

    def _first_bet(self) -> BoardQuestion:
        table = self.shoe.table(())
        running, left = HI_LO.running(table.shoe.shown, 1), table.shoe.left / len(DECK)
        figures = (
            Reading(Text("Running count"), signed(running)),
            Reading(Text("Decks left"), number(left, 1)),
        )
        return BoardQuestion(Board(figures=figures), self._bet_vote(table).question, Board(figures=figures))

    def _bet_vote(self, table: Table) -> BetVote:
        edge = if_enough_cards(lambda: self.odds.edge(table.rules, composition(table.shoe.undealt)))
        return BetVote(self._stakes(table), edge)

    def take(self, moves: Moves, move: str) -> Moves:
        controls = self._controls(self.shoe.table(moves))
        if not controls or all(key.move != move for key in controls.keys):
            raise not_on_offer()
        # The engine says why a play is not allowed.
        self.shoe.table((*moves, move))
        return (*moves, move)

    def last_answer(self, moves: Moves) -> MarkedMove | None:
        if not (before := self.shoe.table(moves[:-1])).in_round:
            return None
        return MarkedMove(mark(self._case(before).question, moves[-1]), len(list(self._decisions(moves))))

    def screen(self, moves: Moves) -> Screen:
        table, board = self.shoe.table(moves), Board(felt=self.shoe.felt(moves, self.shows))
        said = self._about_last(moves)
        if controls := self._controls(table):
            return Screen(board, self._prompt(table), controls, said)
        closing = Feedback((*said.lines, self._score(moves)), said.verdict, said.misconception)
        return Screen(board, None, None, closing, done=True)

    def _controls(self, table: Table) -> Controls | None:
        if table.rounds_finished == self.rounds:
            return None
        if not table.in_round and self.units:
            return controls_for(BetVote(self._stakes(table), None).question)
        legal = legal_actions(table, dealing.SEAT) if table.in_round else ("bet",)
        return Controls("table", action_keys(_INSURANCE if "insure" in legal else ALL_BUTTONS, legal))

    def _stakes(self, table: Table) -> tuple[int, ...]:
        unit, chips = table.rules.usual_bet, table.seats[dealing.SEAT].chips // CHIP * CHIP
        return tuple(units * unit for units in self.units if units * unit <= chips) or (unit,)

    def _prompt(self, table: Table) -> Text:
        if table.in_round:
            task = Text("Take insurance?") if table.phase == "insurance" else Text("What is the best play?")
        else:
            task = Text("How much will you bet?") if self.units else Text("Deal when you are ready.")
        if self.rounds == 1:
            return task
        current = table.rounds_finished + 1
        return Text("Round %(done)s of %(all)s. %(task)s", done=current, all=self.rounds, task=task)

    def _about_last(self, moves: Moves) -> Feedback:
        before = self.shoe.table(moves[:-1])
        if not moves:
            skipped = Text(
                "Part of the shoe has been dealt already. The running count is %(count)s.",
                count=signed(HI_LO.running(before.shoe.shown, 1)),
            )
            return Feedback((skipped,) if before.shoe.shown else (), looks_back=True)
        if before.in_round:
            return _marked(self._case(before), moves[-1])
        if not self.units:
            return Feedback(())
        return Feedback(self._bet_vote(before).question.reasons, looks_back=True)

    def _score(self, moves: Moves) -> Text:
        marks = [mark(self._case(table).question, move).is_right for table, move in self._decisions(moves)]
        if not marks:
            return Text("These cards left you nothing to decide.")
        return Plural(
            "You got %(right)s of %(count)s decision right.",
            "You got %(right)s of %(count)s decisions right.",
            right=sum(marks),
            count=len(marks),
        )

    def _decisions(self, moves: Moves) -> Iterator[tuple[Table, str]]:
        tables = (self.shoe.table(moves[:at]) for at in range(len(moves)))
        return ((table, move) for table, move in zip(tables, moves, strict=True) if table.in_round)

    def _case(self, table: Table) -> BestPlay:
        standard: Standard = "basic" if "count" in self.shows else "blind"
        return BestPlay.of(dealing.decision_at(table), standard, self.odds)


def _marked(case: BestPlay, move: str) -> Feedback:
    """The felt has moved on, so it says which hand it is about."""
    chosen = next(action for action in case.decision.legal if action == move)
    told = explain(replace(case.decision, chosen=chosen), case.figures, case.standard)
    hand = {"hand": kind_and_total(value_of(told.cards)), "up": rank_of(told.up)}
    if told.verdict == "mistake":
        headline = Text("With %(hand)s against %(up)s, it was better to %(play)s.", play=VERBS[told.advised])
        belief = mark(case.question, move).misconception
        return Feedback((headline.filled(**hand), *told.reasons), "mistake", belief, looks_back=True)
    headline = Text("With %(hand)s against %(up)s, it was right to %(play)s.", play=VERBS[chosen])
    why = told.disagreement or (_NEAR_TIE if told.verdict == "close" else told.reasons[0])
    return Feedback((headline.filled(**hand), why), "right", looks_back=True)
