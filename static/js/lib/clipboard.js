/** Copies a link, on plain HTTP too, where a page has no clipboard. */

import { setText } from "./dom.js";
import { _ } from "./language.js";

/**
 * @param {HTMLInputElement} link is left selected if it cannot be copied
 * @param {HTMLElement} button
 * @param {HTMLElement} status
 */
export function setUpCopying(link, button, status) {
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", () => {
    link.select();
    // The old command is the only one that works on plain HTTP.
    const copied = document.execCommand("copy");
    if (copied) button.focus();
    setText(status, copied ? _("The link is copied.") : _("Copy the selected link."));
  });
}
