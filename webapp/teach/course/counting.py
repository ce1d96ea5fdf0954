"""The third lesson. Its middle part is here: keeping a count, and knowing what it is worth."""

from dataclasses import replace
from functools import partial

from webapp.engine.cards import ACE, DECK, TEN, Composition
from webapp.engine.count import HI_LO, true_count
from webapp.engine.numbers import percent, signed, signed_percent
from webapp.engine.rules import DEFAULT_RULES
from webapp.engine.text import Plural, Text
from webapp.odds.model import full_shoe, without
from webapp.teach import checks, misconceptions
from webapp.teach.course import checking, removal, swings
from webapp.teach.course.boards import cards, tagged
from webapp.teach.course.experiments import Explorer, Finding, Note
from webapp.teach.course.lesson import Lesson, Materials, Moves, Step
from webapp.teach.course.play import Cue, Play
from webapp.teach.course.questions import Beat, Question, Series, Sum
from webapp.teach.course.screen import Bar, Bars, Board, CardRow, Felt, Figure, Label

_RUNNING = 6
_RUNNING_COUNT = Text("Running count")

_OPENING = Note(
    Board((CardRow(cards("5H 8S KD 3C AS")),)),
    (
        Text(
            "Counting cards takes no great memory. "
            "You keep one small number in your head, and you are about to work out why."
        ),
        checking.introduction(checks.COUNTING),
    ),
)

_COUNT_ALONG = Play(
    "4S 9D 6H 3C KH 7S",
    (
        Cue(
            "bet",
            Text("A new shoe, so the count is 0. Deal, and count every card that you see, the dealer’s too."),
        ),
        Cue(
            "double",
            Text("Count the three cards that are face up. Then press Double, and keep counting."),
            Text("%(total)s against a %(dealer)s is a hand to double on."),
        ),
    ),
    Text("Count the three new cards too. The next step asks for your number."),
)

_LOW_CARDS = "3S 6D 5H 4C 2H 6S 5D 4H"
_MACHINE = Play(
    _LOW_CARDS,
    (
        Cue(
            "bet",
            Text("At this table a machine shuffles after every round. Deal, and watch the count at the top."),
        ),
        Cue(
            "hit",
            Text("Low cards, so the count climbs. You have %(total)s: hit."),
            Text("%(total)s is too low to stand or double on. Hit."),
        ),
        Cue(
            "hit",
            Text("Another low card. You have %(total)s: hit again."),
            Text("No card can bust %(total)s. Hit."),
        ),
        Cue(
            "stand",
            Text("The count is rising nicely. Stand, and keep your eye on it."),
            Text("Let the dealer draw. Stand."),
        ),
    ),
    Text(
        "The count reached %(count)s, and was wiped out before you could bet on it. "
        "With a machine, every bet is made at 0.",
        count=signed(HI_LO.running(cards(_LOW_CARDS), 1)),
    ),
    rules=replace(DEFAULT_RULES, reshuffle_below=1),
    shows=("tags", "count"),
)


def _keep_count(materials: Materials) -> Series:
    shown = cards("5S 3H KC 8D AS QH 10C 2D")

    def board(counted: int, dealt: int) -> Board:
        row = replace(tagged(shown[:counted]), cards=shown[:dealt])
        return Board((row,), (Figure(_RUNNING_COUNT, signed(HI_LO.running(shown[:counted], 1))),))

    def beat(counted: int) -> Beat:
        was, tag = HI_LO.running(shown[:counted], 1), HI_LO.tags[shown[counted]]
        choices: dict[str, Label] = {f"{was + step:g}": signed(was + step) for step in (-1, 0, 1)}
        prompt = Text(
            "The running count adds up the tags: +1 for 2 to 6, and −1 for tens and aces. "
            "What is it after this card?"
        )
        why = Text(
            "%(rank)s counts %(tag)s, which makes %(count)s.",
            rank=shown[counted][:-1],
            tag=signed(tag),
            count=signed(was + tag),
        )
        return Beat(board(counted, counted + 1), prompt, choices, f"{was + tag:g}", why)

    moral = Text(
        "Forget the cards and keep the number. "
        "The higher it is, the more high cards are left, and the better for you."
    )
    return Series(tuple(map(beat, range(len(shown)))), board(len(shown), len(shown)), moral)


def _say_the_count(materials: Materials) -> Sum:
    played = len(_COUNT_ALONG.cues)
    counted = replace(_COUNT_ALONG, shows=("tags",)).felt_after(played)
    tags = [HI_LO.tags[card] for card in cards(_COUNT_ALONG.stack)]
    return Sum(
        Board(felt=Felt(_COUNT_ALONG.felt_after(played).view)),
        Text("What is the running count after this round?"),
        sum(tags),
        Board(felt=replace(counted, steps=())),
        Text(
            "Low cards: %(low)s. High cards: %(high)s. "
            "A high card and a low one cancel, so you can skip such pairs.",
            low=tags.count(1),
            high=tags.count(-1),
        ),
    )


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


