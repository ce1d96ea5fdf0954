/** What each action is worth, as a table whose rows are also bars about a zero line. */

import { ACTION_NAMES } from "../lib/actions.js";
import { clone, find } from "../lib/dom.js";
import { CHIP, signed } from "../lib/numbers.js";

/**
 * @param {HTMLElement} body a <tbody>
 * @param {Record<string, number>} ev in units of the bet
 * @param {number} bet in hundredths of a chip
 * @param {string | null} [chosen]
 */
export function showValues(body, ev, bet, chosen = null) {
  const ranked = Object.entries(ev).sort(([, a], [, b]) => b - a);
  // At least a quarter of a bet wide, so that small values look small.
  const lowest = Math.min(0, ...Object.values(ev));
  const reach = Math.max(0.25, Math.max(0, ...Object.values(ev)) - lowest);
  body.style.setProperty("--zero", `${(-100 * lowest) / reach}%`);
  const rows = ranked.map(([action, value], place) => {
    const row = clone("value-row");
    row.classList.toggle("best", place === 0);
    row.classList.toggle("losing", value < 0);
    row.style.setProperty("--length", String(Math.abs(value) / reach));
    find(".action", row).textContent = ACTION_NAMES[action];
    find(".chosen", row).hidden = action !== chosen;
    find(".amount", row).textContent = signed((value * bet) / CHIP, 2);
    return row;
  });
  body.replaceChildren(...rows);
}
