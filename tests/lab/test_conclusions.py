"""Each conclusion follows from the figures, and is withheld while they leave it open."""

import math
from dataclasses import replace
from functools import cache, reduce
from operator import add

import pytest

from webapp.lab.estimates import Estimate, about, in_percent, in_units, share_of
from webapp.lab.experiment import TOO_FEW, TOO_WIDE, RunResults
from webapp.lab.studies import read_study
from webapp.sim.fan import chunks_of_players, fan_of
from webapp.sim.model import Run, Trips
from webapp.sim.play import play_rounds, play_trips
from webapp.sim.report import report_of
from webapp.sim.tally import chunks_of
from webapp.text.as_json import encoder

pytestmark = pytest.mark.slow

TRUE_ANSWERS = {
    "counting": "Only the counter",
    "reshuffle": "Makes it a loss",
    "six-to-five": "Over 1 bet",
    "ruin": "More than 10",
    "martingale": "Broke",
    "soft-hands": "Copying the dealer",
}


def study_of(experiment, seed=1, **link):
    arguments = {"experiment": experiment, "seed": seed, **link}
    return read_study({name.replace("__", "."): str(value) for name, value in arguments.items()})


@cache
def play(question):
    if isinstance(question, Run):
        parts = [play_rounds(question, chunk) for chunk in chunks_of(question.rounds)]
        return report_of(question, reduce(add, parts))
    return fan_of(
        question, reduce(add, [play_trips(question, chunk) for chunk in chunks_of_players(question)])
    )


def results_of(study):
    plan = study.experiment.plan(study)
    return RunResults(*([play(part) for part in plan if isinstance(part, kind)] for kind in (Run, Trips)))


def findings_of(study):
    return study.experiment.read(study, [results_of(study)])


def supposing(experiment, *rates, margin=0.03):
    """The findings if these had been the units won per 100 rounds."""
    study = study_of(experiment, rounds=100_000)
    reports = [
        replace(report, ev_per_round=rate / 100, edge=rate / 100, standard_error=margin / 300)
        for report, rate in zip(results_of(study).reports, rates, strict=True)
    ]
    return study.experiment.read(study, [RunResults(reports)])


def cells_of(findings):
    return {str(figure.name): [str(cell.text) for cell in figure.cells] for figure in findings.figures}


@pytest.mark.parametrize(
    ("experiment", "size"),
    [
        ("counting", 10**7),
        ("reshuffle", 10**7),
        ("six-to-five", 10**7),
        ("soft-hands", 10**6),
        ("ruin", 200),
        ("martingale", 200),
    ],
)
def test_a_long_run_settles_the_question(experiment, size):
    study = study_of(experiment, **{"players" if size == 200 else "rounds": size})
    assert str(study.experiment.options[findings_of(study).answer]) == TRUE_ANSWERS[experiment]


@pytest.mark.parametrize("experiment", TRUE_ANSWERS)
def test_no_short_run_gives_a_wrong_answer_or_a_chart_that_cannot_be_drawn(experiment):
    with_trips = experiment in ("ruin", "martingale")
    sizes = [{"players": 2}, {"players": 10}] if with_trips else [{"rounds": 1000}, {"rounds": 100_000}]
    for study in (study_of(experiment, seed, **size) for seed in range(20) for size in sizes):
        findings = findings_of(study)
        if findings.answer is None:
            assert findings.verdict in (TOO_WIDE, TOO_FEW)
        else:
            assert str(study.experiment.options[findings.answer]) == TRUE_ANSWERS[experiment]
        points = [point for plot in findings.plots for series in plot.series for point in series.points]
        assert all(math.isfinite(value) for point in points for value in point)
        assert b"%(" not in encoder().encode(findings)


