"""The free form: any two set-ups, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from webapp.engine.field_errors import FieldError
from webapp.engine.rules import DEFAULT_RULES, RULE_TYPES, read_rules_text
from webapp.lab.estimates import edge_at, in_units, win_rate
from webapp.lab.experiment import Experiment, Findings, RunResults, Study, is_telling, judged
from webapp.lab.figures import figures_of
from webapp.lab.plots import Axis, Plot, PlotSeries, narrowing, points_of
from webapp.odds.ramps import USUAL_RAMP
from webapp.sim.labels import bad_field
from webapp.sim.model import USUAL_BANKROLL, Run, SetupForm
from webapp.sim.report import RunReport
from webapp.sim.whole_numbers import read_whole
from webapp.text import InputError, Text
from webapp.text.numbers import number

SIDES = {"a": Text("Set-up A"), "b": Text("Set-up B")}
_RAREST_SHOWN = 0.005
_USUAL_SETUP = {
    **{name: str(value).lower() for name, value in asdict(DEFAULT_RULES).items()},
    "seats": "1",
    "strategy": "basic",
    "system": "hi-lo",
    "ramp": "",
    "indices": "false",
    "sit_out_below": "",
    "bankroll": str(USUAL_BANKROLL),
}


def runs_of(study: Study) -> list[Run]:
    runs = []
    for side, title in SIDES.items():
        try:
            runs.append(_run_of(study, {name: study.choices[f"{side}.{name}"] for name in _USUAL_SETUP}))
        except InputError as error:
            named = error
            if isinstance(error, FieldError):
                # The rounds and the seed belong to neither side.
                if error.key not in _USUAL_SETUP:
                    raise
                named = error.under(f"{side}.{error.key}")
            problem = Text("%(setup)s: %(problem)s", setup=title, problem=named.text)
            raise InputError(error.code, problem) from error
    return runs


def _run_of(study: Study, given: Mapping[str, str]) -> Run:
    indices = {"true": True, "false": False}.get(given["indices"].lower())
    if indices is None:
        raise bad_field("indices", Text("true or false"), given["indices"])
    form = SetupForm(
        rules=asdict(read_rules_text({name: given[name] for name in RULE_TYPES})),
        seats=read_whole("seats", given["seats"]),
        strategy=given["strategy"],
        system=given["system"],
        ramp=given["ramp"] or None,
        sit_out_below=read_whole("sit_out_below", given["sit_out_below"]) if given["sit_out_below"] else None,
        indices=indices,
    )
    return study.run(form, read_whole("bankroll", given["bankroll"]))


def _read(study: Study, history: Sequence[RunResults]) -> Findings:
    reports = history[-1].reports
    a, b = map(win_rate, reports)
    lead = a.less(b)
    verdict, answer = judged(
        history[-1],
        {1: 0, -1: 1}.get(lead.sign),
        (Text("Set-up A has the better expectation."), Text("Set-up B has the better expectation.")),
    )
    evidence = [Text("Per 100 rounds, A makes %(a)s units and B makes %(b)s.", a=in_units(a), b=in_units(b))]
    is_told = all(map(is_telling, reports))
    if is_told and not lead.sign:
        most = number(max(-lead.low, lead.high), 2)
        evidence.append(Text("They differ by %(most)s at most, and perhaps not at all.", most=most))
    for title, report in zip(SIDES.values(), reports, strict=True):
        if not report.played:
            evidence.append(Text("%(setup)s has sat out every round.", setup=title))
    if is_told and a.sign == b.sign == 1 and reports[0].average_bet != reports[1].average_bet:
        evidence.append(Text("The bets differ in size. SCORE compares the two at equal risk."))
    for title, run in zip(SIDES.values(), runs_of(study), strict=True):
        if name := run.setup.list_name:
            evidence.append(Text("Index plays in %(setup)s: %(list)s.", setup=title, list=name))
    trails = zip(*(results.reports for results in history), strict=True)
    plots = [narrowing(dict(zip(SIDES.values(), trails, strict=True)), study.size), _by_count(*reports)]
    return Findings(plots, verdict, evidence, answer, figures_of(reports))


def _by_count(a: RunReport, b: RunReport) -> Plot:
    first, second = (
        points_of((row.count, edge_at(row)) for row in report.by_count if row.frequency >= _RAREST_SHOWN)
        for report in (a, b)
    )
    return Plot(
        Text("The edge at each count"),
        Axis(Text("Count before the deal"), "count"),
        Axis(Text("Player’s edge"), "edge", zero=True),
        [PlotSeries("line", first, SIDES["a"], "soft", dashed=True), PlotSeries("line", second, SIDES["b"])],
    )


COMPARISON = Experiment(
    title=Text("Compare two set-ups"),
    setting=Text(
        "Choose the rules, the counting system and the bets for two players, and see who does better."
    ),
    choices={f"{side}.{name}": usual for side in SIDES for name, usual in _USUAL_SETUP.items()}
    | {"b.ramp": USUAL_RAMP},
    usual_size=100_000_000,
    plan=runs_of,
    read=_read,
)
