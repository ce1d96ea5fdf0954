"""Exercises that lead from the running count to the true count."""

from webapp.engine.cards import ACE, DECK, TEN, Composition
from webapp.engine.count import true_count
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.kinds.explorer import Explorer
from webapp.exercises.kinds.prediction import Prediction, by_choice, by_number
from webapp.exercises.model import Blank, FillIn, Materials, Moves
from webapp.exercises.named import removal
from webapp.exercises.screen import Board, Column, Columns, Finding, Reading
from webapp.odds.model import full_shoe, without
from webapp.questions import misconceptions
from webapp.text import Plural, Text
from webapp.text.numbers import percent, signed, signed_percent

_RUNNING = 6
RUNNING_COUNT = Text("Running count")


def shoe_at_plus_six(decks: int) -> Composition:
    """A typical one: three low cards fewer and three high cards more, or six fewer where the shoe is full."""
    if decks == DEFAULT_RULES.decks:
        return without(full_shoe(decks), (2, 3, 4, 4, 5, 6))
    shoe = list(without(full_shoe(decks), (2, 5, 6)))
    for value in ACE, TEN, TEN:
        shoe[value - 1] += 1
    return tuple(shoe)


def _edge_at(materials: Materials, decks: int) -> float:
    return materials.odds.edge(DEFAULT_RULES, shoe_at_plus_six(decks))


def _division(running: int, decks: int, solved: bool = True) -> tuple[Reading, ...]:
    true = signed(true_count(running, decks * len(DECK))) if solved else "?"
    return (
        Reading(RUNNING_COUNT, signed(running)),
        Reading(Text("Decks left"), str(decks), "÷"),
        Reading(Text("True count"), true, "="),
    )


def early_or_late(materials: Materials) -> Prediction:
    edges = {"six": _edge_at(materials, 6), "one": _edge_at(materials, 1)}
    names = {"six": Text("Six decks left"), "one": Text("One deck left")}
    best = max(edges, key=edges.__getitem__)
    bars = tuple(Column(names[key], edge, signed_percent(edge), key == best) for key, edge in edges.items())
    count = (Reading(RUNNING_COUNT, signed(_RUNNING)),)
    return by_choice(
        Board(figures=count, bars=Columns(removal.YOUR_EDGE, tuple(Column(bar.label) for bar in bars))),
        Text(
            "The count is %(count)s, so the shoe holds %(extra)s more high cards than low ones. "
            "When is that worth more?",
            count=signed(_RUNNING),
            extra=_RUNNING,
        ),
        {**names, "same": Text("No difference")},
        best,
        Board(figures=count, bars=Columns(removal.YOUR_EDGE, bars)),
        Plural(
            "Spread through a pile of %(many)s, %(count)s extra high card hardly shows. "
            "Among %(few)s, it changes the game.",
            "Spread through a pile of %(many)s, %(count)s extra high cards hardly show. "
            "Among %(few)s, they change the game.",
            count=_RUNNING,
            many=sum(shoe_at_plus_six(6)),
            few=sum(shoe_at_plus_six(1)),
        ),
        misconceptions.DEPTH_IS_NOTHING,
    )


def depths(materials: Materials) -> Explorer:
    options = {str(decks): str(decks) for decks in range(DEFAULT_RULES.decks, 0, -1)}

    def look(tried: Moves) -> Finding:
        edges = {decks: _edge_at(materials, int(decks)) for decks in tried}
        bars = tuple(
            Column(decks, edges[decks], signed_percent(edges[decks], 1), decks == tried[-1])
            if decks in tried
            else Column(decks)
            for decks in options
        )
        figures = _division(_RUNNING, int(tried[-1]) if tried else DEFAULT_RULES.decks, bool(tried))
        board = Board(
            figures=figures,
            bars=Columns(
                Text("Your edge in a typical shoe at this count, by decks left"),
                bars,
                (_edge_at(materials, 1),),
            ),
        )
        return Finding(board, None, len(tried) == len(options))

    slope = (_edge_at(materials, 1) - _edge_at(materials, 6)) / (_RUNNING - _RUNNING / 6)
    return Explorer(
        Text(
            "Divide the running count by the decks left, and you have the true count. "
            "Tap each number of decks left."
        ),
        options,
        look,
        Text(
            "The edge follows the true count. "
            "Each point adds about %(slope)s here, so a counter bets more as it rises.",
            slope=percent(slope, 1),
        ),
    )


def depths_on_paper(materials: Materials) -> FillIn:
    explorer = depths(materials)
    board = Board(figures=(Reading(RUNNING_COUNT, signed(_RUNNING)),))
    blanks = (Blank(decks, _division(_RUNNING, int(decks))[-1].text) for decks in explorer.options)
    prompt = Text(
        "Divide the running count by the decks left, and you have the true count. "
        "Write it for each number of decks left."
    )
    edges = explorer.look(tuple(explorer.options)).board.bars
    return FillIn(board, prompt, tuple(blanks), Board(figures=board.figures, bars=edges), (explorer.moral,))


def divide(materials: Materials) -> Prediction:
    running, decks = 12, 4
    return by_number(
        Board(figures=_division(running, decks, solved=False)),
        Text("What is the true count?"),
        true_count(running, decks * len(DECK)),
        Board(figures=_division(running, decks)),
        Text(
            "The true count is the extra high cards in each deck that is left. "
            "At a table, judge the decks left from the pile of used cards."
        ),
    )
