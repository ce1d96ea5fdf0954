/** The exact edge, its course through the shoe beside the true count, and luck against skill. */

import { element, find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { drawLines } from "../line-chart.js";
import { CHIP, decimal, signed, signedPercent } from "../numbers.js";
import { DECK, trueCountText } from "../felt/count.js";

/** @import { Outlook, Shoe, Summary, TrendPoint } from "./types.js" */

/** One true count is worth about half a percent, so on this scale the two lines should run together. */
const EDGE_PER_COUNT = 0.005;
const LEAST_REACH = 2;

/** @type {(edge: number | null) => string} */
const edgeText = (edge) => (edge === null ? "–" : signedPercent(edge));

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
  const asCount = (/** @type {number} */ edge) => (edge - fullShoeEdge) / EDGE_PER_COUNT;
  const counts = trend.map((point) => [point.dealt, point.true_count]);
  const edges = trend.flatMap(({ dealt, edge }) => (edge === null ? [] : [[dealt, asCount(edge)]]));
  const reach = Math.ceil(Math.max(LEAST_REACH, ...[...counts, ...edges].map(([, y]) => Math.abs(y))));
  const depth = Math.max(shoe.size - shoe.cut, 1);
  /** @type {(points: number[][]) => [number, number][]} */
  const scaled = (points) => points.map(([x, y]) => [x / depth, y / reach]);
  const even = asCount(0) / reach;
  drawLines(find(".trend svg"), [
    { name: "even", points: Math.abs(even) <= 1 ? [[0, even], [1, even]] : [] },
    { name: "count-line", points: scaled(counts), dotted: true },
    { name: "edge-line", points: scaled(edges), dotted: true },
  ]);
  const ticks = [reach, 0, -reach];
  find(".count-axis").replaceChildren(...ticks.map((tick) => element("span", signed(tick))));
  find(".edge-axis").replaceChildren(
    ...ticks.map((tick) => element("span", signedPercent(fullShoeEdge + tick * EDGE_PER_COUNT, 1))),
  );
  find(".trend tbody").replaceChildren(...trend.map((point) => trendRow(point, shoe)));
}

/**
 * @param {TrendPoint} point
 * @param {Shoe} shoe
 */
function trendRow({ dealt, true_count: trueCount, edge }, shoe) {
  const unseen = shoe.size - dealt;
  const cells = [decimal(dealt, 0), trueCountText(Math.round((trueCount * unseen) / DECK), unseen), edgeText(edge)];
  const row = element("tr", "");
  row.append(...cells.map((text) => element("td", text)));
  return row;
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
