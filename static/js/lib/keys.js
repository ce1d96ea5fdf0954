/** The one listener for keys. Pages and components say here what a key does, and the first binding that fits acts. */

import { findAll, isLaidOut } from "./dom.js";
import { noteKey } from "./once.js";
import { preferences } from "./preferences.js";

/**
 * @typedef {object} KeyOptions
 * @property {(focused: Element) => unknown} [onlyIf] the binding holds only if this is true
 * @property {Element | null} [evenIn] a field that gives up these keys, though it has the focus
 * @property {boolean} [evenHidden] a hidden button is pressed too, so that it can say why it is not on offer
 * @property {boolean} [repeats] a key that is held acts again and again
 * @property {boolean} [passOn] it is no shortcut: the key also does what it always does
 */
/** @typedef {HTMLElement | (() => unknown)} Response a button to press, or a function to call */

/** @type {(KeyOptions & {responsesTo: (key: string) => Response[]})[]} */
const bindings = [];
/** The key whose press acted last. For as long as it is held, it types nothing into whatever it brought up. */
let taken = "";

/**
 * @param {string[]} keys as aria-keyshortcuts names them, such as "H", "Shift+ArrowLeft" or "Control+Z". A Mac’s
 *   Command counts as Control.
 * @param {Response} response
 * @param {KeyOptions} [options]
 */
export function onKeys(keys, response, options) {
  bindings.push({ ...options, responsesTo: (key) => (keys.includes(key) ? [response] : []) });
}

/**
 * A key presses the button that names it in aria-keyshortcuts. Buttons may come and go.
 * @param {ParentNode} root
 * @param {KeyOptions} [options]
 */
export function onButtonKeys(root, options) {
  const buttons = () => findAll("[aria-keyshortcuts]", root);
  bindings.push({ ...options, responsesTo: (key) => buttons().filter((button) => button.getAttribute("aria-keyshortcuts") === key) });
}

/**
 * A layout with Latin letters gives the letter on the key. Any other gives the one that QWERTY has in that place,
 * which such keyboards print beside their own.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, code }) {
  if (/^[a-z]$/.test(key)) return key.toUpperCase();
  const isOtherScript = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  if (isOtherScript && code.startsWith("Key")) return code.slice(-1);
  return key === " " ? "Space" : key;
}

/**
 * Whether the control that has the focus needs the key for itself.
 * @param {Element} focused
 * @param {string} key
 */
function needs(focused, key) {
  // A presenter's clicker sends the page keys, which would change a list that still has the focus.
  if (/^(Enter|Escape|Tab|Page)/.test(key)) return false;
  // A list keeps the focus after a choice, and would jump to the entry that starts with a letter.
  if (focused.matches("select")) return !/^[A-Z]$/.test(key);
  if (focused.matches("[type=checkbox], [type=radio]")) return key.length > 1;
  return focused.matches(key === "Space" ? "input, textarea, button, summary" : "input, textarea");
}

/**
 * @param {KeyboardEvent} event
 * @param {Element} focused
 */
function lookUp(event, focused) {
  const key = nameOf(event);
  const held = `${event.ctrlKey || event.metaKey ? "Control+" : ""}${event.altKey ? "Alt+" : ""}`;
  const isSwitchedOff = !held && key.length === 1 && !preferences.keys;
  const open = bindings.filter(
    ({ onlyIf, evenIn, passOn }) => (passOn || !isSwitchedOff) && (focused === evenIn || !needs(focused, key)) && (!onlyIf || onlyIf(focused)),
  );
  const fitting = (event.shiftKey ? [`${held}Shift+${key}`, held + key] : [held + key]).flatMap((name) =>
    open.flatMap((binding) => binding.responsesTo(name).map((response) => ({ ...binding, response }))),
  );
  return fitting.find(({ response, evenHidden }) => typeof response === "function" || evenHidden || isLaidOut(response));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, repeat, code } = event;
  // A browser that fills in a form sends a press without a key.
  if (!event.key) return;
  if (!repeat) taken = "";
  if (!noteKey(event)) return event.preventDefault();
  if (repeat && code === taken) event.preventDefault();
  if (!(target instanceof Element) || document.querySelector("dialog[open]")) return;
  const found = lookUp(event, target);
  if (!found) return;
  if (!found.passOn) {
    event.preventDefault();
    taken = code;
    if (repeat && !found.repeats) return;
  }
  if (typeof found.response === "function") found.response();
  else found.response.click();
}

// eslint-disable-next-line no-restricted-syntax
addEventListener("keydown", press, { capture: true });
