/** Offers, questions and the bet come and go. When one takes the focus with it, Deal, which never moves, gets it. */

import { find, isLaidOut } from "../../lib/dom.js";

export const focusDeal = () => find("[data-action=bet]").focus({ preventScroll: true });

/** @returns {() => void} to be called whenever a control may have gone */
export function watchFocus() {
  /** @type {Element | null} */
  let last = null;
  document.addEventListener("focusin", () => (last = document.activeElement));
  return () => {
    if (!last?.closest(".felt, .controls, .count-check")) return;
    if (last.matches(":disabled") || !isLaidOut(last) || getComputedStyle(last).visibility === "hidden") focusDeal();
  };
}
