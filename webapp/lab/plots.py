"""Charts as data, as `static/js/components/chart.js` draws them, and those that experiments share."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Literal

from msgspec import Struct

from webapp.lab.estimates import Estimate, win_rate
from webapp.sim.fan import Fan
from webapp.sim.model import FEWEST_ROUNDS
from webapp.sim.report import RunReport
from webapp.text import Text

Tone = Literal["brass", "soft", "loss", "muted"]
Unit = Literal["amount", "count", "units", "share", "edge"]
Point = tuple[float, ...]

_SHOWN_PATHS = 30
_ZOOM = 100
"""The scale stands still once one part in this many of a run is over, so that the band is seen to narrow."""


class Axis(Struct, omit_defaults=True):
    label: Text
    unit: Unit | None = None
    """How the page writes it: 1.5K, +2, +0.40, 25% or +0.40%."""
    min: float | None = None
    max: float | None = None
    log: bool = False
    zero: bool = False
    names: list[Text] | None = None


class PlotSeries(Struct, omit_defaults=True):
    kind: Literal["line", "band", "bars", "faint"]
    points: list[Point]
    name: Text | None = None
    tone: Tone = "brass"
    dashed: bool = False
    dots: Literal["last"] | None = None
    figures: bool = False
    signed: bool = False


class Plot(Struct):
    title: Text
    x: Axis
    y: Axis
    series: list[PlotSeries]


WIN_RATE = Text("Units won per 100 rounds")


def points_of(estimates: Iterable[tuple[float, Estimate]]) -> list[Point]:
    return [(x, estimate.value, estimate.margin) for x, estimate in estimates]


def narrowing(trails: Mapping[Text, Sequence[RunReport]], rounds: int) -> Plot:
    """Each player's win rate so far, against the rounds played."""
    latest = [win_rate(reports[-1]) for reports in trails.values()]
    played = min(reports[-1].rounds for reports in trails.values())
    narrowed = sqrt(played / max(rounds / _ZOOM, FEWEST_ROUNDS))
    room = max(rate.margin for rate in latest) * max(1.5, narrowed) or 1
    values = [0, *(rate.value for rate in latest)]
    tones: Sequence[Tone] = ("soft", "brass", "loss")
    lines = [
        PlotSeries(
            "line",
            points_of((report.rounds, win_rate(report)) for report in reports),
            name,
            tones[place],
            dashed=place == 0,
            dots="last",
        )
        for place, (name, reports) in enumerate(trails.items())
    ]
    return Plot(
        Text("Luck fades, and the edge remains"),
        Axis(Text("Rounds played"), "amount", FEWEST_ROUNDS, max(rounds, 10 * FEWEST_ROUNDS), log=True),
        Axis(WIN_RATE, "units", min(values) - room, max(values) + room, zero=True),
        lines,
    )


def bankroll_fan(title: Text, fan: Fan) -> Plot:
    def along(*columns: Sequence[float]) -> list[Point]:
        return list(zip(fan.rounds, *columns, strict=True))

    ranks = fan.percentiles
    return Plot(
        title,
        Axis(Text("Rounds played"), "amount"),
        Axis(Text("Bankroll, in units"), "amount", min=0),
        [
            PlotSeries("band", along(ranks[5], ranks[95]), Text("9 players in 10"), "soft"),
            *(PlotSeries("faint", along(path), tone="muted") for path in fan.paths[:_SHOWN_PATHS]),
            PlotSeries("line", along(ranks[50]), Text("The middle player")),
        ],
    )
