/** The action buttons. Which are legal, and why not, is the server's word alone. */

import { find, findAll, setText } from "../dom.js";
import { _ } from "../language.js";
import { chips } from "../numbers.js";

/** @import { Action, View } from "./types.js" */

const buttons = findAll("[data-action]");

/** @type {(button: HTMLElement) => Action} */
const actionOf = (button) => /** @type {Action} */ (button.dataset.action);

/** @param {(action: Action) => void} act */
export function onAction(act) {
  for (const button of buttons) {
    button.addEventListener("click", () => act(actionOf(button)));
  }
}

/**
 * Buttons are marked disabled and stay focusable, so that one can be asked why.
 * @param {View} view
 * @param {boolean} ready false while cards move or the server is away
 */
export function showButtons(view, ready) {
  for (const button of buttons) {
    const legal = view.legal.includes(actionOf(button));
    button.classList.toggle("legal", legal);
    button.setAttribute("aria-disabled", String(!legal || !ready));
    button.title = view.why_not[actionOf(button)] ?? "";
  }
  const price = view.seats[view.you].insurance_price;
  if (price) setText(find("[data-action=insure] span"), _("Insure for %(chips)s", { chips: chips(price) }));
  const open = view.seats[view.you].away ? ["return"] : /** @type {string[]} */ (view.legal);
  const offers = findAll("[data-offer]");
  for (const offer of offers) offer.hidden = !open.includes(offer.dataset.offer ?? "");
  find(".bet").hidden = offers.some((offer) => !offer.hidden);
}
