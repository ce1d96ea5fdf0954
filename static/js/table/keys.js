/** A key presses the button that names it in aria-keyshortcuts. */

import { find, findAll } from "../dom.js";
import { betField } from "./bet.js";
import { preferences, toggleTags } from "./preferences.js";

export function listenForKeys() {
  document.addEventListener("keydown", press);
  // A button that kept the focus after a click would take the Enter that was meant to deal.
  find(".controls").addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element) target.closest("button")?.blur();
  });
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (event.repeat) {
    if (key === "Enter") event.preventDefault();
  } else if (key === "Enter" && (target === betField || target === document.body)) {
    betField.blur();
    find("[data-action=bet]").click();
  } else if (preferences.keys && key.length === 1 && !target.matches("select, input:not([type=checkbox], [type=radio])")) {
    const letter = key.toUpperCase();
    if (letter === "T") toggleTags();
    else findAll("[aria-keyshortcuts]").find((button) => button.getAttribute("aria-keyshortcuts") === letter)?.click();
  }
}
