/** The count as a sum: running count ÷ decks left = true count. */

import { find, setText } from "../dom.js";
import { decimal, signed } from "../numbers.js";

/** @import { Scene } from "./types.js" */

const DECK = 52;

/** @param {Scene} scene */
export function showCount({ count, shoe }) {
  // Floored, so that 2.96 never reads as +3, and from whole numbers, so that 3 never reads as +2.9.
  const tenths = count && shoe.unseen ? Math.floor((count.running * DECK * 10) / shoe.unseen) : 0;
  setText(find("[data-testid=running-count]"), count ? signed(count.running) : "?");
  setText(find(".decks-left"), decimal(shoe.unseen / DECK, 2));
  setText(find("[data-testid=true-count]"), count ? signed(tenths / 10, 1) : "?");
}
