/** The action buttons. Which are legal, and why not, is the server's word alone. */

import { find, findAll, setText } from "../lib/dom.js";
import { _ } from "../lib/language.js";
import { chips } from "../lib/numbers.js";

/** @import { Action } from "webapp/engine/legal.py" */
/** @import { Step } from "webapp/engine/steps.py" */
/** @import { View } from "webapp/engine/view.py" */

/** @type {(button: HTMLElement) => Action} */
const actionOf = (button) => /** @type {Action} */ (button.dataset.action);

/**
 * @param {HTMLElement} place
 * @param {(action: Action) => void} act
 */
export function setUpActionButtons(place, act) {
  const buttons = findAll("[data-action]", place);

  /**
   * Buttons are marked disabled and stay focusable, so that one can be asked why.
   * @param {View} view
   * @param {boolean} ready false while cards move or the server is away
   */
  function showButtons(view, ready) {
    for (const button of buttons) {
      const legal = view.legal.includes(actionOf(button));
      button.classList.toggle("legal", legal);
      button.setAttribute("aria-disabled", String(!legal || !ready));
      button.title = view.why_not[actionOf(button)] ?? "";
    }
    for (const play of findAll(".plays > :not([data-action=sit_out])", place)) play.hidden = view.not_offered.includes(actionOf(play));
    const price = view.seats[view.you].insurance_price;
    if (price) setText(find("[data-action=insure] span", place), _("Insure for %(chips)s", { chips: chips(price) }));
    if (view.rebuy_chips) setText(find("[data-action=rebuy] span", place), _("Rebuy %(chips)s chips", { chips: chips(view.rebuy_chips) }));
    place.classList.toggle("between-rounds", view.phase === "betting");
    const open = view.seats[view.you].away ? ["return"] : /** @type {string[]} */ (view.legal);
    const offers = findAll("[data-offer]", place);
    for (const offer of offers) offer.hidden = !open.includes(offer.dataset.offer ?? "");
    find(".bet", place).hidden = offers.some((offer) => !offer.hidden);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => act(actionOf(button)));
  }

  return showButtons;
}

/**
 * Gives every button the off look while the rest of a round plays out. That begins only once the player's last card
 * has landed, so as not to give away a bust.
 * @param {HTMLElement} place
 */
export function setUpResting(place) {
  let stepsLeft = Infinity;
  const waitFor = (/** @type {number} */ steps) => place.classList.toggle("resting", (stepsLeft = steps) <= 0);

  /** @type {(before: View, move: {view: View, steps: Step[]}) => void} */
  function start(before, { view, steps }) {
    const cards = steps.map(({ kind, seat }) => (kind === "card" ? seat : undefined));
    if (before.phase === "betting") waitFor(cards.includes(null) ? 0 : Infinity);
    else waitFor(view.legal.includes("stand") ? Infinity : cards.lastIndexOf(view.you) + 1);
  }

  return { start, step: () => waitFor(stepsLeft - 1), end: () => waitFor(Infinity) };
}
