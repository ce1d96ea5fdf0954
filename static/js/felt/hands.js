/** The hands on the felt. Cards are laid first and labelled afterwards, so no figure runs ahead of its card. */

import { showTotal, showUpcard } from "../badge.js";
import { clone, find, findAll, setText } from "../dom.js";
import { _, pgettext } from "../language.js";
import { chips, signedChips } from "../numbers.js";
import { fillFan, keepChildren, labelFan, splitInto } from "./fans.js";

/** @import { Hand, Holding, Outcome, Scene } from "../table/types.js" */

/** @type {Record<Outcome, string>} */
const OUTCOMES = {
  blackjack: pgettext("result of a hand", "Win"),
  win: pgettext("result of a hand", "Win"),
  push: pgettext("result of a hand", "Push"),
  lose: pgettext("result of a hand", "Lose"),
  bust: pgettext("result of a hand", "Lose"),
  surrender: _("Surrendered"),
  void: pgettext("result of a hand", "Returned"),
};

const playerArea = find(".hands");
const dealerPlace = find(".dealer").appendChild(newPlace());
playerArea.append(newPlace());
playerArea.dataset.count = "1";

function newPlace() {
  const place = clone("hand");
  find(".hand-facts", place).prepend(clone("badge"));
  return place;
}

const playerPlaces = () => findAll(".hand", playerArea);

export const holeCard = () => findAll(".card", dealerPlace)[1];

/** @param {Hand} hand */
export function resultText(hand) {
  if (hand.outcome) return `${OUTCOMES[hand.outcome]} ${hand.net ? signedChips(hand.net) : ""}`.trim();
  const amount = { chips: chips(hand.bet) };
  return hand.doubled ? _("Doubled %(chips)s", amount) : _("Bet %(chips)s", amount);
}

/** @param {Scene} scene */
export function layHands({ seats, you, dealer }) {
  const { hands } = seats[you];
  const count = Math.max(hands.length, 1);
  keepChildren(playerArea, count, newPlace);
  playerArea.dataset.count = String(count);
  playerArea.classList.toggle("crowded", count > 2);
  playerPlaces().forEach((place, index) => fillFan(place, hands[index]?.cards ?? []));
  fillFan(dealerPlace, dealer.cards);
}

/** @param {number} index */
export const splitHand = (index) => splitInto(playerPlaces()[index], newPlace());

/**
 * @param {Scene} scene
 * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
 */
export function labelHands({ seats, you, dealer }) {
  const dropped = playerPlaces().flatMap((place, index) => {
    const hand = seats[you].hands.at(index);
    const [result, total] = [find(".result", place), find(".badge-total", place)];
    setText(result, hand ? resultText(hand) : "");
    if (hand?.outcome) result.dataset.net = String(Math.sign(hand.net ?? 0));
    else delete result.dataset.net;
    if (hand?.cards.length) total.dataset.testid = "hand-total";
    else delete total.dataset.testid;
    return labelPlace(place, hand);
  });
  return [...dropped, ...labelPlace(dealerPlace, dealer)];
}

/** @param {number | null} index of the hand that is being played */
export function markHand(index) {
  playerPlaces().forEach((place, at) => place.setAttribute("aria-current", String(at === index)));
}

/**
 * @param {HTMLElement} place
 * @param {Holding | undefined} hand
 */
function labelPlace(place, hand) {
  const badge = find(".badge", place);
  if (!hand?.cards.length) {
    delete badge.dataset.kind;
    return [];
  }
  if (place === dealerPlace && hand.values.length === 1) showUpcard(badge, hand.cards[0] ?? "");
  else showTotal(badge, hand);
  return labelFan(place, hand);
}
