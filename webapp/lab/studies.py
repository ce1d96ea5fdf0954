"""The experiments by name, and the one place that reads a link to one."""

import secrets
from collections.abc import Mapping

from webapp.lab.bankrolls import MARTINGALE, RUIN
from webapp.lab.comparison import COMPARISON
from webapp.lab.costs import PAYOUT, PLAY
from webapp.lab.counting import COUNTING, DEPTH
from webapp.lab.experiment import Experiment, Study
from webapp.lab.ramp import RAMP
from webapp.sim.whole_numbers import read_whole
from webapp.text import InputError, Text, quoted

EXPERIMENTS: Mapping[str, Experiment] = {
    "counting": COUNTING,
    "reshuffle": DEPTH,
    "six-to-five": PAYOUT,
    "ruin": RUIN,
    "martingale": MARTINGALE,
    "soft-hands": PLAY,
    "compare": COMPARISON,
    "ramp": RAMP,
}
_SHORT_SEEDS = 1_000_000


def read_study(arguments: Mapping[str, str]) -> Study:
    """Without a seed, it picks one. Raises InputError for anything that could not be run."""
    given = {key: text.strip() for key, text in arguments.items()}
    name = given.pop("experiment", "").lower()
    if name not in EXPERIMENTS:
        problem = Text("There is no experiment %(name)s. The experiments are %(names)s.", name=quoted(name))
        raise InputError("bad_link", problem.filled(names=", ".join(EXPERIMENTS)))
    experiment = EXPERIMENTS[name]
    size = read_whole(experiment.size.name, given.pop(experiment.size.name, str(experiment.usual_size)))
    given_seed = given.pop("seed", "")
    seed = read_whole("seed", given_seed) if given_seed else secrets.randbelow(_SHORT_SEEDS)
    if unknown := sorted(given.keys() - experiment.choices.keys()):
        raise InputError("bad_link", Text("This experiment takes no %(name)s.", name=quoted(unknown[0])))
    study = Study(name, experiment, size, seed, {**experiment.choices, **given}, bool(given_seed))
    experiment.plan(study)
    return study


def link_of(study: Study) -> dict[str, str]:
    """The arguments that give the same figures again."""
    experiment = study.experiment
    unusual = {name: text for name, text in study.choices.items() if text != experiment.choices[name]}
    return {
        "experiment": study.name,
        **unusual,
        experiment.size.name: str(study.size),
        "seed": str(study.seed),
    }
