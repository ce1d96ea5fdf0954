/** The count as a sum: running count ÷ decks left = true count. */

import { find, setText } from "../lib/dom.js";
import { countText, decimal, trueCountText } from "../lib/numbers.js";

/** @import { Scene } from "./felt/felt.js" */

const DECK = 52;

/**
 * @param {HTMLElement} place
 * @param {Scene} scene
 */
export function showCount(place, { count, shoe }) {
  if (count) place.classList.toggle("unbalanced", count.true === null);
  setText(find(".running b", place), count ? countText(count.running) : "?");
  setText(find(".decks-left", place), decimal(shoe.unseen / DECK, 2));
  setText(find(".true b", place), count ? trueCountText(count.true ?? 0) : "?");
}
