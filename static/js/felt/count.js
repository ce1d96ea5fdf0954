/** The count as a sum: running count ÷ decks left = true count. */

import { find, setText } from "../dom.js";
import { countText, decimal, signed } from "../numbers.js";

/** @import { Scene } from "../table/types.js" */

const DECK = 52;

/**
 * Floored, so that 2.96 never reads as +3, and from whole numbers, so that 3 never reads as +2.9.
 * @param {number} running
 * @param {number} unseen
 */
function trueCountText(running, unseen) {
  return signed(unseen ? Math.floor((running * DECK * 10) / unseen) / 10 : 0, 1);
}

/** @param {Scene} scene */
export function showCount({ count, shoe }) {
  // A page may show the felt without the count.
  if (!document.querySelector(".count")) return;
  if (count) find(".count").classList.toggle("unbalanced", count.true === null);
  setText(find("[data-testid=running-count]"), count ? countText(count.running) : "?");
  setText(find(".decks-left"), decimal(shoe.unseen / DECK, 2));
  setText(find("[data-testid=true-count]"), count ? trueCountText(count.running, shoe.unseen) : "?");
}
