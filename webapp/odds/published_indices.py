"""Don Schlesinger's Illustrious 18 and Fab 4, for Hi-Lo."""

from dataclasses import replace
from functools import lru_cache

from webapp.engine.cards import ACE, TEN
from webapp.engine.count import SystemName
from webapp.engine.rules import Rules
from webapp.odds.indices import INSURANCE, IndexList, IndexPlay

_FEWEST_DECKS = 4
_PLAYS = (
    IndexPlay(INSURANCE, ACE, 3, "insure", "decline"),
    IndexPlay("hard 16", TEN, 0, "stand", "hit"),
    IndexPlay("hard 15", TEN, 4, "stand", "hit"),
    IndexPlay("hard 16", 9, 5, "stand", "hit"),
    IndexPlay("hard 12", 2, 3, "stand", "hit"),
    IndexPlay("hard 12", 3, 2, "stand", "hit"),
    IndexPlay("hard 12", 4, 0, "stand", "hit"),
    IndexPlay("hard 12", 5, -2, "stand", "hit"),
    IndexPlay("hard 12", 6, -1, "stand", "hit"),
    IndexPlay("hard 13", 2, -1, "stand", "hit"),
    IndexPlay("hard 13", 3, -2, "stand", "hit"),
    IndexPlay("hard 11", ACE, 1, "double", "hit"),
    IndexPlay("hard 10", TEN, 4, "double", "hit"),
    IndexPlay("hard 10", ACE, 4, "double", "hit"),
    IndexPlay("hard 9", 2, 1, "double", "hit"),
    IndexPlay("hard 9", 7, 3, "double", "hit"),
    IndexPlay("pair T", 5, 5, "split", "stand"),
    IndexPlay("pair T", 6, 4, "split", "stand"),
    IndexPlay("hard 14", TEN, 3, "surrender", "hit"),
    IndexPlay("hard 15", TEN, 0, "surrender", "hit"),
    IndexPlay("hard 15", 9, 2, "surrender", "hit"),
    IndexPlay("hard 15", ACE, 1, "surrender", "hit"),
)
_WHERE_DEALER_HITS_SOFT_17 = {
    ("hard 11", ACE): None,  # Doubling is basic strategy there.
    ("hard 10", ACE): 3,
    ("hard 15", ACE): -1,
    ("hard 12", 6): -3,
}


@lru_cache(maxsize=64)
def published_list(rules: Rules, system: SystemName = "hi-lo") -> IndexList | None:
    """Its plays that these rules allow. It was made for shoes with a peek, and would mislead elsewhere."""
    if system != "hi-lo" or not rules.dealer_peeks or rules.decks < _FEWEST_DECKS:
        return None
    changes = _WHERE_DEALER_HITS_SOFT_17 if rules.hit_soft_17 else {}
    plays = tuple(
        replace(play, index=index)
        for play in _PLAYS
        if (index := changes.get((play.hand, play.up), play.index)) is not None and _allows(rules, play)
    )
    return IndexList(system, plays, is_published=True)


def list_to_name(rules: Rules, system: SystemName) -> IndexList:
    """Stands for the list in force before that is made, so a generated one has no plays."""
    return published_list(rules, system) or IndexList(system, ())


def _allows(rules: Rules, play: IndexPlay) -> bool:
    if play.action == "double":
        return rules.allows_double_on(int(play.hand.split()[1]), soft=False)
    if play.action == "split":
        return rules.max_hands > 1
    return play.action != "surrender" or rules.offers_surrender
