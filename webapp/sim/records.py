"""Turns a set-up into the kernels' records."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import get_args

import numpy as np

from webapp.engine.cards import DECK, Card, card_value
from webapp.engine.count import SYSTEMS, System
from webapp.engine.dealer import must_draw
from webapp.engine.table import Table
from webapp.odds.charts import build_chart
from webapp.odds.model import VALUES, Action, is_pair
from webapp.sim.hands import AFTER, EXAMPLES, SCORES, WORTH
from webapp.sim.kernels.layout import BET, FORKED, SCALE_BITS, SHOE, STATE_BYTES, Record, game_layout
from webapp.sim.kernels.moments import ONE_COUNTED, ONE_DEALT
from webapp.sim.model import COUNTS, Setup
from webapp.sim.states import States
from webapp.sim.strategy import Fork, Play, Player, player_of

_GAME = game_layout(len(COUNTS))
_ACTIONS = get_args(Action)


@cache
def kinds_of(system: System) -> dict[Card, int]:
    """The kernels' number for each card: its value less 1, or 10 if it is tagged unlike the first such."""
    tags = {card_value(card): system.tags[card] for card in reversed(DECK)}
    return {
        card: card_value(card) - 1 if system.tags[card] == tags[card_value(card)] else len(VALUES)
        for card in DECK
    }


@lru_cache(maxsize=64)
def game_for(setup: Setup) -> Record:
    """The kernels only read it, so threads may share it."""
    rules, system = setup.rules, SYSTEMS[setup.system]
    table, (won, staked) = Table(rules), rules.blackjack_odds
    game = np.zeros(1, _GAME)[0]
    game["seats"], game["peek"] = setup.seats, rules.dealer_peeks
    if insurance := setup.index_list and setup.index_list.insurance:
        game["insures"], game["insurance_index"] = True, insurance.index
    game["natural_pays"] = natural_pays = BET * won // staked
    game["last_start"] = table.size - table.cut
    game["balanced"] = system.balanced
    # The running count is doubled. A balanced system also divides it by the decks that are left.
    unseen = range(table.size, 0, -1) if system.balanced else [len(DECK)] * table.size
    _fill(game["count_scales"], [(len(DECK) << SCALE_BITS) // (2 * cards) for cards in unseen])
    game["bets"] = [setup.units(count) for count in COUNTS]

    columns = [
        value - 1
        for _, value in sorted({(kind, card_value(card)) for card, kind in kinds_of(system).items()})
    ]
    game["after"][: len(AFTER), : len(columns)] = np.array(AFTER)[:, columns]
    _fill(game["scores"], SCORES)
    _fill(game["halves"], [cards[0] if is_pair(cards) else 0 for cards in EXAMPLES])
    _fill(game["dealer_draws"], [must_draw(worth, rules) for worth in WORTH])

    chart = build_chart(rules)
    player = player_of(setup, chart)
    if setup.seats > 1:
        _fill_plays(
            game, setup, {0: player_of(replace(setup, strategy="basic", indices=False), chart), 1: player}
        )
    else:
        _fill_plays(game, setup, {1: player})
        states = States(setup, player, natural_pays)
        game["next_state"][: len(columns), : len(states.rows)] = (
            STATE_BYTES * np.array(states.rows).T[columns]
        )
        forks = [(index, STATE_BYTES * below, STATE_BYTES * above) for index, below, above in states.forks]
        _fill(game["state_forks"], forks)
    return game


def shoe_for(setup: Setup, seed: int, chunk: int) -> Record:
    system, decks = SYSTEMS[setup.system], setup.rules.decks
    kinds = kinds_of(system)
    shoe = np.zeros(1, SHOE)[0]
    shoe["random"] = np.frombuffer(hashlib.sha256(f"{seed}:{chunk}".encode()).digest(), "<u8")
    shoe["size"] = decks * len(DECK)
    shoe["running"] = shoe["starting_count"] = 2 * system.start(decks)
    shoe["tags"][list(kinds.values())] = [2 * system.tags[card] for card in kinds]
    shoe["steps"] = ONE_DEALT + ONE_COUNTED * shoe["tags"]
    _fill(shoe["cards"], list(kinds.values()) * decks)
    return shoe


def _fill(field: Record, values: Sequence[object]) -> None:
    field[: len(values)] = values


def _fill_plays(game: Record, setup: Setup, players: dict[int, Player]) -> None:
    forks: dict[tuple[int, int, int], int] = {}

    def code(play: Play) -> int:
        if not isinstance(play, Fork):
            return _ACTIONS.index(play)
        fork = (play.index, code(play.below), code(play.above))
        return forks.setdefault(fork, FORKED + len(forks))

    decisions = [hand for hand, cards in enumerate(EXAMPLES) if len(cards) > 1]
    for ours, hands, can_match in product(players, range(setup.rules.max_hands), (False, True)):
        plays = [list(map(code, players[ours](hand, hands + 1, can_match))) for hand in decisions]
        game["plays"][ours, hands, int(can_match), decisions, 1:] = plays
    _fill(game["play_forks"], list(forks))
