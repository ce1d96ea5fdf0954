/** The form for the house rules, and the link to their strategy chart. */

import { find } from "../dom.js";
import { fillFields, readFields } from "../form-fields.js";
import { _ } from "../language.js";
import { pressGuard } from "../once.js";
import { focusDeal } from "./focus.js";

/** @import { Reply, Rules } from "./types.js" */

const form = find(".rules-form");
const message = find(".form-message", form);
let shown = "";

/**
 * Changes that are not yet applied stay in the form until the table's own rules change.
 * @param {Rules} rules
 */
export function showRules(rules) {
  if (JSON.stringify(rules) !== shown) fillFields(form, rules);
  shown = JSON.stringify(rules);
  const query = new URLSearchParams(Object.entries(rules).map(([name, value]) => [name, String(value)]));
  find("nav [href^='/strategy']").setAttribute("href", `/strategy?${query}`);
  find(".invite").setAttribute("href", `/friends?${query}`);
}

/** @param {(rules: object) => Promise<Reply>} apply */
export function onApply(apply) {
  const once = pressGuard();
  form.addEventListener("change", () => (message.textContent = ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    once(async () => {
      const reply = await apply(readFields(form));
      message.dataset.tone = reply.type === "refused" ? "problem" : "plain";
      message.textContent = reply.type === "refused" ? reply.message : _("These rules now apply, from a new shoe.");
      if (reply.type === "refused") return false;
      // The next Enter is meant to deal.
      focusDeal();
    });
  });
}