@pytest.mark.parametrize(
    ("experiment", "rates", "verdict"),
    [
        ("counting", (-0.4, 0.4), "flat bets lose and the counter wins"),
        ("counting", (-0.4, 0.02), "error bands"),
        ("counting", (-0.4, -0.1), "both players lose"),
        ("counting", (0.1, 0.4), "both players win"),
        ("reshuffle", (-0.4, 0, 0, 0.3, 0), "the counter loses"),
        ("reshuffle", (-0.4, 0, 0, -0.37, 0), "error bands"),
        ("reshuffle", (0.1, 0, 0, 0.3, 0), "still wins"),
        ("reshuffle", (0.5, 0, 0, 0.3, 0), "does better against the machine"),
        ("six-to-five", (-0.4, -1.8, 0, 0), "more than one whole bet"),
        ("six-to-five", (-0.4, -1.45, 0, 0), "error bands"),
        ("six-to-five", (-0.4, -1.2, 0, 0), "between half a bet and one"),
        ("six-to-five", (-0.4, -0.6, 0, 0), "less than half"),
        ("soft-hands", (-0.4, -1.4, -5.6), "copying the dealer costs more"),
        ("soft-hands", (-0.4, -0.45, -5.6), "error bands"),
        ("soft-hands", (-0.4, -5.6, -1.4), "soft hands as hard costs more"),
        ("compare", (0.4, 0.3), "Set-up A has the better"),
        ("compare", (0.3, 0.4), "Set-up B has the better"),
        ("compare", (0.35, 0.4), "error bands"),
    ],
)
def test_the_verdict_is_whatever_the_figures_show(experiment, rates, verdict):
    assert verdict in str(supposing(experiment, *rates).verdict)


@pytest.mark.parametrize(("at_three_to_two", "said"), [(0.4, True), (0.01, False)])
def test_six_to_five_is_said_to_undo_only_a_counter_who_was_clearly_winning(at_three_to_two, said):
    evidence = supposing("six-to-five", -0.4, -1.8, at_three_to_two, -1.7).evidence
    assert ("from a winner into a loser" in str(evidence[-1])) == said


def test_a_few_bets_settle_nothing_even_if_their_band_is_clear_of_zero():
    findings = findings_of(study_of("compare", rounds=50_000, a__strategy="copy-dealer", b__ramp=""))
    assert (findings.verdict, cells_of(findings)["SCORE"]) == (TOO_FEW, ["Too early to tell"] * 2)


def test_a_player_who_never_bets_is_said_to_have_sat_out():
    findings = findings_of(study_of("compare", rounds=200_000, b__reshuffle_below=1, b__sit_out_below=1))
    assert "Set-up B has sat out every round." in map(str, findings.evidence)
    assert (findings.answer, cells_of(findings)["Rounds played"]) == (None, ["100%", "0%"])


def test_only_a_winner_has_an_n0_and_a_score_and_they_carry_the_error_of_the_win():
    study = study_of("compare", rounds=10**7)
    findings, counter = findings_of(study), results_of(study).reports[1]
    n0, score, ruin = (figure.cells[1] for figure in findings.figures[5:8])
    best = counter.ev_per_round + 3 * counter.standard_error

    assert [cells_of(findings)[name][0] for name in ("N0", "SCORE", "Risk of ruin")] == [
        *("No advantage", "No advantage", "100%")
    ]
    assert (n0.value, n0.low) == pytest.approx((counter.n0, (counter.sd_per_round / best) ** 2))
    assert (score.value, score.high) == pytest.approx((counter.score, 1e6 / n0.low))
    assert ruin.low < ruin.value == pytest.approx(counter.risk_of_ruin)


def test_none_out_of_twenty_does_not_mean_never():
    assert share_of(0, 20) == pytest.approx((0, 0, 9 / 29))
    assert share_of(0.5, 10**6) == pytest.approx((0.5, 0.4985, 0.5015), abs=1e-6)


def test_a_figure_has_no_more_digits_than_its_band_bears_and_is_never_minus_zero():
    written = [
        in_units(about(-0.001, 0.01)),
        in_units(about(190.4, 11)),
        in_percent(Estimate(0.0027, 0, 0.03)),
    ]
    assert [text.replace("\xa0", " ") for text in written] == ["0.00 ± 0.03", "+190 ± 33", "+0.3% ± 1.5%"]
