/** The plot of an index play: what its two actions are worth at each count. */

import { drawChart } from "../../components/chart.js";
import { CHOICE_NAMES } from "../../lib/actions.js";
import { element } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { decimal, signed } from "../../lib/numbers.js";

/** @import { GeneratedSheet } from "webapp/odds/index_sheets.py" */

/**
 * @param {HTMLElement} place
 * @param {GeneratedSheet} sheet
 * @param {number} at the play's place in the list
 * @param {string} title
 */
export function showCrossing(place, { ranking, values }, at, title) {
  const { action, otherwise, index } = ranking.indices[at];
  const points = values[at].map(([count, ...worths]) => [count, ...worths.map((worth) => 100 * worth)]);
  if (!place.children.length) place.append(element("div", ""), element("p", "", { className: "muted" }));
  drawChart(/** @type {HTMLElement} */ (place.children[0]), {
    title,
    x: {
      label: ranking.count === "true" ? _("True count, rounded down") : _("Running count"),
      format: (count) => signed(count),
      whole: true,
      min: points[0][0],
      max: points[points.length - 1][0],
    },
    y: { label: _("Average chips on a bet of 100"), exact: (worth) => signed(worth, 2) },
    marker: { x: index, label: _("Index %(index)s", { index: signed(index) }) },
    series: [
      { kind: "line", name: CHOICE_NAMES[otherwise], tone: "soft", dashed: true, points: points.map(([count, , worth]) => [count, worth]) },
      { kind: "line", name: CHOICE_NAMES[action], points: points.map(([count, worth]) => [count, worth]) },
    ],
  });
  place.children[1].textContent = points
    .filter(([count]) => count === index - 1 || count === index)
    .map(([count, ...worths]) => {
      const better = CHOICE_NAMES[count === index ? action : otherwise];
      const lead = Math.abs(worths[0] - worths[1]);
      const parts = { count: signed(count), better, lead: decimal(lead, lead < 0.01 ? 3 : 2) };
      return _("At %(count)s, “%(better)s” is ahead by %(lead)s.", parts);
    })
    .join(" ");
}
