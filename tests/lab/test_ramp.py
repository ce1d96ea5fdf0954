"""A found ramp's figures, verdicts and table, from real cards."""

from dataclasses import replace
from functools import cache
from math import exp, sqrt
from statistics import fmean, stdev
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.simulations import run_of, simulated, tally_of
from webapp.engine.count import SYSTEMS
from webapp.lab.experiment import RunResults
from webapp.lab.ramp import table_link
from webapp.lab.ramp_figures import bands_of, note_on_aces, steps_of
from webapp.lab.studies import read_study
from webapp.odds.ramps import read_ramp
from webapp.sim.report import report_of
from webapp.sim.search import SearchForm, SearchTally, ramp_report, read_search
from webapp.text import InputError
from webapp.web.staging import table_from_link

pytestmark = pytest.mark.slow

played = cache(tally_of)


def found(spread=12, rounds=4_000_000, **form):
    search = read_search(SearchForm(spread, rounds=rounds, **form))
    return ramp_report(search, tally_of(search))


def findings_of(**link):
    study = read_study({"experiment": "ramp", "seed": "1", "rounds": "4000000", **link})
    (search,) = study.experiment.plan(study)
    return study.experiment.read(study, [RunResults([ramp_report(search, played(search))])])


def under(ramp, search, tally):
    return report_of(replace(search, setup=replace(search.setup, ramp=read_ramp(ramp))), tally)


@pytest.mark.parametrize("form", [{}, {"sit_out": True}, {"system": "ko", "rules": {"decks": 2}}])
def test_the_figures_are_the_simulators_for_that_ramp_and_seed(form):
    report = found(seed=5, **form)
    setup = {name: value for name, value in form.items() if name != "sit_out"}
    plain = simulated(run_of(4_000_000, seed=5, ramp=report.ramp, **setup))
    for name in "ev_per_round", "sd_per_round", "average_bet", "played", "score", "risk_of_ruin", "by_count":
        assert getattr(report, name) == getattr(plain, name)
    assert report.standard_error == pytest.approx(plain.standard_error, rel=0.015)


def test_the_cards_that_measure_a_ramp_have_no_say_in_it():
    search = read_search(SearchForm(12, rounds=200_000))
    ours, other = tally_of(search), tally_of(replace(search, seed=2))
    ramp = ramp_report(search, ours).ramp
    assert ours.choosing.by_count[0] != ours.measuring.by_count[0]
    assert ramp_report(search, replace(ours, measuring=other.measuring)).ramp == ramp
    assert ramp_report(search, replace(ours, choosing=other.choosing)).ramp != ramp


def test_each_band_covers_the_truth_as_often_as_it_claims():
    """The truth for each seed's ramp is taken from all the other seeds' cards."""
    search = read_search(SearchForm(8, {"decks": 1}, rounds=1_000_000, bankroll=300, rounds_per_hour=60))
    tallies = [tally_of(replace(search, seed=seed)) for seed in range(100)]
    every = sum(tallies, SearchTally())
    misses = {}
    for tally in tallies:
        report = ramp_report(search, tally)
        true, bands = under(report.ramp, search, every.choosing + every.measuring), bands_of(report)
        ev, sd = true.ev_per_round, true.sd_per_round
        truths = {
            "win_per_100": 100 * ev,
            "sd_per_100": 10 * sd,
            "win_per_hour": 60 * ev,
            "sd_per_hour": sqrt(60) * sd,
            "risk_of_ruin": exp(-600 * ev / sd**2),
            "safe_bankroll": 1.498 * sd**2 / ev,
            "n0": (sd / ev) ** 2,
            "score": 1e6 * (ev / sd) ** 2,
        }
        for name, truth in truths.items():
            band = getattr(bands, name)
            reach = band.high - band.value if truth > band.value else band.value - band.low
            misses.setdefault(name, []).append((truth - band.value) / reach)
    for name, shares in misses.items():
        assert sum(abs(share) > 1 for share in shares) <= 2, name
        # In thirds of a band, the misses of a figure with an even band are standard normal.
        if name.startswith(("win", "sd")):
            assert abs(3 * fmean(shares)) < 0.35, name
            assert 0.8 < 3 * stdev(shares) < 1.25, name


def test_the_usual_search_is_within_two_percent_of_the_best_that_other_cards_know():
    search = read_search(SearchForm(12))
    tally = tally_of(search)
    ours = under(ramp_report(search, tally).ramp, search, tally.measuring).score
    others = (
        f"0:1,1:{a},2:{b},3:{c},4:12" for a in range(2, 7) for b in range(6, 13) for c in range(max(b, 9), 13)
    )
    assert ours > 0.98 * max(under(ramp, search, tally.measuring).score for ramp in others)
    assert ours > under("1:1,2:3,3:6,4:9,5:12", search, tally.measuring).score


