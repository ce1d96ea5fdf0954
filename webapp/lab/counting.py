"""Does counting work, and what does the shuffle do to it?"""

from collections.abc import Sequence

from webapp.lab.estimates import edge, edge_at, in_percent, in_units, win_rate
from webapp.lab.experiment import Experiment, Findings, RunResults, Study, judged
from webapp.lab.plots import Axis, Plot, PlotSeries, narrowing, points_of
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.model import Run, SetupForm
from webapp.sim.report import RunReport
from webapp.text import Text
from webapp.text.numbers import number, percent

FLAT_BETS, COUNTER = Text("Flat bets"), Text("Counter", context="one who counts cards")
_SHOWN_COUNTS = range(-5, 7)
_FIRST_RAISE = 2
"""The true count at which the usual ramp first bets more."""
_LEFT_AT_SHUFFLE = (1, 0.75, 0.5, 0.25, 0.1)
_MACHINE, _USUAL_DEPTH = 0, _LEFT_AT_SHUFFLE.index(0.25)


def _plan_counting(study: Study) -> list[Run]:
    return [study.run(SetupForm()), study.run(SetupForm(ramp=USUAL_RAMP))]


def _read_counting(study: Study, history: Sequence[RunResults]) -> Findings:
    flat, counter = history[-1].reports
    answers = {(-1, -1): 0, (-1, 1): 1, (1, 1): 2}
    verdict, answer = judged(
        history[-1],
        answers.get((win_rate(flat).sign, win_rate(counter).sign)),
        (
            Text("In this run both players lose."),
            Text("Yes. With the same cards and the same play, flat bets lose and the counter wins."),
            Text("In this run both players win."),
        ),
    )
    evidence = [
        Text(
            "Per 100 rounds, flat bets make %(flat)s units and the counter makes %(counter)s.",
            flat=in_units(win_rate(flat)),
            counter=in_units(win_rate(counter)),
        ),
        Text(
            "The counter raises the bet in %(share)s of rounds, and the average bet is %(bet)s units.",
            share=percent(_share_raised(counter)),
            bet=number(counter.average_bet, 2),
        ),
    ]
    flats, counters = zip(*(results.reports for results in history), strict=True)
    rows = [(row.count, edge_at(row)) for row in flat.by_count if row.count in _SHOWN_COUNTS]
    by_count = Plot(
        Text("The edge at each true count"),
        Axis(Text("True count before the deal"), "count"),
        Axis(Text("Player’s edge"), "edge"),
        [PlotSeries("bars", points_of(rows), signed=True)],
    )
    plots = [narrowing({FLAT_BETS: flats, COUNTER: counters}, study.size), by_count]
    return Findings(plots, verdict, evidence, answer)


def _share_raised(report: RunReport) -> float:
    return sum(row.frequency for row in report.by_count if row.count >= _FIRST_RAISE)


def _plan_depth(study: Study) -> list[Run]:
    return [study.run(SetupForm({"reshuffle_below": left}, ramp=USUAL_RAMP)) for left in _LEFT_AT_SHUFFLE]


def _read_depth(study: Study, history: Sequence[RunResults]) -> Findings:
    reports = history[-1].reports
    machine, usual = edge(reports[_MACHINE]), edge(reports[_USUAL_DEPTH])
    answers = {(1, 1): 0, (-1, 1): 1, (-1, -1): 2}
    verdict, answer = judged(
        history[-1],
        answers.get((machine.less(usual).sign, machine.sign)),
        (
            Text("In this run the counter does better against the machine."),
            Text("In this run the machine costs the counter something, but the counter still wins."),
            Text("A count needs a deep deal. Against a shuffling machine, the counter loses."),
        ),
    )
    evidence = [
        Text(
            "The counter’s edge is %(usual)s with 75%% of the shoe dealt, and %(machine)s against a machine.",
            usual=in_percent(usual),
            machine=in_percent(machine),
        ),
        Text("Casinos keep the last cards back, but not too many: each shuffle costs playing time."),
    ]
    names = [
        Text("Machine") if left == 1 else Text("%(share)s dealt", share=percent(1 - left))
        for left in _LEFT_AT_SHUFFLE
    ]
    depths = Axis(Text("Depth of the deal"), names=names)
    edges = points_of(enumerate(map(edge, reports)))
    plots = [
        Plot(
            Text("The counter’s edge, by depth of the deal"),
            depths,
            Axis(Text("Counter’s edge"), "edge"),
            [PlotSeries("bars", edges, figures=True, signed=True)],
        ),
        Plot(
            Text("How often the count is worth a bigger bet"),
            depths,
            Axis(Text("Rounds at a true count of +2 or more"), "share"),
            [PlotSeries("bars", list(enumerate(map(_share_raised, reports))), figures=True)],
        ),
    ]
    return Findings(plots, verdict, evidence, answer)


COUNTING = Experiment(
    title=Text("Does counting work?"),
    setting=Text(
        "Two players get the same cards and play basic strategy. One always bets 1 unit. "
        "The other counts Hi-Lo, and bets 1 to 8 by the true count."
    ),
    prediction=Text("Who wins in the long run?"),
    options=(Text("Neither", context="players"), Text("Only the counter"), Text("Both", context="players")),
    usual_size=100_000_000,
    plan=_plan_counting,
    read=_read_counting,
)

DEPTH = Experiment(
    title=Text("Why reshuffle at 25%%?"),
    setting=Text(
        "Our table deals 75%% of the shoe, and shuffles with 25%% left. "
        "One counter tries four such depths, and a machine that shuffles every round."
    ),
    prediction=Text("What does the machine do?"),
    options=(Text("Adds to the win"), Text("Cuts the win"), Text("Makes it a loss")),
    usual_size=10_000_000,
    plan=_plan_depth,
    read=_read_depth,
)
