"""Shuffling, dealing and counting. Only the cards that are dealt are ever shuffled."""

from math import floor

from numpy import uint64

from webapp.odds.kernels.jit import helper
from webapp.sim.kernels.layout import BATCH, Record

State = tuple[uint64, uint64, uint64, uint64]

_HALF_DECK = 26
_TEN = 9
# A word of 55 bits can be multiplied by a number of cards, which has at most 9, without overflowing.
_BITS = uint64(55)
_FRACTION = uint64(2**55 - 1)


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
def _unbiased_word(state: State, outcomes: uint64) -> tuple[uint64, State]:
    """Lemire's rejection, after which each of `outcomes` has equally many words."""
    while True:
        word, state = xoshiro(state)
        word >>= uint64(9)
        rest = (word * outcomes) & _FRACTION
        if rest >= outcomes or rest >= (_FRACTION + uint64(1)) % outcomes:
            return word, state


@helper
def _swap(shoe: Record, place: int, choices: int, word: uint64) -> uint64:
    """One step of Fisher-Yates. Returns the part of the word that it did not use."""
    cards, scaled = shoe.cards, word * uint64(choices)
    here = uint64(place)
    there = here + (scaled >> _BITS)
    cards[here], cards[there] = cards[there], cards[here]
    return scaled & _FRACTION


@helper
def shuffle_through(shoe: Record, last: int) -> int:
    """Puts the cards up to `last`, and perhaps a few more, in their places. Returns how many now are."""
    place: int = shoe.shuffled
    size, random = shoe.size, shoe.random
    state = (random[0], random[1], random[2], random[3])
    while place <= last:
        left = size - place
        if left < BATCH:
            word, state = _unbiased_word(state, uint64(left))
            _swap(shoe, place, left, word)
            place += 1
        else:
            word, state = _unbiased_word(state, uint64(left * (left - 1) * (left - 2) * (left - 3)))
            for step in range(BATCH):
                word = _swap(shoe, place + step, left - step, word)
            place += BATCH
    random[0], random[1], random[2], random[3] = state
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
def count_slot(game: Record, running: int, unseen: int) -> uint64:
    """The place in `game.bets` of the count that bets are sized on."""
    furthest = len(game.bets) // 2
    count = floor(running * _HALF_DECK / unseen) if game.balanced else running >> 1
    return uint64(min(max(count, -furthest), furthest) + furthest)
