/** Draws the charts that the server describes. */

import { chartFile, drawChart } from "../../components/chart.js";
import { decimalsOf } from "../../components/chart/scale.js";
import { clone, find } from "../../lib/dom.js";
import { _, language } from "../../lib/language.js";
import { decimal, percent, signed, signedPercent } from "../../lib/numbers.js";
import { save } from "./files.js";

/** @import { Axis } from "../../components/chart.js" */
/** @import { Axis as PlotAxis, Plot, Unit } from "webapp/lab/plots.py" */

/** @type {Record<Unit, Omit<Axis, "label">>} */
const UNITS = {
  amount: {
    format: (value) => value.toLocaleString(language, { notation: "compact", maximumFractionDigits: 2 }),
    exact: (value) => decimal(value, 0),
  },
  count: { format: signed, whole: true },
  units: { format: (value) => signed(value, decimalsOf(value)), exact: (value) => signed(value, 2) },
  share: { format: (value) => percent(value, decimalsOf(100 * value)), exact: (value) => percent(value, 1) },
  edge: { format: (value) => signedPercent(value, decimalsOf(100 * value)), exact: signedPercent },
};

/** @type {(axis: PlotAxis) => Axis} */
const formatted = (axis) => ({ ...axis, ...(axis.unit && UNITS[axis.unit]) });

/**
 * @param {Plot[]} plots
 * @param {string} stem of the names of their files
 */
export function showPlots(plots, stem) {
  const shelf = find(".plots");
  plots.forEach((plot, place) => {
    const box = shelf.children[place] ?? shelf.appendChild(clone("plot"));
    const [figure, button] = [find("figure", box), find("button", box)];
    drawChart(figure, { ...plot, x: formatted(plot.x), y: formatted(plot.y) });
    button.setAttribute("aria-label", _("Save as SVG: %(title)s", { title: plot.title }));
    button.onclick = () => save(`${stem}-${place + 1}.svg`, "image/svg+xml", chartFile(figure));
  });
}
