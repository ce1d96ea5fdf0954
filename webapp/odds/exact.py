"""Exact odds for any unseen cards and any rules. Importing this loads numba, so the server never does."""

from collections.abc import Callable

import numpy as np

from webapp.engine.cards import ACE, TEN, Composition
from webapp.engine.rules import DEFAULT_RULES, Rules
from webapp.odds.charts import build_chart
from webapp.odds.kernels.dealer import dealer_chances
from webapp.odds.kernels.dealer_plan import BLACKJACK, RUNS_DRY, plan_number
from webapp.odds.kernels.hands import AFTER, BUSTED, Floats, hand_number, only
from webapp.odds.kernels.player import DOUBLE, HIT, STAND
from webapp.odds.lookup import best_of
from webapp.odds.model import (
    VALUES,
    Action,
    Chart,
    DealerOutcomes,
    EdgeParts,
    HandOdds,
    Position,
    Prospects,
    blackjack_chance,
    full_shoe,
    legal_actions,
    without,
)
from webapp.odds.openings import SURRENDER_VALUE, Openings, natural_payout, openings
from webapp.odds.play import NO_SPLITS, best_play, dealers_for, pool_of
from webapp.odds.positions import (
    blackjack_cards,
    check_peek,
    check_position,
    check_shoe,
    fresh_position,
    shoe_too_short,
)
from webapp.odds.short_shoes import certain_values, check_split_lasts, could_run_out
from webapp.odds.splits import split_terms

_CARDS_IN_A_DEAL = 4
_ROWS: dict[Action, int] = {"stand": STAND, "hit": HIT, "double": DOUBLE}


def hand_odds(rules: Rules, position: Position) -> HandOdds:
    """What each legal action is worth. Raises InputError if the position is impossible or cannot finish."""
    check_position(rules, position)
    peek = rules.dealer_peeks
    ev = _action_values(rules, position)
    dealer, _ = _dealer_outcomes(rules, position.up, position.unseen, peek)
    return HandOdds(ev, best_of(ev, ev), _bust_chance(position, peek), dealer)


def dealer_outcomes(rules: Rules, up: int, unseen: Composition, peeked: bool) -> DealerOutcomes:
    """`peeked`: the dealer is known to have no blackjack."""
    check_shoe(rules, unseen, (up,))
    if peeked:
        check_peek(up, unseen)
    outcomes, runs_dry = _dealer_outcomes(rules, up, unseen, peeked)
    if runs_dry:
        raise shoe_too_short()
    return outcomes


def player_ev(rules: Rules, unseen: Composition | None = None) -> float:
    """The expectation of the next round with best play and no insurance, as a fraction of the first bet."""
    shoe = full_shoe(rules.decks) if unseen is None else unseen
    return _over_upcards(rules, shoe, lambda dealt, dry: dealt.expectation())[0]


def prospects(rules: Rules, unseen: Composition) -> Prospects:
    """`player_ev`, and where it comes from. Raises InputError if the cards could run out."""

    def measure(dealt: Openings, dry: float) -> Floats:
        return np.vstack([dealt.expectation(), dealt.parts(rules, unseen, dry)])

    edge, *parts = _over_upcards(rules, unseen, measure)
    busts = sum(
        count * dealer_outcomes(rules, up, without(unseen, (up,)), peeked=False).bust
        for up, count in zip(VALUES, unseen, strict=True)
        if count
    )
    return Prospects(edge, EdgeParts(*parts), blackjack_chance(unseen), busts / sum(unseen))


def effects_of_removal(rules: Rules) -> tuple[float, ...]:
    """The change in `player_ev` when one ace, 2, ..., 9 or ten leaves the full shoe."""
    shoe, before = full_shoe(rules.decks), player_ev(rules)
    return tuple(player_ev(rules, without(shoe, (value,))) - before for value in VALUES)


def chart(rules: Rules) -> Chart:
    return build_chart(rules)


