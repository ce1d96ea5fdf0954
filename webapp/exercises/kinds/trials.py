"""Everyone makes random trials of their own, and a class's are piled up together.

The first kept move is the luck, which is drawn with the first press and never sent to a page.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random, SystemRandom

from webapp.exercises.model import Moves, Unmarked, not_on_offer
from webapp.exercises.screen import Feedback, Finding, Screen
from webapp.questions.controls import Controls, Key
from webapp.text import Plural, Text

CROWD = "crowd"
"""The move that stands in for a class, for someone who has none."""
CROWD_SIZE = 20
_LUCK = "luck "
_LUCK_BITS = 48


@dataclass(frozen=True, slots=True)
class Turn:
    """Where one player stood after a press."""

    seed: int
    presses: Moves


@dataclass(frozen=True, slots=True)
class Trials(Unmarked):
    prompt: Text
    pile_prompt: Text
    keys: Callable[[Moves], tuple[Key, ...]]
    """After those presses. One that is `used` shows its result again."""
    whole: Moves
    """Presses that make all of a player's trials."""
    look: Callable[[Turn], Finding]
    pile: Callable[[Sequence[Turn], Moves], Finding]
    """Of everyone's turns, oldest first, for someone who has made those presses."""
    moral: Text

    def take(self, moves: Moves, move: str) -> Moves:
        if not moves and re.fullmatch(_LUCK + "[0-9]{1,15}", move):
            return (move,)
        return _pressed(moves, move, self._all_keys(moves), SystemRandom())

    def take_in_class(self, moves: Moves, move: str, dice: Random) -> Moves:
        """A student picks no luck and adds no players."""
        return _pressed(moves, move, self.keys(_turn(moves).presses), dice)

    def screen(self, moves: Moves) -> Screen:
        if CROWD in moves:
            return self.class_screen(moves, [moves[:end] for end in range(2, len(moves) + 1)])
        return _screen(self.look(_turn(moves)), self.prompt, self._all_keys(moves))

    def student_screen(self, moves: Moves) -> Screen:
        found = self.look(turn := _turn(moves))
        return _screen(found, self.prompt, self.keys(turn.presses), done=found.reached)

    def class_screen(self, moves: Moves, history: Sequence[Moves], is_over: bool = False) -> Screen:
        """The history is the kept moves of whoever pressed, after each press. It includes these."""
        own, has_crowd = _turn(moves), CROWD in moves
        turns = [_turn(each) for each in history if each[-1] != CROWD]
        found = self.pile([*turns, *(self._crowd(own.seed) if has_crowd else ())], own.presses)
        moral = self.moral if found.reached and (is_over or has_crowd) else None
        return _screen(found, self.pile_prompt, self._all_keys(moves), moral, done=has_crowd)

    def _all_keys(self, moves: Moves) -> tuple[Key, ...]:
        keys = self.keys(_turn(moves).presses)
        is_due = CROWD not in moves and all(key.used or not key.enabled for key in keys)
        return *keys, Key(
            CROWD, Plural("Then add %(count)s player", "Then add %(count)s players", count=CROWD_SIZE), is_due
        )

    def _crowd(self, seed: int) -> Iterator[Turn]:
        for player in range(1, CROWD_SIZE + 1):
            yield from (Turn(seed + player, self.whole[: at + 1]) for at in range(len(self.whole)))


def _turn(moves: Moves) -> Turn:
    seed = int(moves[0].removeprefix(_LUCK)) if moves else 0
    return Turn(seed, tuple(move for move in moves[1:] if move != CROWD))


def _pressed(moves: Moves, move: str, keys: Sequence[Key], dice: Random) -> Moves:
    if not (key := next((key for key in keys if key.move == move and key.enabled), None)):
        raise not_on_offer()
    kept = moves or (f"{_LUCK}{dice.getrandbits(_LUCK_BITS)}",)
    if key.used and kept[-1] in kept[:-1]:
        # Only the latest look back is kept, so that the moves cannot grow without end.
        kept = kept[:-1]
    return (*kept, move)


def _screen(
    found: Finding, prompt: Text, keys: tuple[Key, ...], moral: Text | None = None, done: bool = False
) -> Screen:
    lines = tuple(line for line in (found.remark, moral) if line)
    controls = Controls("keypad", keys) if any(key.enabled for key in keys) else None
    return Screen(found.board, prompt, controls, Feedback(lines), done)
