/** The browser's own calls in a shorter form: finding, making and filling elements, keys and timers. */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, root = document) {
  const found = root.querySelector(selector);
  if (!found) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function findAll(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @param {string} id of a <template>
 * @returns {HTMLElement}
 */
export function clone(id) {
  const template = /** @type {HTMLTemplateElement} */ (find(`template#${id}`));
  return document.importNode(find("*", template.content), true);
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {object} [properties]
 * @returns {HTMLElement}
 */
export function element(tag, text, properties) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/**
 * Leaves unchanged text alone, so that a live region does not repeat itself and nothing is laid out again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * For a part that is about to be hidden, and would take the keyboard's place on the page with it.
 * @param {Element} part
 * @param {HTMLElement} heir gets the focus, if the part has it
 */
export function handOverFocus(part, heir) {
  if (!part.contains(document.activeElement)) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/** @param {Element} target */
export const isLaidOut = (target) => target.getClientRects().length > 0;

/** @param {KeyboardEvent} event such a key is the browser's, and never one of our shortcuts */
export const isCombination = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @type {(milliseconds: number) => Promise<void>} */
export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
