"""Cards are taken out of a shoe, or it is skipped to a count. It stays open once both counts are seen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from webapp.engine.cards import Composition
from webapp.exercises.boards import TEN_RANKS
from webapp.exercises.kinds.builder import UNDO
from webapp.exercises.model import Moves, Unmarked, not_on_offer
from webapp.exercises.screen import Board, Feedback, Screen
from webapp.odds.model import without
from webapp.questions.controls import Controls, Key
from webapp.text import Plural, Text

# A move of one letter is also its key on the keyboard.
HIGH, LOW, FRESH, WHY = "H", "L", "F", "W"
AT_A_TAP = 4
MOST_TAPS = 20
"""From one start. It leaves far more cards than a round can use, so the odds never refuse the shoe."""

_STARTS = {
    HIGH: Text("High", context="count"),
    LOW: Text("Low", context="count"),
    FRESH: Text("Fresh", context="shoe"),
}
_UNDO = Text("Undo", context="key of about five letters")
_WHY = Text("Why?", context="key of about five letters")
_CARDS = Text("Cards", context="key of about five letters")


@dataclass(frozen=True, slots=True)
class Experiment(Unmarked):
    """Its moves are WHY if that view is on, the starts that were tried, and the taps that followed them."""

    starts: Mapping[str, Composition]
    """For HIGH, LOW and FRESH."""
    picture: Callable[[Composition], Board]
    sources: Callable[[Composition], Board]
    remark: Callable[[Composition], Text]

    def take(self, moves: Moves, move: str) -> Moves:
        if move not in (key.move for key in self._keys(moves) if key.enabled):
            raise not_on_offer()
        view, history = (moves[:1], moves[1:]) if WHY in moves else ((), moves)
        if move == WHY:
            return history if view else (WHY, *history)
        if move == UNDO:
            return moves[:-1]
        if move in _STARTS:
            # Only the shoe that is being left can be returned to in full, so that the moves stay few.
            latest = _latest_run(history)
            earlier = dict.fromkeys(each for each in history[: len(history) - len(latest)] if each in _STARTS)
            return (*view, *earlier, *latest, move)
        return (*moves, move)

    def screen(self, moves: Moves) -> Screen:
        shoe, done = self.shoe(moves), HIGH in moves and LOW in moves
        board = (self.sources if WHY in moves else self.picture)(shoe)
        remarks = () if shoe == self.starts[FRESH] else (self.remark(shoe),)
        controls = Controls("keypad", self._keys(moves))
        return Screen(board, _prompt(moves, done, not remarks), controls, Feedback(remarks), done)

    def shoe(self, moves: Moves) -> Composition:
        start = next((move for move in reversed(moves) if move in _STARTS), FRESH)
        return without(self.starts[start], [TEN_RANKS.index(rank) + 1 for rank in _taps(moves)] * AT_A_TAP)

    def _keys(self, moves: Moves) -> tuple[Key, ...]:
        has_room, counts = len(_taps(moves)) < MOST_TAPS, zip(TEN_RANKS, self.shoe(moves), strict=True)
        return (
            *(Key(rank, rank, has_room and count >= AT_A_TAP) for rank, count in counts),
            Key(UNDO, _UNDO, moves not in ((), (WHY,))),
            *(Key(start, label) for start, label in _STARTS.items()),
            Key(WHY, _CARDS if WHY in moves else _WHY),
        )


def _latest_run(moves: Moves) -> Moves:
    """From the latest start on."""
    return moves[max((at for at, move in enumerate(moves) if move in _STARTS), default=0) :]


def _taps(moves: Moves) -> Moves:
    return tuple(move for move in _latest_run(moves) if move in TEN_RANKS)


def _prompt(moves: Moves, done: bool, is_fresh: bool) -> Text | None:
    """Once there is a remark, a phone has room for only a few more words."""
    most = AT_A_TAP * MOST_TAPS
    if len(_taps(moves)) == MOST_TAPS:
        return Plural(
            "The limit is %(count)s card. Undo, or press Fresh.",
            "The limit is %(count)s cards. Undo, or press Fresh.",
            count=most,
        )
    if is_fresh:
        return Text(
            "Tap a rank to take out %(each)s such cards, up to %(most)s in all. "
            "Then skip to a High count, rich in tens and aces, and to a Low one.",
            each=AT_A_TAP,
            most=most,
        )
    return None if done else Text("To finish, try both High and Low.")
