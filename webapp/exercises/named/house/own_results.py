"""Everyone sends a player of their own through longer and longer spans. The results spread out, and sink."""

from array import array
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from webapp.engine.chips import CHIP
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.kinds.guided_hand import BET
from webapp.exercises.kinds.trials import Trials, Turn
from webapp.exercises.model import Blank, FillIn, Materials, Moves, Named
from webapp.exercises.screen import Board, Finding, Line, Lines, Points, Reading
from webapp.questions.controls import Key
from webapp.sim.fan import Fan, checkpoints
from webapp.sim.model import MOST_BANKROLL, Setup, Trips
from webapp.text import Text
from webapp.text.numbers import number, percent, signed, signed_percent

SPANS = (100, 5000, 50_000, 500_000)
"""In rounds. Only in the last is the expected loss well over the usual swing."""
_STAKE = BET // CHIP
_MOST_POINTS = 2000
"""Of all the faint lines together, since a projector is sent them again and again."""
_REMEMBERED_PATHS = 10_000

_ROUNDS, _EXPECTED = Text("%(rounds)s rounds"), Text("Expected")
_MORAL = Text("Luck spreads the results out. But the expected loss grows faster than the spread does.")


@dataclass(frozen=True, slots=True)
class _Trip:
    seed: int
    rounds: int
    simulate: Callable[[Trips], Fan] = field(compare=False)

    @property
    def trips(self) -> Trips:
        """With one seed, a longer trip begins as the shorter one did. Nobody goes broke."""
        return Trips(Setup(), self.rounds, self.seed, MOST_BANKROLL, players=1)


def own_results(materials: Materials) -> Trials:
    return Trials(
        Text("Your player uses basic strategy and always bets %(bet)s chips. Let them play on.", bet=_STAKE),
        Text(
            "Each faint line is one player, who bets %(bet)s chips a round. How many stay ahead?", bet=_STAKE
        ),
        _keys,
        tuple(map(str, SPANS)),
        partial(_look, materials),
        partial(_pile, materials),
        _MORAL,
    )


def own_results_on_paper(materials: Materials) -> FillIn:
    # As printed, so that a calculator gives the key's answers.
    edge = round(materials.odds.edge(DEFAULT_RULES), 4)
    prompt = Text(
        "A player always bets %(bet)s chips, with an edge of %(edge)s. "
        "Work out the expected result, in chips, after each span of play.",
        bet=_STAKE,
        edge=signed_percent(edge),
    )
    blanks = (Blank(_ROUNDS.filled(rounds=number(span)), signed(edge * _STAKE * span)) for span in SPANS)
    why = Text("Multiply the rounds by the bet, and then by the edge.")
    return FillIn(Board(), prompt, tuple(blanks), Board(), (why, _MORAL))


OWN_RESULTS = Named(
    Text("Send your own player"),
    own_results,
    # It has the simulator ready before a class asks.
    (Trips(Setup(), SPANS[0], 0, MOST_BANKROLL, players=1),),
    own_results_on_paper,
    # On paper it states the edge.
    gives_away=True,
)


def _keys(presses: Moves) -> tuple[Key, ...]:
    played = len(set(presses))
    return tuple(
        Key(str(span), _ROUNDS.filled(rounds=number(span)), at <= played, used=at < played)
        for at, span in enumerate(SPANS)
    )


@lru_cache(_REMEMBERED_PATHS)
def _path(trip: _Trip) -> Sequence[float]:
    """The chips won at each checkpoint."""
    return array("f", (_STAKE * (held - MOST_BANKROLL) for held in trip.simulate(trip.trips).paths[0]))


def _points(trip: _Trip, stride: int = 1) -> Points:
    return tuple(zip(checkpoints(trip.trips)[::stride], map(round, _path(trip)[::stride]), strict=True))


def _chart(title: Text, span: int, expected: float, *named: Line, crowd: tuple[Points, ...] = ()) -> Lines:
    sinking = Line(_EXPECTED, ((0, 0), (span, expected)), dashed=bool(named))
    return Lines(title, Text("Rounds"), Text("Chips"), (sinking, *named), crowd)


def _look(materials: Materials, turn: Turn) -> Finding:
    span = int(turn.presses[-1]) if turn.presses else SPANS[0]
    expected = materials.odds.edge(DEFAULT_RULES) * _STAKE * span
    if not turn.presses:
        return Finding(Board(lines=_chart(_EXPECTED, span, expected)), None, False)
    points = _points(_Trip(turn.seed, span, materials.simulate))
    remark = Text(
        "Chips after %(rounds)s rounds: %(result)s. Expected: %(expected)s.",
        rounds=number(span),
        result=signed(points[-1][1]),
        expected=signed(expected, 0),
    )
    lines = _chart(Text("What your player wins and loses"), span, expected, Line(Text("Yours"), points))
    return Finding(Board(lines=lines), remark, len(set(turn.presses)) == len(SPANS))


def _pile(materials: Materials, turns: Sequence[Turn], presses: Moves) -> Finding:
    """It shows the span that was pressed last, or else the longest that half of the players have reached."""
    played = dict.fromkeys(_Trip(turn.seed, int(turn.presses[-1]), materials.simulate) for turn in turns)
    players = Counter(trip.rounds for trip in played)
    ahead = Counter(trip.rounds for trip in played if _path(trip)[-1] > 0)
    usual = max((span for span in players if 2 * players[span] >= players[SPANS[0]]), default=SPANS[0])
    span = int(presses[-1]) if presses else usual
    # Each divides the checkpoints evenly, so that every line reaches its end.
    stride = next((each for each in (1, 2, 4, 5, 10) if 100 * players[span] <= each * _MOST_POINTS), 20)
    crowd = tuple(_points(trip, stride) for trip in played if trip.rounds == span)
    figures = (
        Reading(Text("Rounds"), number(span)),
        Reading(Text("Players ahead"), f"{ahead[span]}/{players[span]}" if players else "?"),
    )
    lines = _chart(
        Text("What the players win and lose"),
        span,
        materials.odds.edge(DEFAULT_RULES) * _STAKE * span,
        crowd=crowd,
    )
    is_last = span == SPANS[-1]
    return Finding(
        Board(figures=figures, lines=lines), _earlier(ahead, players) if is_last else None, is_last
    )


def _earlier(ahead: Counter[int], players: Counter[int]) -> Text:
    """A quick class is through the short spans before anyone has looked up."""
    first, second, third = (
        Text("%(share)s after %(rounds)s", share=percent(ahead[span] / players[span]), rounds=number(span))
        for span in SPANS[:-1]
    )
    return Text(
        "Ahead earlier: %(first)s rounds, %(second)s and %(third)s.", first=first, second=second, third=third
    )
