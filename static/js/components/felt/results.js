/** How a hand and a round came out, in words. */

import { _, pgettext } from "../../lib/language.js";
import { chips, signedChips } from "../../lib/numbers.js";

/** @import { DealerView, HandView, SeatView } from "webapp/engine/view.py" */

/** @type {Record<NonNullable<HandView["outcome"]>, string>} */
const OUTCOMES = {
  blackjack: pgettext("result of a hand", "Win"),
  win: pgettext("result of a hand", "Win"),
  push: pgettext("result of a hand", "Push"),
  lose: pgettext("result of a hand", "Lose"),
  bust: pgettext("result of a hand", "Lose"),
  surrender: _("Surrendered"),
  void: pgettext("result of a hand", "Returned"),
};

/**
 * @param {HandView} hand
 * @returns {[words: string, net: string]}
 */
export function resultParts(hand) {
  if (hand.outcome) return [OUTCOMES[hand.outcome], hand.net ? signedChips(hand.net) : ""];
  const amount = { chips: chips(hand.bet) };
  return [hand.doubled ? _("Doubled %(chips)s", amount) : _("Bet %(chips)s", amount), ""];
}

/** @param {HandView} hand */
export const resultText = (hand) => resultParts(hand).join(" ").trim();

/** @type {(hands: HandView[]) => number | null} null until all are settled */
export const netOf = (hands) =>
  hands.length && hands.every((hand) => hand.outcome) ? hands.reduce((sum, hand) => sum + (hand.net ?? 0), 0) : null;

/**
 * A finished round for one seat, with all its hands and its insurance. Null for a seat that was not dealt in.
 * @param {SeatView} seat
 * @param {DealerView} dealer
 */
export function endingOf({ hands, insurance }, dealer) {
  const onHands = netOf(hands);
  if (onHands === null) return null;
  const net = onHands + (insurance?.net ?? 0);
  const isSum = hands.length > 1 || Boolean(insurance);
  const cause = hands.every((hand) => hand.outcome === "blackjack") ? _("Blackjack!") : dealer.bust && net > 0 ? _("Dealer busts!") : "";
  return { net, isSum, cause, words: isSum ? sumText(net) : netText(net) };
}

/** @param {number} net */
function netText(net) {
  const amount = { chips: chips(Math.abs(net)) };
  if (!net) return _("Your bet comes back.");
  return net > 0 ? _("You win %(chips)s.", amount) : _("You lose %(chips)s.", amount);
}

/** @param {number} net */
function sumText(net) {
  const amount = { chips: chips(Math.abs(net)) };
  if (!net) return _("In all, you break even.");
  return net > 0 ? _("In all, you win %(chips)s.", amount) : _("In all, you lose %(chips)s.", amount);
}

/**
 * @param {HTMLElement} place is coloured by the sign
 * @param {number | null} net
 */
export function markNet(place, net) {
  if (net === null) delete place.dataset.net;
  else place.dataset.net = String(Math.sign(net));
}
