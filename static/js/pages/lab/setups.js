/** The set-ups of a free form: two to compare, or one to find a ramp for. */

import { checkNumberFields, fillFields, followRuleSets, readFields } from "../../components/form-fields.js";
import { find } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/language.js";
import { percent } from "../../lib/numbers.js";
import { payoutTerm, ruleTerms } from "../../lib/rule-terms.js";
import { doubtInRamp } from "../../lib/typed-numbers.js";

/** @import { Values } from "../../components/form-fields.js" */
/** @import { Rules } from "webapp/engine/rules.py" */
/** @typedef {Values[]} Setups none, outside the free form */

/** @param {HTMLElement[]} setups */
export function setUpSetups(setups) {
  const names = setups.map((setup) => find("legend", setup).textContent ?? "");

  /** @returns {Setups} */
  const read = () => setups.map(readFields);

  /** @param {Setups} values */
  function fill(values) {
    for (const [place, setup] of setups.entries()) {
      fillFields(setup, values[place]);
      showTerms(setup);
    }
  }

  /** @type {(values: Setups) => Record<string, string>} */
  function asLink(values) {
    const entries = setups.flatMap(({ dataset }, place) =>
      Object.entries(values[place]).map(([name, value]) => [dataset.side ? `${dataset.side}.${name}` : name, String(value ?? "")]),
    );
    return Object.fromEntries(entries);
  }

  /** @type {(values: Setups) => string} empty unless a ramp can be read in two ways */
  function doubtIn(values) {
    const doubts = values.map(({ ramp }) => doubtInRamp(String(ramp ?? "")));
    const place = doubts.findIndex(Boolean);
    return place < 0 ? "" : _("%(setup)s: %(problem)s", { setup: names[place], problem: doubts[place] });
  }

  fill(setups.map(({ dataset }) => JSON.parse(dataset.values ?? "")));
  for (const setup of setups) {
    checkNumberFields(setup);
    followRuleSets(setup);
    setup.addEventListener("change", () => showTerms(setup));
  }

  return { names, read, fill, asLink, doubtIn };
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
