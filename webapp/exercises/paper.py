"""Puts an exercise on paper, where nothing can be tapped and everything is on show at once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from webapp.engine.cards import Card, Cards
from webapp.engine.legal import Action
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.view import DealerView, HandView
from webapp.exercises.boards import DEALER, TEN_RANKS, YOU, totalled
from webapp.exercises.kinds.builder import Builder
from webapp.exercises.kinds.explorer import Explorer
from webapp.exercises.kinds.guided_hand import GuidedHand
from webapp.exercises.model import Blank, BoardQuestion, Exercise, FillIn, Moves, OnPaper
from webapp.exercises.screen import Board, CardRow, Reading
from webapp.jobs.odds import Odds
from webapp.questions.hands import HandTotal
from webapp.questions.kinds.play import BestPlay
from webapp.questions.model import Question
from webapp.text import Text
from webapp.text.numbers import signed


def on_paper(exercise: Exercise, odds: Odds) -> Sequence[OnPaper]:
    """For one that has no wording of its own. Empty if it is only to be read."""
    if questions := exercise.questions:
        return _without_sequels(questions)
    match exercise:
        case Builder():
            return [built(exercise, exercise.prompt)]
        case Explorer():
            return [explored(exercise)]
        case GuidedHand() if len(exercise.cues) > 1:
            return [first_play(exercise, odds)]
    return []


def _without_sequels(questions: Sequence[BoardQuestion]) -> list[BoardQuestion]:
    """A hand that has drawn a card, or has been split, shows how it was played before."""

    def follows(later: Question, first: Question) -> bool:
        same_dealer = later.up is not None and later.up == first.up
        return same_dealer and later.cards != first.cards and later.cards[0] in first.cards

    kept = [questions[0]]
    for each in questions[1:]:
        if not follows(each.question, kept[-1].question):
            kept.append(each)
    return kept


def shortest_build(builder: Builder) -> Moves:
    """Cards of one rank are tried first, as each try may wait for odds."""

    def tries() -> Iterator[Moves]:
        yield from ((rank,) * count for count in range(1, 5) for rank in TEN_RANKS)
        yield from product(TEN_RANKS, repeat=3)

    def builds(moves: Moves) -> bool:
        return all(builder.has_room(moves[:at]) for at in range(len(moves))) and builder.look(moves).reached

    return next(filter(builds, tries()))


def built(builder: Builder, prompt: Text) -> FillIn:
    moves = shortest_build(builder)
    example = Blank(Text("Cards"), Text("%(cards)s (for example)", cards=", ".join(moves)))
    return FillIn(builder.look(()).board, prompt, (example,), builder.look(moves).board, (builder.moral,))


def explored(explorer: Explorer) -> FillIn:
    blanks = (Blank(label, explorer.look((move,)).remark or "") for move, label in explorer.options.items())
    board, reveal = explorer.look(()).board, explorer.look(tuple(explorer.options)).board
    return FillIn(board, Text("Predict what each will show."), tuple(blanks), reveal, (explorer.moral,))


def first_play(hand: GuidedHand, odds: Odds, prompt: Text | None = None) -> BoardQuestion:
    """The cards of a later play would show the first, so paper asks no more."""
    dealt = hand.felt_after(1).view
    assert dealt.dealer.cards[0]
    return best_play(dealt.seats[0].hands[0].cards, dealt.dealer.cards[0], hand.buttons, odds, prompt)


def best_play(
    held: Cards, up: Card, plays: Sequence[Action], odds: Odds, prompt: Text | None = None
) -> BoardQuestion:
    """Among the plays that have been taught so far, which must include the best."""
    asked = BestPlay.made_up(DEFAULT_RULES, odds, Random(0), (*held, up)).question
    options = tuple(option for option in asked.options if option.key in plays)
    board = Board((totalled(held, YOU), CardRow((up,), DEALER)))
    return BoardQuestion(board, replace(asked, prompt=prompt or asked.prompt, options=options), board)


def ending_of(hand: GuidedHand) -> tuple[Board, tuple[Text, ...]]:
    """The table once the hand is over, and what is said of it."""
    last = hand.screen(tuple(hand.line))
    assert last.feedback
    return without_felt(last.board), last.feedback.lines


def without_felt(board: Board) -> Board:
    """The felt would take half a page, so its cards that are face up are laid out loose."""
    if not (felt := board.felt):
        return board

    def row(hand: HandView | DealerView, label: Text) -> CardRow:
        shown = tuple(card for card in hand.cards if card)
        total = HandTotal(hand.total, hand.soft, hand.blackjack, hand.bust) if len(shown) > 1 else None
        tags = hand.tags if "tags" in felt.shows else None
        return CardRow(shown, label, total, hand.values if total else (), tags or ())

    seen = felt.view
    rows = [row(hand, YOU) for seat in seen.seats for hand in seat.hands]
    rows += [row(seen.dealer, DEALER)] if seen.dealer.cards else []
    count = seen.count if "count" in felt.shows else None
    return Board(tuple(rows), (Reading(Text("Running count"), signed(count.running)),) if count else ())
