/** Draws the data into a frame. */

import { draw } from "../../lib/svg.js";
import { styleOf } from "./frame.js";
import { exactly } from "./table.js";
import { widest, write } from "./text.js";

/** @import { Chart, Series } from "../chart.js" */
/** @import { Frame } from "./frame.js" */
/** @import { Type } from "./text.js" */

const BAR_SHARE = 0.76;
const WIDEST_BAR = 6;

/** @type {(places: number[][]) => string} */
const through = (places) => `M${places.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;

/**
 * @param {Chart} chart
 * @param {Frame} frame
 * @param {Type} type
 */
export function drawMarks(chart, frame, type) {
  const filled = chart.series.filter(({ points }) => points.length);
  /** @type {(partsOf: (series: Series) => SVGElement[]) => SVGElement[]} */
  const layer = (partsOf) => filled.map((series) => draw("g", { class: styleOf(series) }, ...partsOf(series)));
  const marks = [
    ...layer((series) => band(series, frame)),
    ...layer((series) => (series.kind === "bars" ? bars(chart, series, frame, type) : line(series, frame, type))),
  ].filter((group) => group.childElementCount);
  // An inner <svg> cuts off what lies beyond the axes, leaving room for a dot on the edge.
  const { left, top, right, bottom } = frame.area;
  const rim = 0.3 * type.em;
  const [x, y, width, height] = [left - rim, top - rim, Math.max(right - left, 0) + 2 * rim, bottom - top + 2 * rim];
  return [draw("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, ...marks), ...marker(chart, frame, type)];
}

/**
 * Its label is on the side that has more room.
 * @param {Chart} chart
 * @param {Frame} frame
 * @param {Type} type
 */
function marker({ marker: marked }, { area, x }, type) {
  if (!marked) return [];
  const at = x(marked.x);
  const [shift, anchor] = at > (area.left + area.right) / 2 ? [-0.4, /** @type {const} */ ("end")] : [0.4, /** @type {const} */ ("start")];
  return [
    draw("path", { class: "margin marker", d: `M${at} ${area.top}V${area.bottom}` }),
    ...write([marked.label], { x: at + shift * type.em, y: area.top, anchor, style: "value" }, type),
  ];
}

/**
 * A band, or a line's margin of error. All of them lie behind the lines, which they would otherwise dim.
 * @param {Series} series
 * @param {Frame} frame
 */
function band(series, frame) {
  const { kind, points } = series;
  if (kind === "bars" || points.every((point) => point.length < 3)) return [];
  const spans = kind === "band" ? points : points.map(([x, y, margin = 0]) => [x, y - margin, y + margin]);
  const edge = (/** @type {number} */ side) => spans.map((span) => [frame.x(span[0]), frame.y(span[side], series)]);
  // One point has no width to fill, so it gets an error mark.
  const style = points.length > 1 ? "band" : "margin";
  return [draw("path", { class: style, d: `${through([...edge(1), ...edge(2).reverse()])}Z` })];
}

/**
 * @param {Series} series
 * @param {Frame} frame
 * @param {Type} type
 */
function line(series, frame, type) {
  const { kind, points, dots } = series;
  if (kind === "band") return [];
  const places = points.map(([x, y]) => [frame.x(x), frame.y(y, series)]);
  const dotted = dots || places.length === 1 ? places.slice(-1) : [];
  return [
    draw("path", { class: kind, d: through(places) }),
    ...dotted.map(([cx, cy]) => draw("circle", { class: "dot", cx, cy, r: 0.25 * type.em })),
  ];
}

/**
 * Several series of bars stand side by side.
 * @param {Chart} chart
 * @param {Series} series
 * @param {Frame} frame
 * @param {Type} type
 */
function bars(chart, series, frame, type) {
  const group = chart.series.filter(({ kind }) => kind === "bars");
  const width = Math.min((BAR_SHARE * frame.slot) / group.length, WIDEST_BAR * type.em);
  const shift = (group.indexOf(series) - (group.length - 1) / 2) * width;
  const figures = series.points.map(([, value]) => exactly((series.right && chart.right) || chart.y, value));
  const figured = series.figures && widest(figures, type) < (group.length > 1 ? width : frame.slot - 2);
  const y = (/** @type {number} */ value) => frame.y(value, series);
  return series.points.flatMap(([place, value, margin = 0], index) => {
    const x = frame.x(place) + shift;
    const tone = !series.signed ? "" : value < 0 ? "tone-loss" : "tone-gain";
    const box = { x: x - width / 2, y: Math.min(y(0), y(value)), width, height: Math.abs(y(value) - y(0)) };
    const [low, high, cap] = [y(value - margin), y(value + margin), Math.min(width / 4, 0.35 * type.em)];
    const whisker = `M${x} ${low}V${high}m${-cap} 0h${2 * cap}M${x - cap} ${low}h${2 * cap}`;
    const top = value < 0 ? low + 0.15 * type.em : high - type.line - 0.1 * type.em;
    return [
      draw("rect", { class: `bar ${tone}`, ...box }),
      ...(margin ? [draw("path", { class: "margin", d: whisker })] : []),
      ...(figured ? write([figures[index]], { x, y: top, anchor: "middle", style: "value" }, type) : []),
    ];
  });
}
