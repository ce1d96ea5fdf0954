"""Makes a list. Importing this loads numba, so the server never does."""

from collections.abc import Callable
from functools import lru_cache

from webapp.engine.cards import Composition
from webapp.engine.count import SYSTEMS, SystemName
from webapp.engine.rules import Rules
from webapp.odds.generated_indices import STEPS, GeneratedList, rules_for_list
from webapp.odds.generator.counts import Counts
from webapp.odds.generator.curves import fitted_curves, insurance_curves
from webapp.odds.generator.ranking import ranked_plays
from webapp.odds.generator.shoes import SHOES, sample_shoe
from webapp.odds.generator.situations import Situations, Valued
from webapp.odds.kept_lists import keep_list, kept_list
from webapp.odds.ramps import usual_ramp

_situations = lru_cache(maxsize=1)(Situations)


def kept_or_made(
    rules: Rules, system: SystemName, tell: Callable[[float], None] = lambda _: None
) -> GeneratedList:
    """For a command, which has no worker. `tell` is given the share that is done."""
    if made := kept_list(rules := rules_for_list(rules), system):
        return made
    for step in range(STEPS):
        tell(step / STEPS)
        take_step(rules, system, step)
    keep_list(rules, made := generate(rules, system))
    return made


def take_step(rules: Rules, system: SystemName, step: int) -> None:
    """Does a part of `generate`'s work ahead of it, so that a caller can show progress or give up."""
    _valued_shoes(rules, system, step)


def generate(rules: Rules, system: SystemName) -> GeneratedList:
    """`rules` come from `rules_for_list`."""
    sample = [each for step in range(STEPS) for each in _valued_shoes(rules, system, step)]
    ramp, situations = usual_ramp(system, rules.decks), _situations(rules)
    counts = Counts(rules, SYSTEMS[system], ramp)
    curves = [insurance_curves(rules, counts), *fitted_curves(rules, situations, counts, sample)]
    return GeneratedList(system, str(ramp), ranked_plays(situations.chart, system, curves))


@lru_cache(maxsize=STEPS)
def _valued_shoes(rules: Rules, system: SystemName, step: int) -> list[tuple[Composition, Valued]]:
    shoes = (sample_shoe(rules, SYSTEMS[system], number) for number in range(step, SHOES, STEPS))
    return [(shoe, _situations(rules).valued(shoe)) for shoe in shoes]
