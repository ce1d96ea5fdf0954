/** A place on the felt that holds one hand's cards. */

import { labelCard, newCard, showFace } from "../card.js";
import { find, findAll } from "../dom.js";

/** @import { Holding } from "../table/types.js" */

/**
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {() => HTMLElement} make
 * @returns {HTMLElement[]} exactly that many children, of which those already there are kept
 */
export function keepChildren(parent, count, make) {
  while (parent.children.length < count) parent.append(make());
  while (parent.children.length > count) parent.lastElementChild?.remove();
  return findAll(":scope > *", parent);
}

/**
 * @param {HTMLElement} place
 * @param {(string | null)[]} codes
 */
export function fillFan(place, codes) {
  const cards = keepChildren(find(".fan", place), codes.length, () => newCard(null));
  cards.forEach((card, index) => showFace(card, codes[index]));
}

/**
 * @param {HTMLElement} place
 * @param {Holding} hand
 * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
 */
export function labelFan(place, hand) {
  return findAll(".card", place).flatMap((card, at) => labelCard(card, hand.values[at], hand.tags?.[at]) ?? []);
}

/**
 * Moves the very card across, so that it slides and is not dealt again.
 * @param {HTMLElement} place
 * @param {HTMLElement} newPlace
 */
export function splitInto(place, newPlace) {
  find(".fan", newPlace).append(find(".card:last-child", place));
  place.after(newPlace);
}
