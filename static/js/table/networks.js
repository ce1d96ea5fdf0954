/** The choice of the network that an invitation is for. */

import { find } from "../dom.js";

/** @param {HTMLInputElement} link */
export function offerNetworks(link) {
  const list = /** @type {HTMLSelectElement} */ (find(".networks select"));
  list.addEventListener("change", () => (link.value = list.value + new URL(link.value).pathname));
}
