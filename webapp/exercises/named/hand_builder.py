"""The exercise of building a hand, with a word on what each card did."""

from collections.abc import Callable

from webapp.engine.cards import ACE, Cards, card_value
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, value_of
from webapp.exercises.boards import cards, cards_of, total_name, totalled
from webapp.exercises.kinds.builder import Builder
from webapp.exercises.model import Moves
from webapp.exercises.screen import Board, Finding
from webapp.questions.misconceptions import Misconception
from webapp.text import Text


def hand_builder(
    start: str,
    prompt: Text,
    goal: Callable[[Cards], bool],
    moral: Text,
    misconception: Misconception | None = None,
) -> Builder:
    def held(moves: Moves) -> Cards:
        return cards(start) + cards_of(moves)

    def look(moves: Moves) -> Finding:
        hand = held(moves)
        reached = goal(hand)
        return Finding(Board((totalled(hand),)), _remark(hand, reached) if moves else None, reached)

    return Builder(prompt, look, lambda moves: value_of(held(moves)).total < BEST_TOTAL, moral, misconception)


def _remark(hand: Cards, reached: bool) -> Text:
    was, now = value_of(hand[:-1]), value_of(hand)
    if now.bust:
        return Text("%(total)s is over 21: bust. Undo, and try another card.", total=now.total)
    if now.total == BEST_TOTAL and not reached:
        return Text("A hand stops at 21. Undo, and try another card.")
    if was.soft and not now.soft:
        remark = Text("With an 11 that would be %(high)s, so the ace drops to 1: %(hand)s.")
    elif card_value(hand[-1]) == ACE and (was.soft or not now.soft):
        remark = Text("The new ace counts 1, since 11 would make %(high)s. That is %(hand)s.")
    else:
        remark = Text("That makes %(hand)s.")
    return remark.filled(high=now.total + ACE_BONUS, hand=total_name(hand))
