"""Shuffling, dealing and counting. Only the cards that are dealt are ever shuffled."""

from math import perm

from numpy import array, uint64

from webapp.odds.kernels.jit import helper
from webapp.sim.kernels.layout import BATCH, MOST_CARDS, SCALE_BITS, Record
from webapp.sim.kernels.wide import wide_product

State = tuple[uint64, uint64, uint64, uint64]

_HALF_DECK = 26
_TEN = 9
# A word is a fraction, of which the top 55 bits are used. To use more would change what every seed deals.
_BITS, _UNUSED = 55, 9
_USED = uint64(2**64 - 2**_UNUSED)
_LEAST_FAIR = array(
    [2**_BITS % (perm(left, BATCH) or left or 1) << _UNUSED for left in range(MOST_CARDS + 1)], uint64
)
"""Lemire's rejection, by the cards left. Without the words that leave less, each outcome has equally many."""
_ROUNDING = 2 ** (SCALE_BITS // 2)
"""More than a scaled count can be out by, and less than it can be short of the next whole count."""


@helper
def _rotated(word: uint64, bits: int) -> uint64:
    return (word << uint64(bits)) | (word >> uint64(64 - bits))


@helper
def xoshiro(state: State) -> tuple[uint64, State]:
    """xoshiro256++, by David Blackman and Sebastiano Vigna: a random word, and the next state."""
    a, b, c, d = state
    word = _rotated(a + d, 23) + a
    c, d = c ^ a, d ^ b
    return word, (a ^ d, b ^ c, c ^ (b << uint64(17)), _rotated(d, 45))


@helper
def random_state(shoe: Record) -> State:
    random = shoe.random
    return random[0], random[1], random[2], random[3]


@helper
def keep_random_state(shoe: Record, state: State) -> None:
    random = shoe.random
    random[0], random[1], random[2], random[3] = state


@helper
def _swap(shoe: Record, place: int, further: uint64) -> None:
    cards, here = shoe.cards, uint64(place)
    cards[here], cards[here + further] = cards[here + further], cards[here]


@helper
def shuffle_batch(shoe: Record, place: int, left: int, word: uint64) -> bool:
    """Four steps of Fisher-Yates among the `left` cards from `place` on, unless the word is rejected."""
    first, rest = wide_product(word & _USED, left)
    second, rest = wide_product(rest, left - 1)
    third, rest = wide_product(rest, left - 2)
    fourth, rest = wide_product(rest, left - 3)
    if rest < _LEAST_FAIR[uint64(left)]:
        return False
    _swap(shoe, place, first)
    _swap(shoe, place + 1, second)
    _swap(shoe, place + 2, third)
    _swap(shoe, place + 3, fourth)
    return True


@helper
def shuffle_through(shoe: Record, last: int) -> int:
    """Puts the cards up to `last`, and perhaps a few more, in their places. Returns how many now are."""
    place: int = shoe.shuffled
    while place <= last:
        # The state goes back after each word. To hold it through the loop slows a shuffling machine.
        word, state = xoshiro(random_state(shoe))
        keep_random_state(shoe, state)
        left = shoe.size - place
        if left >= BATCH:
            place += BATCH * shuffle_batch(shoe, place, left, word)
        else:
            further, rest = wide_product(word & _USED, left)
            if rest >= _LEAST_FAIR[uint64(left)]:
                _swap(shoe, place, further)
                place += 1
    shoe.shuffled = place
    return place


@helper
def reshuffle(shoe: Record) -> None:
    shoe.dealt = shoe.shuffled = 0
    shoe.running = shoe.starting_count


@helper
def _refill(shoe: Record) -> None:
    """The cards on the table go to the front, as if dealt from the new shoe, and the discards behind them."""
    on_table = shoe.size - shoe.discarded
    for place in range(on_table):
        there = shoe.discarded + place
        shoe.cards[place], shoe.cards[there] = shoe.cards[there], shoe.cards[place]
    reshuffle(shoe)
    shoe.dealt = shoe.shuffled = on_table
    shoe.discarded = 0
    shoe.refilled = True


@helper
def draw(shoe: Record) -> int:
    """A card, face down. Once every card is on the table the round is void, and made-up tens finish it."""
    if shoe.dealt == shoe.shuffled:
        if shoe.dealt == shoe.size:
            if not shoe.discarded:
                shoe.void = True
                return _TEN
            _refill(shoe)
        shuffle_through(shoe, shoe.dealt)
    card: int = shoe.cards[uint64(shoe.dealt)]
    shoe.dealt += 1
    return card


@helper
def show(shoe: Record) -> int:
    card = draw(shoe)
    shoe.running += shoe.tags[card]
    return card


@helper
def reaches(game: Record, running: int, undealt: int, index: int) -> bool:
    """Whether the count in mid-round, when any hole card is among the unseen, is at or above the index."""
    if not game.balanced:
        return running >= 2 * index
    unseen: int = undealt + game.peek
    return running * _HALF_DECK >= index * unseen if unseen else index <= 0


@helper
def count_slot(game: Record, dealt: int, running: int) -> uint64:
    """The place in `game.bets` of the count that bets are sized on."""
    furthest = len(game.bets) // 2
    slot = (running * game.count_scales[uint64(dealt)] + (furthest << SCALE_BITS) + _ROUNDING) >> SCALE_BITS
    return uint64(min(max(slot, 0), 2 * furthest))
