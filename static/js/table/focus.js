/** Offers, questions and the bet come and go. When one takes the focus with it, Deal, which never moves, gets it. */

import { find, isLaidOut } from "../dom.js";

/** @type {Element | null} */
let last = null;

export const focusDeal = () => find("[data-action=bet]").focus({ preventScroll: true });

export function keepFocus() {
  if (!last?.closest(".felt, .controls, .count-check")) return;
  if (last.matches(":disabled") || !isLaidOut(last) || getComputedStyle(last).visibility === "hidden") focusDeal();
}

document.addEventListener("focusin", () => (last = document.activeElement));
