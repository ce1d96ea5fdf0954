/** What stands on the felt besides the seats: shoe, tray, the dealer's reasons, news and the round's ending. */

import { watcher } from "../../lib/changes.js";
import { element, find, setText, showLine } from "../../lib/dom.js";
import { decimal, signedChips } from "../../lib/numbers.js";
import { markNet } from "./results.js";

/** @import { Scene } from "./felt.js" */
/** @import { endingOf } from "./results.js" */

/** On a projector. */
const LEGIBLE_CARDS_A_SIDE = 11;

export class Cloth {
  #place;
  #reasonsChanged = watcher();

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#place = place;
  }

  #find = (/** @type {string} */ selector) => find(selector, this.#place);

  /** @param {Scene} scene */
  show({ dealer: { cards: dealt, reasons }, shoe }) {
    this.#find(".cloth").classList.toggle("undealt", !dealt.length);
    for (const [pile, cards] of /** @type {const} */ ([[".shoe", shoe.left], [".tray", shoe.discarded]])) {
      this.#find(`${pile} .pile-cards`).style.setProperty("--share", String(cards / shoe.size));
      setText(this.#find(`${pile} b`), decimal(cards, 0));
    }
    this.#find(".cut-card").style.setProperty("--share", String(shoe.cut / shoe.size));
    if (this.#reasonsChanged(reasons)) this.#find(".reasons").replaceChildren(...reasons.map((reason) => element("li", reason)));
  }

  /**
   * Tells the sheets what they have to find room for.
   * @param {number} own hands of the viewer's
   * @param {{spots: number, width: number}[]} sides the others on the left and on the right. A width is in cards.
   */
  shareOut(own, sides) {
    const { classList, dataset, style } = this.#find(".cloth");
    const [left, right] = sides.map(({ width }) => width);
    const aside = Math.max(...sides.map(({ spots }) => spots));
    const ownNeedTheArc = own > 1 && aside > 0 && own + aside > 3;
    classList.toggle("busy", own + aside > 1);
    classList.toggle("two-lines", ownNeedTheArc || Math.max(left, right) > LEGIBLE_CARDS_A_SIDE);
    Object.assign(dataset, { own: Math.min(own, 4), aside });
    style.setProperty("--aside-spots", String(aside));
    style.setProperty("--left-share", String(left / (left + right || 1)));
  }

  /** @param {string} text stands across the felt until the next deal */
  announce(text) {
    showLine(this.#find(".announcement"), text);
    this.#find(".cloth").classList.toggle("has-news", Boolean(text));
  }

  /** @param {ReturnType<typeof endingOf>} ending */
  showEnding(ending) {
    const [words, sum] = [this.#find(".ending"), this.#find(".round-net")];
    words.hidden = !ending;
    this.#find(".cloth").classList.toggle("ended", Boolean(ending));
    setText(find("span", words), ending?.cause ?? "");
    setText(find("strong", words), ending?.words ?? "");
    setText(sum, ending?.net ? signedChips(ending.net) : "");
    for (const place of [words, sum]) markNet(place, ending?.net ?? null);
    return words;
  }
}
