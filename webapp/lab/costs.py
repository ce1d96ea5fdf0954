"""What a bad rule costs, and what bad play costs."""

from collections.abc import Sequence

from webapp.lab.counting import COUNTER, FLAT_BETS
from webapp.lab.estimates import in_units, win_rate
from webapp.lab.experiment import Experiment, Findings, RunResults, Study, judged
from webapp.lab.plots import WIN_RATE, Axis, Plot, PlotSeries, narrowing, points_of
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.model import Run, SetupForm
from webapp.text import Text
from webapp.text.numbers import number

_PAYOUT_COSTS = (0.5, 1)
_FULL_PAY, _SHORT_PAY = Text("Pays 3:2"), Text("Pays 6:5")
_STRATEGIES = {
    "basic": Text("Basic strategy"),
    "soft-as-hard": Text("Soft as hard"),
    "copy-dealer": Text("Copy the dealer"),
}


def _plan_payout(study: Study) -> list[Run]:
    return [
        study.run(SetupForm({"blackjack_pays": pays}, ramp=ramp))
        for ramp in (None, USUAL_RAMP)
        for pays in ("3:2", "6:5")
    ]


def _read_payout(study: Study, history: Sequence[RunResults]) -> Findings:
    flat_full, flat_short, counter_full, counter_short = map(win_rate, history[-1].reports)
    cost = flat_full.less(flat_short)
    verdict, answer = judged(
        history[-1],
        cost.bracket(_PAYOUT_COSTS),
        (
            Text("In this run 6:5 costs less than half a bet per 100 rounds."),
            Text("In this run 6:5 costs between half a bet and one bet per 100 rounds."),
            Text("6:5 costs more than one whole bet per 100 rounds."),
        ),
    )
    evidence = [
        Text(
            "Per 100 rounds, flat bets make %(full)s units at 3:2 and %(short)s at 6:5.",
            full=in_units(flat_full),
            short=in_units(flat_short),
        ),
        Text(
            "The counter makes %(full)s at 3:2 and %(short)s at 6:5.",
            full=in_units(counter_full),
            short=in_units(counter_short),
        ),
    ]
    if answer is not None and (counter_full.sign, counter_short.sign) == (1, -1):
        evidence.append(Text("That one rule turns this counter from a winner into a loser."))
    fulls, shorts, *_ = zip(*(results.reports for results in history), strict=True)
    trails = narrowing({_FULL_PAY: fulls, _SHORT_PAY: shorts}, study.size)
    trails.title = Text("Flat bets at the two tables")
    both = Plot(
        Text("Can counting make up for it?"),
        Axis(Text("Player"), names=[FLAT_BETS, COUNTER]),
        Axis(WIN_RATE, "units"),
        [
            PlotSeries(
                "bars", points_of(enumerate((flat_full, counter_full))), _FULL_PAY, "soft", figures=True
            ),
            PlotSeries("bars", points_of(enumerate((flat_short, counter_short))), _SHORT_PAY, figures=True),
        ],
    )
    return Findings([trails, both], verdict, evidence, answer)


def _plan_play(study: Study) -> list[Run]:
    return [study.run(SetupForm(strategy=strategy)) for strategy in _STRATEGIES]


def _read_play(study: Study, history: Sequence[RunResults]) -> Findings:
    basic, as_hard, as_dealer = rates = [win_rate(report) for report in history[-1].reports]
    soft_cost, dealer_cost = basic.less(as_hard), basic.less(as_dealer)
    answers = {(1, 1, -1): 0, (1, 1, 1): 1}
    verdict, answer = judged(
        history[-1],
        answers.get((soft_cost.sign, dealer_cost.sign, as_hard.less(as_dealer).sign)),
        (
            Text("In this run both cost something, and playing soft hands as hard costs more."),
            Text("Ignoring soft hands has a real cost, and copying the dealer costs more still."),
        ),
    )
    evidence = [
        Text("Per 100 rounds, basic strategy makes %(basic)s units.", basic=in_units(basic)),
        Text(
            "Playing soft hands as hard costs %(soft)s more, and copying the dealer %(dealer)s more.",
            soft=in_units(soft_cost, number),
            dealer=in_units(dealer_cost, number),
        ),
    ]
    trails = zip(*(results.reports for results in history), strict=True)
    bars = Plot(
        Text("Three ways to play the same game"),
        Axis(Text("Player"), names=list(_STRATEGIES.values())),
        Axis(WIN_RATE, "units"),
        [PlotSeries("bars", points_of(enumerate(rates)), figures=True, signed=True)],
    )
    plots = [narrowing(dict(zip(_STRATEGIES.values(), trails, strict=True)), study.size), bars]
    return Findings(plots, verdict, evidence, answer)


PAYOUT = Experiment(
    title=Text("What does 6:5 cost?"),
    setting=Text(
        "Two tables differ in one rule: on a bet of 10, a blackjack wins 15 at one and 12 at the other. "
        "A flat bettor and a counter try both."
    ),
    prediction=Text("What is the cost per 100 bets?"),
    options=(Text("Under ½ bet"), Text("½ to 1 bet"), Text("Over 1 bet")),
    usual_size=10_000_000,
    plan=_plan_payout,
    read=_read_payout,
)

PLAY = Experiment(
    title=Text("What does ignoring soft hands cost?"),
    setting=Text(
        "One player follows basic strategy. One plays each soft total like the same hard total, and so "
        "stands on soft 17. One copies the dealer: draw to 16, stand on 17, and never double or split."
    ),
    prediction=Text("Which costs more?"),
    options=(Text("Soft as hard"), Text("Copying the dealer")),
    usual_size=10_000_000,
    plan=_plan_play,
    read=_read_play,
)
