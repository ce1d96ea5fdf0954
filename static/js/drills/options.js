/** The options dialog, and the address, which holds the rules. */

import { find, findAll } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";

/** @import { Setup } from "./types.js" */

const dialog = /** @type {HTMLDialogElement} */ (find(".drill-options"));
const [choices, rules] = findAll("form", dialog);
const problem = find(".problem", dialog);
/** @type {Record<string, unknown>} */
const usual = JSON.parse(find(".drill").dataset.usualRules ?? "");

/**
 * @param {() => Setup} current
 * @param {{opened: () => void, changed: (setup: Setup) => void, closed: () => void}} tell
 */
export function setUpOptions(current, { opened, changed, closed }) {
  find(".open-options").addEventListener("click", () => {
    showSetup(current());
    opened();
    dialog.showModal();
  });
  dialog.addEventListener("change", () => {
    const setup = current();
    const options = { ...setup.options, ...readFields(choices) };
    changed({ ...setup, options, rules: { ...setup.rules, ...readFields(rules) } });
  });
  dialog.addEventListener("submit", (event) => event.preventDefault());
  dialog.addEventListener("close", closed);
  find(".done", dialog).addEventListener("click", () => dialog.close());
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
    if (value === usual[name]) query.delete(name);
    else query.set(name, String(value));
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
