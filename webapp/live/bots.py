"""Bots bet the minimum and play basic strategy, so that there are cards to count. They read only views."""

from webapp.engine.decide import Act, Command
from webapp.engine.evolve import Course
from webapp.engine.legal import Refusal, legal_actions
from webapp.engine.table import Table
from webapp.live.shuffling import Shuffler, unfold_with_shuffles
from webapp.odds.basic import Charts, basic_move


def unfold_with_bots(table: Table, command: Command, shuffler: Shuffler, charts: Charts) -> Course | Refusal:
    """The command's events, and those of every bot's move, until a person must act."""
    course: Course = []
    while not isinstance(decided := unfold_with_shuffles(table, command, shuffler), Refusal):
        course += decided
        _event, table = course[-1]
        if (seat := _bot_to_move(table)) is None:
            return course
        action = "rebuy" if "rebuy" in legal_actions(table, seat) else basic_move(table, seat, charts)
        command = Act(seat, action, table.rules.min_bet)
    return decided


def _bot_to_move(table: Table) -> int | None:
    # Bots bet after a person has, so that the rules can still be changed between rounds.
    if not table.in_round and not table.bets_placed:
        return None
    bots = (index for index, seat in enumerate(table.seats) if seat.bot)
    return next((index for index in bots if legal_actions(table, index)), None)
