/** The exact edge, its course through the shoe beside the true count, and luck against skill. */

import { drawChart } from "../chart.js";
import { find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { CHIP, signed, signedPercent } from "../numbers.js";

/** @import { Outlook, Shoe, Summary, TrendPoint } from "./types.js" */

/** One true count is worth about half a percent, so on this scale the two lines should run together. */
const EDGE_PER_COUNT = 0.005;
const LEAST_REACH = 2;

/** @type {(edge: number | null) => string} */
const edgeText = (edge) => (edge === null ? "–" : signedPercent(edge));

/** Floored like the count panel. The nudge keeps an exact tenth from falling to the one below. */
const flooredText = (/** @type {number} */ trueCount) => signed(Math.floor(10 * trueCount + 1e-9) / 10, 1);

/**
 * @param {Outlook | null} outlook
 * @param {Shoe} shoe
 * @param {boolean} hidden the count is, and so is all that would give it away
 */
export function showOutlook(outlook, shoe, hidden) {
  setText(find("[data-testid=edge]"), hidden ? "?" : edgeText(outlook?.edge ?? null));
  find(".trend").hidden = hidden || !outlook?.trend;
  find(".summary").hidden = !outlook;
  if (outlook?.trend) showTrend(outlook.trend, outlook.full_shoe_edge, shoe);
  if (outlook) showSummary(outlook.summary);
}

/**
 * @param {TrendPoint[]} trend
 * @param {number} fullShoeEdge
 * @param {Shoe} shoe
 */
function showTrend(trend, fullShoeEdge, shoe) {
  const counts = trend.map(({ dealt, true_count: trueCount }) => [dealt, trueCount]);
  const edges = trend.flatMap(({ dealt, edge }) => (edge === null ? [] : [[dealt, edge]]));
  const swings = [...counts.map(([, count]) => count), ...edges.map(([, edge]) => (edge - fullShoeEdge) / EDGE_PER_COUNT)];
  const reach = Math.ceil(Math.max(LEAST_REACH, ...swings.map(Math.abs)));
  const depth = Math.max(shoe.size - shoe.cut, 1);
  const [count, edge] = [_("Hi-Lo true count"), _("Your exact edge")];
  /** @type {(middle: number, unit: number) => {min: number, max: number, ticks: number[]}} */
  const about = (middle, unit) => {
    const [min, max] = [middle - reach * unit, middle + reach * unit];
    return { min, max, ticks: [min, middle, max] };
  };
  drawChart(find(".trend figure"), {
    title: _("The count and the truth"),
    x: { label: _("Cards dealt since the shuffle"), min: 0, max: depth, whole: true },
    y: { label: count, format: signed, exact: flooredText, ...about(0, 1) },
    right: {
      label: edge,
      format: (share) => signedPercent(share, 1),
      exact: signedPercent,
      zero: true,
      ...about(fullShoeEdge, EDGE_PER_COUNT),
    },
    series: [
      { kind: "line", name: count, points: counts, dashed: true, dots: "last" },
      { kind: "line", name: edge, points: edges, tone: "soft", dots: "last", right: true },
    ],
  });
}

/** @param {Summary} summary */
function showSummary(summary) {
  const [worth, mistakes, fine] = [summary.worth, -summary.mistakes_cost, -summary.fine_points].map(Math.round);
  // Luck takes up the rounding, so that the column adds up as printed.
  /** @type {Record<string, number>} */
  const amounts = { worth, mistakes, fine, luck: summary.result - worth - mistakes - fine, result: summary.result };
  for (const cell of findAll(".summary [data-amount]")) {
    setText(cell, signed(amounts[cell.dataset.amount ?? ""] / CHIP, 2));
  }
  setText(find(".tally"), _("Rounds: %(rounds)s. Decisions: %(decisions)s. Mistakes: %(mistakes)s.", { ...summary }));
}
