"""A guided hand on the felt, played by the engine from a staged shoe."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from webapp.engine.chips import CHIP, STANDARD_BUY_IN, in_chips
from webapp.engine.decide import Act, Command, Open, Sit
from webapp.engine.driver import Stacked, drive_all
from webapp.engine.evolve import end_of
from webapp.engine.legal import Action
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.steps import steps_along
from webapp.engine.table import Table
from webapp.engine.view import View, Viewer, view
from webapp.exercises.boards import cards
from webapp.exercises.model import Moves, Unmarked, not_on_offer
from webapp.exercises.screen import Board, Feedback, Felt, Screen, Shows
from webapp.questions.controls import Controls, action_keys
from webapp.text import Text

BET = 10 * CHIP
FIRST_BUTTONS: tuple[Action, ...] = ("bet", "hit", "stand")
ALL_BUTTONS: tuple[Action, ...] = (*FIRST_BUTTONS, "double", "split")


@dataclass(frozen=True, slots=True)
class Cue:
    action: Action
    prompt: Text
    objection: Text | None = None
    """The reply to any other legal action, which is not played."""


@dataclass(frozen=True, slots=True)
class GuidedHand(Unmarked):
    """Its sentences may name `bet`, `net` (without its sign), `total` and `dealer`, as they stand."""

    stack: str
    cues: tuple[Cue, ...]
    moral: Text
    buttons: tuple[Action, ...] = ALL_BUTTONS
    rules: Rules = DEFAULT_RULES
    shows: Shows = ()

    @property
    def line(self) -> list[Action]:
        return [cue.action for cue in self.cues]

    def take(self, moves: Moves, move: str) -> Moves:
        passed, _wrong = self._follow(moves)
        if passed == len(self.cues) or move not in self.buttons:
            raise not_on_offer()
        return (*moves[:passed], move)

    def screen(self, moves: Moves) -> Screen:
        passed, wrong = self._follow(moves)
        felt = self.felt_after(passed)
        fill = _filler(felt.view)
        if passed == len(self.cues):
            return Screen(Board(felt=felt), None, None, Feedback((fill(self.moral),)), done=True)
        cue, feedback = self.cues[passed], None
        if wrong:
            refused = next((why for action, why in felt.view.why_not.items() if action == wrong), None)
            feedback = Feedback((refused or fill(cue.objection or cue.prompt),), "mistake")
            felt = Felt(felt.view, (), felt.shows)
        keys = action_keys(self.buttons, felt.view.legal)
        return Screen(Board(felt=felt), fill(cue.prompt), Controls("table", keys), feedback)

    def _follow(self, moves: Moves) -> tuple[int, str | None]:
        """How far the moves have come along the line, and the wrong one that they end in, if any."""
        strayed = bool(moves) and moves[-1] != self.line[len(moves) - 1]
        return (len(moves) - 1, moves[-1]) if strayed else (len(moves), None)

    def felt_after(self, passed: int) -> Felt:
        viewer = Viewer(0, sees_count=bool(self.shows))
        shuffler = Stacked(cards(self.stack))
        actions = [Act(0, action, BET) for action in self.line[:passed]]
        commands: Sequence[Command] = (Open(self.rules, staged=True), Sit(STANDARD_BUY_IN), *actions)
        before = end_of(drive_all(Table(), commands[:-1], shuffler))
        last = drive_all(before, commands[-1:], shuffler)
        shown = tuple(steps_along(before, last, viewer)) if passed else ()
        return Felt(view(end_of(last), viewer), shown, self.shows)


def _filler(seen: View) -> Callable[[Text], Text]:
    hands = seen.seats[0].hands
    return lambda text: text.filled(
        bet=in_chips(BET),
        net=in_chips(abs(sum(hand.net or 0 for hand in hands))),
        total=hands[seen.turn.hand if seen.turn else 0].total if hands else 0,
        dealer=seen.dealer.total,
    )
