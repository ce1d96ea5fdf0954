"""What happens to players whose chips can run out."""

from collections.abc import Sequence

from webapp.engine.chips import STANDARD_BUY_IN
from webapp.engine.rules import DEFAULT_RULES
from webapp.lab.counting import FLAT_BETS
from webapp.lab.estimates import about, in_units, ruin_risk, share_of
from webapp.lab.experiment import PLAYERS, Experiment, Findings, RunResults, Study, judged
from webapp.lab.plots import Axis, Plot, PlotSeries, bankroll_fan
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.fan import Fan
from webapp.sim.model import Run, Setup, SetupForm, Trips, read_run, read_setup, read_trips
from webapp.text import Plural, Text
from webapp.text.numbers import number, percent

_COUNTER_BANKROLL, _COUNTER_ROUNDS = 500, 50_000
_RUIN_SHARES = (0.01, 0.1)
_PLOTTED_BANKROLLS = range(0, 3001, 100)
_DOUBLER_BANKROLL, _DOUBLER_ROUNDS = STANDARD_BUY_IN // DEFAULT_RULES.min_bet, 10_000
_FEWEST_AVERAGED = 200
"""A few players may all go broke, and their average would then seem to have no error at all."""


def _plan_ruin(study: Study) -> list[Run | Trips]:
    counter = read_setup(SetupForm(ramp=USUAL_RAMP))
    return [
        read_trips(counter, _COUNTER_ROUNDS, study.seed, _COUNTER_BANKROLL, study.size),
        read_run(counter, _COUNTER_ROUNDS * study.size, study.seed),
    ]


def _read_ruin(study: Study, history: Sequence[RunResults]) -> Findings:
    (report,), (fan,) = history[-1]
    verdict, answer = judged(
        history[-1],
        share_of(fan.broke[-1], fan.players).bracket(_RUIN_SHARES),
        (
            Text("In this run fewer than 1 counter in 100 goes broke."),
            Text("Yes. Between 1 and 10 counters in 100 go broke, despite faultless play."),
            Text("Yes. More than 1 counter in 10 goes broke, despite faultless play."),
        ),
    )
    ever = ruin_risk(report, _COUNTER_BANKROLL)
    evidence = [
        Plural(
            "Of %(count)s counter, %(broke)s went broke and %(ahead)s finished ahead.",
            "Of %(count)s counters, %(broke)s went broke and %(ahead)s finished ahead.",
            count=number(fan.players, 0),
            broke=percent(fan.broke[-1]),
            ahead=percent(fan.ahead),
        ),
        *_average_result(fan),
        Text(
            "For one who never stops, the risk of ruin is between %(low)s and %(high)s.",
            low=percent(ever.low),
            high=percent(ever.high),
        ),
    ]
    risks = [(bankroll, ruin_risk(report, bankroll)) for bankroll in _PLOTTED_BANKROLLS]
    by_bankroll = Plot(
        Text("How much is enough?"),
        Axis(Text("Starting bankroll, in units"), "amount"),
        Axis(Text("Risk of ever going broke"), "share", min=0, max=1),
        [
            PlotSeries("band", [(x, risk.low, risk.high) for x, risk in risks], Text("Error band")),
            PlotSeries("line", [(x, risk.value) for x, risk in risks]),
        ],
    )
    return Findings(
        [bankroll_fan(Text("The counters’ bankrolls"), fan), by_bankroll], verdict, evidence, answer
    )


def _average_result(fan: Fan) -> list[Text]:
    if fan.players < _FEWEST_AVERAGED:
        return []
    return [
        Text("Their average result is %(net)s units.", net=in_units(about(fan.average_net, fan.net_error)))
    ]


def _plan_martingale(study: Study) -> list[Trips]:
    return [
        read_trips(Setup(), _DOUBLER_ROUNDS, study.seed, _DOUBLER_BANKROLL, study.size, betting)
        for betting in ("martingale", "ramp")
    ]


def _read_martingale(study: Study, history: Sequence[RunResults]) -> Findings:
    doublers, flat = history[-1].fans
    ahead, broke = (share_of(share, doublers.players) for share in (doublers.ahead, doublers.broke[-1]))
    verdict, answer = judged(
        history[-1],
        0 if ahead.low > 0.5 else 1 if broke.low > 0.5 else None,
        (
            Text("In this run most Martingale players finish ahead."),
            Text("No. It buys many small wins with a few huge losses, and most players go broke."),
        ),
    )
    evidence = [
        Plural(
            "After %(count)s round, the middle Martingale player has %(bankroll)s units.",
            "After %(count)s rounds, the middle Martingale player has %(bankroll)s units.",
            count=number(doublers.rounds[1], 0),
            bankroll=number(doublers.percentiles[50][1], 0),
        ),
        Text(
            "By the end, %(broke)s of them are broke and %(ahead)s are ahead.",
            broke=percent(broke.value),
            ahead=percent(ahead.value),
        ),
        *_average_result(doublers),
        Text("With flat bets, %(broke)s are broke.", broke=percent(flat.broke[-1])),
    ]
    flat_ruin, doubled_ruin = (list(zip(fan.rounds, fan.broke, strict=True)) for fan in (flat, doublers))
    ruin = Plot(
        Text("Who has gone broke"),
        Axis(Text("Rounds played"), "amount"),
        Axis(Text("Share of the players"), "share", min=0, max=1),
        [
            PlotSeries("line", list(flat_ruin), FLAT_BETS, "soft", dashed=True),
            PlotSeries("line", list(doubled_ruin), Text("Martingale")),
        ],
    )
    plots = [bankroll_fan(Text("The Martingale players’ bankrolls"), doublers), ruin]
    return Findings(plots, verdict, evidence, answer)


RUIN = Experiment(
    title=Text("Can a counter still go broke?"),
    setting=Text(
        "Many counters each bring %(bankroll)s units, bet from 1 to 8 by the true count, "
        "and play %(rounds)s rounds or until their chips are gone.",
        bankroll=_COUNTER_BANKROLL,
        rounds=number(_COUNTER_ROUNDS, 0),
    ),
    prediction=Text("Out of 100, how many go broke?"),
    options=(Text("Fewer than 1"), Text("1 to 10"), Text("More than 10")),
    size=PLAYERS,
    usual_size=2000,
    plan=_plan_ruin,
    read=_read_ruin,
)

MARTINGALE = Experiment(
    title=Text("Does doubling after a loss work?"),
    setting=Text(
        "The Martingale: bet 1, double it after each loss, and go back to 1 after a win. "
        "Each player has %(bankroll)s units, %(rounds)s rounds and a bet limit of %(limit)s.",
        rounds=number(_DOUBLER_ROUNDS, 0),
        bankroll=number(_DOUBLER_BANKROLL, 0),
        limit=DEFAULT_RULES.max_bet // DEFAULT_RULES.min_bet,
    ),
    prediction=Text("How do most players end?"),
    options=(Text("Ahead", context="how players end"), Text("Broke", context="how players end")),
    size=PLAYERS,
    usual_size=2000,
    plan=_plan_martingale,
    read=_read_martingale,
)
