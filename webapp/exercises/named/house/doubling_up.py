"""Exercises on doubling the bet after each loss."""

from dataclasses import replace
from itertools import accumulate

from webapp.engine.chips import CHIP
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named.house.tables import ValueTable, rounded
from webapp.exercises.screen import Board, Grid, GridCell, Line, Lines, Points
from webapp.questions import misconceptions
from webapp.questions.marking import NumberEntry
from webapp.questions.model import Question
from webapp.sim.model import Setup, Trips
from webapp.text import Text
from webapp.text.numbers import number, percent, signed

_BETS = tuple(2**losses for losses in range(6))
_PURSE = sum(_BETS)
_GIVEN_BETS = 3
_SHOWN_PLAYERS = 10

DOUBLERS = Trips(Setup(), rounds=200, seed=1, bankroll=_PURSE, players=2000, betting="martingale")
STEADY = replace(DOUBLERS, betting="ramp")


def _ladder(bets: int, gaps: int = 0) -> Board:
    rows = [
        (str(turn), (GridCell(str(bet)), GridCell(signed(bet - (lost - bet))), GridCell(signed(-lost))))
        for turn, (bet, lost) in enumerate(zip(_BETS, accumulate(_BETS), strict=True), start=1)
    ][:bets]
    rows += [(str(bets + 1 + gap), (GridCell("?"),) * 3) for gap in range(gaps)]
    heads = (Text("Bet", context="the chips staked"), Text("If it wins"), Text("If it loses"))
    caption = Text("Total so far, in chips. Each bet pays 1 to 1.")
    return Board(
        grid=Grid(caption, heads, tuple((Text("Round %(number)s", number=n), row) for n, row in rows))
    )


def _losses_to_pass(limit: int) -> int:
    """The losses in a row after which the next bet would be over the limit."""
    return limit.bit_length()


def bets(materials: Materials) -> Prediction:
    entry, limit = NumberEntry(whole=True, with_sign=False), DEFAULT_RULES.max_bet // CHIP
    why = Text(
        "A win leaves you just 1 chip up. A bigger purse does not save the plan: "
        "after %(losses)s losses, the next bet is over the table’s limit of %(limit)s.",
        losses=_losses_to_pass(limit),
        limit=limit,
    )
    prompt = Text(
        "A plan: bet 1 chip, and double the bet after each loss. "
        "How many losses in a row use up a purse of %(purse)s chips?",
        purse=_PURSE,
    )
    question = Question(prompt, (entry.option(len(_BETS), "right"),), entry, reasons=(why,))
    return Prediction(_ladder(_GIVEN_BETS), question, _ladder(len(_BETS)))


def bets_on_paper(materials: Materials) -> FillIn:
    limit = DEFAULT_RULES.max_bet // CHIP
    losses = _losses_to_pass(limit)
    prompt = Text(
        "A plan: bet 1 chip, and double the bet after each loss. Complete the table. "
        "After how many losses in a row is the next bet over a limit of %(limit)s?",
        limit=limit,
    )
    why = Text(
        "After n losses the next bet is 2ⁿ. After %(losses)s it is %(bet)s.", losses=losses, bet=2**losses
    )
    gaps = _ladder(_GIVEN_BETS, len(_BETS) - _GIVEN_BETS)
    return FillIn(gaps, prompt, (Blank(Text("Losses"), str(losses)),), _ladder(len(_BETS)), (why,))


def _loss_chance(materials: Materials) -> float:
    """In a game of plain wins and losses that has blackjack's edge."""
    return round((1 - materials.odds.edge(DEFAULT_RULES)) / 2, 3)


def _one_try(materials: Materials) -> ValueTable:
    loss = _loss_chance(materials)
    ruin = loss ** len(_BETS)
    return ValueTable(
        Text(
            "Simplified: each round loses the bet (%(loss)s) or wins it. The edge is as in blackjack.",
            loss=percent(loss, 1),
        ),
        (
            rounded(Text("A win in time"), 1, 1 - ruin),
            rounded(Text("%(losses)s losses", losses=len(_BETS)), -_PURSE, ruin),
        ),
        digits=3,
    )


def worth(materials: Materials) -> Prediction:
    table = _one_try(materials)
    return by_choice(
        table.board(products=False, total=False),
        Text(
            "You double the bet after each loss, until you win or the purse is empty. "
            "What is the plan’s expected value?"
        ),
        {"loses": Text("Below 0"), "even": Text("Exactly 0"), "gains": Text("Nearly +1")},
        "gains" if table.value > 0 else "loses" if table.value else "even",
        table.board(),
        Text(
            "The chance of %(losses)s losses in a row is %(loss)s to the power %(losses)s. "
            "That is rare, but it costs more than all the small wins bring.",
            losses=len(_BETS),
            loss=number(_loss_chance(materials), 3),
        ),
        misconceptions.DOUBLING_UP_WORKS,
    )


def worth_on_paper(materials: Materials) -> FillIn:
    table = _one_try(materials)
    prompt = Text(
        "You have %(purse)s chips. You bet 1, and double the bet after each loss, until you win or run out. "
        "Complete the table.",
        purse=_PURSE,
    )
    gaps = table.board(chances=False, products=False, total=False)
    return FillIn(gaps, prompt, (), table.board(), worth(materials).question.reasons)


def players(materials: Materials) -> Prediction:
    doublers, steady = materials.simulate(DOUBLERS), materials.simulate(STEADY)
    broke = doublers.broke[-1]
    paths = [
        tuple((played, chips - _PURSE) for played, chips in zip(doublers.rounds, path, strict=True))
        for path in doublers.paths
    ]
    ruined = next(path for path in paths if path[-1][1] + _PURSE < 1)
    climb = ruined[: ruined.index(max(ruined, key=lambda point: point[1])) + 1]

    def chart(points: Points, *crowd: Points) -> Board:
        title, one = Text("Players who double after a loss"), Line(Text("One player"), points)
        return Board(lines=Lines(title, Text("Rounds"), Text("Chips"), (one,), crowd))

    guesses = {50: Text("About 1 in 50"), 5: Text("About 1 in 5"), 2: Text("Over half")}
    return by_choice(
        chart(climb),
        Text(
            "Players with %(purse)s chips use the plan again and again, at real blackjack. "
            "This one starts well. How many lose everything within %(rounds)s rounds?",
            purse=_PURSE,
            rounds=DOUBLERS.rounds,
        ),
        {str(one_in): name for one_in, name in guesses.items()},
        str(min(guesses, key=lambda one_in: abs(1 / one_in - broke))),
        chart(ruined, *paths[:_SHOWN_PLAYERS]),
        Text(
            "Of %(players)s simulated players, %(broke)s lost it all. "
            "Of as many who always bet 1 chip, %(steady)s did. "
            "Play on, and the rare run of losses becomes likely.",
            players=number(doublers.players),
            broke=number(broke * doublers.players, 0),
            steady=number(steady.broke[-1] * steady.players, 0),
        ),
        misconceptions.DOUBLING_UP_WORKS,
    )
