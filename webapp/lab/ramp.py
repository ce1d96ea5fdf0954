"""The free form for a practised counter: the best ramp for a game, and the way to a table that grades it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from webapp.engine.chips import CHIP, MAX_AMOUNT
from webapp.engine.rules import DEFAULT_RULES, RULE_TYPES, Rules, read_rules_text
from webapp.lab.estimates import edge_at
from webapp.lab.experiment import Experiment, Findings, RampAdvice, RunResults, Size, Study
from webapp.lab.plots import Axis, Plot, PlotSeries, points_of
from webapp.lab.ramp_figures import (
    count_name,
    evidence_of,
    is_worth_showing,
    notes_on,
    ramp_figures,
    steps_of,
    verdict_of,
)
from webapp.odds.ramps import read_ramp
from webapp.sim.labels import bad_field
from webapp.sim.model import USUAL_BANKROLL, Setup
from webapp.sim.search import (
    USUAL_ROUNDS_PER_HOUR,
    USUAL_SEARCH_ROUNDS,
    RampReport,
    Search,
    SearchForm,
    read_search,
)
from webapp.sim.whole_numbers import read_whole
from webapp.text import Text

_RAREST_SHOWN = 0.005
_FEWEST_TOP_BETS = 20
"""The table gives at least this many, however small the bankroll."""
_UNITS = (10 * CHIP, 5 * CHIP, 2 * CHIP)
_NUMBERS = {"spread": 12, "bankroll": USUAL_BANKROLL, "rounds_per_hour": USUAL_ROUNDS_PER_HOUR, "seats": 1}
_SWITCHES = ("indices", "sit_out")


def _as_texts(values: dict[str, object]) -> dict[str, str]:
    return {name: str(value).lower() for name, value in values.items()}


def search_of(study: Study) -> Search:
    given = study.choices

    def switch(name: str) -> bool:
        if given[name].lower() not in ("true", "false"):
            raise bad_field(name, Text("true or false"), given[name])
        return given[name].lower() == "true"

    values: dict[str, Any] = {name: read_whole(name, given[name]) for name in _NUMBERS}
    values |= {name: switch(name) for name in _SWITCHES}
    rules = asdict(read_rules_text({name: given[name] for name in RULE_TYPES}))
    return read_search(
        SearchForm(rules=rules, system=given["system"], rounds=study.size, seed=study.seed, **values)
    )


def _read(study: Study, history: Sequence[RunResults]) -> Findings:
    (report,), search = history[-1].reports, search_of(study)
    setup = search.setup
    assert isinstance(report, RampReport)
    advice = None
    if is_worth_showing(report):
        notes = notes_on(search, report)
        advice = RampAdvice(count_name(setup.system), steps_of(report), notes, table_link(setup, report))
    return Findings(
        _plots(setup, report),
        verdict_of(report),
        evidence_of(setup, report),
        {"wins": 0, "none_wins": 1}.get(report.verdict),
        ramp_figures(report),
        advice,
    )


def _plots(setup: Setup, report: RampReport) -> list[Plot]:
    steps = read_ramp(report.ramp).steps
    common = [row.count for row in report.by_count if row.frequency >= _RAREST_SHOWN]
    shown = range(min(*common, steps[0][0]), max(*common, steps[-1][0]) + 1)
    rows = [row for row in report.by_count if row.count in shown]
    counts = Axis(count_name(setup.system), "count")
    bets = PlotSeries("bars", [(row.count, row.bet) for row in rows])
    edges = PlotSeries("bars", points_of((row.count, edge_at(row)) for row in rows), signed=True)
    return [
        Plot(Text("The bet at each count"), counts, Axis(Text("Bet, in units"), "amount"), [bets]),
        Plot(Text("The edge at each count"), counts, Axis(Text("Player’s edge"), "edge"), [edges]),
    ]


def table_link(setup: Setup, report: RampReport) -> str:
    """To a new table, so that the player's own game stays as it is."""
    rules, top = setup.rules, int(read_ramp(report.ramp).steps[-1][1])
    unit = _unit(rules, top)
    usual = asdict(DEFAULT_RULES)
    wishes = {
        **{name: value for name, value in asdict(rules).items() if value != usual[name]},
        "system": setup.system,
        "ramp": report.ramp,
        "unit": unit,
        "chips": min(unit * max(report.bankroll, _FEWEST_TOP_BETS * top), MAX_AMOUNT),
        # A round that is sat out has to be dealt to somebody.
        "bots": max(setup.seats - 1, int(report.sit_out_below is not None)),
        "indices": bool(setup.indices),
    }
    return f"/play?{urlencode(_as_texts(wishes), safe=':,')}#practising"


def _unit(rules: Rules, top: int) -> int:
    """A round number of chips, with every bet of the ramp within the limits."""
    return next((unit for unit in _UNITS if rules.min_bet <= unit <= rules.max_bet / top), rules.min_bet)


RAMP = Experiment(
    title=Text("Find the best ramp"),
    setting=Text(
        "Give your game, your counting system and your spread. "
        "The lab finds the bets that win most for their risk, in whole units."
    ),
    choices=_as_texts(
        {**asdict(DEFAULT_RULES), "system": "hi-lo", **_NUMBERS, **dict.fromkeys(_SWITCHES, False)}
    ),
    size=Size("rounds", Text("Rounds"), (10_000_000, USUAL_SEARCH_ROUNDS, 200_000_000, 1_000_000_000)),
    usual_size=USUAL_SEARCH_ROUNDS,
    plan=lambda study: [search_of(study)],
    read=_read,
)
