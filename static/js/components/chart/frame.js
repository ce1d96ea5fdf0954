/** Shares out a chart's box, and draws everything around the data: axes, grid, key and direct labels. */

import { draw } from "../../lib/svg.js";
import { scaleOf } from "./scale.js";
import { spread, widest, wrap, write } from "./text.js";

/** @import { Axis, Chart, Series } from "../chart.js" */
/** @import { Scale } from "./scale.js" */
/** @import { Type } from "./text.js" */

/**
 * @typedef {object} Frame
 * @property {{left: number, top: number, right: number, bottom: number}} area where the data go
 * @property {(value: number) => number} x
 * @property {(value: number, series: {right?: boolean}) => number} y
 * @property {number} slot the width that the bars at one x share
 * @property {SVGElement[]} parts
 */

/** In a box of fewer ems than this, labels beside the lines would crowd out the lines, so they go above as a key. */
const WIDE_ENOUGH = 28;
const LABEL_SHARE = 0.2;
const MOST_STEPS = 7;

/** @type {(series: Series) => string} */
export const styleOf = ({ tone = "brass", dashed }) => `tone-${tone}${dashed ? " dashed" : ""}`;

/** @type {(series: Series) => number[]} */
const heights = ({ kind, points }) =>
  points.flatMap(([, y, more = 0]) => (kind === "band" ? [y, more] : [y - more, y + more]));

/**
 * @param {Chart} chart
 * @param {number} width
 * @param {number} height
 * @param {Type} type
 * @returns {Frame}
 */
export function drawFrame(chart, width, height, type) {
  const { em, line } = type;
  const gap = 0.4 * em;
  const named = chart.series.filter(({ name, kind, points }) => name && kind !== "faint" && points.length);
  const roomy = !chart.right && width >= WIDE_ENOUGH * em;
  const direct = named.filter(({ kind }) => roomy && kind === "line");
  const keyed = named.filter((series) => !direct.includes(series) && named.length > 1 && !axisNames(chart, series));
  const head = drawHead(chart, keyed, width, type);
  const top = head.height + 0.8 * em;

  const [left, right] = [chart.y, chart.right].map((axis) => axis && upright(chart, axis, height - top - 2.5 * line, type));
  const labels = direct.map((series) => ({ series, lines: wrap(series.name ?? "", LABEL_SHARE * width, type) }));
  const beside = right ? right.ticks.map(({ text }) => text) : labels.flatMap(({ lines }) => lines);
  const leftScale = /** @type {Scale} */ (left);
  const area = {
    left: widest(leftScale.ticks.map(({ text }) => text), type) + gap + 1,
    right: width - widest(beside, type) - (labels.length ? 2 : 1) * gap - 1,
    top,
    bottom: height,
  };
  const foot = drawFoot(chart, area, width, type);
  area.bottom = Math.max(top + 1, height - foot.height);
  /** @type {Frame["y"]} */
  const y = (value, series) => area.bottom - ((series.right && right) || leftScale).share(value) * (area.bottom - top);
  /** @type {(at: number, style: string) => SVGElement} */
  const rule = (at, style) => draw("path", { class: style, d: `M${area.left} ${at}H${area.right}` });

  const parts = [...head.parts, draw("g", { transform: `translate(0 ${area.bottom})` }, ...foot.parts)];
  for (const [axis, scale] of /** @type {const} */ ([[chart.y, left], [chart.right, right]])) {
    if (!axis || !scale) continue;
    const side = { right: scale === right };
    const style = toneOfAxis(chart, axis);
    for (const { value, text } of scale.ticks) {
      const [x, anchor] = side.right ? [area.right + gap, /** @type {const} */ ("start")] : [area.left - gap, /** @type {const} */ ("end")];
      if (!side.right) parts.push(rule(y(value, side), "grid"));
      parts.push(...write([text], { x, y: y(value, side) - line / 2, anchor, style }, type));
    }
    if (hasZero(chart, axis) && scale.min <= 0 && scale.max >= 0) parts.push(rule(y(0, side), "zero"));
  }
  const wished = labels.map(({ series, lines }) => {
    const end = y(series.points[series.points.length - 1][1], series);
    return { series, lines, height: (lines.length + 0.2) * line, top: end - (lines.length * line) / 2 };
  });
  for (const { series, lines, top: at } of spread(wished, head.height, area.bottom + line / 2)) {
    parts.push(...write(lines, { x: area.right + 2 * gap, y: at, style: `label ${styleOf(series)}` }, type));
  }
  return { area, x: foot.x, y, slot: foot.slot, parts };
}

/** @type {(chart: Chart, axis: Axis) => Series[]} */
const seriesOn = (chart, axis) => chart.series.filter(({ right }) => axis === (right ? chart.right : chart.y));

/** @type {(chart: Chart, axis: Axis) => boolean} */
const hasZero = (chart, axis) => Boolean(axis.zero) || seriesOn(chart, axis).some(({ kind }) => kind === "bars");

/** With two scales, a series that has its axis's name is labelled by that axis, which takes its colour. */
function axisNames(/** @type {Chart} */ chart, /** @type {Series} */ series) {
  return Boolean(chart.right) && series.name === (series.right ? chart.right : chart.y)?.label;
}

/** @type {(chart: Chart, axis: Axis) => Series | undefined} */
const namesake = (chart, axis) => seriesOn(chart, axis).find((series) => axisNames(chart, series));

