/** A hand: a fan of cards, and the badge of its total. It needs parts/pieces.html and the sheet cards. */

import { clone, element, find, findAll, setText } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { totalKind, totalName } from "../lib/totals.js";
import { labelCard, newCard, showFace } from "./card.js";

/** @import { Total } from "../lib/totals.js" */
/** @typedef {{values?: number[] | null, tags?: number[] | null}} Labels what each card adds to the total, and to the count */

export class Hand {
  #fan;

  /** @param {HTMLElement} place a .fan, or what holds one. One that holds none is given one. */
  constructor(place) {
    this.place = place;
    this.#fan = place.matches(".fan") ? place : (place.querySelector(".fan") ?? place.appendChild(element("div", "", { className: "fan" })));
  }

  get cards() {
    return findAll(".card", this.#fan);
  }

  /** Unless the place came with a badge, it gets one when a total is first shown. */
  get badge() {
    return /** @type {HTMLElement} */ (this.place.querySelector(".badge") ?? this.place.appendChild(clone("badge")));
  }

  /** @param {Labels & {cards: (string | null)[]}} hand */
  show(hand) {
    this.lay(hand.cards);
    this.label(hand);
    return this;
  }

  /**
   * A card that stays is left in place, and one that is face down is turned, so that only what is new moves.
   * @param {(string | null)[]} codes null for a card that is face down
   * @returns {HTMLElement[]} the cards that are new
   */
  lay(codes) {
    const { cards } = this;
    const changed = cards.findIndex(({ dataset: { code } }, at) => at >= codes.length || (code && code !== codes[at]));
    if (changed >= 0) for (const card of cards.splice(changed)) card.remove();
    cards.forEach((card, at) => showFace(card, codes[at]));
    const added = codes.slice(cards.length).map(newCard);
    this.#fan.append(...added);
    return added;
  }

  /**
   * @param {Labels} labels
   * @returns {HTMLElement[]} the labels of aces that have just dropped to 1
   */
  label({ values, tags }) {
    return this.cards.flatMap((card, at) => labelCard(card, values?.[at], tags?.[at]) ?? []);
  }

  /**
   * Moves the very card across, so that it slides and is not dealt again.
   * @param {Hand} other
   */
  splitInto(other) {
    other.#fan.append(...this.cards.slice(-1));
  }

  /** @param {Total} hand */
  showTotal(hand) {
    const kind = totalKind(hand);
    const either = _("%(low)s or %(high)s", { low: hand.total - 10, high: hand.total });
    this.#fillBadge(kind, totalName(hand), kind === "soft" ? either : kind === "bust" ? String(hand.total) : "");
  }

  /** @param {string} text stands in the place of a total that is not known yet */
  showUnknown(text) {
    this.#fillBadge("upcard", text, "");
  }

  /**
   * @param {string} kind
   * @param {string} total
   * @param {string} note
   */
  #fillBadge(kind, total, note) {
    const { badge } = this;
    badge.dataset.kind = kind;
    setText(find(".badge-total", badge), total);
    setText(find(".badge-note", badge), note);
  }
}
