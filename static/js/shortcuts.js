/** Which of the page's letter and digit keys a press means, on any keyboard layout. */

import { findAll, isCombination } from "./dom.js";
import { preferences } from "./preferences.js";

/**
 * A layout with Latin letters gives the letter on the key. Any other gives the one that QWERTY has in that place,
 * which such keyboards print beside their own.
 * @param {KeyboardEvent} event
 */
function characterOf({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return isOtherScript && code.startsWith("Key") ? code.slice(-1) : "";
}

/**
 * A list keeps the focus after a choice, and would jump to the entry that starts with a letter. So letters stay
 * the page's there, and whoever acts on one must prevent its default.
 * @param {KeyboardEvent} event
 * @param {Element | null} [numberField] takes digits only, and so leaves letters to the page too
 * @returns {string} as aria-keyshortcuts has it, or "" if the press is no shortcut
 */
export function shortcutOf(event, numberField) {
  const { target } = event;
  if (!preferences.keys || isCombination(event) || !(target instanceof Element)) return "";
  const character = characterOf(event);
  if (target === numberField || target.matches("select")) return /\d/.test(character) ? "" : character;
  return target.matches("textarea, input:not([type=checkbox], [type=radio])") ? "" : character;
}

/** @param {string} shortcut */
export const controlsFor = (shortcut) =>
  findAll("[aria-keyshortcuts]").filter((control) => control.getAttribute("aria-keyshortcuts") === shortcut);
