"""The checks on why the house wins."""

from webapp.engine.cards import DECK, TEN, Cards, composition
from webapp.odds.positions import insurance_value
from webapp.questions import misconceptions as wrong
from webapp.questions.check_topics.pairs import check, choice, pair, twins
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
    return check((), Text("You play for chips, many times. Which game is better for you?"), (*choices, same))


def _insure(cards: Cards) -> Question:
    unseen = composition(card for card in DECK if card not in cards)
    prompt = Text(
        "Insurance pays 2 to 1 if the dealer’s hidden card is worth 10. "
        "Of the %(left)s unseen cards, %(tens)s are. What does it do, on average?",
        left=sum(unseen),
        tens=unseen[TEN - 1],
    )
    return check(
        cards[:-1], prompt, _on_average(insurance_value(unseen), wrong.INSURANCE_PROTECTS), cards[-1]
    )


def _play_on(down: int, rounds: int, loss: float) -> Question:
    choices = (
        choice("further", signed(-down - rounds * loss)),
        choice("same", signed(-down), wrong.LOSSES_EVEN_OUT),
        choice("even", signed(0), wrong.LOSSES_EVEN_OUT),
    )
    prompt = Text(
        "A game loses %(loss)s chips a round, on average. "
        "You are at %(start)s, and play %(rounds)s more rounds. Where should you expect to end?",
        loss=number(loss),
        start=signed(-down),
        rounds=number(rounds),
    )
    return check((), prompt, choices)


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
        "A bet wins %(win)s of the time, and pays 1 to 1. With %(purse)s chips, you bet 1 and double after "
        "each loss, until you win or run out. What does this plan do, on average?",
        win=percent(win),
        purse=number(purse),
    )
    return check((), prompt, _on_average(1 - ruin - purse * ruin, wrong.DOUBLING_UP_WORKS))


PAIRS = (
    twins(
        "better-game",
        Text("Expected value"),
        _better_game((9, 1, 20), (3, 5, 1)),
        _better_game((2, 10, 1), (8, 2, 15)),
    ),
    pair("insure", Text("Insurance"), _insure, "10H JC AS", "KD 9S AH"),
    twins("play-on", Text("The long run"), _play_on(50, 1000, 0.1), _play_on(30, 500, 0.2)),
    twins("win-is-due", Text("Runs of losses"), _due(0.4, 5), _due(0.3, 6)),
    twins("double-up", Text("Doubling after a loss"), _double_up(0.48, 7), _double_up(0.49, 8)),
)
