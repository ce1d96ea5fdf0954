/** House rules in a few words each. The server puts the words in the page, from webapp/engine/rule_fields.py. */

import { find } from "./dom.js";

/** @import { Rules } from "webapp/engine/rules.py" */

/**
 * `peeking` has the values of `hole_card` under which the dealer peeks.
 * @type {{terms: [name: keyof Rules, value: unknown, term: string][], peeking: string[]}}
 */
const { terms, peeking } = JSON.parse(find("#rule-terms").textContent ?? "");

const payouts = terms.filter(([name]) => name === "blackjack_pays");
const others = terms.filter((term) => !payouts.includes(term));

/** @type {(some: typeof terms, rules: Rules) => string[]} */
const inForce = (some, rules) => some.filter(([name, value]) => rules[name] === value).map((entry) => entry[2]);

export const PAYOUTS = payouts.map(([, pays]) => String(pays));

/** @type {(rules: Rules) => string} */
export const payoutTerm = (rules) => inForce(payouts, rules)[0];

/**
 * The dealer's rule, the decks, and whatever else is out of the ordinary.
 * @type {(rules: Rules) => string[]}
 */
export const ruleTerms = (rules) => inForce(others, rules);

/** @type {(rules: Rules) => boolean} */
export const dealerPeeks = (rules) => peeking.includes(rules.hole_card);
