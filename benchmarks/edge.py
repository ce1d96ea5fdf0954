"""The edge of a shoe against the release: `python benchmarks/edge.py`. Exits 1 if a ratio misses its target.

Each side values the same shoes, from full to 30% left, in a process that is warm. They take
turns, and the best CPU time of each counts.
"""

import json
import sys
from random import Random
from typing import Any

from release import CHECKOUT, output_of, release_folder

from webapp.odds.model import VALUES, full_shoe

LEAST_SPEED_UP = 3
MOST_DIFFERENCE = 1e-10
TURNS, SHOES = 3, 40
GAMES: dict[str, dict[str, Any]] = {
    "Default rules": {"decks": 6},
    "One deck": {"decks": 1, "hit_soft_17": True},
    "Two decks": {"decks": 2},
    "Eight decks, every option": {
        "decks": 8,
        "hit_soft_17": True,
        "resplit_aces": True,
        "hit_split_aces": True,
        "surrender": "late",
    },
}

_EDGES = """
import json, sys, time
from webapp.engine.rules import read_rules
from webapp.odds.exact import player_ev
rules, shoes = read_rules(json.loads(sys.argv[1])), json.loads(sys.argv[2])
player_ev(rules)
start = time.process_time()
edges = [player_ev(rules, tuple(shoe)) for shoe in shoes]
print(json.dumps([(time.process_time() - start) / len(shoes), edges]))
"""


def shoes_of(decks: int) -> list[list[int]]:
    cards, dice = (
        [v for v, count in zip(VALUES, full_shoe(decks), strict=True) for _ in range(count)],
        Random(0),
    )
    left = [dice.sample(cards, round(len(cards) * (1 - 0.7 * depth / SHOES))) for depth in range(SHOES)]
    return [[shoe.count(value) for value in VALUES] for shoe in left]


def main() -> int:
    is_met = True
    with release_folder() as release:
        for name, rules in GAMES.items():
            asked = json.dumps(rules), json.dumps(shoes_of(rules["decks"]))
            turns = [
                [json.loads(output_of(side, _EDGES, *asked)) for side in (release, CHECKOUT)]
                for _ in range(TURNS)
            ]
            (theirs, their_edges), (ours, our_edges) = map(min, zip(*turns, strict=True))
            difference = max(abs(one - other) for one, other in zip(their_edges, our_edges, strict=True))
            print(
                f"{name:<28}{theirs * 1e3:>6.1f} ms in the release{ours * 1e3:>6.1f} ms here"
                f"{theirs / ours:>6.1f} times as fast, and within {difference:.0e}"
            )
            is_met &= theirs / ours >= LEAST_SPEED_UP and difference <= MOST_DIFFERENCE
    print(f"\nEach must be at least {LEAST_SPEED_UP} times as fast, and within {MOST_DIFFERENCE}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
