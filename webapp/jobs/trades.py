"""The kinds of worker. Tables come first, then the odds, then teachers’ simulations, then everyone’s."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Trade = Literal["odds", "demonstrations", "simulations"]
_BELOW_NORMAL_PRIORITY = 0x4000
_IDLE_PRIORITY = 0x40


class Terms(NamedTuple):
    module: str
    niceness: int
    windows_priority: int


TRADES: Mapping[Trade, Terms] = {
    "odds": Terms("webapp.odds.exact", 10, _BELOW_NORMAL_PRIORITY),
    "demonstrations": Terms("webapp.sim.play", 12, _BELOW_NORMAL_PRIORITY),
    "simulations": Terms("webapp.sim.play", 19, _IDLE_PRIORITY),
}
