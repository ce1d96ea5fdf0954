"""The value of a split. docs/odds.md derives it.

The play of a split hand is chosen once: the best for its own cards, knowing that the other pair card is gone.
Under a fixed play the order of drawing does not matter, so each hand can be valued as if it were dealt first.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

from webapp.engine.cards import ACE, Composition
from webapp.engine.rules import Rules
from webapp.odds.kernels.hands import AFTER, Flags, Ints, hand_number
from webapp.odds.kernels.player import HIT, PLAYED, STAND, DealerTerms, play_hands
from webapp.odds.play import NO_DOUBLES, doubling_hands, pool_of, undecided


def split_values(
    rules: Rules, dealer: DealerTerms, unseen: Composition, pair: int, hands: int = 1
) -> tuple[float, float]:
    """Of never resplitting, and of resplitting to the limit, with a peeked blackjack counting 0."""
    may_resplit = unseen[pair - 1] > 0 and (pair != ACE or rules.resplit_aces)
    weights = _weights(rules.max_hands - hands + 1 if may_resplit else 2)
    one_hand = list(_one_hand(rules, dealer, unseen, pair, len(weights)))
    to_limit = sum(
        any_weight * any_card + other_weight * other_card
        for (any_weight, other_weight), (any_card, other_card) in zip(weights, one_hand, strict=False)
    )
    return 2 * one_hand[0][0], to_limit


def split_hand_plays(rules: Rules, dealer: DealerTerms, unseen: Composition, pair: int) -> Ints:
    """How each hand that comes up after this split is played."""
    plays, may_double = _choices(rules, pair)
    play_hands(pool_of(unseen, (pair,)), hand_number((pair,)), plays, may_double, *dealer)
    return plays


def _choices(rules: Rules, pair: int) -> tuple[Ints, Flags]:
    """The plays that the rules force on a split hand, and the hands that may double."""
    start, plays = hand_number((pair,)), undecided()
    plays[start] = HIT
    if pair == ACE and not rules.hit_split_aces:
        plays[AFTER[start]] = STAND
    return plays, doubling_hands(rules.double_on) if rules.double_after_split and pair != ACE else NO_DOUBLES


def _one_hand(
    rules: Rules, dealer: DealerTerms, unseen: Composition, pair: int, terms: int
) -> Iterator[tuple[float, float]]:
    """V(k, any second card) and V(k, a second card that is no pair card), for k from 0.

    V is the chance that k given cards are all pair cards, times the value of one hand drawn from the rest.
    """
    start, paired = hand_number((pair,)), hand_number((pair, pair))
    plays, may_double = _choices(rules, pair)
    pool, cards, pair_cards, chance = pool_of(unseen, (pair,)), sum(unseen), unseen[pair - 1], 1.0
    for _ in range(terms):
        # The first call decides the plays, and the later ones follow them.
        values = play_hands(pool, start, plays, may_double, *dealer)
        any_card = other_card = values.item(HIT, start)
        if pair_cards and cards > dealer.peek:
            other_card -= pair_cards / cards * values.item(PLAYED, paired)
        yield chance * any_card, chance * other_card
        if not pair_cards:
            return
        chance *= pair_cards / cards
        cards, pair_cards = cards - 1, pair_cards - 1
        pool[pair - 1] -= 1


@cache
def _weights(limit: int) -> list[list[int]]:
    """For each k, how often V(k, any) and V(k, no pair card) count in resplitting up to `limit` hands."""
    weights = [[0, 0] for _ in range(2 * limit - 3)]

    def add(times: int, pairs: int, others: int, column: int) -> None:
        # "These cards are not pair cards" by inclusion and exclusion.
        for extra in range(others + 1):
            weights[pairs + extra][column] += times * (-1) ** extra * comb(others, extra)

    def deal_second_card(pairs: int, others: int) -> None:
        hands = 2 + pairs
        if hands < limit and others < hands:
            deal_second_card(pairs + 1, others)
            deal_second_card(pairs, others + 1)
            return
        if others:
            add(others, pairs, others - 1, column=1)
        if others < hands:
            add(hands - others, pairs, others, column=0)

    deal_second_card(0, 0)
    return weights
