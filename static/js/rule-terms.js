/** House rules in a few words each. */

import { _, ngettext } from "./language.js";

/** @import { Rules } from "./table/types.js" */

/** @param {Rules} rules */
export function payoutTerm(rules) {
  const [won, staked] = rules.blackjack_pays.split(":");
  return _("Blackjack pays %(won)s to %(staked)s", { won, staked });
}

/**
 * The dealer's rule, the decks, and whatever else is out of the ordinary.
 * @param {Rules} rules
 * @returns {string[]}
 */
export function ruleTerms(rules) {
  const terms = [
    rules.hit_soft_17 ? _("Dealer hits soft 17") : _("Dealer stands on all 17s"),
    ngettext("%(count)s deck", "%(count)s decks", rules.decks),
    rules.double_on !== "any" && _("Double on %(totals)s", { totals: rules.double_on.replace("-", "–") }),
    !rules.double_after_split && _("No double after a split"),
    rules.max_hands === 1 && _("No splitting"),
    [2, 3].includes(rules.max_hands) && ngettext("Split to %(count)s hand", "Split to %(count)s hands", rules.max_hands),
    rules.resplit_aces && _("Split aces again"),
    rules.hit_split_aces && _("Hit split aces"),
    rules.surrender === "late" && _("Late surrender"),
    rules.hole_card === "none" && _("No hole card"),
  ];
  return terms.filter((term) => typeof term === "string");
}
