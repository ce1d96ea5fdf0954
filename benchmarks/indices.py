"""What a list of index plays costs: `python benchmarks/indices.py`. Exits 1 if a ratio misses its target.

The unit is the CPU time of the release's whole edge under the same rules, in a process that is warm. A list
pays for a new process too, since its worker is seldom running. They take turns, and the best of each counts.
"""

import json
import sys

from release import CHECKOUT, output_of, release_folder

MOST_EDGES = 300
TURNS = 3
GAMES = {
    "Default rules, Hi-Lo": ({}, "hi-lo"),
    "European game, KO": ({"hole_card": "none", "double_on": "9-11", "resplit_aces": True}, "ko"),
    "One deck, Zen": ({"decks": 1, "hit_soft_17": True}, "zen"),
    "Eight decks, every option, Wong Halves": (
        {"decks": 8, "hit_soft_17": True, "resplit_aces": True, "hit_split_aces": True, "surrender": "late"},
        "halves",
    ),
}

_SET_UP = """
import json, sys, time
from webapp.engine.rules import read_rules
rules = read_rules(json.loads(sys.argv[1]))
"""
_EDGE = f"""{_SET_UP}
from webapp.odds.exact import player_ev
player_ev(rules)
start = time.process_time()
for _ in range(100):
    player_ev(rules)
print((time.process_time() - start) / 100)
"""
_LIST = f"""{_SET_UP}
from webapp.odds.generator.steps import generate
generate(rules, sys.argv[2])
print(time.process_time())
"""


def main() -> int:
    ratios = []
    with release_folder() as release:
        for name, (rules, system) in GAMES.items():
            turns = [
                (
                    output_of(release, _EDGE, json.dumps(rules)),
                    output_of(CHECKOUT, _LIST, json.dumps(rules), system),
                )
                for _ in range(TURNS)
            ]
            edge, whole_list = (min(map(float, seconds)) for seconds in zip(*turns, strict=True))
            ratios.append(whole_list / edge)
            print(
                f"{name:<40}{whole_list:>6.2f} s a list{edge * 1e3:>7.1f} ms an edge{ratios[-1]:>6.0f} edges"
            )
    print(f"\nThe dearest list costs {max(ratios):.0f} edges (at most {MOST_EDGES})")
    return 0 if max(ratios) <= MOST_EDGES else 1


if __name__ == "__main__":
    sys.exit(main())