@pytest.mark.parametrize(
    "link", [{"reshuffle_below": "1"}, {"reshuffle_below": "1", "sit_out": "true"}, {"spread": "1"}]
)
def test_a_machine_or_flat_bets_leave_no_winning_ramp(link):
    findings = findings_of(**link)
    assert str(findings.verdict) == "No ramp within this spread wins at this game."
    assert findings.ramp is None
    assert {point[1] for point in findings.plots[0].series[0].points} == {1}
    assert [str(figure.cells[0].text) for figure in findings.figures[4:]] == ["100%", *["No advantage"] * 3]


def test_a_losing_game_gets_no_raise_at_a_losing_count():
    report = found(4, rules={"blackjack_pays": "6:5"})
    assert report.verdict == "none_wins"
    assert read_ramp(report.ramp).units(2) == 1


@pytest.mark.parametrize("link", [{"spread": "3"}, {"rounds": "500000", "decks": "1"}])
def test_a_close_game_or_a_short_run_is_not_called(link):
    findings = findings_of(**link)
    assert (str(findings.verdict), findings.answer) == ("This run cannot tell whether any ramp wins.", None)
    assert [str(figure.cells[0].text) for figure in findings.figures[4:]] == ["Too early to tell"] * 4


def test_a_spread_of_one_can_win_by_sitting_out():
    report = found(1, sit_out=True)
    start = report.sit_out_below
    assert (report.verdict, report.ramp, start in (1, 2, 3)) == ("wins", f"{start - 1}:0,{start}:1", True)


def test_the_bankroll_changes_the_risk_and_not_the_ramp():
    small, large = (found(rules={"decks": 2}, bankroll=bankroll) for bankroll in (100, 5000))
    assert small.ramp == large.ramp
    assert small.risk_of_ruin > 0.5 > 0.01 > large.risk_of_ruin


@pytest.mark.parametrize(("bankroll", "is_warned"), [("100", True), ("5000", False)])
def test_a_small_bankroll_is_warned_of(bankroll, is_warned):
    evidence = findings_of(decks="2", bankroll=bankroll).evidence
    assert any("risk of ruin is at least" in str(line) for line in evidence) == is_warned


def test_a_ramp_that_leaves_some_of_the_spread_unused_says_so():
    assert findings_of(decks="2").ramp.notes == []
    (note,) = findings_of(decks="2", sit_out="true", spread="100").ramp.notes
    assert "does not need the whole spread" in str(note)


@pytest.mark.parametrize(("system", "decks", "start"), [("ko", "8", "−28"), ("red-7", "2", "−4")])
def test_a_ramp_by_the_running_count_says_where_that_starts(system, decks, start):
    note = findings_of(system=system, decks=decks).ramp.notes[0]
    assert str(note) == f"Use the running count, which starts each shoe at {start}."


def test_the_ramp_to_learn_covers_every_count():
    steps = steps_of(replace(found(rounds=1000), ramp="-2:0,-1:1,2:3,3:8"))
    assert [tuple(map(str, step)) for step in steps] == [
        ("−2 or less", "Sit out"),
        ("−1 to +1", "1"),
        ("+2", "3"),
        ("+3 or more", "8"),
    ]


def test_only_systems_that_ignore_aces_get_the_note():
    assert {name for name in SYSTEMS if note_on_aces(name)} == {"hi-opt-1", "hi-opt-2", "omega-2"}


@pytest.mark.parametrize(
    ("limits", "top", "unit"),
    [((1, 500), 12, 10), ((1, 500), 100, 5), ((1, 500), 500, 1), ((25, 300), 12, 25), ((3, 40), 12, 3)],
)
def test_the_table_has_the_game_and_a_unit_that_fits_its_limits(limits, top, unit):
    rules = {"decks": 2, "reshuffle_below": 0.35, "hit_soft_17": True}
    rules |= {"min_bet": 100 * limits[0], "max_bet": 100 * limits[1]}
    setup = read_search(SearchForm(top, rules, seats=3, system="zen", indices=True)).setup
    report = replace(found(rounds=1000), ramp=f"0:1,1:{top}")
    table = table_from_link(dict(parse_qsl(urlsplit(table_link(setup, report)).query)))
    settings = table.settings
    assert (table.rules, table.bots, table.chips) == (setup.rules, 2, 100 * unit * max(1000, 20 * top))
    assert (settings.system, settings.ramp, settings.unit) == ("zen", report.ramp, 100 * unit)
    assert (settings.coach, settings.standard) == ("after", "index")


@pytest.mark.parametrize(
    "query", ["system=hilo", "ramp=1", "unit=150", "unit=0", "chips=-1", "chips=", "bots=7", "indices=2"]
)
def test_a_bad_link_to_the_table_is_refused(query):
    with pytest.raises(InputError):
        table_from_link(dict(parse_qsl(query, keep_blank_values=True)))