def _division(running: int, decks: int, solved: bool = True) -> tuple[Figure, ...]:
    true = signed(true_count(running, decks * len(DECK))) if solved else "?"
    return (
        Figure(_RUNNING_COUNT, signed(running)),
        Figure(Text("Decks left"), str(decks), "÷"),
        Figure(Text("True count"), true, "="),
    )


def _early_or_late(materials: Materials) -> Question:
    edges = {"six": _edge_at(materials, 6), "one": _edge_at(materials, 1)}
    names = {"six": Text("Six decks left"), "one": Text("One deck left")}
    best = max(edges, key=edges.__getitem__)
    bars = tuple(Bar(names[key], edge, signed_percent(edge), key == best) for key, edge in edges.items())
    count = (Figure(_RUNNING_COUNT, signed(_RUNNING)),)
    return Question(
        Board(figures=count, bars=Bars(removal.YOUR_EDGE, tuple(Bar(bar.label) for bar in bars))),
        Text(
            "The count is %(count)s, so the shoe holds %(extra)s more high cards than low ones. "
            "When is that worth more?",
            count=signed(_RUNNING),
            extra=_RUNNING,
        ),
        {**names, "same": Text("No difference")},
        best,
        Board(figures=count, bars=Bars(removal.YOUR_EDGE, bars)),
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


def _depths(materials: Materials) -> Explorer:
    options = {str(decks): str(decks) for decks in range(DEFAULT_RULES.decks, 0, -1)}

    def look(tried: Moves) -> Finding:
        edges = {decks: _edge_at(materials, int(decks)) for decks in tried}
        bars = tuple(
            Bar(decks, edges[decks], signed_percent(edges[decks], 1), decks == tried[-1])
            if decks in tried
            else Bar(decks)
            for decks in options
        )
        figures = _division(_RUNNING, int(tried[-1]) if tried else DEFAULT_RULES.decks, bool(tried))
        board = Board(
            figures=figures,
            bars=Bars(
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


def _divide(materials: Materials) -> Sum:
    running, decks = 12, 4
    return Sum(
        Board(figures=_division(running, decks, solved=False)),
        Text("What is the true count?"),
        true_count(running, decks * len(DECK)),
        Board(figures=_division(running, decks)),
        Text(
            "The true count is the extra high cards in each deck that is left. "
            "At a table, judge the decks left from the pile of used cards."
        ),
    )


def _after_a_shuffle(materials: Materials) -> Question:
    gone = cards("2S 6H 4C 5D 3S")
    count = HI_LO.running(gone, 1)
    return Question(
        Board((replace(tagged(gone), label=Text("Dealt so far")),), (Figure(_RUNNING_COUNT, signed(count)),)),
        Text("Now the dealer shuffles these cards back into the shoe. What is the count?"),
        {"kept": signed(count), "zero": signed(0), "reversed": signed(-count)},
        "zero",
        Board((CardRow((), Text("Dealt so far")),), (Figure(_RUNNING_COUNT, signed(HI_LO.running((), 1))),)),
        Text("The shoe is full again, and has nothing to remember."),
        misconceptions.COUNT_OUTLIVES_SHUFFLE,
    )


LESSON = Lesson(
    "counting",
    Text("Counting cards"),
    Text("Work out a count for yourself, keep it, and see honestly what it is worth."),
    (
        Step("opening", Text("Counting cards"), lambda materials: _OPENING),
        *checking.before(checks.COUNTING),
        Step("memory", Text("Do cards remember?"), removal.memory),
        Step("which-helps", Text("Which cards help?"), removal.which_helps),
        Step("tip-the-shoe", Text("Tip the shoe your way"), removal.tip_the_shoe),
        Step("effects", Text("One card at a time"), removal.effects),
        Step("tags", Text("Make it simple"), removal.tags),
        Step("keep-count", Text("The running count"), _keep_count),
        Step("count-along", Text("Count at the table"), lambda materials: _COUNT_ALONG),
        Step("say-the-count", Text("Your count"), _say_the_count),
        Step("early-or-late", Text("Early or late?"), _early_or_late),
        Step("depths", Text("The true count"), _depths),
        Step("divide", Text("Your turn to divide"), _divide),
        Step("after-a-shuffle", Text("The shuffle"), _after_a_shuffle),
        Step("machine", Text("A shuffling machine"), lambda materials: _MACHINE),
        Step("counters-edge", Text("What is it worth?"), swings.counters_edge),
        Step("swings", Text("Edge and luck"), swings.swings),
        *checking.after(checks.COUNTING),
        Step("close", Text("Before and after"), partial(checking.gain, checks.COUNTING)),
    ),
    tuple(swings.TRIPS.values()),
)
