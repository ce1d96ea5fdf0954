/** The free form's two set-ups. */

import { find, findAll } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";
import { _, ngettext } from "../language.js";
import { percent } from "../numbers.js";
import { payoutTerm, ruleTerms } from "../rule-terms.js";

/** @import { Rules } from "../table/types.js" */

const setups = findAll("[data-side]");

export const setupNames = setups.map((setup) => find("legend", setup).textContent ?? "");

/** @returns {Record<string, string>} as a link writes them */
export function readSetups() {
  const entries = setups.flatMap((setup) => {
    /** @type {HTMLInputElement[]} */
    const typed = findAll("[data-name]", setup);
    const values = [...Object.entries(readFields(setup)), ...typed.map((field) => [field.dataset.name, field.value])];
    return values.map(([name, value]) => [`${setup.dataset.side}.${name}`, String(value)]);
  });
  return Object.fromEntries(entries);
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

for (const setup of setups) {
  fillFields(setup, JSON.parse(setup.dataset.values ?? ""));
  showTerms(setup);
  setup.addEventListener("change", () => showTerms(setup));
  // A browser cannot point at a bad field that is folded away.
  const rules = find("details", setup);
  rules.addEventListener("invalid", () => rules.setAttribute("open", ""), { capture: true });
}
