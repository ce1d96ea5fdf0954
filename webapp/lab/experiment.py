"""What an experiment is, what it is handed, and what it hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from webapp.lab.estimates import win_rate
from webapp.lab.plots import Plot
from webapp.sim.fan import Fan
from webapp.sim.model import USUAL_BANKROLL, Run, SetupForm, Trips, read_run, read_setup
from webapp.sim.report import RunReport
from webapp.text import Text

_FEWEST_TELLING_BETS = 100_000
"""Before this, even a true effect is so faint that a band clear of zero is too often a fluke."""
TOO_WIDE = Text("Too early to tell: the error bands still leave room for more than one answer.")
TOO_FEW = Text("Too early to tell: so few bets say more about luck than about the game.")


class RunResults(NamedTuple):
    """So far, for the runs and for the trips of a plan, each in its order."""

    reports: Sequence[RunReport]
    fans: Sequence[Fan] = ()

    @property
    def done(self) -> int:
        """Players, where there are trips. Otherwise each player's rounds."""
        return self.fans[0].players if self.fans else self.reports[0].rounds


class Cell(Struct):
    text: Text | str
    value: float | None
    low: float | None = None
    high: float | None = None
    needs_more_rounds: bool = False


class Figure(Struct):
    """A row of a table, with a cell for each set-up."""

    name: Text
    meaning: Text
    cells: list[Cell]


class RampAdvice(Struct):
    count_name: Text
    steps: list[tuple[Text | str, Text | str]]
    """Some counts, and their bet."""
    notes: list[Text]
    table_link: str


class Findings(Struct):
    plots: list[Plot]
    verdict: Text
    evidence: list[Text]
    """What was measured, which is true whatever the verdict."""
    answer: int | None = None
    """The option that the figures bear out, if they settle it."""
    figures: list[Figure] = []
    ramp: RampAdvice | None = None


class Size(NamedTuple):
    """How long an experiment runs."""

    name: str
    label: Text
    offered: tuple[int, ...]


ROUNDS = Size("rounds", Text("Rounds each"), tuple(10**power for power in range(3, 10)))
PLAYERS = Size("players", Text("Players"), (20, 200, 2000, 5000))


@dataclass(frozen=True, slots=True)
class Experiment:
    title: Text
    setting: Text
    plan: Callable[["Study"], Sequence[Run | Trips]]
    """Raises InputError."""
    read: Callable[["Study", Sequence[RunResults]], Findings]
    """From the results as they grew, with the latest last."""
    usual_size: int
    size: Size = ROUNDS
    prediction: Text | None = None
    options: tuple[Text, ...] = ()
    choices: Mapping[str, str] = field(default_factory=dict)
    """What else a link may set, each with its usual value."""


@dataclass(frozen=True, slots=True)
class Study:
    """An experiment as a link sets it up."""

    name: str
    experiment: Experiment
    size: int
    seed: int
    choices: Mapping[str, str]
    is_seed_given: bool = field(compare=False)
    """Otherwise it was picked, and any other would do as well."""

    def run(self, form: SetupForm, bankroll: int = USUAL_BANKROLL) -> Run:
        """Every run has the study's seed, so players who play alike are dealt the same cards."""
        return read_run(read_setup(form), self.size, self.seed, bankroll)


def is_telling(report: RunReport) -> bool:
    return round(report.rounds * report.played) >= _FEWEST_TELLING_BETS


def is_decided(report: RunReport) -> bool:
    """Whether the run shows who has the edge."""
    return is_telling(report) and win_rate(report).sign != 0


def judged(results: RunResults, answer: int | None, verdicts: Sequence[Text]) -> tuple[Text, int | None]:
    """The verdict that goes with an answer, unless it is too early for either."""
    if answer is None:
        return TOO_WIDE, None
    if not results.fans and not all(map(is_telling, results.reports)):
        return TOO_FEW, None
    return verdicts[answer], answer
