/** The exact edge, its trend through the shoe beside the true count, and luck against skill. */

import { drawTrend } from "../../components/chart/trend.js";
import { find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, signed, signedPercent } from "../../lib/numbers.js";

/** @import { Summary } from "webapp/coach/summary.py" */
/** @import { ShoeView } from "webapp/engine/view.py" */
/** @import { Outlook } from "webapp/live/messages.py" */

/** @type {(edge: number | null) => string} */
const edgeText = (edge) => (edge === null ? "–" : signedPercent(edge));

/**
 * @param {Outlook | null} outlook
 * @param {ShoeView} shoe
 * @param {boolean} hidden the count is, and so is all that would give it away
 */
export function showOutlook(outlook, shoe, hidden) {
  setText(find("[data-testid=edge]"), hidden ? "?" : edgeText(outlook?.edge ?? null));
  find(".trend").hidden = hidden || !outlook?.trend;
  find(".summary").hidden = !outlook;
  if (outlook?.trend) drawTrend(find(".trend figure"), outlook.trend, outlook.full_shoe_edge, shoe);
  find(".ungraded").hidden = !outlook?.ungraded;
  setText(find(".ungraded b"), String(outlook?.ungraded ?? 0));
  if (outlook) showSummary(outlook.summary);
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
