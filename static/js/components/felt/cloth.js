/** What stands on the felt besides the cards: shoe, tray, chips, the dealer's reasons and the printed rules. */

import { watcher } from "../../lib/changes.js";
import { element, find, setText, showLine } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { CHIP, chips, decimal } from "../../lib/numbers.js";
import { payoutTerm, ruleTerms } from "../../lib/rule-terms.js";

/** @import { Rules } from "webapp/engine/rules.py" */
/** @import { Scene } from "./felt.js" */

const TALLEST_STACK = 7;
const DENOMINATIONS = [100, 25, 5, 1];

export class Cloth {
  #place;
  #changed = { reasons: watcher(), stake: watcher(), terms: watcher() };

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#place = place;
  }

  #find = (/** @type {string} */ selector) => find(selector, this.#place);

  /** @param {Scene} scene */
  show({ seats, you, dealer: { reasons }, shoe }) {
    const seat = seats[you];
    for (const [pile, cards] of /** @type {const} */ ([[".shoe", shoe.left], [".tray", shoe.discarded]])) {
      this.#find(`${pile} .pile-cards`).style.setProperty("--share", String(cards / shoe.size));
      setText(this.#find(`${pile} b`), decimal(cards, 0));
    }
    this.#find(".cut-card").style.setProperty("--share", String(shoe.cut / shoe.size));
    setText(this.#find(".balance b"), chips(seat.chips));
    if (this.#changed.reasons(reasons)) this.#find(".reasons").replaceChildren(...reasons.map((reason) => element("li", reason)));
    this.showStake(seat.hands.reduce((sum, hand) => sum + (hand.outcome ? 0 : hand.bet), seat.next_bet));
  }

  /** @param {string} text stands across the felt until the next deal */
  announce(text) {
    showLine(this.#find(".announcement"), text);
  }

  /** @param {number} amount what stands in the betting circle */
  showStake(amount) {
    if (this.#changed.stake(amount)) this.#find(".chip-stack").replaceChildren(...stackOf(amount));
    setText(this.#find(".stake b"), amount ? chips(amount) : "");
  }

  /**
   * @param {Rules} rules
   * @param {boolean} staged
   */
  printRules(rules, staged) {
    const limits = _("Bets %(low)s–%(high)s", { low: chips(rules.min_bet), high: chips(rules.max_bet) });
    setText(this.#find(".legend strong"), payoutTerm(rules));
    const terms = [...ruleTerms(rules), limits, ...(staged ? [_("Staged")] : [])];
    if (!this.#changed.terms(terms)) return;
    this.#find(".terms").replaceChildren(...terms.flatMap((term, at) => [at ? " · " : "", element("span", term)]));
  }
}

/** @param {number} amount */
function stackOf(amount) {
  /** @type {HTMLElement[]} */
  const stack = [];
  let left = amount / CHIP;
  for (const value of DENOMINATIONS) {
    for (; left >= value && stack.length < TALLEST_STACK; left -= value) {
      const chip = element("span", "", { className: "chip" });
      chip.dataset.chip = String(value);
      chip.style.setProperty("--level", String(stack.length));
      stack.push(chip);
    }
  }
  return stack;
}
