/** Deals cards again, each with its tag and the running count after it. It needs parts/recounted.html. */

import { clone, find } from "../lib/dom.js";
import { countText } from "../lib/numbers.js";
import { Hand } from "./hand.js";
import { pause } from "./motion.js";

/** @import { Recount } from "webapp/questions/model.py" */

const CARD_MS = 500;

/**
 * It stops as soon as the strip is emptied.
 * @param {HTMLElement} strip a list
 * @param {Recount} recount
 */
export async function dealAgain(strip, { start, cards, tags }) {
  strip.replaceChildren();
  let count = start;
  for (const [at, code] of cards.entries()) {
    const item = clone("recounted");
    new Hand(item).show({ cards: [code], tags: [tags[at]] });
    find("b", item).textContent = countText((count += tags[at]));
    strip.append(item);
    strip.scrollTo(strip.scrollWidth, strip.scrollHeight);
    await pause(CARD_MS);
    if (!item.isConnected) return;
  }
}
