"""The chart module, drawn into a page of the lab."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, PROJECTOR, THREE_SCREENS

DRAW = """async (chart) => {
  const { drawChart } = await import(new URL("../../js/components/chart.js", document.styleSheets[0].href));
  const main = document.querySelector("main");
  if (!main.querySelector("figure")) main.replaceChildren(document.createElement("figure"));
  drawChart(main.querySelector("figure"), chart);
}"""
FILE = """async () => {
  const { chartFile } = await import(new URL("../../js/components/chart.js", document.styleSheets[0].href));
  return chartFile(document.querySelector("figure"));
}"""

# All in one go, so that no frame comes between and draws it again.
SHRINK = """(plot) => {
  plot.style.cssText = "width: 200px; height: 100px";
  const { width, height } = plot.querySelector("svg").getBoundingClientRect();
  return [width, height];
}"""


def chart(*series, **axes):
    return {
        "title": "Wins & losses",
        "x": {"label": "Rounds"},
        "y": {"label": "Chips"},
        "series": series,
        **axes,
    }


def line(*points, **more):
    return {"kind": "line", "points": points, **more}


def drawn(visitor, spec):
    visitor.page.evaluate(DRAW, spec)
    return visitor


CROWDED = [
    chart(*(line([0, n], [1_000_000, 5], name=f"A long name for player {n}") for n in range(4))),
    chart(
        {"kind": "bars", "points": [[n, (-1) ** n * 1000.25, 90] for n in range(5)], "figures": True},
        x={"label": "Hand", "names": ["Hard totals", "Soft totals", "Pairs", "Insurance", "Surrender"]},
    ),
    chart(
        {"kind": "bars", "points": [[n, n] for n in range(-30, 31)], "name": "Chips"},
        line([-30, 0.001], [30, 0.002], name="Share of all rounds", right=True),
        right={"label": "Share of all rounds"},
    ),
]


@pytest.mark.parametrize("size", THREE_SCREENS)
def test_no_text_overlaps_another_or_leaves_the_box(visit, size):
    visitor = visit("/lab?experiment=counting", size)
    for spec in CROWDED:
        (box,), texts = drawn(visitor, spec).boxes(".chart-plot"), visitor.boxes(".chart-plot text")
        assert len(texts) > 6
        for text in texts:
            assert box["left"] - 1 <= text["left"] < text["right"] <= box["right"] + 1
            assert box["top"] - 1 <= text["top"] < text["bottom"] <= box["bottom"] + 1
        for a, b in combinations(texts, 2):
            sideways = min(a["right"], b["right"]) - max(a["left"], b["left"])
            assert sideways <= 0 or min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) < 1


def test_a_drawing_stays_in_a_box_that_has_just_shrunk(visit):
    visitor = drawn(visit("/lab?experiment=counting"), CROWDED[0])
    assert visitor.find(".chart-plot").evaluate(SHRINK) == [200, 100]


def test_ticks_are_round_and_a_bar_ends_at_its_value(visit):
    spec = chart(
        {"kind": "bars", "points": [[1, 0.3], [2, -0.37], [3, 0.38]]}, x={"label": "Count", "whole": True}
    )
    visitor = drawn(visit("/lab?experiment=counting"), spec)

    expect(visitor.find(".chart-plot text[text-anchor=end]")).to_have_text(
        ["−0.4", "−0.2", "0", "0.2", "0.4"]
    )
    (bar, *_), grid = visitor.boxes(".bar"), [rule["top"] for rule in visitor.boxes(".grid")]
    assert (bar["bottom"], bar["top"]) == pytest.approx((grid[2], (grid[3] + grid[4]) / 2), abs=1)


def test_no_data_one_point_and_a_level_line_all_draw(visit):
    visitor = visit("/lab?experiment=counting")
    for series in [], [line()], [line([0, 0])], [line([5, -7, 2])], [line([0, 1000], [9, 1000])]:
        svg = drawn(visitor, chart(*series)).find(".chart-plot").inner_html()
        assert ("NaN" in svg, "Infinity" in svg, "Chips" in svg) == (False, False, True)


def test_it_redraws_to_its_box_with_text_at_the_pages_size(visit):
    visitor = drawn(visit("/lab?experiment=counting", PHONE), CROWDED[0])
    expect(visitor.find(".swatch")).to_have_count(4)
    visitor.page.set_viewport_size({"width": PROJECTOR[0], "height": PROJECTOR[1]})
    expect(visitor.find(".swatch")).to_have_count(0)
    assert visitor.boxes(".chart-plot > svg")[0]["width"] > 1800
    assert visitor.smallest_text() >= 28


def test_the_table_holds_the_figures_and_samples_a_long_chart(visit):
    band = {"kind": "band", "name": "Most", "points": [[1, -2, 3]]}
    faint = {"kind": "faint", "points": [[7, 7]]}
    visitor = drawn(visit("/lab?experiment=counting"), chart(band, faint, line([1, 0.5, 0.25], [2, 4])))
    cells = ["Rounds", "Most", "Chips", "1", "−2 to 3", "0.5 ± 0.25", "2", "–", "4"]
    expect(visitor.page.get_by_role("table", name="Wins & losses").locator("th, td")).to_have_text(cells)

    rows = drawn(visitor, chart(line(*([n, n] for n in range(999))))).find("tbody th").all_text_contents()
    assert (len(rows), rows[0], rows[-1]) == (60, "0", "998")


def test_the_file_needs_no_style_sheet(visit):
    visitor = drawn(visit("/lab?experiment=counting"), chart(line([0, 0], [1, 1], name="You", dashed=True)))
    root = ElementTree.fromstring(visitor.page.evaluate(FILE))

    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    assert {"Wins & losses", "Rounds", "Chips", "You"} <= {text.text for text in root.iterfind(".//{*}text")}
    (dashed,) = (path for path in root.iterfind(".//{*}path") if path.get("stroke-dasharray") != "none")
    assert (dashed.get("fill"), dashed.get("stroke")) == ("none", "rgb(236, 208, 143)")
