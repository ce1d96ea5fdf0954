/** gettext for scripts. The server puts the reader's catalogue in the page. */

import { find } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const catalogue = JSON.parse(find("#catalogue").textContent ?? "{}");

export const language = document.documentElement.lang;

/**
 * @param {string} message with `%(name)s` places
 * @param {Record<string, string | number>} [values]
 * @returns {string}
 */
export function _(message, values = {}) {
  return (catalogue[message] ?? message).replace(/%\((\w+)\)s/g, (_place, name) => String(values[name]));
}
