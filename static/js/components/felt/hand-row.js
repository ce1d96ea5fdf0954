/** Hands side by side: the viewer's, or those of another spot. */

import { keepCount } from "../../lib/dom.js";

/** @import { Hand } from "../hand.js" */

/** @type {(cards: string[]) => number} The sheets size a hand by this. One that is still being dealt keeps its room. */
export const widthInCards = (cards) => Math.max(cards.length, 2);

/** @template {Hand} Shown */
export class HandRow {
  /** @type {Shown[]} */
  hands = [];
  #newHand;

  /**
   * @param {HTMLElement} place holds the hands and nothing else
   * @param {() => Shown} newHand
   */
  constructor(place, newHand) {
    this.place = place;
    this.#newHand = newHand;
  }

  /** @param {string[][]} held the cards of each hand, and none for an empty place */
  lay(held) {
    keepCount(this.hands, held.length, () => {
      const hand = this.#newHand();
      this.place.append(hand.place);
      return hand;
    });
    this.hands.forEach((hand, at) => {
      hand.lay(held[at]);
      hand.place.classList.toggle("vacant", !held[at].length);
      hand.place.style.setProperty("--held", String(widthInCards(held[at])));
    });
  }

  /** @param {number} at the hand whose last card starts a new one */
  split(at) {
    const added = this.#newHand();
    this.hands[at].splitInto(added);
    this.hands[at].place.after(added.place);
    this.hands.splice(at + 1, 0, added);
  }

  /** @param {number | null} playing the hand whose turn it is */
  mark(playing) {
    this.place.classList.toggle("in-play", playing !== null);
    this.hands.forEach(({ place }, at) => place.setAttribute("aria-current", String(at === playing)));
  }
}
