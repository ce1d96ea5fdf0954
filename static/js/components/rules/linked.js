/** The list of rule sets on a page that has no field for each rule. The address holds the choice. */

import { link } from "../../lib/links.js";
import { onRuleSet, showRuleSet } from "./sets.js";

/** @import { Values } from "../form-fields.js" */

/**
 * @param {HTMLElement} place which holds the list
 * @param {HTMLElement} holder whose data-rules will be sent
 */
export function setUpLinkedRules(place, holder) {
  /** @type {Values} */
  const linked = JSON.parse(holder.dataset.rules ?? "");
  showRuleSet(place, linked);
  onRuleSet(place, (set, key) => {
    holder.dataset.rules = JSON.stringify({ ...linked, ...set });
    showRuleSet(place, set);
    const others = [...new URLSearchParams(location.search)].filter(([name]) => !(name in set));
    history.replaceState(null, "", link(location.pathname, { ...Object.fromEntries(others), rules: key }));
  });
}
