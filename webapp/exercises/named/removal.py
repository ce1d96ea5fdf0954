"""Exercises that lead from what each card does to the edge, to its tag."""

from webapp.engine.cards import ACE, TEN, Cards, Composition, card_value
from webapp.engine.cards_left import cards_left
from webapp.engine.count import HI_LO
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import TEN_RANKS, cards, cards_of
from webapp.exercises.kinds.builder import Builder
from webapp.exercises.kinds.explorer import RANK_OPTIONS, Explorer
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.kinds.series import Series
from webapp.exercises.model import Blank, FillIn, Materials, Moves
from webapp.exercises.paper import built
from webapp.exercises.screen import Board, CardRow, Column, Columns, Finding, Reading, ShoePicture
from webapp.jobs.odds import Odds
from webapp.odds.model import blackjack_chance, full_shoe, without
from webapp.questions import misconceptions
from webapp.questions.model import Label
from webapp.text import Text
from webapp.text.numbers import percent, signed, signed_percent

YOUR_EDGE = Text("Your edge")
BLACKJACK_CHANCE = Text("Chance of a blackjack")
_MOST_TAKEN = 10
_HUNDREDTHS = 10_000
_EFFECTS = Text("Effect on your edge, in hundredths of 1%%")
_TAGS = {rank: HI_LO.tags[card] for rank, card in zip(TEN_RANKS, cards_of(TEN_RANKS), strict=True)}


def _shoe_without(gone: Cards) -> Composition:
    return without(full_shoe(DEFAULT_RULES.decks), [card_value(card) for card in gone])


def edge_without(odds: Odds, gone: Cards) -> float:
    return odds.edge(DEFAULT_RULES, _shoe_without(gone))


def effect(odds: Odds, rank: str) -> int:
    """Of removing one card, in hundredths of one per cent."""
    return round(_HUNDREDTHS * (edge_without(odds, cards_of([rank])) - edge_without(odds, ())))


def memory(materials: Materials) -> Prediction:
    def board(deck: Composition) -> Board:
        chance = Reading(BLACKJACK_CHANCE, percent(blackjack_chance(deck), 1))
        return Board(figures=(chance,), shoe=ShoePicture(cards_left(deck, 1), (ACE, TEN)))

    return by_choice(
        board(full_shoe(1)),
        Text(
            "One fresh deck gives you this chance of a blackjack. "
            "Now suppose that the first round uses up all four aces. What is your chance in the next?"
        ),
        {"same": Text("The same"), "lower": Text("A little lower"), "none": Text("None at all")},
        "none",
        board(without(full_shoe(1), [ACE] * 4)),
        Text(
            "Dice forget each throw. Cards do not: what has been dealt cannot come again until the shuffle."
        ),
        misconceptions.NO_MEMORY,
        leads_to=["same"],
    )


def which_helps(materials: Materials) -> Prediction:
    gone = {"fives": cards("5S 5H"), "kings": cards("KC KD")}
    edges = {key: edge_without(materials.odds, pair) for key, pair in gone.items()}
    full = edge_without(materials.odds, ())
    names = {"fives": Text("Two 5s"), "kings": Text("Two kings")}
    changes = tuple(
        Column(names[key], edge - full, signed_percent(edge - full)) for key, edge in edges.items()
    )
    return by_choice(
        Board(tuple(map(CardRow, gone.values())), (Reading(YOUR_EDGE, signed_percent(full)),)),
        Text(
            "Your edge is what you win on average, as a share of your bet. "
            "With a full shoe, six decks shuffled together, it is below zero. "
            "Which cards would you rather see dealt and gone?"
        ),
        names,
        max(edges, key=edges.__getitem__),
        Board(
            tuple(map(CardRow, gone.values())),
            bars=Columns(Text("Change in your edge when they are gone"), changes),
        ),
        Text(
            "With low cards gone, you get more blackjacks. "
            "And a draw on 12 to 16 is riskier: the dealer must take it, but you need not."
        ),
        misconceptions.HIGH_CARDS_SEEN_ARE_GOOD,
    )


def tip_the_shoe(materials: Materials) -> Builder:
    def look(taken: Moves) -> Finding:
        gone = cards_of(taken)
        edge, was = edge_without(materials.odds, gone), edge_without(materials.odds, gone[:-1])
        left = cards_left(_shoe_without(gone), DEFAULT_RULES.decks)
        figures = Reading(Text("Taken out"), str(len(gone))), Reading(YOUR_EDGE, signed_percent(edge))
        board = Board(figures=figures, shoe=ShoePicture(left, tuple({*map(card_value, gone)})))
        remark = Text(
            "Your edge went from %(was)s to %(now)s.", was=signed_percent(was), now=signed_percent(edge)
        )
        reached = round(_HUNDREDTHS * edge) > 0
        if len(taken) == _MOST_TAKEN and not reached:
            remark = Text("That is enough cards. Undo some, and try others.")
        return Finding(board, remark if taken else None, reached)

    return Builder(
        Text("Take cards out of the shoe until the edge is above zero. How few will do it?"),
        look,
        lambda taken: len(taken) < _MOST_TAKEN,
        Text("The edge is now yours. Ordinary dealing does this now and then, and counting tells you when."),
    )


