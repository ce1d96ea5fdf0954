/** Name the total: the hand, and then its sum as each ace drops. */

import { element, find } from "../../dom.js";
import { nameHand, showCards } from "./hand.js";

export const suit = () => [];

/** @param {{question: {cards: string[]}}} asked */
export function show({ question }) {
  find(".sums").replaceChildren();
  return showCards(question.cards);
}

/** @param {{hand: {total: number, soft: boolean}, values: number[], lines: {values: number[], total: number}[]}} working */
export function reveal({ hand, values, lines }) {
  nameHand(hand, values);
  find(".sums").append(...lines.slice(-2).map((line) => element("li", `${line.values.join(" + ")} = ${line.total}`)));
}
