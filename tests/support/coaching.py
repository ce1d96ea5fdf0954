"""The coach's sums, done in this process."""

from functools import cache

from webapp.odds import exact
from webapp.odds.generator import steps
from webapp.odds.published_indices import published_list


class LocalLists:
    """As IndexLists, in this process. A new list takes seconds, so tests should share a few games."""

    generated = staticmethod(cache(steps.kept_or_made))

    @classmethod
    def in_force(cls, rules, system):
        return published_list(rules, system) or cls.generated(rules, system).to_learn

    if_ready = in_force

    @classmethod
    def progress(cls, rules, system):
        cls.generated(rules, system)
        return 1.0


class LocalOdds:
    indices = LocalLists
    hand = staticmethod(cache(exact.hand_odds))
    edge = staticmethod(cache(exact.player_ev))
    prospects = staticmethod(cache(exact.prospects))
    chart = staticmethod(cache(exact.chart))

    @classmethod
    def watched_while(cls, is_watched):
        return cls
