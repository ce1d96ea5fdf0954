/** Turns an axis and its data into a range with round ticks. */

import { decimal } from "../../lib/numbers.js";

/** @import { Axis } from "../chart.js" */

/**
 * @typedef {object} Scale
 * @property {number} min
 * @property {number} max
 * @property {{value: number, text: string}[]} ticks
 * @property {(value: number) => number} share of the way from min to max
 */

const SLACK = 1e-9;
const MOST_DIGITS = 6;

/** How many decimals a round number needs. */
export const decimalsOf = (/** @type {number} */ value) => value.toFixed(MOST_DIGITS).replace(/^.*\.|0+$/g, "").length;

export const plain = (/** @type {number} */ value) => decimal(value || 0, decimalsOf(value));

/** The least of 1, 2, 5, 10, 20... that is at least this. */
function roundStep(/** @type {number} */ least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least * (1 - SLACK)) ?? 10);
}

/**
 * @param {Axis} axis
 * @param {number[]} values
 * @param {number} most how many steps there is room for
 * @param {boolean} rounded whether the range grows to end on ticks
 * @returns {Scale}
 */
export function scaleOf(axis, values, most, rounded) {
  const [to, from] = axis.log ? [Math.log10, (/** @type {number} */ power) => 10 ** power] : [Number, Number];
  const known = [...values, ...(axis.zero ? [0] : []), axis.min ?? NaN, axis.max ?? NaN].map(to).filter(Number.isFinite);
  let low = axis.min === undefined ? known.reduce((a, b) => Math.min(a, b), known[0] ?? 0) : to(axis.min);
  let high = axis.max === undefined ? known.reduce((a, b) => Math.max(a, b), low) : to(axis.max);
  if (high <= low) {
    const reach = Math.abs(low) / 10 || 1;
    [low, high] = [low && axis.min === undefined ? low - reach : low, low + reach];
  }
  const step = Math.max(roundStep((high - low) / Math.max(most, 2)), axis.whole || axis.log || axis.names ? 1 : 0);
  if (rounded && axis.min === undefined) low = step * Math.floor(low / step + SLACK);
  if (rounded && axis.max === undefined) high = step * Math.ceil(high / step - SLACK);
  const first = Math.ceil(low / step - SLACK);
  const length = Math.floor(high / step + SLACK) - first + 1;
  const ticks = axis.ticks ?? Array.from({ length }, (_, place) => from(Number(((first + place) * step).toPrecision(12))));
  return {
    min: from(low),
    max: from(high),
    ticks: ticks.map((value) => ({ value, text: axis.names?.[value] ?? (axis.format ?? plain)(value) })),
    share: (value) => (to(value) - low) / (high - low),
  };
}
