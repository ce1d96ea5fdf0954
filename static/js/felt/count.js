/** The count as a sum: running count ÷ decks left = true count. */

import { find, setText } from "../dom.js";
import { countText, decimal, trueCountText } from "../numbers.js";

/** @import { Scene } from "../table/types.js" */

const DECK = 52;

/** @param {Scene} scene */
export function showCount({ count, shoe }) {
  // A page may show the felt without the count.
  if (!document.querySelector(".count")) return;
  if (count) find(".count").classList.toggle("unbalanced", count.true === null);
  setText(find("[data-testid=running-count]"), count ? countText(count.running) : "?");
  setText(find(".decks-left"), decimal(shoe.unseen / DECK, 2));
  setText(find("[data-testid=true-count]"), count ? trueCountText(count.true ?? 0) : "?");
}
