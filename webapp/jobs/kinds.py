"""The kinds of worker. Tables come first, then the odds, then teachers’ simulations, then the rest."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

WorkerKind = Literal["odds", "demonstrations", "simulations", "indices"]
_BELOW_NORMAL_PRIORITY = 0x4000
_IDLE_PRIORITY = 0x40


class WorkerSpec(NamedTuple):
    module: str
    niceness: int
    windows_priority: int
    warms_up: bool = False
    """Whether it calls its module's `warm_up` unasked, before it reads a job."""


WORKER_KINDS: Mapping[WorkerKind, WorkerSpec] = {
    "odds": WorkerSpec("webapp.odds.exact", 10, _BELOW_NORMAL_PRIORITY, warms_up=True),
    "demonstrations": WorkerSpec("webapp.sim.play", 12, _BELOW_NORMAL_PRIORITY),
    "simulations": WorkerSpec("webapp.sim.play", 19, _IDLE_PRIORITY),
    "indices": WorkerSpec("webapp.odds.generator.steps", 19, _IDLE_PRIORITY),
}