function toneOfAxis(/** @type {Chart} */ chart, /** @type {Axis} */ axis) {
  const series = namesake(chart, axis);
  return series ? styleOf(series) : "";
}

/**
 * @param {Chart} chart
 * @param {Axis} axis
 * @param {number} room its height, near enough
 * @param {Type} type
 */
function upright(chart, axis, room, type) {
  const series = seriesOn(chart, axis);
  const values = series.flatMap(heights);
  const figured = values.length > 0 && series.some(({ figures }) => figures);
  if (figured) {
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const headroom = ((high - low) * 1.3 * type.line) / Math.max(room - 2.6 * type.line, type.line);
    values.push(low && low - headroom, high && high + headroom);
  }
  return scaleOf({ ...axis, zero: hasZero(chart, axis) }, values, Math.min(room / (1.9 * type.line), MOST_STEPS), !figured);
}

/**
 * The names of the upright axes, and under them the key.
 * @param {Chart} chart
 * @param {Series[]} keyed
 * @param {number} width
 * @param {Type} type
 */
function drawHead(chart, keyed, width, type) {
  const swatch = 1.6 * type.em;
  /** @type {SVGElement[]} */
  const parts = [];
  /** @type {(text: string, series: Series | undefined, room: number) => {lines: string[], width: number}} */
  const measure = (text, series, room) => {
    const lines = wrap(text, room - (series ? swatch : 0), type);
    return { lines, width: widest(lines, type) + (series ? swatch : 0) + 1 };
  };
  /** @type {(lines: string[], series: Series | undefined, x: number, y: number) => void} */
  const put = (lines, series, x, y) => {
    const style = series ? styleOf(series) : "";
    const d = `M${x} ${y + type.line / 2}h${0.75 * swatch}`;
    if (series) parts.push(draw("path", { class: `swatch ${series.kind} ${style}`, d }));
    parts.push(...write(lines, { x: x + (series ? swatch : 0), y, style }, type));
  };
  let y = 0;
  for (const axis of chart.right ? [chart.y, chart.right] : [chart.y]) {
    const series = namesake(chart, axis);
    const name = measure(axis.label, series, chart.right ? width / 2 - 2 : width);
    put(name.lines, series, axis === chart.y ? 0 : width - name.width, 0);
    y = Math.max(y, name.lines.length * type.line);
  }
  let [x, rowTop] = [Infinity, y];
  for (const series of keyed) {
    const name = measure(series.name ?? "", series, width);
    if (x + name.width > width) [x, rowTop] = [0, y];
    put(name.lines, series, x, rowTop);
    x += name.width + type.em;
    y = Math.max(y, rowTop + name.lines.length * type.line);
  }
  return { parts, height: y };
}

/**
 * The x axis, drawn from a height of 0 downwards.
 * @param {Chart} chart
 * @param {Frame["area"]} area
 * @param {number} width
 * @param {Type} type
 */
function drawFoot({ x: axis, series }, area, width, type) {
  const span = area.right - area.left;
  const values = series.flatMap(({ points }) => points.map(([x]) => x));
  const barred = axis.names ? [...axis.names.keys()] : series.flatMap(({ kind, points }) => (kind === "bars" ? points.map(([x]) => x) : []));
  const places = [...new Set(barred)].sort((a, b) => a - b);
  const step = places.length > 1 ? Math.min(...places.slice(1).map((place, before) => place - places[before])) : 1;
  if (places.length) values.push(places[0] - step / 2, places[places.length - 1] + step / 2);

  /** @type {(scale: Scale) => {x: number, lines: string[], at: number, half: number}[]} */
  const laidOut = ({ ticks, share }) =>
    ticks.map(({ value, text }) => {
      const lines = axis.names ? wrap(text, span / ticks.length - 0.5 * type.em, type) : [text];
      const [x, half] = [area.left + share(value) * span, widest(lines, type) / 2];
      return { x, lines, half, at: Math.min(Math.max(x, half + 1), width - half - 1) };
    });
  const space = (axis.names ? 0.3 : 0.8) * type.em;
  /** @type {(ticks: ReturnType<typeof laidOut>) => boolean} */
  const collide = (ticks) => ticks.slice(1).some(({ at, half }, n) => at - half < ticks[n].at + ticks[n].half + space);
  let most = places.length ? Math.max(places.length, 2) : 10;
  let scale = scaleOf(axis, values, most, false);
  while (most > 2 && collide(laidOut(scale))) scale = scaleOf(axis, values, (most = Math.floor(0.8 * most)), false);
  let ticks = laidOut(scale);
  while (collide(ticks)) ticks = ticks.filter((_, place) => place % 2 === 0);

  const below = 0.6 * type.em;
  const nameTop = below + Math.max(0, ...ticks.map(({ lines }) => lines.length)) * type.line;
  const middle = (area.left + area.right) / 2;
  const name = axis.names ? [] : wrap(axis.label, 2 * Math.min(middle, width - middle), type);
  const parts = [
    ...ticks.flatMap(({ x, at, lines }) => [
      draw("path", { class: "tick", d: `M${x} 0v${0.3 * type.em}` }),
      ...write(lines, { x: at, y: below, anchor: "middle" }, type),
    ]),
    ...write(name, { x: middle, y: nameTop, anchor: "middle" }, type),
  ];
  const x = (/** @type {number} */ value) => area.left + scale.share(value) * span;
  return { parts, height: nameTop + name.length * type.line + 1, x, slot: (step * span) / (scale.max - scale.min) };
}
