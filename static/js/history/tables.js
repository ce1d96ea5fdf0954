/** The browser's other tables. They are fetched a few at a time, and only when they are asked for. */

import { element, find } from "../dom.js";
import { _, language } from "../language.js";
import { decimal, signedChips } from "../numbers.js";
import { ruleTerms } from "../rule-terms.js";
import { ask, attempt, link, tableId } from "./requests.js";

/** @import { Rules } from "../table/types.js" */
/** @typedef {{id: string, taken_at: number, rules: Rules, rounds: number, result: number}} Glance */

export function offerTables() {
  const chooser = document.querySelector(".tables");
  if (!chooser) return;
  const more = find("button", chooser);
  /** @type {string | null} */
  let olderThan = null;
  let finished = false;

  const load = async () => {
    const asked = olderThan;
    /** @type {{tables: Glance[], older: string | null}} */
    const { tables, older } = await ask("tables", { older_than: asked });
    // A double tap asks twice for the same tables.
    if (finished || asked !== olderThan) return;
    const rows = tables.map(row);
    find("ul", chooser).append(...rows);
    if (asked) rows.at(0)?.querySelector("a")?.focus();
    [olderThan, finished, more.hidden] = [older, !older, !older];
  };
  chooser.addEventListener("toggle", () => attempt(load), { once: true });
  more.addEventListener("click", () => attempt(load));
}

/** @param {Glance} table */
function row({ id, taken_at: takenAt, rules, rounds, result }) {
  const opened = new Date(takenAt * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const name = id === find("main").dataset.home ? _("Your own game") : _("Opened %(time)s", { time: opened });
  const terms = [_("Rounds: %(rounds)s", { rounds: decimal(rounds, 0) }), ...ruleTerms(rules)].join(" · ");
  const item = element("li", "");
  const choice = item.appendChild(element("a", ""));
  choice.setAttribute("href", link(`/history/${id}`));
  if (id === tableId) choice.setAttribute("aria-current", "page");
  for (const [className, text] of Object.entries({ held: name, "terms muted": terms, net: signedChips(result) })) {
    choice.append(element("span", text, { className }), " ");
  }
  return item;
}
