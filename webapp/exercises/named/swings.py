"""Exercises on how little the edge of a counter is, and how much luck."""

from webapp.engine.chips import CHIP
from webapp.exercises.kinds.explorer import Explorer
from webapp.exercises.kinds.guided_hand import BET
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Blank, FillIn, Materials, Moves
from webapp.exercises.named.removal import YOUR_EDGE, edge_without
from webapp.exercises.screen import Board, Column, Columns, Finding, Line, Lines
from webapp.odds.ramps import USUAL_RAMP, read_ramp
from webapp.questions import misconceptions
from webapp.sim.fan import Fan
from webapp.sim.model import MOST_BANKROLL, Setup, Trips
from webapp.text import Numeral, Plural, Text
from webapp.text.numbers import number, percent, signed, signed_percent

_COUNTER = Setup(ramp=read_ramp(USUAL_RAMP))
_UNIT = BET // CHIP
_SHOWN_PLAYERS = 20
_SPANS = {"evening": Text("An evening"), "month": Text("A month"), "year": Text("A year")}

# Nobody goes broke, and the seeds are fixed so that a whole class sees the same figures.
TRIPS = {
    "evening": Trips(_COUNTER, rounds=300, seed=1, bankroll=MOST_BANKROLL, players=4000),
    "month": Trips(_COUNTER, rounds=3000, seed=2, bankroll=MOST_BANKROLL, players=2000),
    "year": Trips(_COUNTER, rounds=30_000, seed=3, bankroll=MOST_BANKROLL, players=1000),
}


def counters_edge(materials: Materials) -> Prediction:
    year = materials.simulate(TRIPS["year"])
    edge = year.average_net / year.average_wagered
    usual = edge_without(materials.odds, ())
    plain, label = Column(Text("Without counting"), usual, signed_percent(usual, 1)), Text("With counting")
    guesses = {1: Text("About 1%% or less"), 10: Text("About 10%%"), 30: Text("About 30%%")}
    prompt = Text(
        "A counter bets %(low)s chips, and up to %(high)s when the true count is high. "
        "The plays stay the same. How big is the edge now?"
    )
    return by_choice(
        Board(bars=Columns(YOUR_EDGE, (plain, Column(label)))),
        prompt.filled(low=number(_UNIT * min(_COUNTER.bets)), high=number(_UNIT * max(_COUNTER.bets))),
        {str(guess): name for guess, name in guesses.items()},
        str(min(guesses, key=lambda guess: abs(guess - 100 * edge))),
        Board(bars=Columns(YOUR_EDGE, (plain, Column(label, edge, signed_percent(edge, 1), marked=True)))),
        Text(
            "That is about %(chips)s chips per 100 rounds, in a test of %(millions)s million rounds. "
            "Good counts are rare, and even the big bets win less than half the time.",
            millions=number(year.players * year.rounds[-1] / 1e6),
            chips=number(100 * _gain_a_round(year), 0),
        ),
        misconceptions.COUNTERS_ALWAYS_WIN,
    )


def swings(materials: Materials) -> Explorer:
    def look(tried: Moves) -> Finding:
        fan = materials.simulate(TRIPS[tried[-1] if tried else "evening"])
        # The longest run measures the average best.
        gain = _gain_a_round(materials.simulate(TRIPS["year"]))
        paths = fan.paths[:_SHOWN_PLAYERS] if tried else ()
        crowd = tuple(tuple(zip(fan.rounds, map(_net, path), strict=True)) for path in paths)
        average = Line(Text("Average"), tuple((played, gain * played) for played in fan.rounds))
        title = Text("What counters win and lose")
        board = Board(lines=Lines(title, Text("Rounds"), Text("Chips"), (average,), crowd))
        remark = Text(
            "The average is %(average)s chips, but %(behind)s of counters end behind. "
            "One in 20 ends at %(low)s or worse.",
            average=signed(gain * fan.rounds[-1], 0),
            behind=_share_behind(fan),
            low=signed(_net(fan.percentiles[5][-1]), 0),
        )
        return Finding(board, remark if tried else None, len(tried) == len(_SPANS))

    return Explorer(
        Plural(
            "The bold line is the average. "
            "Send a counter to play for each span of time, and see what luck adds.",
            "The bold line is the average. "
            "Send %(count)s counters to play for each span of time, and see what luck adds.",
            count=_SHOWN_PLAYERS,
        ),
        _SPANS,
        look,
        Text("The edge is real, but it is small, and the swings are large."),
    )


def swings_on_paper(materials: Materials) -> FillIn:
    explorer = swings(materials)
    label = Text("%(span)s (%(rounds)s rounds)")
    blanks = (
        Blank(
            label.filled(span=span, rounds=number(TRIPS[key].rounds)),
            _share_behind(materials.simulate(TRIPS[key])),
        )
        for key, span in _SPANS.items()
    )
    prompt = Text("Guess: what share of counters have lost chips after each span of play?")
    return FillIn(Board(), prompt, tuple(blanks), explorer.look(tuple(_SPANS)).board, (explorer.moral,))


def _share_behind(fan: Fan) -> Numeral:
    return percent(sum(_net(final) < 0 for final in fan.finals) / fan.players)


def _gain_a_round(fan: Fan) -> float:
    return _UNIT * fan.average_net / fan.rounds[-1]


def _net(bankroll: float) -> float:
    return _UNIT * (bankroll - MOST_BANKROLL)
