"""The coach's sums, done in this process."""

from functools import cache

from webapp.odds import exact


class LocalOdds:
    hand = staticmethod(cache(exact.hand_odds))
    edge = staticmethod(cache(exact.player_ev))
    prospects = staticmethod(cache(exact.prospects))
    chart = staticmethod(cache(exact.chart))
