/** The chosen cell: its values, and a link that deals its hand. */

import { describePlay, handName, spellTen } from "../../components/strategy-chart/cells.js";
import { showValues } from "../../components/value-bars.js";
import { find } from "../../lib/dom.js";
import { link } from "../../lib/links.js";
import { CHIP } from "../../lib/numbers.js";

/** @import { ChartCell } from "webapp/odds/model.py" */

/**
 * @param {HTMLElement} place
 * @param {ChartCell | undefined} cell
 * @param {ChartCell | undefined} before
 * @param {object} rules those that are not the usual ones
 * @param {boolean} dealerPeeks
 */
export function showDetail(place, cell, before, rules, dealerPeeks) {
  find(".hint", place).hidden = Boolean(cell);
  find("div", place).hidden = !cell;
  place.classList.toggle("open", Boolean(cell));
  if (!cell) return;
  find("h2", place).textContent = handName(cell);
  find(".advice", place).textContent = describePlay(cell, before);
  showValues(find("tbody", place), cell.ev, 100 * CHIP);
  // A server that is for lessons only has no such link.
  place.querySelector(".stage")?.setAttribute("href", link("/play", { stack: stackFor(cell, dealerPeeks), ...rules }));
}

/**
 * @param {ChartCell} cell
 * @param {boolean} dealerPeeks
 */
function stackFor({ hand, up }, dealerPeeks) {
  const [first, second] = twoCards(hand);
  const stack = `${first}S ${spellTen(up)}D ${second}H`;
  if (!"AT".includes(up) || !dealerPeeks) return stack;
  // A dealer blackjack would end the round before the decision, so the hole card is any card but that.
  const holes = `2 3 4 5 6 7 8 9 ${up === "A" ? "A" : "10 J Q K"}`.split(" ");
  return `${stack} ${holes[Math.floor(Math.random() * holes.length)]}C`;
}

/** @param {string} hand */
function twoCards(hand) {
  const [kind, value] = hand.split(" ");
  const total = Number(value);
  if (kind === "pair") return [spellTen(value), spellTen(value)];
  if (kind === "soft") return ["A", total - 11];
  const higher = Math.floor(total / 2) + 1;
  return [higher, total - higher];
}
