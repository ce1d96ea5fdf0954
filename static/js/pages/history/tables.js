/** The browser's other tables. They are fetched a few at a time, and only when they are asked for. */

import { ask } from "../../components/history-requests.js";
import { element, find } from "../../lib/dom.js";
import { _, language } from "../../lib/language.js";
import { decimal, signedChips } from "../../lib/numbers.js";
import { ruleTerms } from "../../lib/rule-terms.js";

/** @import { Glance, OwnTables } from "webapp/history/own_tables.py" */
/** @import { HistoryPage } from "../../components/history-requests.js" */

/**
 * @param {HTMLElement} main
 * @param {HistoryPage} page
 */
export function offerTables(main, { tableId, attempt }) {
  const chooser = main.querySelector(".tables");
  if (!chooser) return;
  const more = find("button", chooser);
  /** @type {string | null} */
  let olderThan = null;
  let finished = false;

  const load = async () => {
    const asked = olderThan;
    /** @type {OwnTables} */
    const { tables, older } = await ask("tables", { older_than: asked });
    // A double tap asks twice for the same tables.
    if (finished || asked !== olderThan) return;
    const rows = tables.map((table) => row(table, tableId, main.dataset.home));
    find("ul", chooser).append(...rows);
    if (asked) rows.at(0)?.querySelector("a")?.focus();
    [olderThan, finished, more.hidden] = [older, !older, !older];
  };
  // It opens with no script, and so may have been opened already.
  if (chooser.hasAttribute("open")) attempt(load);
  else chooser.addEventListener("toggle", () => attempt(load), { once: true });
  more.addEventListener("click", () => attempt(load));
}

/** @type {(table: Glance, shownId: string, homeId: string | undefined) => HTMLElement} */
function row({ id, taken_at: takenAt, rules, rounds, result }, shownId, homeId) {
  const opened = new Date(takenAt * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const name = id === homeId ? _("Your own game") : _("Opened %(time)s", { time: opened });
  const terms = [_("Rounds: %(rounds)s", { rounds: decimal(rounds, 0) }), ...ruleTerms(rules)].join(" · ");
  const choice = element("a", "", { href: `/history/${id}` });
  if (id === shownId) choice.setAttribute("aria-current", "page");
  for (const [className, text] of Object.entries({ held: name, "terms muted": terms, net: signedChips(result) })) {
    choice.append(element("span", text, { className }), " ");
  }
  return element("li", [choice]);
}
