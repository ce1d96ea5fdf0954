/** The list of named rule sets in templates/parts/form_fields.html. */

import { find, findAll, setText } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";

/** @import { Values } from "../form-fields.js" */

/** @type {(place: HTMLElement) => HTMLInputElement[]} */
const choicesIn = (place) => findAll(".rule-sets input", place);

/** @type {(choice: HTMLElement) => Values} */
const rulesOf = (choice) => JSON.parse(choice.dataset.rules ?? "");

/**
 * Marks the set that has these rules, if any has.
 * @param {HTMLElement} place which may hold a list
 * @param {Values} rules
 */
export function showRuleSet(place, rules) {
  let name = _("Custom");
  for (const choice of choicesIn(place)) {
    choice.checked = Object.entries(rulesOf(choice)).every(([rule, value]) => rules[rule] === value);
    if (choice.checked) name = find("b", /** @type {HTMLElement} */ (choice.parentElement)).textContent ?? "";
  }
  for (const line of findAll(".rule-set-name", place)) setText(line, name);
}

/**
 * @param {HTMLElement} place
 * @param {(rules: Values, key: string) => void} choose is called before the form's own listeners hear of it
 */
export function onRuleSet(place, choose) {
  for (const choice of choicesIn(place)) choice.addEventListener("input", () => choose(rulesOf(choice), choice.value));
}
