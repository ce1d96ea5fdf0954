/** What stands on the felt besides the cards: shoe, tray, chips, the dealer's reasons and the printed rules. */

import { watcher } from "../changes.js";
import { element, find, setText } from "../dom.js";
import { _ } from "../language.js";
import { CHIP, chips, decimal } from "../numbers.js";
import { payoutTerm, ruleTerms } from "../rule-terms.js";

/** @import { Rules, Scene } from "../table/types.js" */

const TALLEST_STACK = 7;
const DENOMINATIONS = [100, 25, 5, 1];
const [reasonsChanged, stakeChanged, termsChanged] = [watcher(), watcher(), watcher()];

/** @param {Scene} scene */
export function showFurniture({ seats, you, dealer, shoe }) {
  const seat = seats[you];
  for (const [pile, cards] of /** @type {const} */ ([[".shoe", shoe.left], [".tray", shoe.discarded]])) {
    find(`${pile} .pile-cards`).style.setProperty("--share", String(cards / shoe.size));
    setText(find(`${pile} b`), decimal(cards, 0));
  }
  find(".cut-card").style.setProperty("--share", String(shoe.cut / shoe.size));
  setText(find(".balance b"), chips(seat.chips));
  if (reasonsChanged(dealer.reasons)) find(".reasons").replaceChildren(...dealer.reasons.map((reason) => element("li", reason)));
  showStake(seat.hands.reduce((sum, hand) => sum + (hand.outcome ? 0 : hand.bet), seat.next_bet));
}

/** @param {string} text stands across the felt until the next deal */
export function announce(text) {
  find(".announcement").textContent = text;
  find(".announcement").hidden = !text;
}

/** @param {number} amount what stands in the betting circle */
export function showStake(amount) {
  if (stakeChanged(amount)) find(".chip-stack").replaceChildren(...stackOf(amount));
  setText(find(".stake b"), amount ? chips(amount) : "");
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

/**
 * @param {Rules} rules
 * @param {boolean} staged
 */
export function printRules(rules, staged) {
  const limits = _("Bets %(low)s–%(high)s", { low: chips(rules.min_bet), high: chips(rules.max_bet) });
  setText(find(".legend strong"), payoutTerm(rules));
  const terms = [...ruleTerms(rules), limits, ...(staged ? [_("Staged")] : [])];
  if (!termsChanged(terms)) return;
  find(".terms").replaceChildren(...terms.flatMap((term, at) => [at ? " · " : "", element("span", term)]));
}
