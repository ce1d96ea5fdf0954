/** The options dialog, and the address, which holds the rules. */

import { checkNumberFields, fillFields, followRuleSets, readFields } from "../../components/form-fields.js";
import { find, findAll, showLine } from "../../lib/dom.js";
import { pressesOnce } from "../../lib/once.js";

/** @import { DrillSetup } from "webapp/drills/setup.py" */

/** @type {(setup: DrillSetup) => [string, unknown][]} */
const choicesOf = (setup) => Object.entries({ ...setup.rules, ...setup.options });

/** @param {string} name of a choice in the dialog, whose words these are */
export const chosenText = (name) => find(`.drill-options [name=${name}] option:checked`).textContent ?? "";

/**
 * @param {HTMLElement} page
 * @param {HTMLDialogElement} dialog
 * @param {() => DrillSetup} current
 * @param {{opened: () => void, changed: (setup: DrillSetup, chosen: string[]) => void, closed: () => void}} tell
 */
export function setUpDrillOptions(page, dialog, current, tell) {
  const [choices, rules] = findAll("form", dialog);
  const problem = find(".problem", dialog);
  /** @type {Record<string, unknown>} */
  const usual = JSON.parse(page.dataset.usualRules ?? "");
  /** @type {Record<string, unknown>} */
  const atFirst = JSON.parse(page.dataset.setup ?? "").rules;

  /** @param {DrillSetup} setup one that the server has taken */
  function showSetup(setup) {
    problem.hidden = true;
    if (!dialog.open) {
      fillFields(choices, setup.options);
      fillFields(rules, setup.rules);
    }
    if ("assigned" in page.dataset) return;
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(setup.rules)) {
      // An address that names no rule would reload with the remembered ones.
      if (query.has(name) || value !== usual[name] || value !== atFirst[name]) query.set(name, String(value));
    }
    if (query.has("system")) query.set("system", setup.options.system);
    history.replaceState(null, "", `?${query}`);
  }

  /** @param {string} message */
  function refuseOptions(message) {
    showLine(problem, message);
    problem.scrollIntoView({ block: "nearest" });
  }

  checkNumberFields(dialog);
  followRuleSets(rules);
  for (const opener of findAll(".open-options", page)) {
    pressesOnce(opener, () => {
      showSetup(current());
      tell.opened();
      dialog.showModal();
    });
  }
  dialog.addEventListener("change", () => {
    const setup = current();
    const options = { ...setup.options, ...readFields(choices) };
    const wanted = { ...setup, options, rules: { ...setup.rules, ...readFields(rules) } };
    const before = new Map(choicesOf(setup));
    tell.changed(wanted, choicesOf(wanted).flatMap(([name, value]) => (value === before.get(name) ? [] : [name])));
  });
  dialog.addEventListener("close", tell.closed);
  pressesOnce(find(".done", dialog), () => /** @type {HTMLFormElement} */ (rules).reportValidity() && dialog.close());

  return { showSetup, refuseOptions };
}
