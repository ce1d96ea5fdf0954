"""Everyone deals two cards, again and again, and the share of blackjacks closes in on the exact chance."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from webapp.engine.cards import DECK, Cards, composition
from webapp.engine.hand import is_natural
from webapp.exercises.boards import totalled
from webapp.exercises.kinds.trials import Trials, Turn
from webapp.exercises.model import Blank, FillIn, Materials, Moves, Named
from webapp.exercises.screen import Board, Finding, Line, Lines, Points, Reading
from webapp.odds.model import blackjack_chance
from webapp.questions.controls import Key
from webapp.text import Text
from webapp.text.numbers import number, percent

DEALS = 100
"""For each player, so that nobody swamps the pile."""
_BATCH = 10
_DEALS_ON_PAPER = 50
_MOST_POINTS = 200
_REMEMBERED_PLAYERS = 5000

EXACT = blackjack_chance(composition(DECK))

_DEALS, _SHARE = Text("Deals"), Text("Share", context="part of a whole")
_EXACT_FIGURE = Reading(Text("Exact chance"), percent(EXACT, 2))
_MORAL = Text("A few deals can stray far from the exact chance. Many deals tend to settle close to it.")


def deals_of(seed: int) -> list[Cards]:
    """Each is the top two cards of one deck, shuffled afresh."""
    dice = Random(seed)
    return [tuple(dice.sample(DECK, 2)) for _ in range(DEALS)]


def own_deals(_materials: Materials) -> Trials:
    return Trials(
        Text(
            "Deal two cards %(deals)s times, always from a full, shuffled deck. "
            "The exact chance of a blackjack is %(chance)s.",
            deals=DEALS,
            chance=_EXACT_FIGURE.text,
        ),
        Text("All the deals go into one pile. How close does its share come to the exact chance?"),
        _keys,
        (str(_BATCH),) * (DEALS // _BATCH),
        _look,
        _pile,
        _MORAL,
    )


def own_deals_on_paper(_materials: Materials) -> FillIn:
    prompt = Text(
        "Shuffle a real deck, draw two cards, and put them back. Do it %(deals)s times, "
        "and tally the blackjacks. Then add up the tallies of the whole class.",
        deals=_DEALS_ON_PAPER,
    )
    varies = Text("It varies. On average: %(average)s")
    blanks = (
        Blank(Text("Your tally"), varies.filled(average=number(_DEALS_ON_PAPER * EXACT, 1))),
        Blank(Text("Your share"), varies.filled(average=_EXACT_FIGURE.text)),
        Blank(Text("The class’s share"), varies.filled(average=_EXACT_FIGURE.text)),
    )
    return FillIn(Board(), prompt, blanks, Board(figures=(_EXACT_FIGURE,)), (_MORAL,))


OWN_DEALS = Named(Text("Deal it yourself"), own_deals, on_paper=own_deals_on_paper)


def _dealt(presses: Moves) -> int:
    return min(DEALS, sum(map(int, presses)))


def _keys(presses: Moves) -> tuple[Key, ...]:
    left, label = DEALS - _dealt(presses), Text("Deal %(deals)s times")
    once = Key("1", Text("Deal once"), left > 0)
    return once, Key(str(_BATCH), label.filled(deals=left if 1 < left < _BATCH else _BATCH), left > 1)


@lru_cache(_REMEMBERED_PLAYERS)
def _blackjacks(seed: int) -> bytes:
    """A one or a zero for each deal."""
    return bytes(map(is_natural, deals_of(seed)))


def _added(turn: Turn) -> bytes:
    """By its last press."""
    return _blackjacks(turn.seed)[_dealt(turn.presses[:-1]) : _dealt(turn.presses)]


def _figures(deals: bytes) -> tuple[Reading, ...]:
    return (
        Reading(Text("Blackjacks"), number(sum(deals))),
        Reading(_DEALS, number(len(deals)), "÷"),
        Reading(_SHARE, percent(sum(deals) / len(deals), 2) if deals else "?", "="),
    )


def _look(turn: Turn) -> Finding:
    dealt, added = _dealt(turn.presses), _added(turn)
    figures = _figures(_blackjacks(turn.seed)[:dealt])
    if not dealt:
        return Finding(Board(figures=figures), None, False)
    last = totalled(deals_of(turn.seed)[dealt - 1], Text("Deal number %(number)s", number=dealt))
    remark = Text("Blackjacks in the last %(deals)s deals: %(found)s.", deals=len(added), found=sum(added))
    if len(added) == 1:
        remark = Text("A blackjack.") if sum(added) else Text("No blackjack.")
    return Finding(Board((last,), figures), remark, dealt == DEALS)


def _pile(turns: Sequence[Turn], _presses: Moves) -> Finding:
    deals = b"".join(map(_added, turns))
    level = Line(Text("Exact: %(chance)s", chance=_EXACT_FIGURE.text), _level(len(deals)), dashed=True)
    running = _running_share(deals)
    named = (level, Line(Text("So far"), running)) if deals else (level,)
    # The first few deals may reach 100%, and are cut off. Where the line is now never is.
    top = max(2.5 * EXACT, 1.25 * running[-1][1] if deals else 0)
    lines = Lines(Text("Share of blackjacks"), _DEALS, _SHARE, named, unit="share", top=min(1, top))
    finished = [sum(_blackjacks(turn.seed)) / DEALS for turn in turns if _dealt(turn.presses) == DEALS]
    remark = Text(
        "After %(deals)s deals each, the players’ own shares run from %(low)s to %(high)s.",
        deals=DEALS,
        low=percent(min(finished, default=0)),
        high=percent(max(finished, default=0)),
    )
    board = Board(figures=_figures(deals), lines=lines)
    return Finding(board, remark if len(set(finished)) > 1 else None, bool(deals))


def _level(dealt: int) -> Points:
    return (0, EXACT), (max(dealt, DEALS), EXACT)


def _running_share(deals: bytes) -> Points:
    found, stride = list(accumulate(deals)), len(deals) // _MOST_POINTS + 1
    counts = (*range(stride, len(deals), stride), len(deals)) if deals else ()
    return tuple((count, round(found[count - 1] / count, 6)) for count in counts)
