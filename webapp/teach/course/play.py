"""A guided hand on the felt, played by the engine from a staged shoe."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from webapp.engine.cards import Cards
from webapp.engine.chips import CHIP, STANDARD_BUY_IN, in_chips
from webapp.engine.decide import Act, Command, Open, Shuffle, Sit, decide
from webapp.engine.events import Event
from webapp.engine.evolve import replay
from webapp.engine.legal import Action, Refusal
from webapp.engine.procedure import cards_to_shuffle
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.engine.steps import steps
from webapp.engine.table import Table
from webapp.engine.text import Text
from webapp.engine.view import View, Viewer, view
from webapp.teach.course.boards import cards
from webapp.teach.course.lesson import Moves, not_on_offer
from webapp.teach.course.questions import follow
from webapp.teach.course.screen import Board, Controls, Feedback, Felt, Key, Screen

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
class Play:
    """Its sentences may name `bet`, `net` (without its sign), `total` and `dealer`, as they stand."""

    stack: str
    cues: tuple[Cue, ...]
    moral: Text
    buttons: tuple[Action, ...] = ALL_BUTTONS
    rules: Rules = DEFAULT_RULES
    shows: tuple[Literal["tags", "count"], ...] = ()

    @property
    def line(self) -> list[Action]:
        return [cue.action for cue in self.cues]

    def take(self, moves: Moves, move: str) -> Moves:
        passed, _slip = follow(self.line, moves)
        if passed == len(self.cues) or move not in self.buttons:
            raise not_on_offer()
        return (*moves[:passed], move)

    def screen(self, moves: Moves) -> Screen:
        passed, slip = follow(self.line, moves)
        felt = self.felt_after(passed)
        fill = _filler(felt.view)
        if passed == len(self.cues):
            return Screen(Board(felt=felt), None, None, Feedback((fill(self.moral),)), done=True)
        cue, feedback = self.cues[passed], None
        if slip:
            refused = next((why for action, why in felt.view.why_not.items() if action == slip), None)
            feedback = Feedback((refused or fill(cue.objection or cue.prompt),), "mistake")
            felt = Felt(felt.view, (), felt.shows)
        keys = tuple(Key(action, "", action in felt.view.legal) for action in self.buttons)
        return Screen(Board(felt=felt), fill(cue.prompt), Controls("table", keys), feedback)

    def felt_after(self, passed: int) -> Felt:
        viewer = Viewer(0, sees_count=bool(self.shows))
        table, stack = Table(), cards(self.stack)
        actions = [Act(0, action, BET) for action in self.line[:passed]]
        commands: Sequence[Command] = (Open(self.rules, staged=True), Sit(STANDARD_BUY_IN), *actions)
        for command in commands:
            before, happened = table, _events(table, command, stack)
            table = replay(before, happened)
        return Felt(view(table, viewer), tuple(steps(before, happened, viewer)) if passed else (), self.shows)


def _events(table: Table, command: Command, stack: Cards) -> list[Event]:
    happened = decide(table, command)
    assert not isinstance(happened, Refusal), happened
    table = replay(table, happened)
    if waiting := cards_to_shuffle(table):
        rest = Counter(waiting) - Counter(stack)
        return happened + _events(table, Shuffle((*stack, *rest.elements())), stack)
    return happened


def _filler(seen: View) -> Callable[[Text], Text]:
    hands = seen.seats[0].hands
    return lambda text: text.filled(
        bet=in_chips(BET),
        net=in_chips(abs(sum(hand.net or 0 for hand in hands))),
        total=hands[seen.turn.hand if seen.turn else 0].total if hands else 0,
        dealer=seen.dealer.total,
    )
