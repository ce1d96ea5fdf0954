"""Hi-Lo index plays: Don Schlesinger's Illustrious 18 and Fab 4.

Each has one form: take `action` when the floored true count is at or above `index`, and `below` otherwise.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from webapp.engine.cards import ACE, TEN
from webapp.engine.rules import Rules
from webapp.odds.lookup import basic_action, pair_row, total_row
from webapp.odds.model import Action, Chart, is_pair

INSURANCE_INDEX = 3
"""Insure at this count or above, whatever the hand."""
FEWEST_DECKS = 4


@dataclass(frozen=True, slots=True)
class IndexPlay:
    hand: str
    """A chart's row, such as "hard 16" or "pair T"."""
    up: int
    index: int
    action: Action
    below: Action = "hit"


_PLAYS = (
    IndexPlay("hard 16", TEN, 0, "stand"),
    IndexPlay("hard 15", TEN, 4, "stand"),
    IndexPlay("hard 16", 9, 5, "stand"),
    IndexPlay("hard 12", 2, 3, "stand"),
    IndexPlay("hard 12", 3, 2, "stand"),
    IndexPlay("hard 12", 4, 0, "stand"),
    IndexPlay("hard 12", 5, -2, "stand"),
    IndexPlay("hard 12", 6, -1, "stand"),
    IndexPlay("hard 13", 2, -1, "stand"),
    IndexPlay("hard 13", 3, -2, "stand"),
    IndexPlay("hard 11", ACE, 1, "double"),
    IndexPlay("hard 10", TEN, 4, "double"),
    IndexPlay("hard 10", ACE, 4, "double"),
    IndexPlay("hard 9", 2, 1, "double"),
    IndexPlay("hard 9", 7, 3, "double"),
    IndexPlay("pair T", 5, 5, "split", below="stand"),
    IndexPlay("pair T", 6, 4, "split", below="stand"),
    IndexPlay("hard 14", TEN, 3, "surrender"),
    IndexPlay("hard 15", TEN, 0, "surrender"),
    IndexPlay("hard 15", 9, 2, "surrender"),
    IndexPlay("hard 15", ACE, 1, "surrender"),
)
_WHERE_DEALER_HITS_SOFT_17 = {
    ("hard 11", ACE): None,  # Doubling is basic strategy there.
    ("hard 10", ACE): 3,
    ("hard 15", ACE): -1,
    ("hard 12", 6): -3,
}


def offers_indices(rules: Rules) -> bool:
    """The indices were worked out for shoes with a peek, and would mislead elsewhere."""
    return rules.dealer_peeks and rules.decks >= FEWEST_DECKS


@lru_cache(maxsize=64)
def index_plays(rules: Rules) -> tuple[IndexPlay, ...]:
    """Those that these rules allow, insurance aside."""
    changes = _WHERE_DEALER_HITS_SOFT_17 if rules.hit_soft_17 else {}
    return tuple(
        replace(play, index=index)
        for play in _PLAYS
        if (index := changes.get((play.hand, play.up), play.index)) is not None and _allows(rules, play)
    )


def indexed_action(
    chart: Chart, rules: Rules, player: Sequence[int], up: int, legal: Collection[str], count: int
) -> tuple[Action, IndexPlay | None]:
    """The legal play at this floored true count, and the index that decided it, if one did."""
    basic = basic_action(chart, player, up, legal)
    playing_on = basic_action(chart, player, up, set(legal) - {"surrender"})
    if playing_on == "split":
        return basic, None
    rows = (total_row(player), pair_row(player[0])) if is_pair(player) else (total_row(player),)
    plays = [
        play for play in index_plays(rules) if play.up == up and play.hand in rows and play.action in legal
    ]
    # Surrender outranks a stand index, so it is settled first.
    giving_up = next((play for play in plays if play.action == "surrender"), None)
    if count >= giving_up.index if giving_up else basic == "surrender":
        return "surrender", giving_up
    for play in plays:
        if play is not giving_up and play.below in legal:
            return (play.action if count >= play.index else play.below), play
    return playing_on, giving_up


def _allows(rules: Rules, play: IndexPlay) -> bool:
    if not offers_indices(rules):
        return False
    if play.action == "double":
        return rules.allows_double_on(int(play.hand.split()[1]), soft=False)
    if play.action == "split":
        return rules.max_hands > 1
    return play.action != "surrender" or rules.offers_surrender
