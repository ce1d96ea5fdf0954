/** The true count through a shoe, beside the exact edge. */

import { _ } from "../../lib/language.js";
import { signed, signedPercent, trueCountText } from "../../lib/numbers.js";
import { drawChart } from "../chart.js";

/** @import { Chart } from "../chart.js" */
/** @import { ShoeView } from "webapp/engine/view.py" */
/** @import { TrendPoint } from "webapp/live/messages.py" */

/** One true count is worth about half a percent, so on this scale the two lines should run together. */
const EDGE_PER_COUNT = 0.005;
const LEAST_REACH = 2;

/**
 * @param {HTMLElement} container
 * @param {TrendPoint[]} trend
 * @param {number | null} fullShoeEdge without it, the count is drawn alone
 * @param {ShoeView} shoe
 */
export function drawTrend(container, trend, fullShoeEdge, shoe) {
  const counts = trend.map(({ dealt, true_count: trueCount }) => [dealt, trueCount]);
  const edges = trend.flatMap(({ dealt, edge }) => (edge === null ? [] : [[dealt, edge]]));
  const swings = [...counts.map(([, count]) => count), ...edges.map(([, edge]) => (edge - (fullShoeEdge ?? edge)) / EDGE_PER_COUNT)];
  const reach = Math.ceil(Math.max(LEAST_REACH, ...swings.map(Math.abs)));
  const depth = Math.max(shoe.size - shoe.cut, 1);
  const [count, edge] = [_("Hi-Lo true count"), _("Your exact edge")];
  /** @type {(middle: number, unit: number) => {min: number, max: number, ticks: number[]}} */
  const about = (middle, unit) => {
    const [min, max] = [middle - reach * unit, middle + reach * unit];
    return { min, max, ticks: [min, middle, max] };
  };
  /** @type {Chart} */
  const chart = {
    title: _("The count through the shoe"),
    x: { label: _("Cards dealt since the shuffle"), min: 0, max: depth, whole: true },
    y: { label: count, format: signed, exact: trueCountText, ...about(0, 1) },
    series: [{ kind: "line", name: count, points: counts, dashed: true, dots: "last" }],
  };
  if (fullShoeEdge !== null) {
    const format = (/** @type {number} */ share) => signedPercent(share, 1);
    chart.title = _("The count and the truth");
    chart.right = { label: edge, format, exact: signedPercent, zero: true, ...about(fullShoeEdge, EDGE_PER_COUNT) };
    chart.series.push({ kind: "line", name: edge, points: edges, tone: "soft", dots: "last", right: true });
  }
  drawChart(container, chart);
}
