"""Plays a seat at a table by basic strategy, for bots, demonstrations and drills."""

from collections.abc import Callable

from webapp.engine.cards import card_value
from webapp.engine.legal import Action
from webapp.engine.rules import Rules
from webapp.engine.table import Table
from webapp.engine.view import Viewer, view
from webapp.odds.lookup import basic_action
from webapp.odds.model import Chart

Charts = Callable[[Rules], Chart]


def basic_move(table: Table, seat: int, charts: Charts) -> Action:
    """For a seat that has to act, from its view alone."""
    if table.phase != "playing":
        return "bet" if table.phase == "betting" else "decline"
    seen = view(table, Viewer(seat, sees_count=False))
    up = seen.dealer.cards[0]
    assert seen.turn
    assert up
    player = [card_value(card) for card in seen.seats[seat].hands[seen.turn.hand].cards]
    return basic_action(charts(table.rules), player, card_value(up), seen.legal)
