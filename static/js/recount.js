/** Deals cards again, each with its tag and the running count after it. It needs parts/recounted.html. */

import { labelCard, newCard } from "./card.js";
import { clone, find } from "./dom.js";
import { pause } from "./felt/motion.js";
import { countText } from "./numbers.js";

const CARD_MS = 500;

/**
 * It stops as soon as the strip is emptied.
 * @param {HTMLElement} strip a list
 * @param {{start: number, cards: string[], tags: number[]}} recount
 */
export async function dealAgain(strip, { start, cards, tags }) {
  strip.replaceChildren();
  let count = start;
  for (const [at, code] of cards.entries()) {
    const [item, card] = [clone("recounted"), newCard(code)];
    labelCard(card, undefined, tags[at]);
    find(".fan", item).append(card);
    find("b", item).textContent = countText((count += tags[at]));
    strip.append(item);
    strip.scrollTo(strip.scrollWidth, strip.scrollHeight);
    await pause(CARD_MS);
    if (!item.isConnected) return;
  }
}
