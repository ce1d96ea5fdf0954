"""The two records that the kernels work on. A record is one pointer, so passing it costs nothing.

Each begins with the field that is read for every card, which then needs no register of its own.
"""

from typing import Any

import numpy as np

Record = Any

KINDS = 11
"""Cards differ by value and by tag. There are ten values, and Red 7 tells two kinds of seven apart."""
HANDS = 128
"""Hands are numbered. 0 has no cards, and a single card's number is its value."""
SEATS = 7
MOST_HANDS = 4
MOST_CARDS = 8 * 52
MOST_FORKS = 4096
STATES = 5024
"""Not a power of two, or the rows for different cards would compete for the same lines of the cache."""
BATCH = 4
"""The cards that one random word shuffles."""
SCALE_BITS = 32
"""The binary places of `count_scales`."""

BET = 10
"""Results are in tenths of the first bet."""
EVEN = 100
"""Added to a result to make it an index."""
RESULTS = 2 * EVEN

BUST, NATURAL = 0, 22
"""The scores of hands that have no total to compare."""
STAND, HIT, DOUBLE, SPLIT, SURRENDER, FORKED = range(6)
"""A play from FORKED up depends on the count, and names one of `play_forks`."""

FIRST_FORK = STATES
ESCAPE = FIRST_FORK + MOST_FORKS
"""States below RESULTS end a round. One from FIRST_FORK up names one of `state_forks`."""
STATE_BYTES = 2
"""The kernels hold a state times this, as an offset in bytes. A scaled index makes a look-up slower."""

_FORK = np.dtype([("index", np.int16), ("below", np.uint16), ("above", np.uint16)], align=True)


def game_layout(counts: int) -> np.dtype[np.void]:
    """What stays the same through a run."""
    fields: list[Any] = [
        ("next_state", np.uint16, (KINDS, STATES)),
        ("seats", np.int64),
        ("peek", np.bool_),
        ("insures", np.bool_),
        ("insurance_index", np.int64),
        ("natural_pays", np.int64),
        ("last_start", np.int64),  # The most cards that may be gone when a round starts.
        ("balanced", np.bool_),
        ("count_scales", np.int64, MOST_CARDS),  # Times the running count, by the cards dealt.
        ("bets", np.float64, counts),  # The middle one is for a count of 0.
        ("after", np.uint8, (HANDS, KINDS)),
        ("scores", np.uint8, HANDS),
        ("halves", np.uint8, HANDS),  # What a pair becomes when it is split.
        ("dealer_draws", np.uint8, HANDS),
        # By whether it is our seat, its hands less 1, whether it can match its bet, the hand and the upcard.
        ("plays", np.uint16, (2, MOST_HANDS, 2, HANDS, 11)),
        ("play_forks", _FORK, MOST_FORKS),
        ("state_forks", _FORK, MOST_FORKS),
    ]
    return np.dtype(fields, align=True)


_LOGGED = MOST_CARDS // 3 + 2
SHOE = np.dtype(
    [
        ("cards", np.uint8, MOST_CARDS),
        ("random", np.uint64, 4),
        ("size", np.int64),
        ("dealt", np.int64),
        ("shuffled", np.int64),  # Cards from here on are not in their places yet.
        ("discarded", np.int64),
        ("refilled", np.bool_),
        ("void", np.bool_),
        # Counts and tags are doubled, so that halves are whole.
        ("running", np.int64),
        ("starting_count", np.int64),
        ("tags", np.int64, KINDS),
        ("steps", np.int64, KINDS),  # What each card adds to a moment.
        ("openings", np.uint8, SEATS),
        ("scores", np.int64, MOST_HANDS),
        ("stakes", np.int64, MOST_HANDS),
        ("moments", np.int64, _LOGGED),  # The log of a stretch: its start, and the end of each round.
    ],
    align=True,
)
