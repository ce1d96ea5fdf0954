/** The options dialog, and the address, which holds the rules. */

import { find, findAll } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";
import { pressesOnce } from "../once.js";

/** @import { Setup } from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (find(".drill-options"));
const [choices, rules] = findAll("form", dialog);
const problem = find(".problem", dialog);
/** @type {Record<string, unknown>} */
const usual = JSON.parse(find(".drill").dataset.usualRules ?? "");
/** @type {Record<string, unknown>} */
const atFirst = JSON.parse(find(".drill").dataset.setup ?? "").rules;

/** @type {(setup: Setup) => [string, unknown][]} */
const choicesOf = (setup) => Object.entries({ ...setup.rules, ...setup.options });

/**
 * @param {() => Setup} current
 * @param {{opened: () => void, changed: (setup: Setup, chosen: string[]) => void, closed: () => void}} tell
 */
export function setUpOptions(current, { opened, changed, closed }) {
  pressesOnce(find(".open-options"), () => {
    showSetup(current());
    opened();
    dialog.showModal();
  });
  dialog.addEventListener("change", () => {
    const setup = current();
    const options = { ...setup.options, ...readFields(choices) };
    const wanted = { ...setup, options, rules: { ...setup.rules, ...readFields(rules) } };
    const before = new Map(choicesOf(setup));
    changed(wanted, choicesOf(wanted).flatMap(([name, value]) => (value === before.get(name) ? [] : [name])));
  });
  dialog.addEventListener("submit", (event) => event.preventDefault());
  dialog.addEventListener("close", closed);
  pressesOnce(find(".done", dialog), () => /** @type {HTMLFormElement} */ (rules).reportValidity() && dialog.close());
}

/** @param {Setup} setup one that the server has taken */
export function showSetup(setup) {
  problem.hidden = true;
  if (!dialog.open) {
    fillFields(choices, setup.options);
    fillFields(rules, setup.rules);
  }
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(setup.rules)) {
    // An address that names no rule would reload with the remembered ones.
    if (query.has(name) || value !== usual[name] || value !== atFirst[name]) query.set(name, String(value));
  }
  history.replaceState(null, "", `?${query}`);
}

/** @param {string} message */
export function refuseOptions(message) {
  problem.textContent = message;
  problem.hidden = false;
  problem.scrollIntoView({ block: "nearest" });
}

/** @param {string} name of a choice in the dialog, whose words these are */
export const chosenText = (name) => find(`[name=${name}] option:checked`, dialog).textContent ?? "";

export const optionsOpen = () => dialog.open;
