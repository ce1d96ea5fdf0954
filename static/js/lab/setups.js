/** The free form's two set-ups. */

import { find, findAll } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";
import { _, ngettext } from "../language.js";
import { percent } from "../numbers.js";
import { payoutTerm, ruleTerms } from "../rule-terms.js";
import { doubtInRamp } from "../typed-numbers.js";

/** @import { Values } from "../form-fields.js" */
/** @import { Rules } from "../table/types.js" */
/** @typedef {Values[]} Setups none, outside the free form */

const setups = findAll("[data-side]");

export const setupNames = setups.map((setup) => find("legend", setup).textContent ?? "");

/** @returns {Setups} */
export const readSetups = () => setups.map(readFields);

/** @param {Setups} values */
export function fillSetups(values) {
  for (const [place, setup] of setups.entries()) {
    fillFields(setup, values[place]);
    showTerms(setup);
  }
}

/** @type {(values: Setups) => Record<string, string>} */
export function asLink(values) {
  const entries = setups.flatMap(({ dataset }, place) =>
    Object.entries(values[place]).map(([name, value]) => [`${dataset.side}.${name}`, String(value ?? "")]),
  );
  return Object.fromEntries(entries);
}

/** @type {(values: Setups) => string} empty unless a ramp can be read in two ways */
export function doubtIn(values) {
  const doubts = values.map(({ ramp }) => doubtInRamp(String(ramp)));
  const place = doubts.findIndex(Boolean);
  return place < 0 ? "" : _("%(setup)s: %(problem)s", { setup: setupNames[place], problem: doubts[place] });
}

/** The rules are folded away, so this line keeps them in sight. */
function showTerms(/** @type {HTMLElement} */ setup) {
  const table = /** @type {Rules & {seats: number}} */ (/** @type {unknown} */ (readFields(setup)));
  const terms = [
    payoutTerm(table),
    ...ruleTerms(table),
    table.reshuffle_below === 1 && _("Shuffling machine"),
    table.reshuffle_below < 1 && _("%(share)s dealt", { share: percent(1 - table.reshuffle_below) }),
    table.seats > 1 && ngettext("%(count)s player", "%(count)s players", table.seats),
  ];
  find(".terms", setup).textContent = terms.filter(Boolean).join(" · ");
}

fillSetups(setups.map(({ dataset }) => JSON.parse(dataset.values ?? "")));
for (const setup of setups) setup.addEventListener("change", () => showTerms(setup));
