/** Rows of cards that are laid by tapping ranks. The suits are chosen for whoever taps. */

import { element, find, findAll, setText } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { pressesOnce } from "../lib/once.js";
import { cardName, newCard, showFace } from "./card.js";

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string[]} cards
 * @property {number} most a tap on a full row replaces its last card
 */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["S", "H", "C", "D"];

/** @type {(content: string | Node[], className: string) => HTMLElement} */
const button = (content, className) => element("button", content, { type: "button", className });

export class CardPicker {
  /** @type {Row[]} */
  rows = [];
  /** @type {number | null} The row that a tap adds to. */
  #open = null;
  #trays = element("div", "", { className: "trays" });
  #ranks = element("div", "", { className: "ranks" });
  #spoken = element("p", "", { className: "visually-hidden", ariaLive: "polite" });
  #rack = element("div", [this.#ranks, element("p", _("Tap a rank to lay a card. Tap a laid card to take it away.")), this.#spoken], { className: "rack" });
  #onChange;
  place = element("div", [this.#trays, this.#rack], { className: "card-picker" });

  /** @param {(row: number, isAdded: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#ranks.setAttribute("role", "group");
    for (const rank of RANKS) {
      const key = this.#ranks.appendChild(button([newCard(null)], "fan"));
      key.dataset.rank = rank;
      // Not guarded: two quick taps are a pair.
      key.addEventListener("click", () => this.#add(rank));
    }
  }

  /**
   * @param {Row[]} rows
   * @param {number | null} [open]
   */
  show(rows, open = this.#open) {
    this.rows = rows;
    this.#open = open !== null && rows[open] ? open : null;
    this.#trays.replaceChildren(...rows.map((row, index) => this.#tray(row, index)));
    for (const laid of findAll(".open .laid", this.#trays)) laid.scrollLeft = laid.scrollWidth;
    this.#rack.hidden = this.#open === null;
    if (this.#open === null) return;
    this.#rack.style.setProperty("--place", String(2 * this.#open + 1));
    const purpose = _("Add a card to: %(row)s", { row: rows[this.#open].label });
    this.#ranks.setAttribute("aria-label", purpose);
    setText(this.#spoken, purpose);
    findAll(".card", this.#ranks).forEach((card, index) => showFace(card, this.#withSuit(RANKS[index])));
  }

  /** @param {number} row */
  openAt(row) {
    this.show(this.rows, row);
    find("button", this.#ranks).focus();
  }

  /** @type {(row: Row, index: number) => HTMLElement} */
  #tray({ label, cards, most }, index) {
    const laid = cards.map((code, place) => {
      const card = button([newCard(code)], "fan");
      card.setAttribute("aria-label", _("Take away %(card)s", { card: cardName(code) }));
      pressesOnce(card, () => this.#remove(index, place));
      return card;
    });
    const slot = button("+", "slot");
    slot.setAttribute("aria-label", _("Add a card to: %(row)s", { row: label }));
    slot.hidden = cards.length >= most;
    pressesOnce(slot, () => this.openAt(index));
    const tray = element("div", [element("p", label), element("div", [...laid, slot], { className: "laid" })], { className: "tray" });
    tray.style.setProperty("--place", String(2 * index));
    tray.setAttribute("role", "group");
    tray.setAttribute("aria-label", label);
    tray.classList.toggle("open", index === this.#open);
    return tray;
  }

  /** @param {string} rank */
  #add(rank) {
    if (this.#open === null) return;
    const [index, row] = [this.#open, this.rows[this.#open]];
    row.cards = [...row.cards.slice(0, row.most - 1), this.#withSuit(rank)];
    this.show(this.rows);
    this.#onChange(index, true);
  }

  /** @type {(index: number, place: number) => void} */
  #remove(index, place) {
    this.rows[index].cards.splice(place, 1);
    this.show(this.rows, index);
    find(".open .slot", this.#trays).focus({ preventScroll: true });
    this.#onChange(index, false);
  }

  /** The suits take turns, and a card comes twice only once all four of its rank are out. */
  #withSuit(/** @type {string} */ rank) {
    const laid = this.rows.flatMap(({ cards }) => cards);
    const inTurn = SUITS.map((_suit, place) => rank + SUITS[(laid.length + place) % SUITS.length]);
    const copies = (/** @type {string} */ code) => laid.filter((each) => each === code).length;
    return inTurn.sort((one, other) => copies(one) - copies(other))[0];
  }
}
