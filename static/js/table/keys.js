/** A key presses the button that names it in aria-keyshortcuts. */

import { find, isCombination } from "../dom.js";
import { controlsFor, shortcutOf } from "../shortcuts.js";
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
  const shortcut = shortcutOf(event, betField);
  const entersBet = key === "Enter" && [betField, document.body, clicked].includes(target);
  if (key === "Tab") clicked = null;
  const [control] = controlsFor(shortcut);
  /** @type {(() => void) | undefined} */
  let act;
  if (entersBet || (shortcut === "B" && target === betField)) act = deal;
  else if (target !== betField) act = shortcut === "T" ? toggleTags : control?.click.bind(control);
  if (!act) return;
  event.preventDefault();
  if (!event.repeat) act();
}

function deal() {
  focusDeal();
  find("[data-action=bet]").click();
}
