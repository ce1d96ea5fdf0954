/** The browser's own calls in a shorter form: finding, making and filling elements, and timers. */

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
 * @param {string | (Node | string)[]} content its text, or its children
 * @param {object} [properties]
 * @returns {HTMLElement}
 */
export function element(tag, content, properties) {
  const made = document.createElement(tag);
  if (Array.isArray(content)) made.append(...content);
  else made.textContent = content;
  return Object.assign(made, properties);
}

/**
 * Grows or shrinks a list of components, and keeps those that are there.
 * @template {{place: Element}} Part
 * @param {Part[]} parts
 * @param {number} count
 * @param {() => Part} add makes one, and puts it in the page
 */
export function keepCount(parts, count, add) {
  while (parts.length < count) parts.push(add());
  for (const part of parts.splice(count)) part.place.remove();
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
 * @param {HTMLElement} line is hidden while there is nothing to say
 * @param {string} text
 */
export function showLine(line, text) {
  Object.assign(line, { textContent: text, hidden: !text });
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

/**
 * With the button that sent the form, which FormData takes only since Chrome 112.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function fieldsOf(form, button) {
  const fields = Object.fromEntries(new FormData(form));
  if (button instanceof HTMLButtonElement && button.name) fields[button.name] = button.value;
  return fields;
}

/** @param {Element} target */
export const isLaidOut = (target) => target.getClientRects().length > 0;

/** @type {(milliseconds: number) => Promise<void>} */
export const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
