"""Plays at a room's tables. The engine decides everything; this only chooses the moves."""

from collections.abc import Iterator
from itertools import accumulate

import gevent

from webapp.classroom.room.events import RoomEvent, Seated, Skipped, packed
from webapp.coach.moves import Decision, next_decision
from webapp.engine.chips import CHIP, MAX_AMOUNT, STANDARD_BUY_IN
from webapp.engine.count import HI_LO, SYSTEMS, SystemName, true_count
from webapp.engine.decide import Act, Open, Sit
from webapp.engine.driver import drive_all
from webapp.engine.events import Event
from webapp.engine.evolve import end_of, events_of, replay
from webapp.engine.legal import Action, legal_actions
from webapp.engine.notation import parse_cards
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.engine.view import Viewer, unseen_composition, view
from webapp.live.shuffling import Shuffler
from webapp.odds.basic import Charts, basic_move
from webapp.text import InputError, Text

SEAT = 0
_UNITS_TO_START = 100
_MOST_SHOES_TO_TRY = 400
_SECURE = Shuffler()


def opening(rules: Rules, stack: str = "", seed: str | None = None, chips: int = 0) -> list[Event]:
    """A new table with one seat. Raises InputError for bad cards."""
    shuffler = Shuffler(seed, parse_cards(stack, rules.decks))
    chips = chips or min(max(STANDARD_BUY_IN, _UNITS_TO_START * rules.usual_bet), MAX_AMOUNT)
    return events_of(drive_all(Table(), [Open(rules, bool(shuffler.stack)), Sit(chips)], shuffler))


def play(table: Table, action: Action, stake: int = 0, shuffler: Shuffler = _SECURE) -> list[Event]:
    """A bet is one unit unless a stake is given, and buys more chips if it must. Raises InputError."""
    bought = []
    if action == "bet":
        if "rebuy" in legal_actions(table, SEAT):
            bought = drive_all(table, [Act(SEAT, "rebuy")], shuffler)
            table = end_of(bought)
        stake = min(stake or table.rules.usual_bet, table.seats[SEAT].chips // CHIP * CHIP)
    return events_of(bought + drive_all(table, [Act(SEAT, action, stake)], shuffler))


def decision_at(table: Table, system: SystemName = "hi-lo") -> Decision:
    return next_decision(view(table, Viewer(SEAT, system=SYSTEMS[system])), unseen_composition(table), system)


def rest_of_round(table: Table, charts: Charts) -> Iterator[tuple[list[Event], Table]]:
    """Each move of basic strategy, with the table after it. Between rounds, a whole round."""
    while True:
        moves = play(table, basic_move(table, SEAT, charts))
        table = replay(table, moves)
        yield moves, table
        if not table.in_round:
            return


def skip_ahead(table: Table, target: int, charts: Charts, seed: str | None = None) -> list[RoomEvent]:
    """Plays on until a round starts at that true count, in a new shoe if this one never gets there."""
    seated: list[RoomEvent] = []
    for shoes in range(_MOST_SHOES_TO_TRY):
        if _may_reach(table, target) and (moves := _play_up_to(table, target, charts)):
            rounds = replay(table, moves).round_number - table.round_number
            return [*seated, Skipped(packed(moves), rounds, shoes)]
        fresh = opening(table.rules, seed=seed and f"{seed}:{shoes}")
        table, seated = replay(Table(), fresh), [Seated(packed(fresh))]
        gevent.sleep(0)
    raise InputError("count_too_high", Text("With these rules, the count hardly ever gets that high."))


def _may_reach(table: Table, target: int) -> bool:
    """Far cheaper than playing the shoe, and most shoes fail it."""
    shoe = table.shoe
    known = (*shoe.shown, *table.dealer.cards[1:]) if table.dealer.hole_down else shoe.shown
    counts = accumulate(map(HI_LO.tags.__getitem__, shoe.undealt), initial=HI_LO.running(known, 1))
    lefts = range(shoe.left, table.cut - 1, -1)
    return any(true_count(count, left) >= target for count, left in zip(counts, lefts, strict=False))


def _play_up_to(table: Table, target: int, charts: Charts) -> list[Event] | None:
    shoe_number, played = table.shoe.number, []
    while True:
        for moves, after in rest_of_round(table, charts):
            played += moves
            table = after
        if table.shoe.number != shoe_number:
            return None
        if true_count(HI_LO.running(table.shoe.shown, 1), table.shoe.left) >= target:
            return played
        gevent.sleep(0)
