"""A lone seat's round as a state machine that moves once a card. Splits and insurance escape from it."""

from collections.abc import Callable
from functools import cache

from webapp.engine.cards import ACE, TEN
from webapp.engine.dealer import must_draw
from webapp.sim.hands import AFTER, SCORES, WORTH
from webapp.sim.kernels.layout import BET, BUST, ESCAPE, EVEN, FIRST_FORK, MOST_FORKS, NATURAL, RESULTS
from webapp.sim.model import Setup
from webapp.sim.strategy import Fork, Play, Player

_BEATS_ONLY_A_BUST = 16
# Once a hand is sure to take a card, only its total matters.
_ALIKE = [max(hand for hand, other in enumerate(WORTH) if other == worth) for worth in WORTH]


class States:
    """Each method gives the state that the round is in at that point, and adds it if it is new."""

    def __init__(self, setup: Setup, player: Player, natural_pays: int) -> None:
        self._setup = setup
        self._first_plays = cache(lambda hand: player(hand, 1, True))
        self._insurance = setup.index_list and setup.index_list.insurance
        self._natural_pays = natural_pays
        self._draws = [must_draw(worth, setup.rules) for worth in WORTH]
        self._known: dict[tuple[object, ...], int] = {}
        self._by_row: dict[tuple[int, ...], int] = {}
        self.rows: list[tuple[int, ...]] = [()] * RESULTS
        """For each state, where each card leads, from an ace to a ten."""
        self.forks: dict[tuple[int, int, int], int] = {}
        """The state for each index, state below it and state from it up."""
        # The end of one round is the start of the next.
        self.rows[:RESULTS] = [tuple(self._awaiting(self._upcard, 0, first) for first in AFTER[0])] * RESULTS

    def _awaiting(self, then: Callable[..., int], drawing: int, *rest: int) -> int:
        """A card is due to the hand `drawing`, and `then` is told the hand that it makes."""
        if (key := (then, drawing, *rest)) not in self._known:
            row = tuple(then(hand, *rest) for hand in AFTER[drawing])
            # States that lead to the same places are one. Fewer states fit the processor's cache.
            if row not in self._by_row:
                self._by_row[row] = len(self.rows)
                self.rows.append(row)
            self._known[key] = self._by_row[row]
        return self._known[key]

    def _fork(self, index: int, below: int, above: int) -> int:
        if len(self.forks) == MOST_FORKS:
            return ESCAPE  # `play_round` is slower, but gives the same result.
        return self.forks.setdefault((index, below, above), FIRST_FORK + len(self.forks))

    def _upcard(self, up: int, first: int) -> int:
        return self._awaiting(self._second_card, first, up)

    def _second_card(self, hand: int, up: int) -> int:
        if self._setup.rules.dealer_peeks:
            return self._awaiting(self._hole_card, up, hand, up)
        if SCORES[hand] == NATURAL and up in (ACE, TEN):
            return self._unless_insured(up, self._awaiting(self._against_natural, up))
        return self._unless_insured(up, self._decision(hand, up, up))

    def _hole_card(self, dealer: int, hand: int, up: int) -> int:
        if SCORES[dealer] == NATURAL:
            state = EVEN if SCORES[hand] == NATURAL else EVEN - BET
        else:
            state = self._decision(hand, up, dealer)
        return self._unless_insured(up, state)

    def _unless_insured(self, up: int, state: int) -> int:
        return self._fork(self._insurance.index, state, ESCAPE) if up == ACE and self._insurance else state

    def _against_natural(self, dealer: int) -> int:
        return EVEN if SCORES[dealer] == NATURAL else EVEN + self._natural_pays

    def _decision(self, hand: int, up: int, dealer: int) -> int:
        if SCORES[hand] == NATURAL:
            return EVEN + self._natural_pays
        return self._playing(self._first_plays(hand)[up - 1], hand, up, dealer)

    def _playing(self, play: Play, hand: int, up: int, dealer: int) -> int:
        if isinstance(play, Fork):
            below, above = (self._playing(side, hand, up, dealer) for side in (play.below, play.above))
            return self._fork(play.index, below, above)
        if play == "stand":
            return self._standing(hand, dealer, BET)
        if play == "hit":
            return self._awaiting(self._decision, _ALIKE[hand], up, dealer)
        if play == "double":
            return self._awaiting(self._standing, _ALIKE[hand], dealer, 2 * BET)
        return EVEN - BET // 2 if play == "surrender" else ESCAPE

    def _standing(self, hand: int, dealer: int, stake: int) -> int:
        if SCORES[hand] == BUST:
            return EVEN - stake
        return self._dealer(dealer, max(SCORES[hand], _BEATS_ONLY_A_BUST), stake)

    def _dealer(self, dealer: int, score: int, stake: int) -> int:
        if self._draws[dealer]:
            # A lone ace or ten can still become a blackjack.
            return self._awaiting(self._dealer, dealer if dealer <= TEN else _ALIKE[dealer], score, stake)
        return EVEN + stake * ((score > SCORES[dealer]) - (score < SCORES[dealer]))
