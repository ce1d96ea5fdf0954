/** The chosen cell: its values, and a link that deals its hand. */

import { find } from "../dom.js";
import { CHIP } from "../numbers.js";
import { showValues } from "../value-bars.js";
import { describePlay, handName, spellTen } from "./cells.js";

/** @import { Cell } from "./cells.js" */

const place = find(".cell-detail");

/**
 * @param {Cell | undefined} cell
 * @param {Cell | undefined} before
 * @param {URLSearchParams} rules
 */
export function showDetail(cell, before, rules) {
  find(".hint", place).hidden = Boolean(cell);
  find("div", place).hidden = !cell;
  place.classList.toggle("open", Boolean(cell));
  if (!cell) return;
  find("h2", place).textContent = handName(cell);
  find(".advice", place).textContent = describePlay(cell, before);
  showValues(find("tbody", place), cell.ev, 100 * CHIP);
  find(".stage", place).setAttribute("href", `/play?${new URLSearchParams([["stack", stackFor(cell, rules)], ...rules])}`);
}

/**
 * @param {Cell} cell
 * @param {URLSearchParams} rules
 */
function stackFor({ hand, up }, rules) {
  const [first, second] = twoCards(hand);
  const stack = `${first}S ${spellTen(up)}D ${second}H`;
  if (!"AT".includes(up) || rules.get("hole_card") === "none") return stack;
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