def tip_the_shoe_on_paper(materials: Materials) -> FillIn:
    prompt = Text("Guess: which cards, taken out of a full shoe, would lift your edge above zero? Use few.")
    return built(tip_the_shoe(materials), prompt)


def _effect_bars(odds: Odds, shown: Moves) -> Columns:
    effects = _effects(odds)
    bars = (
        Column(rank, effects[rank], signed(effects[rank]), rank == shown[-1])
        if rank in shown
        else Column(rank)
        for rank in TEN_RANKS
    )
    return Columns(_EFFECTS, tuple(bars), (min(effects.values()), max(effects.values())))


def effects(materials: Materials) -> Explorer:
    def look(tried: Moves) -> Finding:
        bars = _effect_bars(materials.odds, tried)
        if not tried:
            return Finding(Board(bars=bars), None, reached=False)
        change = signed_percent(effect(materials.odds, tried[-1]) / _HUNDREDTHS)
        remark = Text("Taking out one %(rank)s moves your edge by %(change)s.", rank=tried[-1], change=change)
        return Finding(Board(bars=bars), remark, len(tried) == len(TEN_RANKS))

    return Explorer(
        Text(
            "Now measure each card alone: take just one out of a full shoe. "
            "Try all ten; 10 stands for the jack, queen and king too."
        ),
        RANK_OPTIONS,
        look,
        Text(
            "These are the effects of removal. "
            "They are too fiddly to add up at the table, so next you simplify them."
        ),
    )


def effects_on_paper(materials: Materials) -> FillIn:
    sizes, explorer = _effects(materials.odds), effects(materials)
    board = _all_effects(materials.odds)
    ends = {Text("Helps most"): max(sizes.values()), Text("Hurts most"): min(sizes.values())}
    blanks = (
        Blank(label, ", ".join(rank for rank in sizes if sizes[rank] == end)) for label, end in ends.items()
    )
    prompt = Text(
        "Each bar shows what taking one such card out of a full shoe does. "
        "Which card’s removal helps you most, and which hurts most?"
    )
    return FillIn(board, prompt, tuple(blanks), board, (explorer.moral,))


def _effects(odds: Odds) -> dict[str, int]:
    return {rank: effect(odds, rank) for rank in TEN_RANKS}


def _all_effects(odds: Odds) -> Board:
    bars = (Column(rank, size, signed(size)) for rank, size in _effects(odds).items())
    return Board(bars=Columns(_EFFECTS, tuple(bars)))


def _least_tagged(sizes: dict[str, int]) -> int:
    return 1 + max(abs(sizes[rank]) for rank in TEN_RANKS if not _TAGS[rank])


def tags(materials: Materials) -> Series:
    sizes = _effects(materials.odds)
    least = _least_tagged(sizes)
    prompt = Text(
        "Give each card a simple tag: +1 for an effect of %(high)s or more, "
        "−1 for %(low)s or less, and 0 between. "
        "What is the tag for %(rank)s?",
        high=signed(least),
        low=signed(-least),
    )
    choices: dict[str, Label] = {str(tag): signed(tag) for tag in (-1, 0, 1)}

    def board(given: int, marked: int | None = None) -> Board:
        bars = (
            Column(rank, size, signed(size), at == marked, signed(_TAGS[rank]) if at < given else "?")
            for at, (rank, size) in enumerate(sizes.items())
        )
        return Board(bars=Columns(_EFFECTS, tuple(bars)))

    def part(given: int, rank: str) -> Prediction:
        why = Text("%(rank)s has an effect of %(size)s, so its tag is %(tag)s.")
        why = why.filled(rank=rank, size=signed(sizes[rank]), tag=signed(_TAGS[rank]))
        asked, tagged = board(given, marked=given), board(given + 1, marked=given)
        return by_choice(asked, prompt.filled(rank=rank), choices, f"{_TAGS[rank]:g}", tagged, why)

    return Series(
        tuple(part(*place) for place in enumerate(TEN_RANKS)),
        board(len(TEN_RANKS)),
        Text(
            "You have worked out Hi-Lo, the best-known count: "
            "2 to 6 are +1, 7 to 9 are 0, and tens and aces are −1."
        ),
    )


def tags_on_paper(materials: Materials) -> FillIn:
    least, board = _least_tagged(_effects(materials.odds)), _all_effects(materials.odds)
    prompt = Text(
        "Give each card a simple tag: +1 for an effect of %(high)s or more, "
        "−1 for %(low)s or less, and 0 between.",
        high=signed(least),
        low=signed(-least),
    )
    blanks = tuple(Blank(rank, signed(tag)) for rank, tag in _TAGS.items())
    return FillIn(board, prompt, blanks, board, (tags(materials).moral,))
