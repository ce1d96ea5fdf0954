/** A chart's figures as a table, for those who cannot see it. */

import { element } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { plain } from "./scale.js";

/** @import { Axis, Chart, Series } from "../chart.js" */

/** Nobody wants to hear a thousand rows: a longer chart is sampled evenly, from its first point to its last. */
const MOST_ROWS = 60;

/** @type {(axis: Axis, value: number) => string} */
export const exactly = (axis, value) => axis.names?.[value] ?? (axis.exact ?? axis.format ?? plain)(value);

/** @param {Chart} chart */
export function dataTable(chart) {
  const columns = chart.series
    .filter(({ kind }) => kind !== "faint")
    .map((series) => ({ series, axis: (series.right && chart.right) || chart.y, at: new Map(series.points.map((point) => [point[0], point])) }));
  const places = [...new Set(columns.flatMap(({ at }) => [...at.keys()]))].sort((a, b) => a - b);
  const length = Math.min(places.length, MOST_ROWS);
  const sampled = Array.from({ length }, (_row, n) => places[Math.round((n * (places.length - 1)) / (length - 1 || 1))]);

  const table = document.createElement("table");
  table.createCaption().textContent = chart.title;
  const names = [chart.x.label, ...columns.map(({ series, axis }) => series.name ?? axis.label)];
  table.createTHead().insertRow().append(...names.map((name) => heading(name, "col")));
  const body = table.createTBody();
  for (const x of sampled) {
    const cells = columns.map(({ series, axis, at }) => element("td", cellText(series, axis, at.get(x))));
    body.insertRow().append(heading(exactly(chart.x, x), "row"), ...cells);
  }
  return table;
}

/** @type {(text: string, scope: string) => HTMLElement} */
const heading = (text, scope) => element("th", text, { scope });

/**
 * @param {Series} series
 * @param {Axis} axis
 * @param {number[] | undefined} point
 */
function cellText({ kind }, axis, point) {
  if (!point) return "–";
  const [, value, more] = point;
  if (kind === "band") return _("%(low)s to %(high)s", { low: exactly(axis, value), high: exactly(axis, more) });
  return more ? `${exactly(axis, value)} ± ${exactly(axis, more).replace("+", "")}` : exactly(axis, value);
}
