/** Loose hands on the board. A card that stays is left in place, so that only what is new moves. */

import { showTotal, totalName } from "../badge.js";
import { labelCard, newCard } from "../card.js";
import { clone, find, findAll } from "../dom.js";
import { dropAce, pause } from "../felt/motion.js";

/** @import { CardRow } from "./types.js" */

const area = find(".card-rows");

/**
 * @param {CardRow[]} rows
 * @param {boolean} moving whether this follows from what is there now
 */
export async function showCardRows(rows, moving) {
  area.hidden = !rows.length;
  area.dataset.count = String(rows.length);
  area.classList.toggle("with-totals", rows.some((row) => row.total));
  if (!moving || area.children.length !== rows.length) area.replaceChildren(...rows.map(newRow));
  const places = findAll(".card-row", area);
  const dealt = rows.map((row, at) => layCards(places[at], row, moving));
  if (moving && dealt.includes(true)) await pause(280);
  const dropped = rows.flatMap((row, at) => label(places[at], row));
  await Promise.all(dropped.map(dropAce));
}

function newRow() {
  const place = clone("card-row");
  place.append(clone("badge"));
  return place;
}

/**
 * @param {HTMLElement} place
 * @param {CardRow} row
 * @param {boolean} moving
 * @returns {boolean} whether any card is new
 */
function layCards(place, { cards: codes }, moving) {
  const cards = findAll(".card", place);
  const changed = cards.findIndex((card, at) => card.dataset.code !== codes[at]);
  const kept = changed < 0 ? cards.length : changed;
  cards.slice(kept).forEach((card) => card.remove());
  const added = codes.slice(kept).map(newCard);
  added.forEach((card) => card.classList.toggle("arriving", moving));
  find(".fan", place).append(...added);
  place.style.setProperty("--cards", String(codes.length));
  return added.length > 0;
}

/**
 * @param {HTMLElement} place
 * @param {CardRow} row
 * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
 */
function label(place, row) {
  const badge = find(".badge", place);
  Object.assign(find(".row-label", place), { textContent: row.label, hidden: !row.label });
  badge.hidden = !row.total;
  if (row.total) showTotal(badge, row.total);
  place.setAttribute("aria-label", [row.label, row.total && totalName(row.total)].filter(Boolean).join(": "));
  return findAll(".card", place).flatMap((card, at) => labelCard(card, row.values[at], row.tags[at]) ?? []);
}
