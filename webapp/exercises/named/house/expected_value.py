"""Exercises on expected value, from a bet on one card up to a whole round of blackjack."""

from dataclasses import replace
from fractions import Fraction

from webapp.engine.cards import DECK, SUITS, TEN, composition
from webapp.engine.cards_left import cards_left
from webapp.engine.rules import DEFAULT_RULES
from webapp.exercises.boards import DEALER, YOU, cards, totalled
from webapp.exercises.kinds.prediction import Prediction, by_choice
from webapp.exercises.model import Blank, FillIn, Materials
from webapp.exercises.named.house.round_results import BLACKJACK_PAYS, round_results
from webapp.exercises.named.house.tables import EXPECTED_VALUE, HEADS, Outcome, ValueTable, counted, rounded
from webapp.exercises.screen import Board, CardRow, Grid, GridCell, ShoePicture
from webapp.questions import misconceptions
from webapp.questions.marking import NumberEntry, choices, known_answers
from webapp.questions.model import Question
from webapp.text import Plural, Text
from webapp.text.numbers import percent, signed

_SUIT_SIGNS = ("♠", "♥", "♦", "♣")
_GAMES = {"1": (-20, 4, 4, 4), "2": (10, -2, -2, -2)}
_GAME = Text("Game %(number)s")

_HEART = ValueTable(
    Text("A bet on one card from a full deck, in chips"),
    (
        counted(Text("A heart"), 8, 1, len(SUITS)),
        counted(Text("Another suit"), -4, len(SUITS) - 1, len(SUITS)),
    ),
    digits=0,
)

_HELD, _UP = cards("KS QH"), cards("AD")
_HANDS = (totalled(_HELD, YOU), CardRow(_UP, DEALER))
_UNSEEN = composition(card for card in DECK if card not in _HELD + _UP)
_TENS, _LEFT = _UNSEEN[TEN - 1], sum(_UNSEEN)
_FULL_SHARE = Fraction(composition(DECK)[TEN - 1], len(DECK))
_STAKE, _PAYS = 10, 2
_A_TEN, _NO_TEN = Text("Worth 10"), Text("Other card")
_INSURANCE = ValueTable(
    Text("Insurance for %(stake)s chips, from one deck", stake=_STAKE),
    (
        counted(_A_TEN, _PAYS * _STAKE, _TENS, _LEFT),
        counted(_NO_TEN, -_STAKE, _LEFT - _TENS, _LEFT),
    ),
)
_INSURANCE_RULE = Text(
    "One deck. Insurance wins %(win)s chips if the dealer’s hidden card is worth 10, "
    "and loses %(stake)s if not.",
    win=_PAYS * _STAKE,
    stake=_STAKE,
)
_BET = 100


def two_games(materials: Materials) -> Prediction:
    means = {key: sum(results) / len(results) for key, results in _GAMES.items()}
    best = max(means, key=means.__getitem__)

    def board(solved: bool) -> Board:
        def mean(key: str) -> GridCell:
            return GridCell(signed(means[key]), "right" if key == best else "mistake")

        rows = tuple(
            (
                _GAME.filled(number=key),
                (*(GridCell(signed(chips)) for chips in results), mean(key) if solved else GridCell("?")),
            )
            for key, results in _GAMES.items()
        )
        return Board(grid=Grid(Text("Chips won or lost, by suit"), (*_SUIT_SIGNS, Text("Average")), rows))

    return by_choice(
        board(solved=False),
        Text("One card is drawn from a full deck. Which game is better for you, if you play it many times?"),
        {**{key: _GAME.filled(number=key) for key in _GAMES}, "same": Text("No difference")},
        best,
        board(solved=True),
        Text(
            "The suits are equally likely, so add the four results and divide by 4. "
            "This average is the expected value. Here, the game that wins more often loses chips."
        ),
        misconceptions.LIKELIER_IS_BETTER,
        leads_to=_GAMES,
    )


def one_bet(materials: Materials) -> Prediction:
    entry = NumberEntry()
    won, lost = _HEART.outcomes
    remark = Text("That averages the two results, but they are not equally likely.")
    unweighted = entry.option((won.chips + lost.chips) / 2, remark=remark)
    why = Text(
        "In %(plays)s plays, expect one win of %(win)s and %(losses)s losses of %(loss)s. "
        "No single play gives %(value)s: it is the average over many.",
        plays=len(SUITS),
        win=won.chips,
        losses=len(SUITS) - 1,
        loss=-lost.chips,
        value=_HEART.written,
    )
    question = Question(
        Text("Multiply each result by its chance, and add up. What is the expected value of this bet?"),
        known_answers(entry.option(_HEART.value, "right"), [unweighted]),
        entry,
        reasons=(why,),
    )
    return Prediction(_HEART.board(products=False, total=False), question, _HEART.board())


