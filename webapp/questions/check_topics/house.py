"""The checks on why the house wins."""

from dataclasses import replace
from fractions import Fraction

from webapp.engine.cards import TEN, card_value
from webapp.engine.notation import parse_cards
from webapp.odds.model import full_shoe, without
from webapp.odds.positions import insurance_value
from webapp.questions import misconceptions as wrong
from webapp.questions.check_topics.pairs import check, choice, twins
from webapp.questions.misconceptions import Misconception
from webapp.questions.model import Option, Question
from webapp.text import Text
from webapp.text.numbers import number, percent, signed

_Game = tuple[int, int, int]
"""Its wins in ten plays, what a win brings and what a loss costs."""


def _on_average(value: float, mistake: Misconception) -> tuple[Option, ...]:
    return (
        choice("gains", Text("It gains chips"), None if value > 0 else mistake),
        choice("even", Text("It breaks even"), None if value == 0 else mistake),
        choice("loses", Text("It loses chips"), None if value < 0 else mistake),
    )


def _with_working(question: Question, working: Text) -> Question:
    return replace(question, reasons=(working, question.reasons[0]))


def _sum(win: Fraction, won: int, lost: int) -> Text:
    return Text(
        "%(won)s × %(win)s − %(lost)s × %(loss)s = %(value)s",
        won=won,
        win=str(win),
        lost=lost,
        loss=str(1 - win),
        value=signed(float(won * win - lost * (1 - win))),
    )


def _better_game(*games: _Game) -> Question:
    values = [wins * won - (10 - wins) * lost for wins, won, lost in games]
    label = Text("%(chance)s to win %(won)s, or else lose %(lost)s")
    choices = (
        choice(
            f"game-{place}",
            label.filled(chance=percent(wins / 10), won=won, lost=lost),
            None if values[place] == max(values) else wrong.LIKELIER_IS_BETTER,
        )
        for place, (wins, won, lost) in enumerate(games)
    )
    same = choice("same", Text("No difference"), wrong.LOSSES_EVEN_OUT)
    asked = check((), Text("You play for chips, many times. Which game is better for you?"), (*choices, same))
    first, second = (_sum(Fraction(wins, 10), won, lost) for wins, won, lost in games)
    return _with_working(asked, Text("%(first)s, and %(second)s.", first=first, second=second))


def _insure(dealt: str, decks: int) -> Question:
    cards = parse_cards(dealt, decks)
    unseen = without(full_shoe(decks), [card_value(card) for card in cards])
    tens, left = unseen[TEN - 1], sum(unseen)
    prompt = Text(
        "Insurance pays 2 to 1 if the dealer’s hidden card is worth 10. "
        "Of the %(left)s unseen cards, %(tens)s are worth 10. What does insurance do, on average?",
        left=left,
        tens=tens,
    )
    choices = _on_average(insurance_value(unseen), wrong.INSURANCE_PROTECTS)
    working = Text("For each chip: %(sum)s.", sum=_sum(Fraction(tens, left), 2, 1))
    return _with_working(check(cards[:-1], prompt, choices, cards[-1]), working)


def _play_on(down: int, rounds: int, loss: float) -> Question:
    choices = (
        choice("further", signed(-down - rounds * loss)),
        choice("same", signed(-down), wrong.LOSSES_EVEN_OUT),
        choice("even", signed(0), wrong.LOSSES_EVEN_OUT),
    )
    prompt = Text(
        "You lose %(loss)s chips a round, on average. "
        "You are at %(start)s, and play %(rounds)s more rounds. Where should you expect to end?",
        loss=number(loss),
        start=signed(-down),
        rounds=number(rounds),
    )
    working = Text("%(start)s − %(rounds)s × %(loss)s = %(end)s.", **prompt.values, end=choices[0].label)
    return _with_working(check((), prompt, choices), working)


def _due(win: float, losses: int) -> Question:
    choices = (
        choice("sure", percent(1 - (1 - win) ** (losses + 1)), wrong.A_WIN_IS_DUE),
        choice("same", percent(win)),
        choice("higher", percent(1 - win), wrong.A_WIN_IS_DUE),
    )
    prompt = Text(
        "You win %(win)s of the rounds of a game, with a shuffle before each. "
        "You have lost %(losses)s in a row. What is your chance in the next?",
        win=percent(win),
        losses=losses,
    )
    return check((), prompt, choices)


def _double_up(win: float, bets: int) -> Question:
    purse, ruin = 2**bets - 1, (1 - win) ** bets
    prompt = Text(
        "A bet wins %(win)s of the time, and pays 1 to 1. With %(purse)s chips, you bet 1 and double the "
        "bet after each loss, until you win or run out. What does this plan do, on average?",
        win=percent(win),
        purse=number(purse),
    )
    value = 1 - ruin - purse * ruin
    working = Text(
        "You win 1 chip unless all %(bets)s bets lose, which has a chance of %(ruin)s. "
        "Expected value: %(value)s.",
        bets=bets,
        ruin=percent(ruin, 3),
        value=signed(value),
    )
    return _with_working(check((), prompt, _on_average(value, wrong.DOUBLING_UP_WORKS)), working)


PAIRS = (
    twins(
        "better-game",
        Text("Expected value"),
        _better_game((9, 1, 20), (3, 5, 1)),
        _better_game((2, 10, 1), (8, 2, 15)),
    ),
    twins("insure", Text("Insurance"), _insure("10H 9C AS", 1), _insure("KD JS AH", 2)),
    twins("play-on", Text("The long run"), _play_on(50, 1000, 0.1), _play_on(30, 500, 0.2)),
    twins("win-is-due", Text("Runs of losses"), _due(0.4, 5), _due(0.3, 6)),
    twins("double-up", Text("Doubling after a loss"), _double_up(0.48, 7), _double_up(0.49, 8)),
)
