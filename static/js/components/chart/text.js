/** Measures, wraps and places a chart's text, none of which SVG does by itself. */

import { draw } from "../../lib/svg.js";

/**
 * @typedef {object} Type
 * @property {number} em in pixels
 * @property {number} line the height of one
 * @property {(text: string) => number} width
 */

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * @param {Element} styled
 * @returns {Type}
 */
export function typeOf(styled) {
  const { fontSize, fontFamily } = getComputedStyle(styled);
  const em = parseFloat(fontSize);
  /** @param {string} text */
  function width(text) {
    ruler.font = `${fontSize} ${fontFamily}`;
    // The page's digits are tabular, each as wide as a zero.
    return ruler.measureText(text.replace(/\d/g, "0")).width;
  }
  return { em, line: 1.2 * em, width };
}

/** @type {(texts: string[], type: Type) => number} */
export const widest = (texts, type) => Math.max(0, ...texts.map(type.width));

/**
 * @param {string} text
 * @param {number} room
 * @param {Type} type
 * @returns {string[]} lines; a word that is too long has one to itself
 */
export function wrap(text, room, type) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    if (lines.length && type.width(`${lines.at(-1)} ${word}`) <= room) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}

/**
 * @param {string[]} lines
 * @param {{x: number, y: number, anchor?: "start" | "middle" | "end", style?: string}} place y is the top
 * @param {Type} type
 */
export function write(lines, { x, y, anchor = "start", style = "" }, type) {
  return lines.map((line, row) =>
    draw("text", { x, y: y + row * type.line + 0.95 * type.em, "text-anchor": anchor, class: style }, new Text(line)),
  );
}

/**
 * Moves labels up and down until none overlaps another, keeping their order.
 * @template {{top: number, height: number}} Label
 * @param {Label[]} labels
 * @param {number} ceiling
 * @param {number} floor
 */
export function spread(labels, ceiling, floor) {
  const ordered = [...labels].sort((a, b) => a.top + a.height / 2 - (b.top + b.height / 2));
  for (const label of ordered) {
    label.top = Math.max(label.top, ceiling);
    ceiling = label.top + label.height;
  }
  for (const label of ordered.reverse()) floor = label.top = Math.min(label.top, floor - label.height);
  return labels;
}
