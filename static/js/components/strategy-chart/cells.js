/** How a chart's cell is named and lettered. */

import { ACTION_NAMES } from "../../lib/actions.js";
import { _, pgettext } from "../../lib/language.js";
import { totalName } from "../../lib/totals.js";

/** @import { ChartCell } from "webapp/odds/model.py" */

/** @type {Record<string, string>} */
export const LETTERS = {
  hit: pgettext("chart letter for hit", "H"),
  stand: pgettext("chart letter for stand", "S"),
  double: pgettext("chart letter for double", "D"),
  split: pgettext("chart letter for split", "P"),
  surrender: pgettext("chart letter for surrender", "R"),
};

/** @type {(value: string) => string} */
export const spellTen = (value) => (value === "T" ? "10" : value);

/** @type {(cell: {hand: string, up: string}) => string} */
export const keyOf = (cell) => `${cell.hand} ${cell.up}`;

/** @param {string} hand such as "pair T" or "soft 18", whose rows are "10,10" and "18" */
export function rowName(hand) {
  const [kind, value] = hand.split(" ");
  return kind === "pair" ? `${spellTen(value)},${spellTen(value)}` : value;
}

/** @param {{hand: string, up: string}} cell */
export function handName({ hand, up }) {
  const [kind, value] = hand.split(" ");
  const name = kind === "pair" ? rowName(hand) : totalName({ total: Number(value), soft: kind === "soft" });
  return _("%(hand)s against %(up)s", { hand: name, up: spellTen(up) });
}

/** @param {ChartCell} cell */
function playName({ action, fallback }) {
  if (!fallback) return ACTION_NAMES[action];
  return _("%(action)s (if not allowed: %(fallback)s)", { action: ACTION_NAMES[action], fallback: ACTION_NAMES[fallback] });
}

/**
 * @param {ChartCell} cell
 * @param {ChartCell | undefined} before the same cell under the rules before
 */
export function describePlay(cell, before) {
  if (!before || !hasChanged(cell, before)) return `${playName(cell)}.`;
  return _("%(play)s. Before the change: %(before)s.", { play: playName(cell), before: playName(before) });
}

/**
 * Printed charts use "Ph" for another thing, and a pair that cannot be split just plays as its total.
 * @param {ChartCell} cell
 */
export const smallLetter = ({ action, fallback }) =>
  fallback && action !== "split" ? LETTERS[fallback].toLowerCase() : "";

/** @type {(cell: ChartCell, before: ChartCell | undefined) => boolean} */
export const hasChanged = (cell, before) =>
  before !== undefined && (cell.action !== before.action || smallLetter(cell) !== smallLetter(before));
