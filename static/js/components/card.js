/** A card on the page: its picture, its spoken name, an ace's value and its counting tag. */

import { clone, find, setText } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { countText } from "../lib/numbers.js";
import { cardBack, cardFace, rankOf, suitOf } from "./card-face.js";

/** @type {Record<string, string | undefined>} */
const RANKS = { A: _("Ace"), J: _("Jack"), Q: _("Queen"), K: _("King") };

/** @type {Record<string, string>} */
const SUITS = { S: _("spades"), H: _("hearts"), D: _("diamonds"), C: _("clubs") };

/** @param {string | null} code null for a card that is face down */
export function cardName(code) {
  if (code === null) return _("A card face down");
  const rank = rankOf(code);
  return _("%(rank)s of %(suit)s", { rank: RANKS[rank] ?? rank, suit: SUITS[suitOf(code)] });
}

/** @param {string | null} code */
export function newCard(code) {
  const card = clone("card");
  showFace(card, code);
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {string | null} code
 */
export function showFace(card, code) {
  if (card.dataset.code === (code ?? "")) return;
  card.dataset.code = code ?? "";
  card.setAttribute("aria-label", cardName(code));
  find(".card-art", card).replaceChildren(code ? cardFace(code) : cardBack());
}

/**
 * @param {HTMLElement} card
 * @param {number | undefined} value what the card adds to the total
 * @param {number} [tag]
 * @returns {HTMLElement | null} the label of an ace that has just dropped from 11 to 1
 */
export function labelCard(card, value, tag) {
  const [ace, tagLabel] = [find(".ace-value", card), find(".tag", card)];
  const dropped = ace.dataset.value === "11" && value === 1;
  ace.hidden = !card.dataset.code?.startsWith("A") || value === undefined;
  ace.dataset.value = ace.hidden ? "" : String(value);
  setText(ace, ace.dataset.value);
  tagLabel.hidden = tag === undefined;
  tagLabel.dataset.tag = String(Math.sign(tag ?? 0));
  setText(tagLabel, tag === undefined ? "" : countText(tag));
  return dropped ? ace : null;
}
