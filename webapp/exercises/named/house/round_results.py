"""The chance of each result of a round of basic strategy, in first bets, under the default rules.

The exact odds give only the average. Here the first three cards are counted exactly, and each later card is
drawn from the shoe without those three. That is quick enough to need no worker, and very nearly exact.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations_with_replacement, product
from typing import TypeVar

from webapp.engine.cards import ACE, blackjack_partner
from webapp.engine.dealer import must_draw
from webapp.engine.hand import ACE_BONUS, BEST_TOTAL, HandValue
from webapp.engine.rules import DEFAULT_RULES
from webapp.jobs.odds import Odds
from webapp.odds.model import VALUES, Chart, full_shoe, hand_value, is_pair, value_name, without

_Key = TypeVar("_Key")
Chances = Mapping[float, float]
_Endings = Mapping[tuple[int, int], float]
"""By a hand's last total, and the bets that are on it."""

BLACKJACK_PAYS = DEFAULT_RULES.blackjack_odds[0] / DEFAULT_RULES.blackjack_odds[1]
_SHOE = full_shoe(DEFAULT_RULES.decks)
_BUST = BEST_TOTAL + 1


@cache
def round_results(odds: Odds) -> Chances:
    chart = odds.chart(DEFAULT_RULES)
    return _mixed(
        ((1 if is_pair(held) else 2) * _chance_of((*held, up)), _Deal(chart, held, up).results())
        for held, up in product(combinations_with_replacement(VALUES, 2), VALUES)
    )


class _Deal:
    def __init__(self, chart: Chart, held: tuple[int, int], up: int) -> None:
        self._chart, self._held, self._up = chart, held, up
        unseen = without(_SHOE, (*held, up))
        self._draws = {card: count / sum(unseen) for card, count in zip(VALUES, unseen, strict=True)}
        self._known_dealers: dict[HandValue, Mapping[int, float]] = {}
        self._known_players: dict[HandValue, _Endings] = {}

    def results(self) -> Chances:
        feared = blackjack_partner(self._up)
        blackjack = self._draws[feared] if feared else 0
        if hand_value(self._held).total == BEST_TOTAL:
            return {0: blackjack, BLACKJACK_PAYS: 1 - blackjack}
        dealer = _mixed(
            (chance, self._dealer(hand_value((self._up, hole))))
            for hole, chance in self._draws.items()
            if hole != feared
        )
        cell = self._chart.at[f"pair {value_name(self._held[0])}", value_name(self._up)]
        if is_pair(self._held) and cell.action == "split":
            played = [(chance, self._split(total)) for total, chance in dealer.items()]
        else:
            endings = self._player(hand_value(self._held), may_double=True)
            played = [(chance, _settled(endings, total)) for total, chance in dealer.items()]
        return _mixed([(blackjack, {-1: 1}), *played])

    def _dealer(self, hand: HandValue) -> Mapping[int, float]:
        if not must_draw(hand, DEFAULT_RULES):
            return {hand.total: 1}
        if hand not in self._known_dealers:
            drawn = ((chance, self._dealer(_drawn(hand, card))) for card, chance in self._draws.items())
            self._known_dealers[hand] = _mixed(drawn)
        return self._known_dealers[hand]

    def _player(self, hand: HandValue, may_double: bool = False) -> _Endings:
        cell = self._chart.at.get((f"{'soft' if hand.soft else 'hard'} {hand.total}", value_name(self._up)))
        if cell and cell.action == "double" and may_double:
            return _mixed(
                (chance, {(_drawn(hand, card).total, 2): 1}) for card, chance in self._draws.items()
            )
        if not cell or (cell.fallback or cell.action) == "stand":
            return {(hand.total, 1): 1}
        if hand not in self._known_players:
            drawn = ((chance, self._player(_drawn(hand, card))) for card, chance in self._draws.items())
            self._known_players[hand] = _mixed(drawn)
        return self._known_players[hand]

    def _split(self, dealer: int) -> Chances:
        """Once the dealer's total is given, the hands are independent."""
        first = self._held[0]

        @cache
        def one_hand(second: int) -> Chances:
            hand = hand_value((first, second))
            return _settled({(hand.total, 1): 1} if first == ACE else self._player(hand, True), dealer)

        @cache
        def rest(waiting: int, hands: int) -> Chances:
            if not waiting:
                return {0: 1}
            resplits = first if first != ACE and hands < DEFAULT_RULES.max_hands else None
            kept = _mixed(
                (chance, one_hand(card)) for card, chance in self._draws.items() if card != resplits
            )
            later = rest(waiting - 1, hands)
            paths: list[tuple[float, Chances]] = [
                (chance, {net + more: each for more, each in later.items()}) for net, chance in kept.items()
            ]
            if resplits:
                paths.append((self._draws[first], rest(waiting + 1, hands + 1)))
            return _mixed(paths)

        return rest(2, 2)


def _chance_of(dealt: tuple[int, ...]) -> float:
    chance = 1.0
    for place, card in enumerate(dealt):
        chance *= (_SHOE[card - 1] - dealt[:place].count(card)) / (sum(_SHOE) - place)
    return chance


@cache
def _drawn(hand: HandValue, card: int) -> HandValue:
    """Every bust has one total, so that there are few endings."""
    hard = hand.total - ACE_BONUS * hand.soft + card
    soft = (hand.soft or card == ACE) and hard + ACE_BONUS <= BEST_TOTAL
    return HandValue(min(hard + ACE_BONUS * soft, _BUST), soft)


def _settled(endings: _Endings, dealer: int) -> Chances:
    results: dict[float, float] = defaultdict(float)
    for (total, bets), chance in endings.items():
        loses = total == _BUST or total < dealer < _BUST
        results[-bets if loses else 0 if total == dealer else bets] += chance
    return results


def _mixed(paths: Iterable[tuple[float, Mapping[_Key, float]]]) -> dict[_Key, float]:
    """Multiplies along each path, and adds across them."""
    chances: dict[_Key, float] = defaultdict(float)
    for chance, endings in paths:
        for ending, share in endings.items():
            chances[ending] += chance * share
    return dict(chances)
