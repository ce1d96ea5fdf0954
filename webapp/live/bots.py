"""Bots bet the minimum and play basic strategy, so that there are cards to count. They read only views."""

from webapp.engine.decide import Act
from webapp.engine.legal import legal_actions
from webapp.engine.table import Table
from webapp.odds.basic import Charts, basic_move


def bot_move(charts: Charts, table: Table) -> Act | None:
    if (seat := _bot_to_move(table)) is None:
        return None
    action = "rebuy" if "rebuy" in legal_actions(table, seat) else basic_move(table, seat, charts)
    return Act(seat, action, table.rules.min_bet)


def _bot_to_move(table: Table) -> int | None:
    # Bots bet after a person has bet or sat out, so that the rules can still be changed between rounds.
    if not (table.in_round or any(seat.next_bets or seat.sitting_out for seat in table.seats)):
        return None
    bots = (index for index, seat in enumerate(table.seats) if seat.bot)
    return next((index for index in bots if legal_actions(table, index)), None)
