/** The table's keys. */

import { find } from "../../lib/dom.js";
import { onButtonKeys, onKeys } from "../../lib/keys.js";
import { focusDeal } from "./focus.js";

/** @param {HTMLInputElement} [betField] */
export function listenForKeys(betField) {
  /**
   * A control that has the focus only because it was clicked must not take the Enter that was meant to deal.
   * @type {Element | null}
   */
  let clicked = null;
  document.addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element) clicked = target.closest("form, a") ? null : document.activeElement;
  });
  onKeys(["Tab"], () => (clicked = null), { passOn: true });
  onKeys(["Enter"], deal, { onlyIf: (focused) => [betField, document.body, clicked].includes(focused) });
  onKeys(["B"], deal, { evenIn: betField, onlyIf: (focused) => focused === betField });
  onButtonKeys(document, { evenHidden: true });
}

function deal() {
  focusDeal();
  find("[data-action=bet]").click();
}
