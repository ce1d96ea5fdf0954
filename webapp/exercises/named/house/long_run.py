"""Exercises on what many rounds do, and on what they do not."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import sqrt

from webapp.engine.chips import CHIP
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.kinds.guided_hand import BET
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named import swings
from webapp.exercises.screen import Board, Column, Columns, Grid, GridCell, Line, Lines, Reading
from webapp.questions import misconceptions
from webapp.sim.fan import SHOWN_PATHS, Fan
from webapp.sim.model import MOST_BANKROLL, Setup, Trips
from webapp.text import Plural, Text
from webapp.text.numbers import number, percent, signed

_UNIT = BET // CHIP
_RUNS_OF_LOSSES = (0, 1, 3, 5)
_GAIN, _LUCK = Text("Expected gain"), Text("Usual swing of luck")

SPANS = tuple(
    Trips(Setup(), rounds, seed=rounds, bankroll=MOST_BANKROLL, players=players)
    for rounds, players in ((100, 4000), (1000, 2000), (10_000, 1000), (100_000, 300))
)
# Only a short trip keeps every round, and only for its first players, so it takes many.
SITTINGS = tuple(
    Trips(Setup(), rounds=100, seed=seed, bankroll=MOST_BANKROLL, players=SHOWN_PATHS)
    for seed in range(100, 200)
)
COUNTERS = swings.TRIPS["year"]


def still_ahead(materials: Materials) -> Prediction:
    ahead = {trips.rounds: materials.simulate(trips).ahead for trips in SPANS}
    first, *_, last = ahead
    bars = [Column(number(rounds), share, percent(share), rounds == last) for rounds, share in ahead.items()]
    caption = Text("Simulated players who are ahead, by rounds played")
    guesses = {0: Text("Nobody"), 1 / 8: Text("1 in 8"), 1 / 2: Text("Half", context="of the players")}
    edge = round(-materials.odds.edge(DEFAULT_RULES), 3)
    return by_choice(
        Board(bars=Columns(caption, (bars[0], *(Column(bar.label) for bar in bars[1:])))),
        Text(
            "Players bet %(bet)s chips a round, and play well. "
            "After %(first)s rounds, nearly half are ahead. About how many are ahead after %(last)s?",
            bet=_UNIT,
            first=number(first),
            last=number(last),
        ),
        {str(guess): name for guess, name in guesses.items()},
        str(min(guesses, key=lambda guess: abs(guess - ahead[last]))),
        Board(bars=Columns(caption, tuple(bars))),
        Text(
            "The expected loss is %(rounds)s × %(bet)s × %(edge)s = %(loss)s chips. "
            "Luck seldom covers that. The house plays far more rounds, so its profit is all but certain.",
            rounds=number(last),
            bet=_UNIT,
            edge=percent(edge, 1),
            loss=number(last * _UNIT * edge, 0),
        ),
        misconceptions.LOSSES_EVEN_OUT,
        leads_to=[str(1 / 2)],
    )


def still_ahead_on_paper(materials: Materials) -> Prediction:
    """Its one bar would be printed as a figure with no caption, and the prompt says as much."""
    return replace(still_ahead(materials), board=Board())


@cache
def _wins_after_losses(simulate: Callable[[Trips], Fan]) -> dict[int, tuple[int, int]]:
    """The wins, and the rounds, that came straight after at least so many losses in a row."""
    wins, rounds = dict.fromkeys(_RUNS_OF_LOSSES, 0), dict.fromkeys(_RUNS_OF_LOSSES, 0)
    for path in (path for trips in SITTINGS for path in simulate(trips).paths):
        losses = 0
        for before, after in pairwise(path):
            for run in _RUNS_OF_LOSSES:
                if losses >= run:
                    rounds[run] += 1
                    wins[run] += after > before
            losses = losses + 1 if after < before else 0
    return {run: (wins[run], rounds[run]) for run in _RUNS_OF_LOSSES}


def _run_name(losses: int) -> Text:
    return (
        Plural("After %(count)s loss", "After %(count)s losses", count=losses)
        if losses
        else Text("Any round")
    )


def _never_due(rounds: int) -> Text:
    return Text(
        "The computer played %(rounds)s rounds. The shares differ only as much as luck would make them. "
        "The cards that have gone can shift a chance a little, but a loss earns you nothing.",
        rounds=number(rounds),
    )


def due(materials: Materials) -> Prediction:
    counts = _wins_after_losses(materials.simulate)
    shares = {run: wins / rounds for run, (wins, rounds) in counts.items()}
    longest = max(shares)
    bars = [Column(_run_name(run), share, percent(share, 1), run == longest) for run, share in shares.items()]
    caption, up_to_certain = Text("Share of rounds won"), (1,)
    guesses = {"same": shares[0], "higher": 1 - shares[0], "sure": 1 - (1 - shares[0]) ** (longest + 1)}
    return by_choice(
        Board(bars=Columns(caption, (bars[0], *(Column(bar.label) for bar in bars[1:])), up_to_certain)),
        Text("You have lost %(losses)s rounds in a row. How likely are you to win the next?", losses=longest),
        {key: Text("About %(share)s", share=percent(guess)) for key, guess in guesses.items()},
        min(guesses, key=lambda key: abs(guesses[key] - shares[longest])),
        Board(bars=Columns(caption, tuple(bars), up_to_certain)),
        _never_due(counts[0][1]),
        misconceptions.A_WIN_IS_DUE,
    )


def due_on_paper(materials: Materials) -> FillIn:
    counts = _wins_after_losses(materials.simulate)

    def board(solved: bool) -> Board:
        rows = tuple(
            (
                _run_name(run),
                tuple(
                    map(
                        GridCell, (number(rounds), number(wins), percent(wins / rounds, 1) if solved else "?")
                    )
                ),
            )
            for run, (wins, rounds) in counts.items()
        )
        heads = (Text("Rounds"), Text("Rounds won"), Text("Relative frequency"))
        return Board(grid=Grid(Text("Rounds of blackjack, played by the computer"), heads, rows))

    prompt = Text("Find each relative frequency of a win, as a percentage. Is a win ever due?")
    blanks = (Blank(Text("Conclusion"), misconceptions.A_WIN_IS_DUE.correction),)
    return FillIn(board(solved=False), prompt, blanks, board(solved=True), (_never_due(counts[0][1]),))


def counters_edge(materials: Materials) -> Prediction:
    """For a class that has not met the count."""
    asked = swings.counters_edge(materials)
    prompt = Text(
        "A card counter tracks the cards that are left, and raises the bet from %(low)s chips "
        "to as much as %(high)s when they favour the player. How big is the counter’s edge?",
        **asked.question.prompt.values,
    )
    return replace(asked, question=replace(asked.question, prompt=prompt))


def _counters_round(materials: Materials) -> tuple[float, int]:
    """Its mean and its standard deviation in chips, rounded as they are shown."""
    year = materials.simulate(COUNTERS)
    rounds = year.rounds[-1]
    return round(_UNIT * year.average_net / rounds, 2), round(
        _UNIT * year.net_error * sqrt(year.players / rounds)
    )


def _two_figures(rounds: float) -> int:
    return int(float(f"{rounds:.2g}"))


def slow_edge(materials: Materials) -> Prediction:
    gain, swing = _counters_round(materials)
    even, an_hour = _two_figures((swing / gain) ** 2), 100
    # Dividing the one by the other forgets that the swings grow too.
    guesses = (_two_figures(swing / gain), _two_figures(even / 100), _two_figures(even / 10), even)
    along = [round(1.5 * even * (step / 40) ** 2) for step in range(41)]
    lines = (
        Line(_GAIN, tuple((rounds, gain * rounds) for rounds in along)),
        Line(_LUCK, tuple((rounds, swing * sqrt(rounds)) for rounds in along), dashed=True),
    )
    return by_choice(
        Board(figures=(Reading(_GAIN, signed(gain)), Reading(_LUCK, f"±{swing}"))),
        Text(
            "This is one round for a card counter, in chips. Both figures grow with more rounds. "
            "After roughly how many does the gain catch up with luck?"
        ),
        {str(guess): number(guess) for guess in guesses},
        str(even),
        Board(lines=Lines(Text("A counter’s gain against luck"), Text("Rounds"), Text("Chips"), lines)),
        Text(
            "Four times the rounds bring four times the gain, and twice the swing. "
            "At %(pace)s rounds an hour, they meet after about %(hours)s hours.",
            pace=an_hour,
            hours=number(even / an_hour),
        ),
        misconceptions.COUNTERS_ALWAYS_WIN,
    )


def slow_edge_on_paper(materials: Materials) -> FillIn:
    gain, swing = _counters_round(materials)

    def board(solved: bool) -> Board:
        rows = tuple(
            (
                Text("n = %(rounds)s", rounds=number(rounds)),
                tuple(
                    GridCell(number(each) if solved else "?")
                    for each in (gain * rounds, swing * sqrt(rounds))
                ),
            )
            for rounds in (100, 10_000, 1_000_000)
        )
        return Board(grid=Grid(Text("In chips, from a simulation"), (_GAIN, _LUCK), rows))

    prompt = Text(
        "In n rounds, a card counter expects to gain %(gain)s × n chips. The usual swing of luck is "
        "%(swing)s × √n. Complete the table. For roughly which n are the two equal?",
        gain=number(gain),
        swing=swing,
    )
    working = Text(
        "(%(swing)s ÷ %(gain)s)² ≈ %(rounds)s",
        swing=swing,
        gain=number(gain),
        rounds=number(_two_figures((swing / gain) ** 2)),
    )
    reasons = slow_edge(materials).question.reasons
    return FillIn(board(solved=False), prompt, (Blank("n", working),), board(solved=True), reasons)