def warm_up() -> None:
    """Compiles every kernel, or loads it from the cache, so that the first real question is not slow."""
    hand_odds(DEFAULT_RULES, fresh_position(DEFAULT_RULES, (8, 8), TEN))


def _over_upcards(
    rules: Rules, shoe: Composition, measure: Callable[[Openings, float], Floats]
) -> list[float]:
    """The sum of each row of shares that `measure` gives for the openings and their `dry`."""
    check_shoe(rules, shoe)
    if sum(shoe) < _CARDS_IN_A_DEAL:
        raise shoe_too_short()

    splits: set[tuple[int, int]] = set()

    def shares(dry: float) -> list[float]:
        dealt = openings(rules, shoe, dry, only_best=True)
        if could_run_out(shoe):
            splits.update(dealt.pairs_to_split())
        return list(measure(dealt, dry).ravel().tolist())

    every = certain_values(shoe, shares)
    for up, pair in splits:
        check_split_lasts(rules, up, without(shoe, (up, pair, pair)), pair)
    return [sum(every[first : first + len(VALUES)]) for first in range(0, len(every), len(VALUES))]


def _action_values(rules: Rules, position: Position) -> dict[Action, float]:
    player, up, unseen = position.player, position.up, position.unseen
    no_blackjack = 1 - blackjack_cards(up, unseen) / sum(unseen)
    plays_on = no_blackjack if rules.dealer_peeks else 1.0
    if position.hands == 1 and sorted(player) == [ACE, TEN]:
        return {"stand": natural_payout(rules) * (no_blackjack / plays_on)}
    legal, hand = legal_actions(rules, player, up, position.hands), hand_number(player)
    splits = split_terms(rules, player[:1], position.hands) if "split" in legal else NO_SPLITS
    shoe = pool_of(unseen, (*player, up))

    def evaluate(dry: float) -> list[float]:
        against = best_play(rules, dealers_for(rules, (up,), dry), shoe, hand, only(hand), splits)

        def value(action: Action) -> float:
            if action == "surrender":
                return SURRENDER_VALUE
            if action == "split":
                return float(against.splits[0, :, player[0] - 1].max()) / plays_on
            return against.values.item(_ROWS[action]) / plays_on

        return [value(action) for action in legal]

    values = certain_values(unseen, evaluate)
    if "split" in legal:
        check_split_lasts(rules, up, unseen, player[0])
    return dict(zip(legal, values, strict=True))


def _bust_chance(position: Position, peek: bool) -> float:
    unseen, cards = position.unseen, sum(position.unseen)
    after = AFTER[hand_number(position.player)].tolist()
    busting = tuple(count if hand == BUSTED else 0 for count, hand in zip(unseen, after, strict=True))
    ruled_out = blackjack_cards(position.up, unseen) if peek else 0
    if not ruled_out:
        return sum(busting) / cards
    # The hole card is one of the others, which leaves the ruled-out cards a little likelier to come next.
    in_the_hole = (sum(busting) - blackjack_cards(position.up, busting)) / (cards - ruled_out)
    return (sum(busting) - in_the_hole) / (cards - 1)


def _dealer_outcomes(rules: Rules, up: int, unseen: Composition, peeked: bool) -> tuple[DealerOutcomes, bool]:
    """The outcomes, and whether the dealer could run out of cards instead."""
    chances = dealer_chances(pool_of(unseen), plan_number(up, rules.hit_soft_17)).tolist()
    plays_on = 1.0
    if peeked:
        plays_on, chances[BLACKJACK] = 1 - chances[BLACKJACK], 0.0
    # The kernel subtracts, which can leave rounding error where there should be an exact 0.
    finished = [min(chance / plays_on, 1.0) if chance > 1e-14 else 0.0 for chance in chances[:RUNS_DRY]]
    return DealerOutcomes(*finished), chances[RUNS_DRY] > 0
