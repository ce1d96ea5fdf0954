"""What a search for a ramp has found, as the lab, the command and the API all give it."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from itertools import pairwise
from math import floor, log, sqrt

from webapp.engine.cards import ACE, card_value
from webapp.engine.count import SYSTEMS, SystemName
from webapp.lab.estimates import PER_ROUNDS, Estimate, about, across, in_units, ruin_risk, win_rate
from webapp.lab.experiment import Cell, Figure
from webapp.lab.figures import NO_ADVANTAGE, UNCLEAR, as_risk, ranged, roughly, with_advantage
from webapp.odds.ramps import read_ramp
from webapp.sim.answer import answer_of
from webapp.sim.model import Setup
from webapp.sim.search import FEWEST_TELLING_ROUNDS, RampReport, Search
from webapp.text import Text
from webapp.text.numbers import number, percent, signed

SAFE_RISK = 0.05
_VERDICTS = {
    "wins": Text("This ramp wins."),
    "none_wins": Text("No ramp within this spread wins at this game."),
    "unclear": Text("This run cannot tell whether any ramp wins."),
}


@dataclass(frozen=True, slots=True)
class RampBands:
    """The last four are None unless the ramp wins."""

    win_per_100: Estimate
    sd_per_100: Estimate
    win_per_hour: Estimate
    sd_per_hour: Estimate
    risk_of_ruin: Estimate | None = None
    safe_bankroll: Estimate | None = None
    n0: Estimate | None = None
    score: Estimate | None = None


def bands_of(report: RampReport) -> RampBands:
    def over(rounds: int) -> tuple[Estimate, Estimate]:
        win = about(rounds * report.ev_per_round, rounds * report.standard_error)
        return win, about(sqrt(rounds) * report.sd_per_round, sqrt(rounds) * report.sd_error)

    sums = (*over(PER_ROUNDS), *over(report.rounds_per_hour))
    if report.verdict != "wins":
        return RampBands(*sums)
    assert report.n0
    assert report.score
    needed = -log(SAFE_RISK) * report.sd_per_round**2 / 2
    return RampBands(
        *sums,
        risk_of_ruin=ruin_risk(report, report.bankroll),
        safe_bankroll=across(win_rate(report), lambda rate: needed * PER_ROUNDS / rate),
        n0=with_advantage(report, report.n0, -2),
        score=with_advantage(report, report.score, 2),
    )


def ramp_answer(setup: Setup, report: RampReport) -> dict[str, object]:
    bands = bands_of(report)
    named = {part.name: getattr(bands, part.name) for part in fields(bands)}
    return answer_of(setup, report) | {
        "bands": {name: band and band._asdict() for name, band in named.items()}
    }


def verdict_of(report: RampReport) -> Text:
    return _VERDICTS[report.verdict]


def is_worth_showing(report: RampReport) -> bool:
    """Whether the ramp itself is."""
    return report.verdict != "none_wins" and report.rounds >= FEWEST_TELLING_ROUNDS


def evidence_of(setup: Setup, report: RampReport) -> list[Text]:
    return [*_measured(report), _play(setup)]


def _play(setup: Setup) -> Text:
    if not setup.list_name:
        return Text("Play is by basic strategy, without insurance.")
    return Text("Index plays: %(list)s.", list=setup.list_name)


def _measured(report: RampReport) -> list[Text]:
    win = in_units(win_rate(report))
    if report.rounds < FEWEST_TELLING_ROUNDS:
        return [Text("So few rounds say more about luck than about the game.")]
    if report.verdict == "none_wins":
        least = Text("The figures are for the ramp that loses least. It makes %(win)s units per 100 rounds.")
        return [least.filled(win=win)]
    found = [
        Text("It makes %(win)s units per 100 rounds.", win=win)
        if report.verdict == "wins"
        else Text("The best that it found makes %(win)s units per 100 rounds.", win=win),
        Text("The ramp was chosen on one set of cards and measured on another."),
    ]
    if report.verdict == "wins" and (risk := ruin_risk(report, report.bankroll)).low > SAFE_RISK:
        warning = Text("With a bankroll of %(bankroll)s, the risk of ruin is at least %(risk)s.")
        found.append(
            warning.filled(
                bankroll=number(report.bankroll), risk=percent(floor(100 * min(risk.low, 0.99)) / 100)
            )
        )
    return found


def steps_of(report: RampReport) -> list[tuple[Text | str, Text | str]]:
    """The ramp to learn: some counts, and their bet."""
    starts, bets = zip(*read_ramp(report.ramp).steps, strict=True)
    if len(starts) == 1:
        return [(Text("Any", context="count"), number(bets[0]))]
    counts: list[Text | str] = [Text("%(count)s or less", count=signed(starts[0]))]
    for low, following in pairwise(starts[1:]):
        span = Text("%(low)s to %(high)s", low=signed(low), high=signed(following - 1))
        counts.append(signed(low) if following == low + 1 else span)
    counts.append(Text("%(count)s or more", count=signed(starts[-1])))
    return [(span, number(bet) if bet else Text("Sit out")) for span, bet in zip(counts, bets, strict=True)]


def count_name(system: SystemName) -> Text:
    return Text("True count, rounded down") if SYSTEMS[system].balanced else Text("Running count")


def notes_on(search: Search, report: RampReport) -> list[Text]:
    """To go beside the ramp."""
    is_narrower = report.verdict == "wins" and read_ramp(report.ramp).steps[-1][1] < search.spread
    narrower = Text("It does not need the whole spread: larger bets would add as much risk as gain.")
    return _note_on_start(search.setup) + [narrower] * is_narrower + note_on_aces(search.setup.system)


def _note_on_start(setup: Setup) -> list[Text]:
    """Books start an unbalanced count in different places, and every step moves with it."""
    system = SYSTEMS[setup.system]
    start = signed(system.start(setup.rules.decks))
    note = Text("Use the running count, which starts each shoe at %(start)s.", start=start)
    return [] if system.balanced else [note]


def note_on_aces(name: SystemName) -> list[Text]:
    system = SYSTEMS[name]
    if any(tag for card, tag in system.tags.items() if card_value(card) == ACE):
        return []
    note = Text(
        "%(system)s gives aces no tag, and is meant to be bet with a side count of aces. "
        "This ramp and its figures use none."
    )
    return [note.filled(system=system.title)]


def ramp_figures(report: RampReport) -> list[Figure]:
    bands = bands_of(report)
    hour = Text(
        "In units, at %(rounds)s rounds an hour, those sat out included.", rounds=report.rounds_per_hour
    )

    def win(band: Estimate) -> list[Cell]:
        return [Cell(in_units(band), *band)]

    def swing(band: Estimate) -> list[Cell]:
        return [Cell(in_units(band, number), *band)]

    def if_won(band: Estimate | None, write: Callable[[float], str] = roughly) -> list[Cell]:
        return [ranged(band, write) if band else NO_ADVANTAGE if report.verdict == "none_wins" else UNCLEAR]

    risk = Estimate(1, 1, 1) if report.verdict == "none_wins" else bands.risk_of_ruin
    return [
        Figure(
            Text("Win per 100 rounds"),
            Text("In units. One unit is the smallest bet."),
            win(bands.win_per_100),
        ),
        Figure(
            Text("Standard deviation per 100 rounds"),
            Text("The usual swing around that win."),
            swing(bands.sd_per_100),
        ),
        Figure(Text("Win per hour"), hour, win(bands.win_per_hour)),
        Figure(
            Text("Standard deviation per hour"),
            Text("The usual swing around that win."),
            swing(bands.sd_per_hour),
        ),
        Figure(
            Text("Risk of ruin"),
            Text("The chance of ever losing the whole bankroll."),
            if_won(risk, lambda risk: as_risk(risk, digits=int(risk < 1))),
        ),
        Figure(
            Text("Bankroll for a risk of %(risk)s", risk=percent(SAFE_RISK)),
            Text("In units."),
            if_won(bands.safe_bankroll),
        ),
        Figure(
            Text("N0"),
            Text("Rounds until the expected win equals one standard deviation. Lower is better."),
            if_won(bands.n0),
        ),
        Figure(
            Text("SCORE of this ramp"),
            Text("A million over N0. Schlesinger’s SCORE, at the exact best bets, can be a little higher."),
            if_won(bands.score),
        ),
    ]
