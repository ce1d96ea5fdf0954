/** The form for the house rules, and the link to their strategy chart. */

import { focusDeal } from "../../components/controls/focus.js";
import { checkNumberFields, fillFields, followRuleSets, readFields } from "../../components/form-fields.js";
import { watcher } from "../../lib/changes.js";
import { find } from "../../lib/dom.js";
import { _ } from "../../lib/language.js";
import { link } from "../../lib/links.js";
import { pressGuard } from "../../lib/once.js";

/** @import { Rules } from "webapp/engine/rules.py" */
/** @import { Reply } from "webapp/live/messages.py" */

/**
 * @param {HTMLElement} form
 * @param {(rules: object) => Promise<Reply>} apply
 */
export function setUpHouseRules(form, apply) {
  const message = find(".form-message", form);
  const rulesChanged = watcher();

  /**
   * Changes that are not yet applied stay in the form until the table's own rules change.
   * @param {Rules} rules
   */
  function showRules(rules) {
    if (rulesChanged(rules)) fillFields(form, rules);
    find("nav [href^='/strategy']").setAttribute("href", link("/strategy", rules));
    find(".invite").setAttribute("href", link("/friends", rules));
  }

  checkNumberFields(form);
  followRuleSets(form);
  const once = pressGuard((busy) => find("footer button", form).setAttribute("aria-disabled", String(busy)));
  form.addEventListener("change", () => (message.textContent = ""));
  form.addEventListener("submit", () => {
    once(async () => {
      const reply = await apply(readFields(form));
      message.dataset.tone = reply.type === "refused" ? "problem" : "plain";
      message.textContent = reply.type === "refused" ? reply.message : _("These rules now apply, from a new shoe.");
      if (reply.type === "refused") return false;
      // The next Enter is meant to deal.
      focusDeal();
    });
  });

  return showRules;
}
