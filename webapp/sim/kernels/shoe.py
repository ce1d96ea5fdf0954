"""Shuffling, dealing and counting. Only the cards that are dealt are ever shuffled."""

from math import floor

from numpy import uint64

from webapp.odds.kernels.jit import helper
from webapp.sim.kernels.layout import BATCH, Record

HALF_DECK = 26
_TEN = 9
# A word of 55 bits can be multiplied by a number of cards, which has at most 9, without overflowing.
_BITS = uint64(55)
_FRACTION = uint64(2**55 - 1)


@helper
def _rotated(word: uint64, bits: int) -> uint64:
    return (word << uint64(bits)) | (word >> uint64(64 - bits))


@helper
def random_word(shoe: Record) -> uint64:
    """xoshiro256++, by David Blackman and Sebastiano Vigna."""
    state = shoe.random
    a, b, c, d = state[0], state[1], state[2], state[3]
    word: uint64 = _rotated(a + d, 23) + a
    c, d = c ^ a, d ^ b
    state[0], state[1], state[2], state[3] = a ^ d, b ^ c, c ^ (b << uint64(17)), _rotated(d, 45)
    return word


@helper
def _unbiased_word(shoe: Record, outcomes: uint64) -> uint64:
    """Lemire's rejection, after which each of `outcomes` has equally many words."""
    while True:
        word = random_word(shoe) >> uint64(9)
        rest = (word * outcomes) & _FRACTION
        if rest >= outcomes or rest >= (_FRACTION + uint64(1)) % outcomes:
            return word


@helper
def _swap(shoe: Record, place: int, choices: int, word: uint64) -> uint64:
    """One step of Fisher-Yates. Returns the part of the word that it did not use."""
    cards, scaled = shoe.cards, word * uint64(choices)
    here = uint64(place)
    there = here + (scaled >> _BITS)
    cards[here], cards[there] = cards[there], cards[here]
    return scaled & _FRACTION


@helper
def shuffle_more(shoe: Record) -> int:
    """Puts the next few cards in their places, and returns how many now are."""
    place: int = shoe.shuffled
    left = shoe.size - place
    if left < BATCH:
        _swap(shoe, place, left, _unbiased_word(shoe, uint64(left)))
        place += 1
    else:
        word = _unbiased_word(shoe, uint64(left * (left - 1) * (left - 2) * (left - 3)))
        for step in range(BATCH):
            word = _swap(shoe, place + step, left - step, word)
        place += BATCH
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
        shuffle_more(shoe)
    card: int = shoe.cards[uint64(shoe.dealt)]
    shoe.dealt += 1
    return card


@helper
def show(shoe: Record) -> int:
    card = draw(shoe)
    shoe.running += shoe.tags[card]
    return card


@helper
def reaches(running: int, unseen: int, index: int) -> bool:
    """Whether the floored true count is at or above the index."""
    return running * HALF_DECK >= index * unseen


@helper
def count_slot(game: Record, running: int, unseen: int) -> uint64:
    """The place in `game.bets` of the count that bets are sized on."""
    furthest = len(game.bets) // 2
    count = floor(running * HALF_DECK / unseen) if game.balanced else running >> 1
    return uint64(min(max(count, -furthest), furthest) + furthest)
