"""Questions on the room's shoe: its running count, and the next bet."""

from webapp.classroom.dealing import SEAT, unit_of
from webapp.classroom.question import Option, Question, Recount, number_options
from webapp.classroom.slips import slip_of
from webapp.engine.cards import ACE, card_value, composition
from webapp.engine.chips import CHIP, in_chips
from webapp.engine.count import HI_LO
from webapp.engine.numbers import signed_percent
from webapp.engine.table import Table
from webapp.engine.text import InputError, Text
from webapp.jobs.odds import Odds
from webapp.teach import misconceptions as wrong

_UNITS = (1, 2, 4, 8)


def count_question(table: Table, counted: tuple[int, int]) -> Question:
    """`counted` is the shoe's number, and how many of its cards had been shown, at the last question."""
    shown = table.shoe.shown
    known = counted[1] if counted[0] == table.shoe.number else 0
    start, cards = int(HI_LO.running(shown[:known], 1)), shown[known:]
    tags = tuple(int(HI_LO.tags[card]) for card in cards)
    count, aces = start + sum(tags), sum(card_value(card) == ACE for card in cards)
    known_slips = [
        (start - sum(tags), slip_of(wrong.HIGH_CARDS_SEEN_ARE_GOOD)),
        (count + 2 * aces, slip_of(wrong.ACE_IS_LOW)),
    ]
    return Question(
        "running-count",
        Text("What is the running count?"),
        number_options("running-count", count, known_slips),
        typed=True,
        recount=Recount(start, cards, tags),
    )


def bet_question(table: Table, odds: Odds) -> Question:
    unit, chips = unit_of(table.rules), table.seats[SEAT].chips // CHIP * CHIP
    stakes = [units * unit for units in _UNITS if units * unit <= min(table.rules.max_bet, chips)] or [unit]
    edge = _edge(table, odds)
    options = tuple(
        Option(str(stake), Text("Bet %(chips)s", chips=in_chips(stake)), None, value=edge and edge * stake)
        for stake in stakes
    )
    reasons: tuple[Text, ...] = ()
    values_are = None
    if edge is not None:
        if edge > 0:
            reason = Text("The exact edge is %(edge)s, so a bigger bet wins more on average.")
        else:
            reason = Text("The exact edge is %(edge)s, so a bigger bet only loses more on average.")
        reasons, values_are = (reason.filled(edge=signed_percent(edge)),), Text("Average result, this shoe")
    prompt = Text("How much should we bet?")
    return Question(
        "bet", prompt, options, reasons=reasons, values_are=values_are, from_shoe=True, usual=options[0].key
    )


def _edge(table: Table, odds: Odds) -> float | None:
    try:
        return odds.edge(table.rules, composition(table.shoe.undealt))
    except InputError:
        return None
