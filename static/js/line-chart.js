/** Lines in an SVG that stretches to its box. Labels are ordinary text around it, so they never stretch. */

import { draw } from "./svg.js";

/**
 * @typedef {object} Line
 * @property {string} name its CSS class
 * @property {[x: number, y: number][]} points x from 0 at the left to 1, y from -1 at the foot to 1
 * @property {boolean} [dotted] marks the last point
 */

/**
 * @param {Element} svg with the viewBox "0 -1 1 2"
 * @param {Line[]} lines
 */
export function drawLines(svg, lines) {
  const paths = lines.flatMap(({ name, points, dotted }) => {
    const places = points.map(([x, y]) => `${x.toFixed(4)} ${(-y).toFixed(4)}`);
    if (!places.length) return [];
    const line = draw("path", { class: name, d: `M${places.join("L")}` });
    return dotted ? [line, draw("path", { class: `${name} dot`, d: `M${places.at(-1)}h0.0001` })] : [line];
  });
  svg.replaceChildren(...paths);
}
