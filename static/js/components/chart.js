/** The one chart: lines, bands and bars, drawn in SVG at the size of their box, with text at the page's size. */

import { element, find } from "../lib/dom.js";
import { draw } from "../lib/svg.js";
import { drawFrame } from "./chart/frame.js";
import { drawMarks } from "./chart/marks.js";
import { standalone } from "./chart/standalone.js";
import { dataTable } from "./chart/table.js";
import { typeOf } from "./chart/text.js";

/**
 * @typedef {object} Axis
 * @property {string} label what is measured, and in which unit
 * @property {(value: number) => string} [format] for ticks
 * @property {(value: number) => string} [exact] for the table and for figures on bars, if `format` is too rough
 * @property {number} [min] by default a round number past the data; whatever lies beyond is cut off
 * @property {number} [max]
 * @property {number[]} [ticks] by default round numbers, as many as fit
 * @property {boolean} [whole] no ticks between whole numbers
 * @property {boolean} [zero] reaches to zero, and draws a line there; always so under bars
 * @property {boolean} [log] for positive values
 * @property {string[]} [names] of the places 0, 1, 2... along x
 */

/**
 * @typedef {object} Series
 * @property {"line" | "band" | "bars" | "faint"} kind a faint line is background: it has no label and no column
 * @property {number[][]} points [x, y] or [x, y, margin of error], in order of x; for a band, [x, low, high]
 * @property {string} [name] its label, and its column in the table
 * @property {"brass" | "soft" | "gain" | "loss" | "muted"} [tone] brass by default
 * @property {boolean} [right] is measured on the right scale
 * @property {boolean} [dashed]
 * @property {"last"} [dots]
 * @property {boolean} [figures] writes each bar's value at its end, if all fit
 * @property {boolean} [signed] colours bars as gains and losses
 */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {Axis} [right] a second scale
 * @property {{x: number, label: string}} [marker] an upright line at one place along x
 * @property {Series[]} series from back to front
 */

/** @type {WeakMap<Element, Chart>} */
const shown = new WeakMap();
const boxes = new ResizeObserver((entries) => entries.forEach(({ target }) => paint(target)));

/**
 * Call it again whenever the data change. The container may be hidden, or not yet in the page.
 * @param {HTMLElement} container
 * @param {Chart} chart
 */
export function drawChart(container, chart) {
  if (!container.querySelector(".chart-plot")) {
    const parts = ["title", "plot", "table visually-hidden"].map((name) =>
      element("div", "", { className: `chart-${name}` }),
    );
    container.classList.add("chart-box");
    container.replaceChildren(...parts);
    for (const part of parts.slice(0, 2)) part.setAttribute("aria-hidden", "true");
    boxes.observe(parts[1]);
  }
  const plot = find(".chart-plot", container);
  shown.set(plot, chart);
  find(".chart-title", container).textContent = chart.title;
  find(".chart-table", container).replaceChildren(dataTable(chart));
  paint(plot);
}

/**
 * The chart as it is on the screen, as the text of an SVG file that needs no style sheet.
 * @param {HTMLElement} container
 */
export function chartFile(container) {
  return standalone(find("svg", container), find(".chart-title", container));
}

/** @param {Element} plot */
function paint(plot) {
  const chart = shown.get(plot);
  const { clientWidth: width, clientHeight: height } = plot;
  if (!chart || !width || !height) return;
  const type = typeOf(plot);
  const frame = drawFrame(chart, width, height, type);
  plot.replaceChildren(draw("svg", { width, height }, ...frame.parts, ...drawMarks(chart, frame, type)));
}
