/** The player's hand, which three drills show. */

import { showTotal } from "../../badge.js";
import { cardName, labelCard, newCard } from "../../card.js";
import { clone, find, findAll } from "../../dom.js";

/**
 * @param {string[]} cards
 * @returns {string} their names
 */
export function showCards(cards) {
  const fan = find(".held .fan");
  fan.replaceChildren(...cards.map(newCard));
  const badge = clone("badge");
  badge.dataset.kind = "upcard";
  find(".badge-total", badge).textContent = "?";
  find(".held").replaceChildren(fan, badge);
  return cards.map(cardName).join(", ");
}

/**
 * @param {import("../../badge.js").Total} hand
 * @param {number[]} values what each card adds
 */
export function nameHand(hand, values) {
  showTotal(find(".held .badge"), hand);
  findAll(".held .card").forEach((card, place) => labelCard(card, values[place]));
}
