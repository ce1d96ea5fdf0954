/** A key presses the button that names it in aria-keyshortcuts. */

import { find, findAll, isCombination } from "../dom.js";
import { preferences } from "../preferences.js";
import { betField } from "./bet.js";
import { focusDeal } from "./focus.js";
import { toggleTags } from "./options.js";

/**
 * A control that has the focus only because it was clicked must not take the Enter that was meant to deal.
 * @type {Element | null}
 */
let clicked = null;

export function listenForKeys() {
  document.addEventListener("keydown", press);
  document.addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element) clicked = target.closest("form, a") ? null : document.activeElement;
  });
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (isCombination(event) || !(target instanceof Element)) return;
  const letter = preferences.keys && key.length === 1 ? key.toUpperCase() : "";
  const entersBet = key === "Enter" && [betField, document.body, clicked].includes(target);
  if (key === "Tab") clicked = null;
  if (event.repeat) return;
  if (entersBet || (letter === "B" && target === betField)) {
    event.preventDefault();
    focusDeal();
    find("[data-action=bet]").click();
  } else if (letter && !target.matches("select, input:not([type=checkbox], [type=radio])")) {
    if (letter === "T") toggleTags();
    else findAll("[aria-keyshortcuts]").find((button) => button.getAttribute("aria-keyshortcuts") === letter)?.click();
  }
}
