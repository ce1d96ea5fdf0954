"""The simulator's shuffle in whole numbers of any size, to say in advance where it will put the cards."""

from math import perm

WORDS = 2**55


def rotated(word, bits):
    return (word << bits | word >> (64 - bits)) % 2**64


def words_from(state):
    a, b, c, d = map(int, state)
    while True:
        yield (rotated((a + d) % 2**64, 23) + a) % 2**64 >> 9
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17) % 2**64, rotated(b ^ d, 45)


def coming_order(shoe):
    """For each place, where the card lies that will be in it once the rest of the shoe is shuffled."""
    size, place, words = int(shoe["size"]), int(shoe["shuffled"]), words_from(shoe["random"])
    order = list(range(size))
    while left := size - place:
        steps = 4 if left >= 4 else 1
        outcomes = perm(left, steps)
        outcome, rest = divmod(next(words) * outcomes, WORDS)
        if rest >= WORDS % outcomes:
            for choices in range(left, left - steps, -1):
                outcomes //= choices
                further, outcome = divmod(outcome, outcomes)
                order[place], order[place + further] = order[place + further], order[place]
                place += 1
    return order