def insurance(materials: Materials) -> Prediction:
    return by_choice(
        Board(_HANDS),
        Text("%(rule)s What does it do for you, on average?", rule=_INSURANCE_RULE),
        {
            "gains": Text("It gains chips"),
            "even": Text("It breaks even"),
            "loses": Text("It loses chips"),
        },
        "gains" if _INSURANCE.value > 0 else "loses" if _INSURANCE.value else "even",
        _INSURANCE.board(),
        Plural(
            "A deck has %(count)s card worth 10, and you hold two. "
            "That leaves %(tens)s among %(left)s unseen. How strong your hand is plays no part.",
            "A deck has %(count)s cards worth 10, and you hold two. "
            "That leaves %(tens)s among %(left)s unseen. How strong your hand is plays no part.",
            count=composition(DECK)[TEN - 1],
            tens=_TENS,
            left=_LEFT,
        ),
        misconceptions.INSURANCE_PROTECTS,
    )


def insurance_on_paper(materials: Materials) -> FillIn:
    gaps = replace(_INSURANCE.board(chances=False, products=False, total=False), hands=_HANDS)
    prompt = Text("%(rule)s Count the unseen cards, and complete the table.", rule=_INSURANCE_RULE)
    return FillIn(gaps, prompt, (), _INSURANCE.board(), insurance(materials).question.reasons)


def break_even(materials: Materials) -> Prediction:
    shares = (Fraction(1, 4), _FULL_SHARE, Fraction(1, 3), Fraction(1, 2))
    fair = next(share for share in shares if share * _PAYS == 1 - share)
    rows = (
        (_A_TEN, (signed(_PAYS), "p", f"{_PAYS}p")),
        (_NO_TEN, (signed(-1), "1 − p", "−(1 − p)")),
        (EXPECTED_VALUE, ("", "", "0")),
    )
    cells = tuple((name, tuple(map(GridCell, row))) for name, row in rows)
    return by_choice(
        Board(grid=Grid(Text("Insurance for 1 chip, if it were fair"), HEADS, cells)),
        Text(
            "A bet is fair if its expected value is 0. Insurance pays 2 to 1. "
            "What share p of the unseen cards must be worth 10 to make it fair?"
        ),
        {str(share): str(share) for share in shares},
        str(fair),
        Board(shoe=ShoePicture(cards_left(composition(DECK), 1), (TEN,), tens=True)),
        Text(
            "One win pays for two losses, so one card in three must win. "
            "Only %(share)s of a full deck is worth 10. The house pays less than is fair.",
            share=percent(float(_FULL_SHARE), 1),
        ),
    )


def break_even_on_paper(materials: Materials) -> FillIn:
    prompt = Text(
        "A bet wins %(pays)s chips with chance p, and otherwise loses 1 chip. "
        "Write its expected value in terms of p. Which p makes it a fair bet, with an expected value of 0?",
        pays=_PAYS,
    )
    blanks = (
        Blank(EXPECTED_VALUE, f"{_PAYS}p − (1 − p) = {_PAYS + 1}p − 1"),
        Blank("p", str(Fraction(1, _PAYS + 1))),
    )
    why = Text("Set the expected value to 0, and solve. Insurance is such a bet.")
    return FillIn(Board(), prompt, blanks, Board(), (why, *break_even(materials).question.reasons))


def _round_table(materials: Materials) -> ValueTable:
    results = round_results(materials.odds)

    def row(name: Text, *nets: float) -> Outcome:
        chance = sum(results[net] for net in nets)
        return rounded(name, _BET * sum(net * results[net] for net in nets) / chance, chance)

    return ValueTable(
        Text(
            "Bet: %(bet)s. *Mean result after doubling or splitting. Chances are close estimates.", bet=_BET
        ),
        (
            row(Text("Big win*"), *(net for net in results if net > BLACKJACK_PAYS)),
            row(Text("Blackjack"), BLACKJACK_PAYS),
            row(Text("Win", context="a round’s result"), 1),
            row(Text("Tie"), 0),
            row(Text("Loss"), -1),
            row(Text("Big loss*"), *(net for net in results if net < -1)),
        ),
    )


def whole_game(materials: Materials) -> Prediction:
    table = _round_table(materials)
    won = float(sum(each.chance for each in table.outcomes if each.chips > 0))
    lost = float(sum(each.chance for each in table.outcomes if each.chips < 0))
    guesses = {"by-wins": _BET * (won - lost), "sum": table.value, "even": 0, "reversed": -table.value}
    traps = {"by-wins": misconceptions.LIKELIER_IS_BETTER, "even": misconceptions.LOSSES_EVEN_OUT}
    why = Text(
        "You win %(won)s of rounds and lose %(lost)s. Bigger wins close most of the gap. "
        "The house keeps %(edge)s of every bet, on average: that is its edge.",
        won=percent(won),
        lost=percent(lost),
        edge=percent(-materials.odds.edge(DEFAULT_RULES), 1),
    )
    question = Question(
        Text("This is a whole round of blackjack, played well. What is its expected value?"),
        choices({key: signed(guess, 2) for key, guess in guesses.items()}, "sum", traps),
        reasons=(why,),
    )
    return Prediction(table.board(total=False), question, table.board())


def whole_game_on_paper(materials: Materials) -> FillIn:
    table = _round_table(materials)
    prompt = Text("This is a whole round of blackjack, played well. Complete the table.")
    gaps = table.board(products=False, total=False)
    return FillIn(gaps, prompt, (), table.board(), whole_game(materials).question.reasons)
